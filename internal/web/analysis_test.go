package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// tree writes the list of an analysis with its side lines in brackets, and a star at the move on the board.
func (e node) tree() (text string) {
	for child := range e.ChildNodes() {
		switch part := (node{child}); {
		case child.Data == "div":
			text += " (" + part.tree() + ")"
		case part.has("aria-current"):
			text += " *" + strings.Fields(part.text())[1]
		case child.Data == "button":
			text += " " + strings.Fields(part.text())[1]
		}
	}
	return strings.TrimSpace(text)
}

func (p shown) lines() string { return p.ok().first("id", "tree").tree() }

func TestTheAnalysisBoardKeepsEveryLine(t *testing.T) {
	s, _, _ := annAndBob(t)
	g, stored := newGuest(t, s, apitest.Player{}), s.Dump()
	p := g.get("/").open("Analysis").press("1,1").press("0,0").press("0,2").press("back").press("back")
	assert.Equal(t, "*b2 a3 c3", p.lines())
	assert.Equal(t, "b2 *a3 c3", p.press("0,0").lines(), "a known move follows its line")
	assert.Equal(t, "*b2 a3 c3", p.press("1,1").lines(), "a taken cell changes nothing")

	p = p.press("0,1").press("2,2").press("back").press("2,0").press("to-start").press("0,0")
	assert.Equal(t, "b2 (*a3) a3 (b3 c1 (a1)) c3", p.lines())
	p = p.press("2.3")
	assert.Equal(t, "Ob3 Xb2 Xa1", p.marks())
	assert.Equal(t, p.lines(), g.get(p.first("id", "analysis").attr("data-url")).lines())
	assert.Equal(t, "b2 b3 *a1", g.get(strings.TrimPrefix(p.first("id", "address").attr("value"), s.URL())).lines())
	assert.Equal(t, "b2 (a3) b3 (a3 c3) *a1 (c1)", p.press("promote").lines())
	assert.Equal(t, "*b2 (a3) a3 c3", p.press("back").press("delete").lines())
	assert.Equal(t, "b2 (a3) *a3 (b3 c1 (a1))", p.press("0.3").press("delete").lines(), "the main line stays first")
	assert.Equal(t, stored, s.Dump())
}

func TestTheOldestSideLineGivesWay(t *testing.T) {
	s, ann, _ := annAndBob(t)
	address := "/analysis?variant=40x40x5"
	for row := 1; row <= 32; row++ {
		address += fmt.Sprintf("&line=a%d", row)
	}
	g := newGuest(t, s, ann)
	assert.Empty(t, g.get(address).textOf("notes"))
	p := g.get(address + "&moves=b1")
	assert.Regexp(t, `^a1 \(a3\) .* \(a32\) \(\*b1\)$`, p.lines())
	assert.Contains(t, p.textOf("notes"), "oldest side line was dropped")
}

func TestOnlyAButtonStartsTheEngine(t *testing.T) {
	s, ann, bob := annAndBob(t)
	sloppyGame(s, ann, bob)
	s.AwaitExplorer()
	g := newGuest(t, s, apitest.Player{})
	p := g.get("/analysis?move=b2&move=b3").ok()
	assert.Empty(t, p.textOf("headline"))
	for _, a := range p.all("a") {
		assert.NotContains(t, a.attr("href"), "evaluate")
	}
	assert.Contains(t, g.get("/robots.txt").body, "Disallow: /analysis?")
	assert.Equal(t, "b2 b3 *b1", g.get(p.first("id", "explored").link("b1")).lines())

	p = p.press("evaluate")
	assert.Equal(t, "X wins in 3 moves proved", p.textOf("headline"))
	assert.Regexp(t, `^(\w\d wins ?){3}$`, p.textOf("candidates"))
	expected := p.first("id", "expected").all("button")
	assert.Equal(t, "X won", p.press(expected[len(expected)-1].attr("value")).textOf("status"))
	assert.Equal(t, "A draw proved", p.press("2,1").textOf("headline"), "with no script, each move is evaluated")
	assert.Regexp(t, `^Black \d+%, White \d+% estimated$`, g.get("/analysis?variant=gomoku&moves=h8-i9&evaluate=on").textOf("headline"))
}

func TestMovesArePastedOntoAnyBoard(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	p := g.get("/analysis?moves=b2")
	assert.Equal(t, "/analysis?moves=h8-i9-j10&variant=15x15x5", p.press("load", "pasted", "1. H8 i9\n2. j10").ok().address)
	assert.Equal(t, "/analysis?variant=6x7x4-exact", p.press("load", "board", "other", "rows", "6", "cols", "7", "win_length", "4", "rule", "exact").ok().address)

	const doubleThree = "g8 a1 i8 a3 h9 a5 h7 a7"
	renju := p.press("load", "board", "15x15x5-renju", "pasted", doubleThree).ok()
	assert.Contains(t, renju.textOf("forbidden"), "h8")
	assert.Equal(t, renju.marks(), renju.press("7,7").ok().marks())
	for pasted, cause := range map[string]string{doubleThree + " h8": "Move 9, h8", "h8 h8": "Move 2, h8", "h8 z30": "Move 2 is outside", "h8 oops": `"oops"`} {
		refused := p.press("load", "board", "15x15x5-renju", "pasted", pasted).refused(http.StatusUnprocessableEntity, cause)
		assert.Equal(t, "Xb2", refused.keeps("load", "pasted", pasted, "board", "15x15x5-renju").marks())
	}
	assert.Equal(t, "Xb2 Oa1", g.get("/analysis?moves=b2-a1-b2-c3").refused(http.StatusUnprocessableEntity, "Move 3").marks())
}

func TestAGameBetweenPeopleIsAnalysedOnlyOnceItIsOver(t *testing.T) {
	s, ann, bob := annAndBob(t)
	id := s.Play(s.Create(ann, bob).ID, ann, bob, apitest.Cell{1, 1}, apitest.Cell{0, 1}).ID
	game := "/games/" + id
	for _, g := range []*guest{newGuest(t, s, ann), newGuest(t, s, apitest.Player{})} {
		for _, address := range []string{game, game + "?ply=1&review=on"} {
			assert.NotRegexp(t, `/analyse|move=|/review|/learn`, g.get(address).ok().body)
		}
		g.get(game+"/analyse").refused(http.StatusForbidden, "still being played")
		assert.Equal(t, http.StatusConflict, g.get(game+"/learn?ply=2").status)
	}
	s.Resign(bob, id).Game(http.StatusOK)
	g := newGuest(t, s, ann)
	p := g.get(game + "?ply=1").open("Analyse")
	assert.Equal(t, "*b2 b3", p.lines())
	assert.Equal(t, game, p.press("0,0").link("Back to the game"))

	practice := s.Post(ann, "/v1/games", `{"opponent":"computer","mark":"O","first":"me"}`).Game(http.StatusCreated).ID
	s.Move(ann, practice, apitest.Cell{1, 1}).Game(http.StatusCreated)
	p = g.get("/games/" + practice + "?ply=1").open("Analyse")
	assert.Equal(t, "Ob2", p.marks(), "O moved first")
	assert.Equal(t, "X to move", p.textOf("status"))
}
