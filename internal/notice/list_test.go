package notice_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestListTellsWhatHappenedForNinetyDays(t *testing.T) {
	w := start(t)
	w.Win(w.ann, w.bob)
	declined := w.Create(w.ann, w.bob, `"challenge":true`)
	w.Post(w.bob, declined.Path()+"/decline", "").Game(200)
	drawn := w.Play(w.Create(w.ann, w.bob).ID, w.ann, w.bob, cell{0, 0}, cell{1, 1})
	w.Post(w.ann, drawn.Path()+"/draw", "").Game(200)
	w.Post(w.bob, drawn.Path()+"/draw", "").Game(200)
	w.Resign(w.ann, w.Create(w.ann, player{Name: "computer"}).ID).Game(200)
	w.Resign(w.ann, w.Post(w.ann, "/v1/games", "{}").Game(201).ID).Game(200)

	assert.Equal(t, []string{"You drew against bob by agreement.", "Your challenge to bob ended without a game.", "You won against bob."}, w.texts(w.ann))
	assert.Equal(t, []string{"You drew against ann by agreement.", "ann offers a draw.", "ann challenges you to a game of Tic-tac-toe 3×3.", "You lost against ann."}, w.texts(w.bob))
	all := w.notices(w.bob, "")
	assert.Equal(t, 4, all.Unread)
	assert.Equal(t, declined.ID, all.Items[2].GameID)
	var paged []listed
	for page := w.notices(w.bob, "?limit=1"); ; page = w.notices(w.bob, "?limit=1&cursor="+page.NextCursor) {
		if paged = append(paged, page.Items...); page.NextCursor == "" || len(paged) > 4 {
			break
		}
	}
	assert.Equal(t, all.Items, paged)

	require.Equal(t, 204, w.Post(w.bob, "/v1/me/notices/read", "").Status)
	w.Create(w.ann, w.bob, `"challenge":true`)
	after := w.notices(w.bob, "")
	assert.Equal(t, []any{1, false, true}, []any{after.Unread, after.Items[0].Read, after.Items[1].Read})
	assert.Equal(t, 3, w.notices(w.ann, "").Unread)

	require.Equal(t, 204, w.as(w.bob, "PUT", "/v1/me/blocks/ann", "").Status)
	assert.NotContains(t, w.texts(w.bob), "ann challenges you to a game of Tic-tac-toe 3×3.")
	w.Advance(89 * day)
	assert.Len(t, w.texts(w.bob), 3)
	w.Advance(day)
	assert.Empty(t, w.texts(w.bob))
	w.Restart()
	w.await(`SELECT NOT EXISTS (TABLE notices)`)
}

func TestPlayersWithNoChannelCauseNoWrite(t *testing.T) {
	w := start(t)
	w.hook(w.Register("cy"))
	w.Win(w.ann, w.bob)
	assert.False(t, apitest.Value[bool](w.Server, `SELECT (SELECT is_called FROM outbox_id_seq) OR (SELECT is_called FROM notices_id_seq)`))
}

func TestTournamentNoticesAreToldOnce(t *testing.T) {
	w := start(t)
	hook, _ := w.hook(w.ann)
	db := w.Store()
	ann := apitest.Value[int32](w.Server, `SELECT id FROM players WHERE name = 'ann'`)
	round := notice.RoundStartedFor(ann, "cup", "The Cup", 2)
	for _, event := range []notice.Event{round, round, notice.TournamentOverFor(ann, "cup", "The Cup")} {
		require.NoError(t, db.Notices().Queue(t.Context(), []notice.Event{event}))
	}
	w.settle()
	calls := hook.Drain()
	require.ElementsMatch(t, []string{"round_started", "tournament_over"}, types(calls))
	assert.Equal(t, "cup", calls[0].Data.Tournament.ID)
	assert.Equal(t, []string{"The Cup is over.", "Round 2 of The Cup has started."}, w.texts(w.ann))
	assert.Equal(t, "cup", w.notices(w.ann, "").Items[0].TournamentID)
}

func TestDeletingAnAccountRemovesItsChannelsAndItsName(t *testing.T) {
	w := start(t)
	w.address(w.ann, "ann@example.org")
	w.device(w.ann)
	w.Create(w.ann, w.bob, `"challenge":true`)
	w.Create(w.ann, w.bob) // Its your_turn waits for a minute.
	require.Equal(t, 204, w.as(w.ann, "DELETE", "/v1/me", "").Status)
	assert.False(t, apitest.Value[bool](w.Server, `SELECT EXISTS (TABLE channels) OR EXISTS (TABLE outbox)`))
	assert.NotContains(t, w.Dump(), "ann@example.org")
	assert.Contains(t, w.texts(w.bob), "[deleted] challenges you to a game of Tic-tac-toe 3×3.")
}
