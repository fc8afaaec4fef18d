package notice_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestPushTellsOfASlowTurnThatLastsAMinute(t *testing.T) {
	w := start(t)
	device := w.device(w.bob)
	key := apitest.Decode[struct {
		Key string `json:"push_key"`
	}](w.as(w.bob, "GET", channels, ""), 200).Key
	w.Restart()
	w.Create(w.ann, w.bob, `"first":"opponent"`, `"move_time_limit_seconds":600`)
	w.Create(w.bob, player{Name: "computer"})
	answered := w.Create(w.ann, w.bob, `"first":"opponent"`)
	left := w.Play(w.Create(w.ann, w.bob).ID, w.ann, w.bob, cell{0, 0}, cell{1, 0}, cell{0, 1})
	w.Move(w.bob, answered.ID, cell{0, 0}).Game(201)
	w.pass(30 * time.Second)
	assert.Empty(t, device.Drain())
	w.pass(30 * time.Second)
	pushes := device.Drain()
	require.Len(t, pushes, 1)
	assert.Equal(t, []string{"It is your turn against ann.", "/games/" + left.ID, key}, []string{pushes[0].Title, pushes[0].URL, pushes[0].ServerKey})
}

func TestPushEndsWithItsLogInOrItsSubscription(t *testing.T) {
	w := start(t)
	phone := w.RegisterWithPassword("cy", "correct horse")
	laptop := apitest.Decode[player](w.LogIn("cy", "correct horse"), 201)
	loggedOut, expired := w.device(phone), w.device(laptop)
	require.Equal(t, 204, w.as(phone, "DELETE", "/v1/tokens/current", "").Status)
	assert.Len(t, w.channels(laptop), 1)

	expired.Status.Store(404)
	w.Create(w.ann, laptop, `"challenge":true`)
	assert.Equal(t, "challenge", expired.Next().Kind)
	w.settle()
	assert.Empty(t, w.channels(laptop))
	assert.Empty(t, loggedOut.Drain())
	assert.Equal(t, "channel_off", w.notices(laptop, "").Items[0].Kind)
}
