package record

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// Our private properties: the line length, and the time that DT gives as a day.
	sgfWinLength = "WINLENGTH"
	sgfCreated   = "CREATED"

	sgfLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	sgfResign  = "resign"
)

type sgfStone struct {
	located
	mark domain.Mark
}

// sgfGame collects the properties of a main line.
type sgfGame struct {
	line   int
	info   map[string]located
	stones []sgfStone
	// added holds a node's AB and AW until they can be put in turn.
	added map[domain.Mark][]sgfStone
}

func newSGFGame(line int) *sgfGame {
	return &sgfGame{line: line, info: map[string]located{}, added: map[domain.Mark][]sgfStone{}}
}

func (g *sgfGame) set(name string, text []byte, line int) {
	value := func() located { return located{strings.TrimFunc(string(text), blank), line} }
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
			g.added[stone.mark] = append(g.added[stone.mark], stone.rectangle()...)
		} else {
			g.endNode()
			g.stones = append(g.stones, stone)
		}
	case "PB", "PW": // A name may start or end with a character of no width.
		if strings.TrimFunc(g.info[name].text, blank) == "" {
			g.info[name] = located{string(text), line}
		}
	case "GM", "SZ", "RU", "RE", "DT", "CA", "AE", sgfWinLength, sgfCreated:
		if g.info[name].text == "" {
			g.info[name] = value()
		}
	}
}

// rectangle returns the stones that a range such as "hh:ih" stands for, or else the stone itself.
func (s sgfStone) rectangle() []sgfStone {
	if !sgfRange.MatchString(s.text) {
		return []sgfStone{s}
	}
	at := func(i int) int { return strings.IndexByte(sgfLetters, s.text[i]) }
	var stones []sgfStone
	for row := min(at(1), at(4)); row <= max(at(1), at(4)); row++ {
		for col := min(at(0), at(3)); col <= max(at(0), at(3)); col++ {
			stones = append(stones, sgfStone{located{string([]byte{sgfLetters[col], sgfLetters[row]}), s.line}, s.mark})
		}
	}
	return stones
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
	d, place := newGomoku(g.line)
	sizeErr := g.readSize(&d.Variant)
	if err := cmp.Or(g.checkKind(d.Variant, defaults), sizeErr, g.readRule(&d.Variant, defaults)); err != nil {
		return nil, err
	}
	if erased := g.info["AE"]; erased.text != "" {
		return nil, refuse(erased.line, "AE takes a stone off the board, which no move does.")
	}
	resigned := g.takeResignation()
	if err := g.placeStones(d.Variant, place); err != nil {
		return nil, err
	}
	stated, date := g.text("RE"), g.text(sgfCreated)
	if date.text == "" {
		date = g.text("DT")
		date.text = sgfDay.ReplaceAllString(date.text, "$1")
	}
	d.X.Name, d.O.Name, d.result = g.text("PB").text, g.text("PW").text, sgfResult(stated)
	d.readDate(&d.CreatedAt, date)
	g.readFormerly(d, date.text)
	if fiveOnly(d.Variant.Rule) && defaults.Rule != "" && !fiveOnly(defaults.Rule) {
		d.formerly().Variant.Rule = defaults.Rule
	}
	if r, ok := sgfResultWords[strings.ToUpper(stated.text)]; ok {
		d.formerly() // It keeps the result unread.
		d.result = r
	}
	if resigned != "" && (d.result == result{} || d.result.winner == resigned.Other()) {
		d.result = result{kind: domain.KindResign, winner: resigned.Other()}
	}
	return d, nil
}

// text returns a property as UTF-8.
func (g *sgfGame) text(property string) located {
	value := g.info[property]
	return located{string(toUTF8([]byte(value.text), g.info["CA"].text)), value.line}
}

// readFormerly notes where release 725ea91 read less: it trimmed characters of no width
// from names, and knew only the dates of parseTime.
func (g *sgfGame) readFormerly(d *draft, date string) {
	name := func(property string) string {
		return string(toUTF8([]byte(strings.TrimFunc(g.info[property].text, blank)), g.info["CA"].text))
	}
	x, o := name("PB"), name("PW")
	if created, _ := parseTime(date); x != d.X.Name || o != d.O.Name || !created.Equal(d.CreatedAt) {
		former := d.formerly()
		former.X.Name, former.O.Name, former.CreatedAt = x, o, created
	}
}

// checkKind refuses another game. Some programs mark five in a row as Go, which is
// GM[1], or as GM[5]; its board tells it from those.
func (g *sgfGame) checkKind(v domain.Variant, defaults Defaults) error {
	switch kind := g.info["GM"]; kind.text {
	case "", "4":
		return nil
	case "1", "5":
		if defaults.Rule != "" || g.info["SZ"].text != "" && v.Rows == gomokuSide && v.Cols == gomokuSide {
			return nil
		}
		return refuse(kind.line, "GM is %q, which may be another game. It is read as five in a row only if its size is SZ[15], or if you give rule.", kind.text)
	default:
		return refuse(kind.line, "GM is %.20q, another game: five in a row is GM[4].", kind.text)
	}
}

// takeResignation takes off a last move such as W[resign], and returns its side, or "".
func (g *sgfGame) takeResignation() (loser domain.Mark) {
	if last := len(g.stones) - 1; last >= 0 && strings.EqualFold(g.stones[last].text, sgfResign) {
		loser, g.stones = g.stones[last].mark, g.stones[:last]
	}
	return loser
}

func (g *sgfGame) placeStones(v domain.Variant, place placer) error {
	longer := max(v.Rows, v.Cols)
	for _, stone := range g.stones {
		point := stone.text
		if longer <= 26 { // On larger boards, capitals go on where small letters end.
			point = strings.ToLower(point)
		}
		if len(point) != 2 || strings.Trim(point, sgfLetters) != "" {
			return refuse(stone.line, "%.20q is not a point, which is two letters, such as hh.", stone.text)
		}
		if pass := point == "tt" && longer <= 19; pass && stone == g.stones[len(g.stones)-1] {
			break
		}
		place(stone.mark, domain.Cell{Row: strings.IndexByte(sgfLetters, point[1]), Col: strings.IndexByte(sgfLetters, point[0])}, stone.line)
	}
	return nil
}

var (
	sgfSize  = regexp.MustCompile(`^(\d+)(?:\s*[:xX]\s*(\d+))?$`)
	sgfRange = regexp.MustCompile(`^[a-zA-Z]{2}:[a-zA-Z]{2}$`)
	// sgfDay finds the first of a list of days.
	sgfDay = regexp.MustCompile(`^([^,]*),.*`)
	sgfWin = regexp.MustCompile(`^(B|W|BLACK|WHITE)\s*\+\s*(.?)`)

	// sgfRules are the values of RU, which are those of the Gomocup protocol.
	sgfRules = map[domain.Rule]string{domain.Freestyle: "0", domain.Exact: "1", domain.Renju: "4", domain.Caro: "8"}

	// sgfResultWords are the results that programs write outside the standard.
	sgfResultWords = map[string]result{
		"B": firstWins, "BLACK": firstWins, "黑胜": firstWins, "黑勝": firstWins,
		"W": secondWins, "WHITE": secondWins, "白胜": secondWins, "白勝": secondWins,
		"和棋": agreedDraw,
	}
)

func (g *sgfGame) readSize(v *domain.Variant) error {
	size := g.info["SZ"]
	sides := sgfSize.FindStringSubmatch(cmp.Or(size.text, strconv.Itoa(gomokuSide)))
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
	text := strings.ToLower(rule.text)
	for known, bits := range sgfRules {
		if text == bits || text == string(known) {
			v.Rule = known
			return nil
		}
	}
	switch {
	case strings.HasPrefix(text, "free"):
		v.Rule = domain.Freestyle
	case text == "standard":
		v.Rule = domain.Exact
	case defaults.Rule == "" && number(text) != 0:
		return refuse(rule.line, "RU is %.20q, a rule that is not played here: give rule to read the game as freestyle, exact, renju or caro.", rule.text)
	}
	return nil
}

func sgfResult(stated located) result {
	text := strings.ToUpper(stated.text)
	switch text {
	case "", "?", "VOID", "UNKNOWN", "*":
		return result{}
	case "0", "D", "DRAW", "JIGO":
		return agreedDraw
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
