package record

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// twoThrees ends with a move of Black's that renju forbids.
	twoThrees    = ";B[fh];W[aa];B[gh];W[ca];B[hf];W[ea];B[hg];W[ga];B[hh]"
	twoThreesPSQ = "Piskvorky 15x15, 11:11, 0\n6,8,0\n1,1,0\n7,8,0\n3,1,0\n8,6,0\n5,1,0\n8,7,0\n7,1,0\n8,8,0\n"
	// enclosedFive gives Black five between two white marks, and then White five.
	enclosedFive = ";B[bh];W[ah];B[ch];W[gh];B[dh];W[aa];B[eh];W[ba];B[fh];W[ca];B[oo];W[da];B[mo];W[ea]"
)

func TestRenjuAndCaroKeepTheirRuleInEveryFormat(t *testing.T) {
	for _, c := range []struct {
		text    string
		given   Defaults
		variant string
		ending  domain.Ending
		ply     int
	}{
		{"(;RU[4]" + twoThrees + ")", Defaults{}, "15x15x5-renju", domain.EndingForfeit, 8},
		{"(;RU[ RENJU ]RE[B+R]" + twoThrees + ")", Defaults{4, domain.Caro}, "15x15x5-renju", domain.EndingForfeit, 8},
		{"(;" + twoThrees + ")", Defaults{Rule: domain.Renju}, "15x15x5-renju", domain.EndingForfeit, 8},
		{twoThreesPSQ, Defaults{Rule: domain.Renju}, "15x15x5-renju", domain.EndingForfeit, 8},
		{"(;RU[8]" + enclosedFive + ")", Defaults{}, "15x15x5-caro", domain.EndingLine, 14},
		{"(;RU[Caro]" + enclosedFive + ")", Defaults{}, "15x15x5-caro", domain.EndingLine, 14},
	} {
		r, game := readOne(t, c.text, c.given)
		assert.Equal(t, []any{c.variant, c.ending, domain.O, c.ply}, []any{r.Variant.String(), game.Ending, game.Winner, game.Board.Ply()}, c.text)
		for _, format := range []Format{JSON, SGF, PSQ} {
			back, again := readOne(t, write(t, format, r, game), Defaults{})
			assert.Equal(t, r.Variant, back.Variant, format)
			assert.Equal(t, r.Moves(), back.Moves(), format)
			if format != PSQ || c.ending == domain.EndingLine { // PSQ states no result.
				assert.Equal(t, c.ending, again.Ending, format)
			}
		}
	}
	_, err := readAll("(;RU[4]"+twoThrees+";W[oo])", Defaults{})
	assert.ErrorContains(t, err, "Move 9 is illegal: That move is forbidden: it makes two threes. It was read as 15x15x5-renju")
}

func TestRulesThatTheReleaseDidNotKnowHaveAFormerReading(t *testing.T) {
	exact := Options{Defaults: Defaults{Rule: domain.Exact}}
	games, _, err := readGames("(;RU[4]"+twoThrees+")(;RU[4]"+twoThrees+";W[oo])", exact)
	require.NoError(t, err)
	asExact, _ := readOne(t, "(;RU[1]"+twoThrees+")", Defaults{})
	assert.Equal(t, domain.Renju, games[0].Variant.Rule)
	assert.Equal(t, asExact, games[0].former)
	assert.Equal(t, domain.Exact, games[1].Variant.Rule, "a game that renju refuses is read under the given rule")

	const moves = `{"rows":15,"cols":15,"win_length":5,"moves":[[7,7],[7,8],[8,8],[9,9]]`
	games, _, err = readGames(moves+`,"opening_rule":"Swap2"}`+moves+`,"opening_rule":"pro"}`+moves+`,"opening_rule":3}`, Options{})
	require.NoError(t, err)
	plain, _ := readOne(t, moves+"}", Defaults{})
	assert.Equal(t, domain.Swap2, games[0].OpeningRule)
	assert.Equal(t, []*domain.Record{plain, plain, plain}, []*domain.Record{games[0].former, games[1].Record, games[2].Record})
}

// swap2Record has ann open as X, plays the choices a minute apart, and has whoever is then to move resign.
func swap2Record(t *testing.T, choices ...[]domain.Cell) (*domain.Record, *domain.Game) {
	t.Helper()
	at := time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC)
	r := &domain.Record{Setup: domain.Setup{
		Variant: domain.Variant{Rows: 15, Cols: 15, WinLength: 5, Rule: domain.Exact}, OpeningRule: domain.Swap2, First: domain.X,
		X: domain.Player{Name: "ann"}, O: domain.Player{Name: "bob"}, Clock: domain.Clock{Initial: time.Hour, Increment: time.Second}, CreatedAt: at,
	}}
	replay := func() *domain.Game {
		game, err := domain.Replay(r)
		require.NoError(t, err)
		return game
	}
	for i, cells := range append([][]domain.Cell{{{Row: 7, Col: 7}, {Row: 7, Col: 8}, {Row: 5, Col: 5}}}, choices...) {
		rows, err := replay().Choose(cells)
		require.NoError(t, err)
		at = at.Add(time.Duration(i+1) * time.Minute)
		for _, e := range rows {
			r.Log = append(r.Log, domain.Entry{Kind: e.Kind, Mark: e.Mark, Cell: e.Cell, At: at})
		}
	}
	r.Log, r.FinishedAt = append(r.Log, domain.Entry{Kind: domain.KindResign, Mark: replay().NextTurn(), At: at}), at
	return r, replay()
}

func TestASwap2GameNamesTheRightPeopleInEveryFormat(t *testing.T) {
	move, two := []domain.Cell{{}}, []domain.Cell{{Row: 9, Col: 9}, {Row: 2, Col: 9}}
	for _, c := range []struct {
		choices      [][]domain.Cell
		x, o, winner string
	}{
		{[][]domain.Cell{move}, "ann", "bob", "bob"},
		{[][]domain.Cell{nil}, "bob", "ann", "bob"},
		{[][]domain.Cell{two, move}, "bob", "ann", "ann"},
		{[][]domain.Cell{two, nil}, "ann", "bob", "ann"},
	} {
		r, game := swap2Record(t, c.choices...)
		assert.Contains(t, write(t, CSV, r, game), ","+c.x+","+c.o+",X,finished,resignation,"+string(game.Winner)+","+c.winner+",")
		for _, format := range []Format{JSON, SGF, PSQ} {
			_, again := readOne(t, write(t, format, r, game), Defaults{})
			assert.Equal(t, []string{c.x, c.o}, []string{again.Seat(domain.X).Name, again.Seat(domain.O).Name}, format)
			if format != PSQ {
				assert.Equal(t, c.winner, again.Seat(again.Winner).Name, format)
			}
		}
		games, _, err := readGames(write(t, NDJSON, r, game), Options{})
		require.NoError(t, err)
		var restated strings.Builder
		require.NoError(t, Restate(&restated, games[0]))
		back, again := readOne(t, restated.String(), Defaults{})
		assert.Equal(t, r, games[0].Record)
		assert.Equal(t, r, back)
		for _, side := range []domain.Mark{domain.X, domain.O} {
			assert.Equal(t, game.Remaining(side), again.Remaining(side))
		}
	}
}
