package web_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// sloppyGame is b2 b3 b1 a1 a3 c3 c1. O's b3 loses, X's b1 gives the win away, and O's c3 loses again.
func sloppyGame(s *apitest.Server, x, o apitest.Player) string {
	moves := []apitest.Cell{{1, 1}, {0, 1}, {2, 1}, {2, 0}, {0, 0}, {0, 2}, {2, 2}}
	return "/games/" + s.Play(s.Create(x, o).ID, x, o, moves...).ID
}

// reviewed asks for a game's review, and reloads the page as a browser would until it is there.
func (g *guest) reviewed(game string) shown {
	g.t.Helper()
	p := g.get(game + "?review=on").ok()
	for began := time.Now(); p.first("id", "review").has("hidden"); p = g.get(p.address).ok() {
		require.Len(g.t, p.all("progress"), 1)
		require.Contains(g.t, p.body, `<noscript><meta http-equiv="refresh"`)
		require.Less(g.t, time.Since(began), apitest.Patience)
		time.Sleep(50 * time.Millisecond)
	}
	return p
}

// marks lists what stands on the page's board, in reading order.
func (p shown) marks() string {
	var marks []string
	for _, cell := range p.first("id", "board").all("span", "button") {
		if class := strings.Fields(cell.attr("class")); len(class) > 1 && len(class[1]) == 1 {
			name, _, _ := strings.Cut(cell.attr("aria-label"), ":")
			marks = append(marks, strings.ToUpper(class[1])+name)
		}
	}
	return strings.Join(marks, " ")
}

func (p shown) textOf(id string) string { return p.first("id", id).text() }

// open follows the first link that holds these words.
func (p shown) open(words string) shown {
	p.guest.t.Helper()
	require.NotEmpty(p.guest.t, p.link(words), "%s has no link %q", p.address, words)
	return p.guest.get(p.link(words)).ok()
}

func TestAReviewMarksMovesAndLeadsToTheirLines(t *testing.T) {
	s, ann, bob := annAndBob(t)
	game, g := sloppyGame(s, ann, bob), newGuest(t, s, bob)
	g.get(game)
	assert.Equal(t, "Review this game", g.get(game).textOf("graph"), "opening a game starts no review")
	assert.Contains(t, g.get(game+"?ply=2").press("start-review").ok().address, "ply=2")

	p := g.reviewed(game)
	assert.Equal(t, "b2 b3 ?? b1 ?? a1 a3 c3 ?? c1", p.textOf("moves"))
	assert.Contains(t, p.textOf("review"), "ann X 0 0 1 bob O 0 0 2")
	assert.Contains(t, p.textOf("review"), "proved O’s blunder allows a forced win in 1; c1 forces a draw.")
	graph := p.first("id", "graph")
	require.Len(t, graph.all("a"), 7)
	assert.Len(t, graph.all("circle"), 3)
	assert.Equal(t, "M0 50L1 50L3 0L5 50L7 50L9 50L11 0L13 0h1", graph.first("class", "edge").attr("d"))
	assert.Nil(t, graph.first("class", "edge estimated").Node)

	p = g.get(graph.all("a")[5].attr("href")).ok()
	assert.Equal(t, "Proved: X wins with best play.", p.textOf("standing"))
	assert.Equal(t, "c1: empty, the better move", p.first("class", "cell  better for-O").attr("aria-label"))
	better := g.get(p.first("id", "verdict").link("6 c1")).ok()
	assert.Equal(t, "Xa3 Ob3 Xb2 Oa1 Xb1 Oc1", better.marks())
	assert.Equal(t, "Xa3 Ob3 Oc3 Xb2 Oa1 Xb1 Xc1", better.press("back").press("to-end").marks(), "the game is the main line")
}

func TestAReviewKeepsEstimatesApartFromProofs(t *testing.T) {
	s, ann, bob := annAndBob(t)
	id := s.Create(ann, bob, `"rows":15`, `"win_length":5`).ID
	s.Play(id, ann, bob, []apitest.Cell{{7, 7}, {6, 7}, {7, 8}, {6, 8}, {7, 6}, {0, 0}, {7, 5}, {7, 4}, {7, 9}}...)
	p := newGuest(t, s, bob).reviewed("/games/" + id)
	assert.Contains(t, p.textOf("moves"), "a15 ??")
	graph := p.first("id", "graph")
	assert.Regexp(t, `^Move 1\. Estimated: Black \d+%, White \d+%\.$`, graph.all("a")[0].text())
	assert.Equal(t, "Move 6. Proved: Black wins with best play.", graph.all("a")[5].text())
	assert.Equal(t, "Move 9. Black won.", graph.all("a")[8].text())
	assert.True(t, strings.HasPrefix(graph.first("class", "edge estimated").attr("d"), "M0 "))
	assert.True(t, strings.HasSuffix(graph.first("class", "edge").attr("d"), "L17 0h1"))
}

func TestATurnedReplayTurnsEverythingThatNamesACell(t *testing.T) {
	s, ann, bob := annAndBob(t)
	game, g := sloppyGame(s, ann, bob), newGuest(t, s, bob)
	g.reviewed(game)
	p := g.get(game + "?ply=6&turn=1").ok() // Upside down.
	assert.Equal(t, "Oa3 Xb3 Xb2 Xa1 Ob1 Oc1", p.marks())
	assert.Contains(t, p.textOf("verdict"), "c3 forces a draw")
	assert.Equal(t, "c3: empty, the better move", p.first("class", "cell  better for-O").attr("aria-label"))
	assert.Equal(t, "Oa3 Xb3 Xb2 Xa1 Ob1", p.open("‹").marks())
	assert.Equal(t, p.marks(), p.press("numbers").marks())
	assert.Equal(t, p.marks(), g.get(p.first("id", "analyse").attr("href")).marks())
	assert.Equal(t, "/games?move=b2&move=b1&move=b3&move=a3&move=a1&move=c1&variant=3x3x3", p.link("Games with this position"))
	assert.Contains(t, p.open("Learn from your").open("Next mistake").press("0,2").textOf("feedback"), "Yes: c3")

	played := p.open("as it was played").marks()
	assert.Equal(t, "Xa3 Ob3 Oc3 Xb2 Oa1 Xb1", played)
	for _, turn := range []string{"0", "8", "-1", "left"} {
		assert.Equal(t, played, g.get(game+"?ply=6&turn="+turn).ok().marks())
	}
}

func TestALessonTakesAnyMoveThatIsAsGood(t *testing.T) {
	s, ann, bob := annAndBob(t)
	p := newGuest(t, s, bob).reviewed(sloppyGame(s, ann, bob)).open("Learn from your mistakes")
	assert.Equal(t, "Find a better move for O", p.textOf("task"))
	assert.NotContains(t, p.text(), "forces a draw", "the answer is not given away")
	for cell, good := range map[string]bool{"0,0": true, "0,2": true, "2,0": true, "2,2": true, "0,1": false, "1,0": false, "2,1": false} {
		after := p.press(cell).ok()
		if good {
			assert.Equal(t, "Solved", after.textOf("task"), cell)
			assert.Len(t, strings.Fields(after.marks()), 3, "with the computer's reply")
		} else {
			assert.Regexp(t, `^No: \w\d allows a forced win\. X answers`, after.textOf("feedback"))
			assert.Equal(t, "Xb2", after.marks())
			assert.Len(t, strings.Fields(after.open("See why").marks()), 2)
		}
	}
	assert.Empty(t, p.press("1,1").ok().textOf("feedback"), "a taken cell is no attempt")

	last := p.open("Next mistake").press("show")
	assert.Equal(t, "The solution is c1. Play it to go on.", last.textOf("feedback"))
	assert.Contains(t, last.press("2,2").open("All done").address, "ply=6")
}

func TestALessonPlaysAWinToItsEnd(t *testing.T) {
	s, ann, bob := annAndBob(t)
	game, g := sloppyGame(s, ann, bob), newGuest(t, s, ann)
	start := g.reviewed(game).open("Learn from your mistakes")
	assert.Equal(t, "Find the win for X", start.textOf("task"))
	assert.Contains(t, start.press("2,1").textOf("feedback"), "No: b1 leads to a proved draw.")
	for _, first := range []string{"0,0", "1,2", "2,0"} {
		p := start.press(first)
		for moves := 1; p.textOf("task") != "Solved"; moves++ {
			require.Equal(t, "Finish the win for X", p.textOf("task"))
			require.Less(t, moves, 4)
			p = p.press("show")
			p = p.press(p.first("class", "cell  better for-X").attr("value"))
		}
		assert.Contains(t, p.textOf("feedback"), "wins the game")
		assert.Equal(t, "Solved", g.get(p.first("id", "lesson").attr("data-url")).textOf("task"))
	}
	assert.Equal(t, game+"?ply=1", g.get(game+"/learn?ply=1").address, "a good move has no lesson")
	g.get(game+"/learn?ply=3&moves=a1-b2").refused(http.StatusUnprocessableEntity, "b2")
}
