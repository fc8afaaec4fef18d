// Package paging cuts lists into pages, and writes and reads their cursors.
//
// It may import only domain/game, for its refusals.
package paging

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// The number of items in a page.
const (
	DefaultSize = 50
	MaxSize     = 200
)

// Request asks for one page of a list.
type Request struct {
	Limit  *int   // 50 by default, at most 200
	Cursor string // a NextCursor of the same list, or "" for its start
}

// Page is part of a list. NextCursor is "" on the last page.
type Page[T any] struct {
	Items      []T
	NextCursor string
}

// Position is the first item of a page: its sort value and its key.
type Position struct{ Value, Key int64 }

// Period is the times from From, included, up to To, excluded. A zero time
// leaves that end open.
type Period struct{ From, To time.Time }

// Resolve checks a request for the named list. The position is nil at its start.
func Resolve(list string, p Request) (limit int, start *Position, err error) {
	limit = DefaultSize
	if p.Limit != nil {
		limit = *p.Limit
	}
	if limit < 1 || limit > MaxSize {
		return 0, nil, game.Errorf(game.CodeInvalidValue, "limit must be from 1 to %d.", MaxSize)
	}
	if p.Cursor == "" {
		return limit, nil, nil
	}
	raw, err := base64.RawURLEncoding.DecodeString(p.Cursor)
	if err == nil && len(raw) >= 16 {
		at := Position{int64(binary.BigEndian.Uint64(raw)), int64(binary.BigEndian.Uint64(raw[8:]))}
		// No time or score in a list comes near the bound, and any time within it can be stored.
		const bound = 1 << 58
		if at.cursor(list) == p.Cursor && at.Value > -bound/2 && at.Value < bound {
			return limit, &at, nil
		}
	}
	return 0, nil, game.Errorf(game.CodeInvalidRequest, "cursor is not a next_cursor of this list.")
}

// cursor ends in a checksum, so that a mistyped one, or another list's, is refused.
func (p Position) cursor(list string) string {
	raw := binary.BigEndian.AppendUint64(nil, uint64(p.Value))
	raw = binary.BigEndian.AppendUint64(raw, uint64(p.Key))
	raw = binary.BigEndian.AppendUint32(raw, crc32.ChecksumIEEE(append([]byte(list), raw...)))
	return base64.RawURLEncoding.EncodeToString(raw)
}

// Cut makes a page from up to limit+1 items; the extra one starts the next.
func Cut[T any](list string, items []T, limit int, position func(T) Position) Page[T] {
	if len(items) <= limit {
		return Page[T]{Items: items}
	}
	return Page[T]{Items: items[:limit], NextCursor: position(items[limit]).cursor(list)}
}
