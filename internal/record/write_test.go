package record

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
)

func write(t *testing.T, format Format, r *domain.Record, game *domain.Game) string {
	t.Helper()
	var out bytes.Buffer
	w := NewWriter(&out, format)
	require.NoError(t, w.Write(r, game))
	require.NoError(t, w.Close())
	return out.String()
}

// randomRecord keeps those of some random rows that the rules of a live game allow.
func randomRecord(random *rand.Rand) (*domain.Record, *domain.Game) {
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	name := func() domain.Player {
		return domain.Player{Name: pick("ann", `a]b\`, "1,2", "-1", "a,", "Piskvorky 3x3", "李 (;B[aa])", "=1+1", `"`, "2,abc")}
	}
	side := func() int { return []int{3, 3, 3, 3, 3, 4, 20, 27, 50}[random.IntN(9)] }
	at := time.Date(2026, 12, 1, 0, 0, 0, 1000, time.UTC)
	r := &domain.Record{Setup: domain.Setup{
		Variant: domain.Variant{Rows: side(), Cols: side(), WinLength: 3, Rule: domain.Rule(pick("freestyle", "exact"))},
		First:   domain.Mark(pick("X", "O")), FreeSeat: domain.Mark(pick("", "", "X", "O")), X: name(), O: name(),
		TimeLimit: time.Duration(random.IntN(2)) * time.Hour, OpeningPlies: random.IntN(3), CreatedAt: at,
	}}
	rarity := 12 << random.IntN(7) // of the rows that are not moves
	for range random.IntN(120) {
		at = at.Add(time.Duration(random.IntN(1e7)) * time.Microsecond)
		e := domain.Entry{Kind: domain.KindPlace, Mark: domain.Mark(pick("X", "O")), At: at}
		switch n := random.IntN(rarity); {
		case n == 0:
			e.Kind = domain.Kind(pick("resign", "timeout", "forfeit", "decision"))
		case n == 1:
			e.Kind, e.Mark = domain.Kind(pick("decision", "void")), ""
		case n < 10:
			e.Kind = domain.Kind(pick("join", "draw_offer", "draw_decline", "draw_accept"))
		default:
			e.Cell = domain.Cell{Row: random.IntN(r.Variant.Rows), Col: random.IntN(r.Variant.Cols)}
		}
		r.Log = append(r.Log, e)
		if game, err := domain.Replay(r); err != nil {
			r.Log = r.Log[:len(r.Log)-1]
		} else if game.Over() && r.FinishedAt.IsZero() {
			r.FinishedAt = at.Add(time.Microsecond)
		}
	}
	game, _ := domain.Replay(r)
	return r, game
}

func TestEveryGameReadsBackFromEveryFormat(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	endings := map[domain.Ending]bool{}
	for range 400 {
		r, game := randomRecord(random)
		endings[game.Ending] = true
		for _, format := range []Format{JSON, NDJSON, SGF, PSQ} {
			back, again := readOne(t, write(t, format, r, game), Defaults{})
			require.Equal(t, r.Moves(), back.Moves())
			require.Equal(t, r.Variant, back.Variant)
			if format == PSQ {
				continue
			}
			require.Equal(t, game.Seat(game.First).Name, map[domain.Mark]string{"X": back.X.Name, "O": back.O.Name}[again.First])
			require.Equal(t, game.CreatedAt, again.CreatedAt)
			if game.Status == domain.Finished {
				require.Equal(t, domain.ResultOf(game.First, game.Winner), domain.ResultOf(again.First, again.Winner))
			}
			if format == SGF {
				continue
			}
			require.Equal(t, append([]domain.Entry{}, r.Log...), back.Log)
			require.Equal(t, []any{game.Ending, game.Winner, game.First, game.TimeLimit, game.OpeningPlies, game.Seat("O").Name},
				[]any{again.Ending, again.Winner, again.First, again.TimeLimit, again.OpeningPlies, again.Seat("O").Name})
			if game.Over() {
				require.Equal(t, []any{game.Status, game.FinishedAt}, []any{again.Status, again.FinishedAt})
			}
		}
	}
	assert.Len(t, endings, 9, "each ending, and none")
}

func TestFilesAreWrittenAsOtherProgramsReadThem(t *testing.T) {
	r, game := readOne(t, `{"rows":15,"cols":30,"win_length":5,"players":{"X":"=1+1","O":"a]é"},"created_at":"2026-12-01T10:00:00Z",
		"moves":[[1,27],[2,0]],"winner":"O","ending":"resignation"}`, Defaults{})
	r.CreatedAt, game.ID = game.CreatedAt, "id"
	assert.Equal(t, "Piskvorky 30x15, 11:11, 0\n28,2,0\n1,3,0\n=1+1\na]é\n-1\n", write(t, PSQ, r, game))
	assert.Equal(t, "(;FF[4]GM[4]CA[UTF-8]SZ[30:15]RU[0]WINLENGTH[5]GN[id]DT[2026-12-01]CREATED[2026-12-01T10:00:00Z]"+
		"PB[=1+1]PW[a\\]é]RE[W+R]\n;B[Bb];W[ac])\n", write(t, SGF, r, game))
	assert.Equal(t, "\ufeffid,variant,x,o,first,status,ending,winner,winner_name,rated,ply,created_at,finished_at,imported_by,moves\r\n"+
		"id,15x30x5,'=1+1,a]é,X,finished,resignation,O,a]é,false,2,2026-12-01T10:00:00.000000Z,2026-12-01T10:00:00.000000Z,,\"[[1,27],[2,0]]\"\r\n",
		write(t, CSV, r, game))
}

var namesALine = regexp.MustCompile(`^Line [1-9]\d*: `)

// fuzz holds that any text is refused with a line, or gives legal games that read
// back when restated and when written.
func fuzz(f *testing.F, start string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(strings.TrimPrefix(seed, start))
	}
	f.Fuzz(func(t *testing.T, rest string) {
		games, _, err := readGames(start+rest, Options{})
		if err != nil {
			require.Equal(t, domain.CodeInvalidRecord, domain.CodeOf(err))
			require.Regexp(t, namesALine, err.Error())
		}
		for _, read := range games {
			r := read.Record
			var restated strings.Builder
			require.NoError(t, Restate(&restated, read))
			back, game := readOne(t, restated.String(), Defaults{4, domain.Exact})
			require.Equal(t, []any{r.Setup, r.FinishedAt, append([]domain.Entry{}, r.Log...)}, []any{back.Setup, back.FinishedAt, back.Log})
			for _, format := range []Format{JSON, SGF, PSQ} {
				back, _ = readOne(t, write(t, format, r, game), Defaults{})
				require.Equal(t, r.Moves(), back.Moves())
				if r.First == domain.X {
					require.Equal(t, []string{r.X.Name, r.O.Name}, []string{back.X.Name, back.O.Name}, format)
				}
			}
		}
	})
}

func FuzzPSQ(f *testing.F) {
	fuzz(f, "Piskvorky ", samplePSQ, samplePSQ+samplePSQ, "3x3\n1,1\n1,1\n0\n0,tictactoe_3x3x3")
}

func FuzzSGF(f *testing.F) {
	fuzz(f, "(", sampleSGF, ";CA[gbk]PB[\xb0\x5d]RU[1]DT[2026-1-2,3]RE[W+R]AB[aa][bb]AW[cc](;W[dd])(;W[]))(;SZ[3]WINLENGTH[3]RE[0])")
}

func FuzzREC(f *testing.F) {
	fuzz(f, "ann\nbob\n0,0,0\n", sampleREC, "1,1,5\n-1\n"+sampleREC)
}

func FuzzMoveList(f *testing.F) {
	fuzz(f, "h8", " h7 i8", "h7i8 1-0\n1.a1a22.b1\n1. o15, A1 2) white -- b2")
}

func FuzzPlayOK(f *testing.F) {
	fuzz(f, `[Event "?"]`+"\n", samplePlayOK, samplePlayOK+samplePlayOK)
}

func FuzzUnknownFormat(f *testing.F) {
	fuzz(f, "", "A title\n"+samplePSQ, "See (below): "+sampleSGF+"(by Ada)", "[note]\n"+samplePlayOK, sampleREC, ",\n\xa0\n;")
}

// FuzzNames holds that every name reads back from every format as it was stored.
func FuzzNames(f *testing.F) {
	for _, name := range []string{
		"5,5,0", "ann,", ",5,", ";", "?", "-1", "8 8", "2,abc", "homo-ann", "homo-", `("ann")`, `("")`, `"`, "Piskvorky 3x3", "0,tictactoe_3x3x3",
		"\u200bann\ufeff", "\u200b", `a]b\`, "(;B[aa])", "CA[gbk]", "\ufffd", strings.Repeat("😀", 200),
	} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		for _, seats := range [][2]string{{name, "bob"}, {"", name}, {name, name}} {
			r := &domain.Record{Setup: domain.Setup{
				Variant: domain.DefaultVariant(), First: domain.X, X: domain.Player{Name: seats[0]}, O: domain.Player{Name: seats[1]},
			}, Log: placements(domain.X, []domain.Cell{{}})}
			game, err := domain.CheckImport(r)
			if err != nil {
				require.ErrorContains(t, err, "at most 200 characters")
				return
			}
			for _, format := range []Format{PSQ, SGF, JSON} {
				back, _ := readOne(t, write(t, format, r, game), Defaults{})
				require.Equal(t, []string{game.X.Name, game.O.Name}, []string{back.X.Name, back.O.Name}, format)
				require.Equal(t, r.Moves(), back.Moves(), format)
			}
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzz(f, "", sampleJSON, "["+small+`"moves":[[0,0],[0,0]],"winner":"O","ending":"timeout","finished_at":"2026-12-01"}]`,
		small+`"opening_plies":1,"log":[{"kind":"join","player":"O","at":"2026-12-01T10:00:00+01:00"},{"kind":"place","player":"X","row":1,"col":1}]}`)
}

func TestAClockAndItsPausesAreReadAndRestated(t *testing.T) {
	t.Parallel()
	const board = `{"rows":3,"cols":3,"win_length":3,`
	games, _, err := readGames(board+`"clock":{"initial_seconds":"86400","increment_seconds":5,"max_seconds":null},"log":[
		{"kind":"pause","player":"X","at":"2026-01-01T00:00:00Z","until":"2026-01-03T00:00:00Z"},
		{"kind":"place","player":"X","row":0,"col":0,"at":"2026-01-03T01:00:00Z"}]}`, Options{})
	require.NoError(t, err)
	var restated strings.Builder
	require.NoError(t, Restate(&restated, games[0]))
	_, game := readOne(t, restated.String(), Defaults{})
	assert.Equal(t, 23*time.Hour+5*time.Second, game.Remaining(domain.X))

	foreign, _ := readOne(t, board+`"clock":"5+3","moves":[]}`, Defaults{})
	assert.Zero(t, foreign.Clock)
	_, err = readAll(board+`"clock":{"initial_seconds":-1},"moves":[]}`, Defaults{})
	assert.ErrorContains(t, err, "clock.initial_seconds must be")
}
