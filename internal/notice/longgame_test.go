package notice_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each side has 7 days for a move. Bob takes two holidays and lets his time run low, and the server restarts twice.
func TestAThreeMonthGame(t *testing.T) {
	w := start(t)
	hook, _ := w.hook(w.bob)
	device := w.device(w.bob)
	w.address(w.bob, "bob@example.org")
	// told requires that since its last call every channel was told of this kind, and of no other.
	told := func(kind string) {
		t.Helper()
		w.pass(time.Hour)
		calls, pushes, mails := hook.Drain(), device.Drain(), w.mailbox.Drain()
		require.Equal(t, []string{kind}, types(calls))
		require.Len(t, pushes, 1)
		require.Len(t, mails, 1)
		assert.Equal(t, []string{kind, calls[0].Data.Text}, []string{pushes[0].Kind, mails[0].Subject})
	}
	game := w.Create(w.ann, w.bob, `"challenge":true`, `"rows":15,"cols":15,"win_length":5`,
		`"clock":{"initial_seconds":604800,"increment_seconds":604800,"max_seconds":604800}`)
	told("challenge")
	w.Post(w.bob, game.Path()+"/join", "").Game(200)

	for turn, col := range []int{0, 1, 2, 3} {
		w.pass(5 * day)
		w.Move(w.ann, game.ID, cell{0, col}).Game(201)
		if turn%2 == 1 { // Push and mail still wait for their minute.
			w.Restart()
		}
		told("your_turn")
		switch turn {
		case 1, 2:
			until := w.Now().Add(14 * day).Format(time.RFC3339)
			require.Equal(t, 200, w.as(w.bob, "PUT", "/v1/me/holiday", `{"until":"`+until+`"}`).Status)
			w.pass(14 * day)
			assert.Empty(t, hook.Drain(), "no warning comes during a holiday")
		case 3:
			w.Post(w.ann, game.Path()+"/draw", "").Game(200)
			told("draw_offer")
		}
		w.pass(5*day + 20*time.Hour)
		assert.Empty(t, hook.Drain())
		w.pass(4 * time.Hour)
		told("deadline_near")
		w.pass(18 * time.Hour)
		w.Move(w.bob, game.ID, cell{5, 2 * col}).Game(201)
	}
	for col := range 2 {
		w.pass(5 * day)
		w.Move(w.ann, game.ID, cell{9, col}).Game(201)
		told("your_turn")
		w.pass(2 * day)
		w.Move(w.bob, game.ID, cell{7, col}).Game(201)
	}
	w.pass(2 * day)
	over := w.Move(w.ann, game.ID, cell{0, 4}).Game(201)
	told("game_over")
	assert.Equal(t, "X", over.Winner)
	assert.Greater(t, over.FinishedAt.Sub(over.CreatedAt), 90*day)

	var kinds []string
	for _, n := range w.notices(w.bob, "").Items {
		kinds = append(kinds, n.Kind)
	}
	assert.Equal(t, []string{"game_over", "deadline_near", "draw_offer", "deadline_near", "deadline_near", "deadline_near"}, kinds,
		"the challenge is over 90 days old")
}
