package notice_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestNoticesFollowThePersonThroughASwap(t *testing.T) {
	w := start(t)
	annHook, _ := w.hook(w.ann)
	bobHook, _ := w.hook(w.bob)
	told := func(toAnn, toBob []string) {
		t.Helper()
		w.settle()
		assert.ElementsMatch(t, toAnn, types(annHook.Drain()), "ann")
		assert.ElementsMatch(t, toBob, types(bobHook.Drain()), "bob")
	}
	turn, warning, over := []string{"your_turn"}, []string{"deadline_near"}, []string{"game_over"}

	g := w.Create(w.ann, w.bob, `"rows":9,"win_length":5,"opening_rule":"swap2","move_time_limit_seconds":86400`)
	w.Post(w.bob, g.Path()+"/join", "").Game(200)
	told(turn, []string{"challenge"})
	w.Post(w.ann, g.Path()+"/stones", `{"cells":[[4,0],[0,0],[4,1]]}`).Game(200)
	told(nil, turn)
	w.pass(20 * time.Hour)
	told(nil, warning)

	// The swap leaves the same mark to move at the same ply, and yet it is another person's turn.
	w.Post(w.bob, g.Path()+"/swap", "").Game(200)
	told(turn, nil)
	w.pass(20 * time.Hour)
	told(warning, nil)
	w.pass(5 * time.Hour)
	told(over, over)
	assert.Contains(t, w.texts(w.ann)[0], "You lost against bob")
	assert.Contains(t, w.texts(w.bob)[0], "You won against ann")
}
