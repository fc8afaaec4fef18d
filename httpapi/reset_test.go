package httpapi_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestOnlyTheRightResetCodeTellsOfABan(t *testing.T) {
	s, ann, _ := start(t)
	service := serviceOn(t, s)
	code, err := service.ResetPlayer(t.Context(), "ann")
	require.NoError(t, err)
	require.NoError(t, service.SetBanned(t.Context(), "ann", true))
	redeem := func(name, code string) apitest.Reply {
		return s.Post(apitest.Player{}, "/v1/tokens", fmt.Sprintf(`{"name":%q,"password":"correct horse","reset_code":%q}`, name, code))
	}

	usual := redeem("bob", "wrong").Problem(401, "unauthorized")
	assert.Equal(t, usual, redeem("ann", "wrong").Problem(401, "unauthorized"))
	assert.Equal(t, usual, redeem("nobody", code).Problem(401, "unauthorized"))
	assert.Contains(t, redeem("ann", code).Problem(403, "forbidden"), "banned")
	require.NoError(t, service.SetBanned(t.Context(), "ann", false))
	s.LogIn("ann", "correct horse").Problem(401, "unauthorized")
	assert.Equal(t, ann.ID, apitest.Decode[apitest.Player](redeem("ann", code), 201).ID)
}
