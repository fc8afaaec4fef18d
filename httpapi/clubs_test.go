package httpapi_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

type foundedClub struct {
	ID       string
	JoinCode string `json:"join_code"`
}

func TestRealNamesReachOnlyOrganisers(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	teacher := s.Register("teacher")
	id := apitest.Decode[foundedClub](s.Post(teacher, "/v1/clubs", `{"name":"Class 4"}`), 201).ID
	club := "/v1/clubs/" + id
	cards := apitest.Decode[struct {
		Items []struct{ Name, Password string }
	}](s.Do(apitest.Request{
		Method: "POST", Path: club + "/roster", Token: teacher.Token, Body: "Quixote, Zelda\n", Malformed: true,
	}), 201).Items
	require.Len(t, cards, 1)
	pupil := apitest.Decode[apitest.Player](s.LogIn(cards[0].Name, cards[0].Password), 201)
	s.Win(pupil, teacher)
	s.Post(pupil, "/v1/me/channels", `{"kind":"webhook","url":"http://127.0.0.1:1/"}`).Problem(403, "managed_account")
	require.Equal(t, 200, s.Send(teacher, "PATCH", club+"/members/"+pupil.Name, `{"real_name":"Zelda M. Quixote"}`).Status)
	assert.Contains(t, string(s.Send(teacher, "GET", club+"/members", "").Body), "Zelda M. Quixote")

	outputs := string(s.Send(teacher, "GET", club+"/log", "").Body)
	require.Contains(t, outputs, "set_real_name")
	for _, path := range []string{
		club, club + "/members", "/v1/me", "/v1/me/clubs", "/v1/me/notices", "/v1/players/" + pupil.Name, "/v1/games?club=" + id,
		"/v1/export?format=csv&club=" + id, "/v1/leaderboard?club=" + id, "/v1/leaderboard?format=csv&club=" + id,
	} {
		reply := s.Send(pupil, "GET", path, "")
		require.Equal(t, 200, reply.Status, path)
		outputs += string(reply.Body)
	}
	views := apitest.Value[string](s, `SELECT string_agg(query_to_xml('TABLE ' || viewname, false, false, '')::text, '')
		FROM pg_views WHERE viewname LIKE 'report%'`)
	require.Contains(t, views, pupil.Name)
	assert.NotContains(t, outputs+views+s.Log(), "Quixote")
	assert.NotContains(t, outputs, "join_code")
	s.Send(s.Register("stranger"), "GET", "/v1/leaderboard?club="+id, "").Problem(403, "forbidden")
}

func TestAdminRenamesAndInvites(t *testing.T) {
	t.Parallel()
	s := apitest.Start(t)
	head, ann := s.Register("head"), s.Register("rude")
	own := apitest.Decode[foundedClub](s.Post(ann, "/v1/clubs", `{"name":"Mine"}`), 201)
	s.Post(head, "/v1/admin/ban", `{"name":"rude"}`).Problem(403, "forbidden")
	s.Exec(`UPDATE players SET admin = true WHERE name = 'head'`)
	s.Post(head, "/v1/admin/rename", `{"name":"rude","new_name":"Head"}`).Problem(409, "name_taken")
	for range 2 {
		require.Equal(t, 200, s.Post(head, "/v1/admin/rename", `{"name":"rude","new_name":"ann"}`).Status)
	}
	assert.Equal(t, "ann", s.Profile("RUDE").Name)
	s.Post(apitest.Player{}, "/v1/players", `{"name":"Rude"}`).Problem(409, "name_taken")
	game := s.Create(head, ann).ID
	for _, call := range [][2]string{
		{"decide", `{"game":"` + game + `","winner":"rude"}`}, {"void", `{"player":"ann"}`}, {"grant", `{"name":"ann"}`}, {"revoke", `{"name":"ann"}`},
		{"ban", `{"name":"ann"}`}, {"unban", `{"name":"ann"}`}, {"pause", `{"until":"` + s.Now().AddDate(0, 0, 2).Format("2006-01-02") + `"}`}, {"resume", ""},
	} {
		reply := s.Post(head, "/v1/admin/"+call[0], call[1])
		require.Equal(t, 200, reply.Status, "%s", reply.Body)
	}
	assert.Len(t, apitest.Decode[struct{ Items []struct{} }](s.Send(head, "GET", "/v1/admin/log", ""), 200).Items, 9)
	assert.Contains(t, string(s.Send(head, "GET", "/v1/admin/players?name=rude", "").Body), `"ann"`)
	assert.NotContains(t, s.Dump(), "rude")

	s.Restart(func(c *app.Config) { c.InviteCode = "open sesame" })
	s.Post(ann, "/v1/clubs", `{"name":"Another"}`).Problem(403, "forbidden")
	s.Do(apitest.Request{Method: "POST", Path: "/v1/clubs/" + own.ID + "/roster", Token: ann.Token, Body: "Bo Wu", Malformed: true}).Problem(403, "forbidden")
	s.Post(apitest.Player{}, "/v1/players", `{"name":"cy","invite_code":"`+own.JoinCode+`"}`).Problem(403, "forbidden")
	school := apitest.Decode[foundedClub](s.Post(head, "/v1/clubs", `{"name":"School"}`), 201)
	assert.Equal(t, 201, s.Post(apitest.Player{}, "/v1/players", `{"name":"cy","invite_code":"`+school.JoinCode+`"}`).Status)
}
