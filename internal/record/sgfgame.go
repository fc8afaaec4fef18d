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
	// Our private properties: the line length, and the time that DT gives as a day.
	sgfWinLength = "WINLENGTH"
	sgfCreated   = "CREATED"

	sgfLetters     = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	sgfDefaultSize = "15"
)

// sgfValue is the text of a property, and its line.
type sgfValue struct {
	text string
	line int
}

type sgfStone struct {
	sgfValue
	mark domain.Mark
}

// sgfGame collects the properties of a main line.
type sgfGame struct {
	line   int
	info   map[string]sgfValue
	stones []sgfStone
	// added holds a node's AB and AW until they can be put in turn.
	added map[domain.Mark][]sgfStone
}

func newSGFGame(line int) *sgfGame {
	return &sgfGame{line: line, info: map[string]sgfValue{}, added: map[domain.Mark][]sgfStone{}}
}

func (g *sgfGame) set(name string, text []byte, line int) {
	value := func() sgfValue { return sgfValue{strings.TrimFunc(string(text), blank), line} }
	switch name {
	case "B", "W", "AB", "AW":
		stone := sgfStone{value(), domain.X}
		if strings.HasSuffix(name, "W") {
			stone.mark = domain.O
		}
		if len(g.stones)+len(g.added[stone.mark]) > maxRows || stone.text == "" {
			return
		}
		if name[0] == 'A' {
			g.added[stone.mark] = append(g.added[stone.mark], stone)
		} else {
			g.endNode()
			g.stones = append(g.stones, stone)
		}
	case "GM", "SZ", "RU", "RE", "PB", "PW", "DT", "CA", "AE", sgfWinLength, sgfCreated:
		if g.info[name].text == "" {
			g.info[name] = value()
		}
	}
}

// endNode plays the added stones in turn, for as long as both sides have some.
func (g *sgfGame) endNode() {
	for len(g.added[domain.X])+len(g.added[domain.O]) > 0 {
		mark := turn(domain.X, len(g.stones))
		if len(g.added[mark]) == 0 {
			mark = mark.Other()
		}
		g.stones, g.added[mark] = append(g.stones, g.added[mark][0]), g.added[mark][1:]
	}
}

func (g *sgfGame) draft(defaults Defaults) (*draft, error) {
	if kind := g.info["GM"]; kind.text != "" && kind.text != "4" {
		return nil, refuse(kind.line, "GM is %.20q, another game: five in a row is GM[4].", kind.text)
	}
	if erased := g.info["AE"]; erased.text != "" {
		return nil, refuse(erased.line, "AE takes a stone off the board, which no move does.")
	}
	d, place := newGomoku(g.line)
	if err := cmp.Or(g.readSize(&d.Variant), g.readRule(&d.Variant, defaults)); err != nil {
		return nil, err
	}
	longer := max(d.Variant.Rows, d.Variant.Cols)
	for _, stone := range g.stones {
		point := stone.text
		if longer <= 26 { // On larger boards, capitals go on where small letters end.
			point = strings.ToLower(point)
		}
		if len(point) != 2 || strings.Trim(point, sgfLetters) != "" {
			return nil, refuse(stone.line, "%.20q is not a point, which is two letters, such as hh.", stone.text)
		}
		if pass := point == "tt" && longer <= 19; pass && stone == g.stones[len(g.stones)-1] {
			break
		}
		place(stone.mark, domain.Cell{Row: strings.IndexByte(sgfLetters, point[1]), Col: strings.IndexByte(sgfLetters, point[0])}, stone.line)
	}
	name := func(property string) string { return string(toUTF8([]byte(g.info[property].text), g.info["CA"].text)) }
	d.X.Name, d.O.Name = name("PB"), name("PW")
	d.CreatedAt, _ = parseTime(cmp.Or(g.info[sgfCreated].text, sgfDay.ReplaceAllString(g.info["DT"].text, "$1")))
	d.result = sgfResult(g.info["RE"])
	return d, nil
}

var (
	sgfSize = regexp.MustCompile(`^(\d+)(?:\s*[:xX]\s*(\d+))?$`)
	// sgfDay finds the first of a list of days.
	sgfDay = regexp.MustCompile(`^([^,]*),.*`)
	sgfWin = regexp.MustCompile(`^(B|W|BLACK|WHITE)\s*\+\s*(.?)`)
)

func (g *sgfGame) readSize(v *domain.Variant) error {
	size := g.info["SZ"]
	sides := sgfSize.FindStringSubmatch(cmp.Or(size.text, sgfDefaultSize))
	if sides == nil {
		return refuse(size.line, "SZ must be a size such as 15 or 20:15, not %.20q.", size.text)
	}
	v.Cols, v.Rows = number(sides[1]), number(cmp.Or(sides[2], sides[1]))
	if length := g.info[sgfWinLength]; length.text != "" {
		if v.WinLength = number(length.text); v.WinLength == 0 {
			return refuse(length.line, "%s must be a line length, not %.20q.", sgfWinLength, length.text)
		}
	}
	return nil
}

func (g *sgfGame) readRule(v *domain.Variant, defaults Defaults) error {
	rule := g.info["RU"]
	switch text := strings.ToLower(rule.text); {
	case text == "0" || strings.HasPrefix(text, "free"):
		v.Rule = domain.Freestyle
	case text == "1" || text == "exact" || text == "standard":
		v.Rule = domain.Exact
	case defaults.Rule == "" && (number(text) != 0 || text == "renju" || text == "caro"):
		return refuse(rule.line, "RU is %.20q, a rule that is not played here: give rule to read the game as freestyle or exact.", rule.text)
	}
	return nil
}

func sgfResult(stated sgfValue) result {
	text := strings.ToUpper(stated.text)
	switch text {
	case "", "?", "VOID", "UNKNOWN", "*":
		return result{}
	case "0", "D", "DRAW", "JIGO":
		return result{kind: domain.KindDrawAccept}
	}
	win := sgfWin.FindStringSubmatch(text)
	if win == nil {
		return result{unreadable: refuse(stated.line, "RE must be a result such as B+R, W+T, 0 or Void, not %.20q.", stated.text)}
	}
	r := result{kind: domain.KindForfeit, winner: domain.X}
	if win[1][0] == 'W' {
		r.winner = domain.O
	}
	switch win[2] {
	case "R":
		r.kind = domain.KindResign
	case "T":
		r.kind = domain.KindTimeout
	}
	return r
}

var (
	sgfEscaper = strings.NewReplacer(`\`, `\\`, `]`, `\]`)
	sgfReasons = map[domain.Ending]string{domain.EndingResignation: "R", domain.EndingTimeout: "T", domain.EndingForfeit: "F"}
)

// appendSGF writes the side that moved first as Black.
func appendSGF(out []byte, r *domain.Record, g *domain.Game) []byte {
	v := r.Variant
	colour := map[domain.Mark]string{g.First: "B", g.First.Other(): "W"}
	size, rule := fmt.Sprint(v.Cols), 0
	if v.Rows != v.Cols {
		size = fmt.Sprintf("%d:%d", v.Cols, v.Rows)
	}
	if v.Rule == domain.Exact {
		rule = 1
	}
	created := r.CreatedAt.UTC()
	out = fmt.Appendf(out, "(;FF[4]GM[4]CA[UTF-8]SZ[%s]RU[%d]%s[%d]GN[%s]DT[%s]%s[%s]",
		size, rule, sgfWinLength, v.WinLength, g.ID, created.Format(time.DateOnly), sgfCreated, created.Format(time.RFC3339Nano))
	for _, mark := range []domain.Mark{g.First, g.First.Other()} {
		if name := g.Seat(mark).Name; name != "" {
			out = fmt.Appendf(out, "P%s[%s]", colour[mark], sgfEscaper.Replace(name))
		}
	}
	switch {
	case g.Winner != "":
		out = fmt.Appendf(out, "RE[%s+%s]", colour[g.Winner], sgfReasons[g.Ending])
	case g.Status == domain.Finished:
		out = append(out, "RE[0]"...)
	case g.Status == domain.Aborted:
		out = append(out, "RE[Void]"...)
	}
	for i, cell := range r.Moves() {
		if i%12 == 0 {
			out = append(out, '\n')
		}
		out = fmt.Appendf(out, ";%s[%c%c]", colour[turn(g.First, i)], sgfLetters[cell.Col], sgfLetters[cell.Row])
	}
	return append(out, ")\n"...)
}
