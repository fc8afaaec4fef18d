package store_test

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
	"github.com/tictactoe/tictactoe/store"
)

// listed returns the ids in a list, read in pages of two.
func (c club) listed(query string) (ids []string) {
	for _, g := range apitest.All[apitest.Game](c.Server, "/v1/games?limit=2&"+query) {
		ids = append(ids, g.ID)
	}
	return ids
}

// found returns the games that began in a corner. It needs no running server.
func (c club) found(t *testing.T, filter domain.GameFilter) []string {
	t.Helper()
	filter.Position = &catalog.Position{Moves: []domain.Cell{{}}}
	page := ok(c.service.Games(t.Context(), filter, domain.PageRequest{}))(t)
	return servicetest.IDs(page.Items...)
}

func (c club) importGames(t *testing.T, lines ...string) []string {
	t.Helper()
	reply := c.Do(apitest.Request{Method: "POST", Path: "/v1/import", Token: c.ann.Token, Body: strings.Join(lines, "\n"), Malformed: true})
	var ids []string
	for _, g := range apitest.Decode[struct{ Items []apitest.Game }](reply, 201).Items {
		ids = append(ids, g.ID)
	}
	require.Len(t, ids, len(lines))
	return ids
}

func TestASearchIsTheListWithoutTheGamesThatMissThePosition(t *testing.T) {
	c, ctx := startClub(t), t.Context()
	cy := c.Register("cy")
	var reached []string // through a corner
	for i := range 8 {
		x, o := []apitest.Player{c.ann, c.bob, cy}[i%3], []apitest.Player{c.bob, cy, c.ann}[i%3]
		rated := fmt.Sprint(`"rated":`, i%2 == 0)
		reached = append(reached, c.Win(x, o, rated).ID)
		c.Resign(o, c.Play(c.Create(x, o, rated).ID, x, o, apitest.Cell{1, 1}, apitest.Cell{0, 0}).ID).Game(200)
	}
	c.begun()
	c.Win(c.ann, c.bob, `"rule":"exact"`)
	aborted := c.Resign(c.bob, c.Play(c.Create(c.ann, c.bob).ID, c.ann, c.bob, apitest.Cell{2, 0}).ID).Game(200)
	require.True(t, ok(c.service.Void(ctx, reached[1]))(t))
	var lines []string
	for i := range 7 { // Their dates are equal, or before 1970.
		lines = append(lines, fmt.Sprintf(`{"rows":3,"cols":3,"win_length":3,"players":{"X":"p%d"},"created_at":"%d-05-01",
			"moves":[[2,2],[1,0],[2,1],[1,1],[2,0]]}`, i, 1960+i%2*60))
	}
	imported := c.importGames(t, lines...)
	require.Equal(t, 204, c.Do(apitest.Request{Method: "DELETE", Path: "/v1/games/" + imported[0], Token: c.ann.Token}).Status)
	reached = slices.Concat(reached, imported[1:], []string{aborted.ID})
	c.AwaitExplorer()

	require.ElementsMatch(t, reached, c.listed("move=c3"))
	middle := url.QueryEscape(apitest.Value[string](c.Server, `SELECT to_json(finished_at) #>> '{}' FROM results WHERE game_id = 7`))
	for _, filter := range []string{
		"", "player=ann", "player=cy&opponent=bob", "player=bob&result=loss", "player=ann&ending=line&rated=true", "status=finished",
		"status=aborted", "rated=false", "ending=void", "imported=true", "imported=false", "imported_by=ann", "opening_rule=none",
		"from=" + middle, "to=" + middle, "to=1969", "from=2020&to=2020",
	} {
		want := slices.DeleteFunc(c.listed("variant=3x3x3&"+filter), func(id string) bool { return !slices.Contains(reached, id) })
		require.NotEmpty(t, want, filter)
		assert.Equal(t, want, c.listed("move=c3&"+filter), filter)
	}
	for _, filter := range []string{"status=active", "turn=ann", "ending=resignation", "opening_rule=swap2", "player=ann&imported=true", "player=nobody"} {
		assert.Empty(t, c.listed("move=c3&"+filter), filter)
	}
	assert.Equal(t, len(reached), strings.Count(string(c.Get("/v1/export?move=c3").Body), "\n"))
	assert.Empty(t, c.verify(t, false))
}

func TestThenKeepsTheGamesThatWentOnWithAMove(t *testing.T) {
	c := startClub(t)
	ids := c.importGames(t,
		`{"rows":3,"cols":3,"win_length":3,"moves":[[0,0],[1,1],[0,1]]}`,
		`{"rows":3,"cols":3,"win_length":3,"moves":[[2,2],[1,1],[1,2]]}`,
		`{"rows":3,"cols":3,"win_length":3,"moves":[[0,1],[1,1],[0,0]]}`)
	assert.ElementsMatch(t, ids, c.listed("move=a3&move=b2&move=b3"))
	assert.ElementsMatch(t, ids[:2], c.listed("move=a3&move=b2&then=b3"))
	assert.Equal(t, ids[2:], c.listed("then=b1"))
}

func TestPositionsWithOneHashAreToldApart(t *testing.T) {
	c := startClub(t)
	ids := c.importGames(t,
		`{"rows":15,"cols":15,"win_length":5,"moves":[[9,7],[3,4],[14,8],[5,14]]}`,
		`{"rows":15,"cols":15,"win_length":5,"moves":[[0,14],[3,8],[10,10],[14,1]]}`)
	assert.Equal(t, ids[:1], c.listed("variant=gomoku&move=9,7&move=3,4&move=14,8&move=5,14"))
	assert.Equal(t, ids[1:], c.listed("variant=gomoku&move=0,14&move=3,8&move=10,10&move=14,1"))
}

func TestGamesFromBeforeTheIndexAreAddedInSteps(t *testing.T) {
	c, ctx := startClub(t), t.Context()
	oldest, later, newest := c.Win(c.ann, c.bob), c.Win(c.ann, c.bob), c.begun()
	require.NoError(t, c.Down())
	// These stand for games with no moves, and put the others into the second step.
	c.Exec(`INSERT INTO results (game_id, finished_at, rated, aborted, variant) SELECT i, now(), false, true, '4x4x4' FROM generate_series(11, 4010) AS i;
		TRUNCATE positions, position_queue; INSERT INTO position_backlog VALUES (4010)`)
	c.Exec(`UPDATE games SET variant = '3x3x3-later' WHERE public_id = $1`, later.ID)
	require.NoError(t, c.db.FoldQueue(ctx))
	assert.Empty(t, c.found(t, domain.GameFilter{}))

	ok(c.service.Decide(ctx, newest.ID, "X"))(t)
	require.NoError(t, c.db.FoldQueue(ctx))
	require.NoError(t, c.db.FoldQueue(ctx))
	assert.Equal(t, []string{newest.ID, oldest.ID}, c.found(t, domain.GameFilter{}))
	assert.Zero(t, apitest.Value[int](c.Server, `SELECT count(*) FROM position_backlog`))
	assert.Equal(t, []string{later.ID}, apitest.Value[[]string](c.Server, `SELECT array_agg(public_id) FROM position_queue JOIN games ON games.id = game_id`),
		"it stays queued for a server that knows its variant")
}

func TestVerifyFindsAndRepairsDamageToTheIndex(t *testing.T) {
	c, ctx := startClub(t), t.Context()
	c.Win(c.ann, c.bob)
	deleted := c.importGames(t, `{"rows":3,"cols":3,"win_length":3,"moves":[[0,0],[1,1]]}`)[0]
	c.Exec(`CREATE TABLE with_deleted AS TABLE positions`)
	require.Equal(t, 204, c.Do(apitest.Request{Method: "DELETE", Path: "/v1/games/" + deleted, Token: c.ann.Token}).Status)
	last := c.Tie(c.bob, c.ann)
	require.NoError(t, c.Down())
	require.NoError(t, c.db.FoldQueue(ctx))
	const index = `SELECT string_agg(p::text, '' ORDER BY start) FROM positions AS p`
	want := apitest.Value[string](c.Server, index)
	for _, damage := range []string{
		`DELETE FROM positions`,
		`UPDATE positions SET entries = entries || '\xff'`,
		`UPDATE positions SET entries = entries || '\x020000'`,
		`UPDATE positions SET entries = entries || '\x020070'`,
		`UPDATE positions SET start = '\xff'`,
		`INSERT INTO positions VALUES ('\xff', '')`,
		`UPDATE positions SET entries = (SELECT entries FROM with_deleted)`,
	} {
		c.Exec(damage)
		found := c.verify(t, false)
		require.NotEmpty(t, found, damage)
		for _, d := range found {
			assert.Equal(t, "positions", d.Table, damage)
		}
		assert.Equal(t, found, c.verify(t, true), damage)
		assert.Equal(t, want, apitest.Value[string](c.Server, index), damage)
		assert.Empty(t, c.verify(t, false), damage)
	}
	c.Exec(`DELETE FROM positions`)
	assert.True(t, slices.ContainsFunc(c.verify(t, false), func(d store.Difference) bool { return d.Game == last.ID }))
	c.Exec(`INSERT INTO position_backlog VALUES (3)`)
	assert.Empty(t, c.verify(t, false), "games that are still to be indexed are no difference")
}

func TestASearchWithinAClubOrATournament(t *testing.T) {
	c := startClub(t)
	cy := c.Register("cy")
	inClub, inCup := c.Win(c.bob, c.ann), c.Win(c.ann, cy)
	c.Win(cy, c.bob)
	type created struct{ ID string }
	apitest.Decode[created](c.Post(c.ann, "/v1/clubs", `{"name":"Form 4"}`), 201)
	cup := apitest.Decode[created](c.Post(c.ann, "/v1/tournaments", `{"name":"Cup","format":"round_robin"}`), 201)
	c.Exec(`INSERT INTO club_members (club_id, player_id, organiser) SELECT clubs.id, players.id, false FROM clubs, players WHERE players.name = 'bob'`)
	c.Exec(`UPDATE games SET tournament_id = (SELECT id FROM tournaments) WHERE public_id = $1`, inCup.ID)
	c.AwaitExplorer()
	club := apitest.Value[int32](c.Server, `SELECT id FROM clubs`)
	for _, player := range []string{"", "ann"} {
		assert.Equal(t, []string{inClub.ID}, c.found(t, domain.GameFilter{Club: club, Player: player}))
		assert.Equal(t, []string{inCup.ID}, c.found(t, domain.GameFilter{Tournament: cup.ID, Player: player}))
	}
}

func TestTheDeepExplorerCountsOnlyTheNewestGames(t *testing.T) {
	c := startClub(t)
	var lines []string
	for i := range 600 { // They take more than one round.
		lines = append(lines, fmt.Sprintf(`{"rows":3,"cols":3,"win_length":3,"created_at":"%d-05-01","moves":%s}`,
			1400+i, []string{`[[0,0],[1,1],[0,1],[2,2],[0,2]]`, `[[0,0],[0,1],[1,0],[2,2],[2,0]]`}[min(i/100, 1)]))
	}
	require.Equal(t, 201, c.Do(apitest.Request{Method: "POST", Path: "/v1/import", Token: c.ann.Token, Body: strings.Join(lines, "\n"), Malformed: true}).Status)
	outcomes := ok(c.db.Positions().OutcomesAfter(t.Context(), domain.DefaultVariant(), []domain.Cell{{Row: 2, Col: 2}}, 0, 550))(t)
	assert.Equal(t, map[int]domain.Tally{5: {Wins: 500}, 4: {Wins: 50}}, outcomes)
}
