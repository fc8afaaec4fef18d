package record

import (
	"cmp"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	maxPSQLine = 4 << 10
	// psqLeague starts the league of our own files, which goes on with the variant.
	psqLeague = "tictactoe_"
	// unknownName stands in for a player whom a record does not name.
	unknownName = "?"
)

var (
	psqHeader = regexp.MustCompile(`(?i)^piskvorky\s*(\d+)\s*[x×]\s*(\d+)\s*($|[,;\s])`)
	psqMove   = regexp.MustCompile(`^([-+]?\d+)\s*[,;\t]\s*([-+]?\d+)(\s*[,;\t]\s*[-+]?\d+)?$`)
	psqCode   = regexp.MustCompile(`^-?\d+$`)
	psqTitle  = regexp.MustCompile(`^\d\s*[,;\t]\s*(\pL[^,;]{2,})$`)
	// psqNoName matches what cannot be a player: a header or a move, even a broken one.
	psqNoName = regexp.MustCompile(`(?i)^piskvorky\s*\d|^[-+]?\d+\s*[,;\t]|^[^,;]{0,2}[,;]\s*\d+\s*($|[,;])|^[-+\d\s.,;]+$`)
)

// psqParser reads one game or, from files that were joined, several.
type psqParser struct {
	src  *source
	text string // the line that was read and not yet used
	line int
}

// scan reads the next line that is not blank, and leaves text empty at the end.
func (p *psqParser) scan() error {
	for p.text = ""; p.text == ""; {
		if _, ok := p.src.skipSpace(); !ok {
			return nil
		}
		p.line = p.src.line
		var text []byte
		for b, ok := p.src.next(); ok && b != '\n'; b, ok = p.src.next() {
			if text = append(text, b); len(text) > maxPSQLine {
				return refuse(p.line, "%.40q… is too long for a line of PSQ, and does not start SGF or JSON.", text)
			}
		}
		p.text = strings.TrimRightFunc(string(toUTF8(text, "")), func(r rune) bool { return blank(r) || r == ',' || r == ';' })
	}
	return nil
}

func (p *psqParser) next() (*draft, error) {
	if p.line == 0 {
		if err := p.scan(); err != nil {
			return nil, err
		}
	}
	if p.text == "" {
		return nil, io.EOF
	}
	size := psqHeader.FindStringSubmatch(p.text)
	if size == nil {
		return nil, refuse(p.line, `%.40q does not start a game in PSQ ("Piskvorky 15x15"), SGF ("(;"), JSON or NDJSON ("{").`, p.text)
	}
	d, place := newGomoku(p.line)
	d.Variant.Cols, d.Variant.Rows = number(size[1]), number(size[2])
	for start := p.src.offset; p.src.offset-start <= MaxGameBytes; {
		if err := p.scan(); err != nil {
			return nil, err
		}
		move := psqMove.FindStringSubmatch(p.text)
		if move == nil {
			return d, p.trailer(d)
		}
		place(turn(domain.X, len(d.Log)), domain.Cell{Row: number(move[2]) - 1, Col: number(move[1]) - 1}, p.line)
	}
	return nil, tooLong(d.line)
}

// trailer reads what may follow the moves: two players, an error code, a league.
func (p *psqParser) trailer(d *draft) (err error) {
	first, firstLine := p.text, p.line
	stray := func() error {
		return refuse(firstLine, "%.40q is not a move, which is written x,y,milliseconds.", first)
	}
	var names []string
	for ; err == nil && p.text != "" && len(names) < 2 && !psqNoName.MatchString(p.text); err = p.scan() {
		names = append(names, p.text)
	}
	if err == nil && psqCode.MatchString(p.text) {
		err = p.scan()
	}
	if league := psqTitle.FindStringSubmatch(p.text); err == nil && league != nil {
		if name, ours := strings.CutPrefix(strings.ToLower(league[1]), psqLeague); ours {
			v, err := domain.ParseVariant(name)
			if err != nil {
				return refuse(p.line, "%v", err)
			}
			d.Variant.WinLength, d.Variant.Rule = v.WinLength, v.Rule
		}
		err = p.scan()
	}
	switch ended := p.text == "" || psqHeader.MatchString(p.text); {
	case err != nil:
		return err
	case len(names) == 1 || psqMove.MatchString(p.text) || !ended && p.line == firstLine:
		return stray()
	case !ended:
		return refuse(p.line, "%.40q stands after the end of the game.", p.text)
	case len(names) == 2:
		d.X.Name, d.O.Name = known(names[0]), known(names[1])
	}
	return nil
}

func known(name string) string {
	if name == unknownName {
		return ""
	}
	return name
}

// number reads digits. Too many come back as a number that is out of any range.
func number(digits string) int {
	n, _ := strconv.ParseInt(digits, 10, 31)
	return int(n)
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
		if e.Kind == domain.KindPlace || e.Kind == domain.KindJoin {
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
	trimmed := strings.TrimFunc(name, func(r rune) bool { return blank(r) || r == ',' || r == ';' })
	if trimmed != name || psqNoName.MatchString(name) {
		return `("` + name + `")`
	}
	return cmp.Or(name, unknownName)
}
