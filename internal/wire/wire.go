// Package wire holds the JSON forms of the domain's values, for the routes, the
// exported files and the commands that read them.
//
// It may import domain, internal/params and internal/study.
package wire

import (
	"encoding/json"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// Text is a string that is null when empty.
type Text string

// MarshalJSON writes a string or null.
func (t Text) MarshalJSON() ([]byte, error) {
	if t == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(t))
}

// Time is RFC 3339 in UTC to the microsecond, and null when zero.
type Time struct{ time.Time }

const timeLayout = "2006-01-02T15:04:05.000000Z"

// MarshalJSON writes a string or null.
func (t Time) MarshalJSON() ([]byte, error) {
	if t.IsZero() {
		return []byte("null"), nil
	}
	return t.UTC().AppendFormat(nil, `"`+timeLayout+`"`), nil
}

// String writes the time as JSON has it, and "" when zero.
func (t Time) String() string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(timeLayout)
}

// List is a page of any list.
type List[T any] struct {
	Items      []T  `json:"items"`
	NextCursor Text `json:"next_cursor"`
}

// NewList converts each item of a page.
func NewList[From, To any](page domain.Page[From], convert func(From) To) List[To] {
	return List[To]{Items: Map(page.Items, convert), NextCursor: Text(page.NextCursor)}
}

// Map converts each item. The result is never nil, so it is never null.
func Map[From, To any](items []From, convert func(From) To) []To {
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
