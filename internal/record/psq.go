package record

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// psqLeague starts the league of our own files, which goes on with the variant.
	psqLeague = "tictactoe_"
	// unknownName stands in for a player whom a record does not name.
	unknownName = "?"
	// humanPrefix is what Piskvork puts before the name of a person.
	humanPrefix = "homo-"
)

var (
	psqHeader = regexp.MustCompile(`(?i)^piskvorky\s*(\d+)\s*[x×]\s*(\d+)\s*($|[,;\s])`)
	// psqSecondStarts matches a header which says that the second name moved first.
	psqSecondStarts = regexp.MustCompile(`:\s*\d+[,;\s]+1$`)
	psqMove         = regexp.MustCompile(`^([-+]?\d+)\s*[,;\t]\s*([-+]?\d+)(\s*[,;\t]\s*[-+]?\d+)?$`)
	psqCode         = regexp.MustCompile(`^-?\d+$`)
	psqTitle        = regexp.MustCompile(`^\d\s*[,;\t]\s*(\pL[^,;]{2,})$`)
	// psqNoName matches what cannot be a player: a header or a move, even a broken one.
	psqNoName = regexp.MustCompile(`(?i)^piskvorky\s*\d|^[-+]?\d+\s*[,;\t]|^[^,;]{0,2}[,;]\s*\d+\s*($|[,;])|^[-+\d\s.,;]+$`)
	// psqQuoted matches a name as psqName quotes it.
	psqQuoted = regexp.MustCompile(`^\("(.+)"\)$`)
)

// nextPSQ reads a header, moves that count from 1, and what may follow them.
func nextPSQ(l *lines) (*draft, error) {
	header := l.text
	size := psqHeader.FindStringSubmatch(header)
	if size == nil {
		return nil, unknownFormat(l.line, header)
	}
	d, place := newGomoku(l.line)
	d.Variant.Cols, d.Variant.Rows = number(size[1]), number(size[2])
	if err := scanMoves(l, d, place, 1); err != nil {
		return nil, err
	}
	names, err := scanTrailer(l, &d.Variant)
	if err != nil || names == nil {
		return d, err
	}
	d.X.Name, d.O.Name = playerName(names[0]), playerName(names[1])
	if psqSecondStarts.MatchString(header) {
		d.X, d.O = d.O, d.X
	}
	if x, o := known(names[0]), known(names[1]); x != d.X.Name || o != d.O.Name {
		former := d.formerly()
		former.X.Name, former.O.Name = x, o
	}
	return d, nil
}

// scanMoves places the lines x,y,milliseconds that follow, whose first cell is origin,origin.
func scanMoves(l *lines, d *draft, place placer, origin int) error {
	for start := l.src.offset; l.src.offset-start <= MaxGameBytes; {
		err := l.scan()
		move := psqMove.FindStringSubmatch(l.text)
		if err != nil || move == nil {
			return err
		}
		place(turn(domain.X, len(d.Log)), domain.Cell{Row: number(move[2]) - origin, Col: number(move[1]) - origin}, l.line)
	}
	return tooLong(d.line)
}

func notAMove(line int, text string) error {
	return refuse(line, "%.40q is not a move, which is written x,y,milliseconds.", text)
}

// scanTrailer reads what may follow the moves: two players, an error code, a league.
// It returns both names or none.
func scanTrailer(l *lines, variant *domain.Variant) (names []string, err error) {
	first, firstLine := l.text, l.line
	for ; err == nil && len(names) < 2 && isName(l.text); err = l.scan() {
		names = append(names, l.text)
	}
	if err == nil && psqCode.MatchString(l.text) {
		err = l.scan()
	}
	if league := psqTitle.FindStringSubmatch(l.text); err == nil && league != nil {
		if name, ours := strings.CutPrefix(strings.ToLower(league[1]), psqLeague); ours {
			v, err := domain.ParseVariant(name)
			if err != nil {
				return nil, refuse(l.line, "%v", err)
			}
			variant.WinLength, variant.Rule = v.WinLength, v.Rule
		}
		err = l.scan()
	}
	switch ended := l.text == "" || psqHeader.MatchString(l.text); {
	case err != nil:
		return nil, err
	case len(names) == 1 || psqMove.MatchString(l.text) || !ended && l.line == firstLine:
		return nil, notAMove(firstLine, first)
	case !ended:
		return nil, refuse(l.line, "%.40q stands after the end of the game.", l.text)
	}
	return names, nil
}

func isName(line string) bool {
	return line != "" && (psqQuoted.MatchString(line) || !psqNoName.MatchString(line))
}

// playerName reads a line that names a player.
func playerName(line string) string {
	if quoted := psqQuoted.FindStringSubmatch(line); quoted != nil {
		return quoted[1]
	}
	return known(strings.TrimPrefix(line, humanPrefix))
}

func known(name string) string {
	if name == unknownName {
		return ""
	}
	return name
}

func appendPSQ(out []byte, r *domain.Record, g *domain.Game) []byte {
	v := r.Variant
	out = fmt.Appendf(out, "Piskvorky %dx%d, 11:11, 0\n", v.Cols, v.Rows)
	last := r.CreatedAt
	for _, e := range r.Log {
		if e.Kind == domain.KindPlace {
			const longest = (1<<31 - 1) * time.Millisecond // Other programs read 32 bits.
			out = fmt.Appendf(out, "%d,%d,%d\n", e.Cell.Col+1, e.Cell.Row+1, min(max(e.At.Sub(last), 0), longest).Milliseconds())
		}
		if e.Kind == domain.KindPlace || e.Kind == domain.KindJoin || e.Kind == domain.KindSwap {
			last = e.At
		}
	}
	out = fmt.Appendf(out, "%s\n%s\n-1\n", psqName(g.Seat(g.First).Name), psqName(g.Seat(g.First.Other()).Name))
	if v.WinLength != gomokuLength || v.Rule != domain.Freestyle {
		out = fmt.Appendf(out, "0,%s%s\n", psqLeague, v)
	}
	return out
}

// psqName puts a name in quotes if it could be taken for anything else.
func psqName(name string) string {
	if name != "" && (strings.TrimFunc(name, padding) != name || !isName(name) || playerName(name) != name) {
		return `("` + name + `")`
	}
	return cmp.Or(name, unknownName)
}
