package web_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

const swap2Board = "15x15x5-exact-swap2"

// play presses cells of a 15x15 board, given by name.
func (p shown) play(names string) shown {
	p.guest.t.Helper()
	for name := range strings.FieldsSeq(names) {
		var col rune
		var row int
		_, err := fmt.Sscanf(name, "%c%d", &col, &row)
		assert.NoError(p.guest.t, err)
		p = p.press(fmt.Sprintf("%d,%d", 15-row, col-'a'))
	}
	return p
}

func (p shown) says(id string) string { return p.first("id", id).text() }

func TestSwap2IsPlayedThroughTheFormsAlone(t *testing.T) {
	s, annPlayer, bobPlayer := annAndBob(t)
	ann, bob := newGuest(t, s, annPlayer), newGuest(t, s, bobPlayer)
	start := func() string {
		path := ann.get("/").press("make-link", "board", swap2Board, "first", "me", "clock", "600-5").ok().address
		assert.Equal(t, "ann places three stones", bob.get(path).press("join").ok().state())
		return path
	}

	path := start()
	p := ann.get(path).play("h8 h8 a1").ok() // A click on a stone changes nothing.
	assert.Equal(t, "Stone 3 of 3 is Black. It ends your turn.", p.says("step"))
	assert.NotNil(t, p.first("aria-label", "a1: White, last move").Node)
	assert.Zero(t, ann.get(path).game().Ply, "nothing is stored before the last stone")
	assert.Equal(t, "Stone 2 of 3 is White.", ann.get(path+"?stones=h8-h8-z99-!").ok().says("step"))
	assert.Equal(t, "bob chooses a side", p.press("back").play("i9 c3").ok().state())
	p.play("c3").refused(409, "")

	choice := bob.get(path)
	assert.Equal(t, "Choose your side", choice.press("add").press("back").ok().state())
	assert.Equal(t, "ann chooses a side", choice.press("add").play("g7 m3").ok().state())
	choice.press("swap").refused(409, "")
	final := ann.get(path)
	assert.Nil(t, final.first("id", "add").Node)
	assert.Equal(t, "bob added two stones. ann swapped and took Black. You play Black.", final.press("swap").ok().says("settled"))
	assert.Equal(t, "Your turn", bob.get(path).state())
	assert.Equal(t, "ann to move", bob.get(path).play("k8").ok().state())

	path = start()
	ann.get(path).play("h8 i9 c3").ok()
	assert.Contains(t, bob.get(path).play("g7").ok().says("settled"), "bob played on as White. You play White.")

	path = start()
	s.Advance(time.Minute)
	ann.get(path).play("h8 i9 c3").ok()
	assert.Equal(t, "ann to move", bob.get(path).press("swap").ok().state())
	end := ann.get(path).play("g7").press("resign").ok()
	assert.Equal(t, []string{"You lost", "You won"}, []string{end.state(), bob.get(path).state()})
	assert.Contains(t, end.says("moves"), "c3 ann placed three stones. bob swapped and took Black. g7")
	replay := ann.get(path + "?ply=3")
	assert.Equal(t, "ann placed three stones. bob swapped and took Black.", replay.says("deed"))
	assert.Regexp(t, `^ann .* 9:0\d$`, replay.first("data-side", "O").text(), "her clock from before the swap")
	assert.Regexp(t, `^bob .* 10:0\d$`, replay.first("data-side", "X").text())

	p = ann.get("/").press("play-computer", "board", swap2Board, "first", "opponent", "level", "easy").ok()
	assert.Equal(t, "Choose your side", p.state())
	assert.Equal(t, "Your turn", p.press("swap").ok().state())
	p = ann.get("/").press("play-computer", "board", swap2Board, "first", "me", "level", "easy").play("h8 i9 c3").ok()
	assert.Regexp(t, `ann placed three stones\..*computer (swapped|added|played on)`, p.says("moves"))
	assert.Contains(t, []string{"Your turn", "Choose your side"}, p.state())
}

// twoThrees leaves Black to move, with h8 forbidden.
const twoThrees = "f8 a1 g8 c1 h9 e1 h10 g1"

func TestRenjuMarksForbiddenCellsAndSaysWhy(t *testing.T) {
	s, ann, bob := annAndBob(t)
	guests := []*guest{newGuest(t, s, ann), newGuest(t, s, bob)}
	path := guests[0].get("/").press("make-link", "board", "15x15x5-renju", "first", "me").ok().address
	guests[1].get(path).press("join").ok()
	for i, name := range strings.Fields(twoThrees) {
		guests[i%2].get(path).play(name).ok()
	}
	practice := guests[0].get("/?try=renju&versus=friend&moves=" + strings.ReplaceAll(twoThrees, " ", "-")).play("h8").ok()
	explorer := guests[0].get("/explorer?variant=renju&move=" + strings.ReplaceAll(twoThrees, " ", "&move=")).ok()
	for _, p := range []shown{guests[0].get(path), practice, explorer} {
		assert.Equal(t, "Forbidden for this move: h8 (two threes).", p.says("forbidden"), p.address)
		assert.NotNil(t, p.first("aria-label", "h8: forbidden, two threes").Node, p.address)
	}
	assert.Empty(t, guests[0].get(path).play("h8").refused(422, "three").play("o15").ok().says("forbidden"))
}

func TestTheNewRulesAreOfferedAndListed(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g, visitor := newGuest(t, s, ann), newGuest(t, s, apitest.Player{})
	for tile, words := range map[string]string{swap2Board + "/180-2": "Swap2", "15x15x5-renju/600-5": "Renju", "15x15x5-caro/300-3": "Caro"} {
		id := g.get("/").press(tile).game().ID
		assert.Contains(t, visitor.get("/").says("open-"+id), words)
		assert.Contains(t, visitor.get("/games?status=waiting").body, id)
	}
	own := []string{"board", "other", "rule", "caro", "opening_rule", "swap2"}
	g.get("/").press("make-link", append(own, "rows", "8")...).refused(422, "9").keeps("make-link", own...)
	assert.Regexp(t, `(?i)caro[^·]* · Swap2`, g.get("/").press("make-link", own...).ok().text())
	assert.NotNil(t, visitor.get("/leaderboard").first("value", "15x15x5-renju").Node)

	cup := g.get("/tournaments/new").press("save", "name", "Cup").ok()
	assert.Contains(t, cup.says("about"), "Swap2")
	g.get(cup.address+"/settings").keeps("save", "board", swap2Board, "games", "1").press("save", own...).ok()
	g.get(cup.address+"/settings").keeps("save", own...)
}

// browseSwap2 has Ann open with the mouse, and Bob add two stones by the keyboard. They go on under renju.
func browseSwap2(t *testing.T, s stage) {
	annPlayer, bobPlayer := s.Register("ann"), s.Register("bob")
	path := newGuest(t, s.Server, annPlayer).get("/").press("make-link", "board", "other", "rows", "15", "cols", "15", "rule", "renju", "opening_rule", "swap2", "first", "me").ok().address
	newGuest(t, s.Server, bobPlayer).get(path).press("join").ok()
	ann, bob := s.visitor().as(annPlayer).open(path), s.visitor().as(bobPlayer).open(path)
	for i, name := range []string{"f8", "a1", "g8"} {
		ann.sees("#step", fmt.Sprintf("Stone %d of 3", i+1))
		ann.click(square(name))
	}
	bob.sees("#announcer", "White on a1. Choose your side.")
	bob.tabTo("#add")
	bob.press(kb.Enter)
	bob.sees("#announcer", "Stone 1 of 2 is White.")
	bob.press(kb.ArrowDown, kb.Enter)
	bob.sees("#announcer", "Stone 2 of 2 is Black.")
	bob.press(kb.ArrowUp, kb.ArrowUp, kb.ArrowRight, kb.Enter)
	ann.counts(square("g7")+".o, "+square("h9")+".x", 2)
	ann.click("#swap")
	bob.sees("#announcer", "You play White. Your turn.")

	turns := []*tab{bob, ann}
	for i, name := range []string{"c1", "h10", "e1"} {
		turns[i%2].counts(".player.mine.active", 1)
		turns[i%2].click(square(name))
		turns[1-i%2].counts(square(name)+".last", 1)
	}
	ann.sees("#announcer", "h8 (two threes)")
	ann.click(square("h8") + ".forbidden")
	ann.sees("#tap-hint", "h8: forbidden, two threes.")
	ann.click(square("o15"))
	bob.counts(square("o15")+".x", 1)
	bob.counts(".cell.forbidden", 0)
}
