package web_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestTheNewGameFormSetsEveryOption(t *testing.T) {
	s, _, bob := annAndBob(t)
	g := newGuest(t, s, apitest.Player{})
	game := g.get("/").press("play-computer", "name", " 大帅 ").game()
	assert.Equal(t, []string{"大帅", "computer", "medium"}, []string{game.Players.X, game.Players.O, game.Level})
	front := g.get("/").ok()
	assert.Equal(t, "/account", front.link("Set a password"))

	for _, level := range []string{"random", "easy", "hard"} {
		game = front.press("play-computer", "level", level, "first", "opponent", "time_limit", "30").game()
		assert.Equal(t, level, game.Level)
		assert.Equal(t, []int{1, 0}, []int{game.Ply, game.MoveTimeLimit})
	}
	for board, want := range map[string][]int{"4x4x4": {4, 4, 4}, "15x15x5": {15, 15, 5}} {
		game = front.press("make-link", "board", board, "rows", "left over").game()
		assert.Equal(t, want, []int{game.Rows, game.Cols, game.WinLength})
		assert.Equal(t, "waiting", game.Status)
		assert.True(t, game.Rated)
	}
	challenge := front.press("challenge", "opponent", " BOB", "board", "other", "rows", "5 ", "cols", "9", "win_length", "4",
		"rule", "exact", "mark", "O", "first", "me", "time_limit", "5184000", "rated", "no")
	game = newGuest(t, s, bob).get(challenge.address).press("join").game()
	assert.Equal(t, []int{5, 9, 4, 5184000}, []int{game.Rows, game.Cols, game.WinLength, game.MoveTimeLimit})
	assert.Equal(t, []string{"bob", "大帅", "exact", "O"}, []string{game.Players.X, game.Players.O, game.Rule, game.NextTurn})
	assert.False(t, game.Rated)

	starters := map[string]bool{}
	for i := 0; i < 60 && len(starters) < 2; i++ {
		starters[front.press("make-link").game().Player1] = true
	}
	assert.Len(t, starters, 2, "who starts is drawn at random")
}

func TestEnterChallengesATypedOpponentOrElseStartsNothing(t *testing.T) {
	s, ann, _ := annAndBob(t)
	front := newGuest(t, s, ann).get("/")
	assert.Equal(t, "/", front.press("enter", "opponent", " ").ok().address)
	assert.Equal(t, "cy", newGuest(t, s, apitest.Player{}).get("/").press("enter", "name", "cy").ok().me())
	assert.Empty(t, apitest.All[apitest.Game](s, "/v1/games"))
	assert.Equal(t, "Waiting for bob to accept", front.press("enter", "opponent", "bob").state())
	assert.Equal(t, "computer", front.press("play-computer", "opponent", "bob").game().Players.O)
}

func TestARefusedNewGameKeepsItsFields(t *testing.T) {
	s, ann, _ := annAndBob(t)
	typed := []string{"name", "ANN", "board", "4x4x4", "level", "hard"}
	newGuest(t, s, apitest.Player{}).get("/").press("play-computer", typed...).refused(409, "taken").keeps("challenge", typed...)

	front := newGuest(t, s, ann).get("/")
	for _, c := range []struct {
		field, value string
		status       int
		cause        string
	}{
		{"rows", "51", 422, "rows"}, {"cols", "many", 400, "cols"}, {"win_length", "10", 422, "win_length"},
		{"opponent", "", 422, "name of the player"}, {"opponent", markupName, 422, "img"}, {"opponent", "ann", 422, "other than you"},
	} {
		typed := []string{"board", "other", "rule", "exact", "first", "me", "mark", "O", "time_limit", "300", "rated", "no", c.field, c.value}
		front.press("challenge", append([]string{"opponent", "bob"}, typed...)...).refused(c.status, c.cause).keeps("challenge", typed...)
	}
	assert.Empty(t, apitest.All[apitest.Game](s, "/v1/games"))
}

func TestAFriendJoinsByLinkAndPlays(t *testing.T) {
	s, ann, bob := annAndBob(t)
	host, friend := newGuest(t, s, ann), newGuest(t, s, apitest.Player{})
	address, ours := strings.CutPrefix(host.get("/").press("make-link", "first", "me").first("id", "invitation").attr("value"), s.URL())
	require.True(t, ours)
	late := newGuest(t, s, bob).get(address)
	friend.get(address).press("join", "name", "a/b").refused(422, "name").keeps("join", "name", "a/b").press("join", "name", "cy").ok()
	late.press("join").refused(409, "seat")

	friend.get(address).press("0,0").refused(409, `"X" moves next.`)
	stale := host.get(address)
	assert.Contains(t, stale.all("title")[0].text(), "Your turn")
	assert.Equal(t, address, host.get("/next").address)
	stale.press("0,0").ok()
	assert.Equal(t, 1, stale.press("0,0").game().Ply, "a double click moves once")
	stale.press("2,2").refused(409, "moved on")
	friend.get(address).press("0,0").refused(409, "Position already taken.")
	friend.post(address+"/move", "cell=3,0").refused(422, "Position out of range.")
	friend.post(address+"/move", "").refused(400, "cell")
	late.guest.post(address+"/move", "cell=1,1").refused(403, "")
	for i, cell := range []string{"1,0", "0,1", "1,1", "0,2"} {
		[]*guest{friend, host}[i%2].get(address).press(cell).ok()
	}
	end := late.guest.get(address)
	assert.Equal(t, "ann won", end.first("id", "status").text())
	assert.NotNil(t, end.first("aria-label", "c3: X, last move, winning line").Node)
	assert.NotNil(t, host.get(address+"?ply=4").first("aria-label", "c3: empty").Node)

	rematch := friend.get(address).press("rematch").game()
	assert.Equal(t, "waiting", rematch.Status)
	accepted := host.get(address).press("rematch").game()
	assert.Equal(t, []string{rematch.ID, "active", "O"}, []string{accepted.ID, accepted.Status, accepted.NextTurn})
}

func TestDrawsAndResignations(t *testing.T) {
	s, ann, bob := annAndBob(t)
	x, o := newGuest(t, s, ann), newGuest(t, s, bob)
	begin := func() string {
		return "/games/" + s.Play(s.Create(ann, bob).ID, ann, bob, apitest.Cell{0, 0}, apitest.Cell{1, 1}).ID
	}
	address := begin()
	stale := o.get(address)
	assert.Equal(t, "X", x.get(address).press("draw").game().DrawOffer)
	stale.press("draw").refused(409, "") // An offer must not become an acceptance.
	assert.Empty(t, o.get(address).press("decline").game().DrawOffer)
	o.get(address).press("draw").ok()
	assert.Equal(t, "agreement", x.get(address).press("draw").game().Ending)

	address = begin()
	x.post(address+"/act", "action=undo").refused(403, "computer")
	x.post(address+"/act", "action=dance").refused(400, "buttons")
	assert.Equal(t, "X", o.get(address).press("resign").game().Winner)
	assert.Equal(t, "aborted", x.get("/").press("make-link").press("resign").game().Status)
}

func TestUndoGoesBackToThePlayersLastTurn(t *testing.T) {
	s, ann, bob := annAndBob(t)
	for _, first := range []string{"me", "opponent"} {
		p := newGuest(t, s, ann).get("/").press("play-computer", "board", "4x4x4", "level", "easy", "mark", "O", "first", first)
		assert.True(t, p.first("id", "undo").has("hidden"))
		var before apitest.Game
		for range 2 {
			before = p.game()
			p = p.press(p.first("class", "cell ").attr("value"))
		}
		newGuest(t, s, bob).post(p.address+"/act", "action=undo").refused(403, "your own")
		undone := p.press("undo").game()
		assert.Equal(t, before.Board, undone.Board)
		assert.Equal(t, []string{"ann", "O", "easy"}, []string{undone.Players.O, undone.NextTurn, undone.Level})
		assert.Equal(t, "aborted", s.Game(before.ID).Status)
		assert.Contains(t, p.guest.get(p.address).first("id", "message").text(), "You took a move back")
		assert.Equal(t, undone.ID, p.press("undo").game().ID, "a double click undoes once")
	}
}

func TestPlayOnFromAReplay(t *testing.T) {
	s, ann, bob := annAndBob(t)
	g, address := newGuest(t, s, apitest.Player{}), "/games/"+s.Win(ann, bob).ID
	game := g.get(address+"?ply=3").press("play-on", "name", "ann", "level", "easy").
		refused(409, "taken").keeps("play-on", "name", "ann", "level", "easy", "ply", "3").press("play-on", "name", "cy").game()
	assert.Equal(t, [][]string{{"X", "X", "-"}, {"O", "-", "-"}, {"-", "-", "-"}}, game.Board)
	assert.Equal(t, []string{"cy", "O", "easy"}, []string{game.Players.O, game.NextTurn, game.Level})
	assert.Zero(t, g.get(address+"?ply=0").press("play-on").game().Ply)
	for _, ply := range []string{"5", "6", "-1", ""} {
		g.post(address+"/from", "ply="+ply).refused(422, "earlier move")
	}
}

func TestImportForm(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	const file, limit = "\ufeff(;GM[4]SZ[15]PB[Max]PW[Ada];B[hh];W[hi])\r\n", 8 << 20
	g.upload(file, "six", "exact").refused(400, "win_length").keeps("import", "win_length", "six", "rule", "exact")
	g.upload(file+"(;GM[4]SZ[15];B[zz];W[aa])", "6", "").refused(422, "2").keeps("import", "win_length", "6")
	g.upload("", "", "").refused(422, "").keeps("import")
	g.upload(strings.Repeat(" ", limit+1), "", "").refused(413, "8 MiB").keeps("import")
	assert.Empty(t, apitest.All[apitest.Game](s, "/v1/games"))

	done := g.upload(file, "6", "exact").ok()
	assert.Contains(t, done.text(), "Imported 1 game, and left out 0 duplicates.")
	assert.Contains(t, done.text(), "exactly 6 in a row")
	assert.Contains(t, g.upload(file+strings.Repeat(" ", limit-len(file)), "6", "exact").ok().text(), "left out 1 duplicate.")
}
