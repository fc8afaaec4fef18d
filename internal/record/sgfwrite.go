package record

import (
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

var (
	sgfEscaper = strings.NewReplacer(`\`, `\\`, `]`, `\]`)
	sgfReasons = map[domain.Ending]string{domain.EndingResignation: "R", domain.EndingTimeout: "T", domain.EndingForfeit: "F"}
)

// appendSGF writes the side that moved first as Black.
func appendSGF(out []byte, r *domain.Record, g *domain.Game) []byte {
	v := r.Variant
	colour := map[domain.Mark]string{g.First: "B", g.First.Other(): "W"}
	size := fmt.Sprint(v.Cols)
	if v.Rows != v.Cols {
		size = fmt.Sprintf("%d:%d", v.Cols, v.Rows)
	}
	created := r.CreatedAt.UTC()
	out = fmt.Appendf(out, "(;FF[4]GM[4]CA[UTF-8]SZ[%s]RU[%s]%s[%d]GN[%s]DT[%s]%s[%s]",
		size, sgfRules[v.Rule], sgfWinLength, v.WinLength, g.ID, created.Format(time.DateOnly), sgfCreated, created.Format(time.RFC3339Nano))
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
