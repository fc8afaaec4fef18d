package wire

import (
	"encoding/json"
	"strconv"
)

// AppendJSON writes the same bytes as json.Marshal. Every move is answered with a
// game, and reflection over its fields took a tenth of a busy server's time.
func (g *Game) AppendJSON(b []byte) []byte {
	b = appendString(append(b, `{"id":`...), g.ID)
	b = appendString(append(b, `,"player1":`...), string(g.Player1))
	b = appendString(append(b, `,"player2":`...), string(g.Player2))
	if len(g.Board) > 0 {
		b = appendList(append(b, `,"board":`...), g.Board, func(b []byte, row []string) []byte { return appendList(b, row, appendString) })
	}
	b = g.NextTurn.append(append(b, `,"next_turn":`...))
	b = g.Winner.append(append(b, `,"winner":`...))
	b = g.Players.append(append(b, `,"players":`...))
	b = g.PlayerIDs.append(append(b, `,"player_ids":`...))
	b = g.ImportedBy.append(append(b, `,"imported_by":`...))
	b = appendInt(append(b, `,"rows":`...), g.Rows)
	b = appendInt(append(b, `,"cols":`...), g.Cols)
	b = appendInt(append(b, `,"win_length":`...), g.WinLength)
	b = appendString(append(b, `,"rule":`...), string(g.Rule))
	b = strconv.AppendBool(append(b, `,"rated":`...), g.Rated)
	b = g.Level.append(append(b, `,"level":`...))
	b = appendInt(append(b, `,"opening_plies":`...), g.OpeningPlies)
	b = appendInt(append(b, `,"ply":`...), g.Ply)
	b = appendInt(append(b, `,"seq":`...), g.Seq)
	b = appendString(append(b, `,"status":`...), string(g.Status))
	b = g.Ending.append(append(b, `,"ending":`...))
	b = g.Message.append(append(b, `,"message":`...))
	b = appendList(append(b, `,"winning_line":`...), g.WinningLine, func(b []byte, cell [2]int) []byte { return appendList(b, cell[:], appendInt) })
	b = g.DrawOffer.append(append(b, `,"draw_offer":`...))
	if b = append(b, `,"move_time_limit_seconds":`...); g.TimeLimit == nil {
		b = append(b, null...)
	} else {
		b = appendInt(b, *g.TimeLimit)
	}
	b = g.Deadline.append(append(b, `,"deadline":`...))
	b = g.CreatedAt.append(append(b, `,"created_at":`...))
	b = g.UpdatedAt.append(append(b, `,"updated_at":`...))
	b = g.FinishedAt.append(append(b, `,"finished_at":`...))
	return append(b, '}')
}

const null = "null"

func (s Sides) append(b []byte) []byte {
	b = s.X.append(append(b, `{"X":`...))
	b = s.O.append(append(b, `,"O":`...))
	return append(b, '}')
}

func (t Text) append(b []byte) []byte {
	if t == "" {
		return append(b, null...)
	}
	return appendString(b, string(t))
}

func (t Time) append(b []byte) []byte {
	if t.IsZero() {
		return append(b, null...)
	}
	return t.UTC().AppendFormat(b, `"`+timeLayout+`"`)
}

// appendString leaves all escaping to encoding/json.
func appendString(b []byte, s string) []byte {
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' || c == '<' || c == '>' || c == '&' {
			quoted, _ := json.Marshal(s) // No string fails.
			return append(b, quoted...)
		}
	}
	return append(append(append(b, '"'), s...), '"')
}

func appendInt(b []byte, n int) []byte { return strconv.AppendInt(b, int64(n), 10) }

func appendList[T any](b []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	if items == nil {
		return append(b, null...)
	}
	b = append(b, '[')
	for i, item := range items {
		if i > 0 {
			b = append(b, ',')
		}
		b = appendItem(b, item)
	}
	return append(b, ']')
}
