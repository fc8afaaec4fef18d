package store

import (
	"bytes"
	"context"
	"slices"

	"github.com/jackc/pgx/v5"
)

const (
	// chunkSize is the most entries in a row of positions, which keeps it near 1 KB.
	chunkSize = 96
	// editsAtOnce bounds how many chunks are in memory.
	editsAtOnce = 2000
)

// chunk is a row of positions. If it is damaged it has no entries, and verify misses them.
type chunk struct {
	start   []byte
	entries []entry
}

func scanChunk(row pgx.CollectableRow) (c chunk, err error) {
	var packed []byte
	err = row.Scan(&c.start, &packed)
	c.entries = unpackEntries(packed)
	return c, err
}

// edit adds an entry to the index or removes it. Doing so again changes nothing.
type edit struct {
	entry
	remove bool
}

func (c *chunk) apply(e edit) {
	switch i, found := slices.BinarySearchFunc(c.entries, e.entry, entry.compare); {
	case found && e.remove:
		c.entries = slices.Delete(c.entries, i, i+1)
	case !found && !e.remove:
		c.entries = slices.Insert(c.entries, i, e.entry)
	}
}

// editIndex needs positionLock.
func editIndex(ctx context.Context, tx pgx.Tx, edits []edit) error {
	slices.SortFunc(edits, func(a, b edit) int { return a.compare(b.entry) })
	for part := range slices.Chunk(edits, editsAtOnce) {
		keys := make([][]byte, len(part))
		for i, e := range part {
			keys[i] = e.key()
		}
		var chunks []chunk
		b := &batch{}
		collect(b.Queue(`SELECT start, entries FROM positions WHERE start = ANY(ARRAY(
			SELECT (SELECT start FROM positions WHERE start <= key ORDER BY start DESC LIMIT 1) FROM unnest($1::bytea[]) AS key))
			ORDER BY start`, keys), &chunks, scanChunk)
		if err := b.send(ctx, tx); err != nil {
			return err
		}
		if len(chunks) == 0 || bytes.Compare(keys[0], chunks[0].start) < 0 {
			chunks = slices.Insert(chunks, 0, chunk{start: []byte{}})
		}
		at := 0
		for i, e := range part {
			for at+1 < len(chunks) && bytes.Compare(chunks[at+1].start, keys[i]) <= 0 {
				at++
			}
			chunks[at].apply(e)
		}
		if err := saveChunks(chunks).send(ctx, tx); err != nil {
			return err
		}
	}
	return nil
}

// saveChunks splits those that are too large into equal parts, and deletes those that are empty.
func saveChunks(chunks []chunk) *batch {
	var empty, starts, packed [][]byte
	for _, c := range chunks {
		size := len(c.entries)
		if size == 0 {
			empty = append(empty, c.start)
		}
		parts := (size + chunkSize - 1) / chunkSize
		for i := range parts {
			part := c.entries[i*size/parts : (i+1)*size/parts]
			if i > 0 {
				c.start = part[0].key()
			}
			starts, packed = append(starts, c.start), append(packed, packEntries(part))
		}
	}
	b := &batch{}
	if len(empty) > 0 {
		b.Queue(`DELETE FROM positions WHERE start = ANY($1::bytea[])`, empty)
	}
	b.Queue(`INSERT INTO positions (start, entries) SELECT * FROM unnest($1::bytea[], $2::bytea[])
		ON CONFLICT (start) DO UPDATE SET entries = excluded.entries`, starts, packed)
	return b
}

// entriesBetween returns up to n entries of the index, from last down to first.
func (r *reader) entriesBetween(ctx context.Context, first, last entry, n int) (found []entry, err error) {
	// Chunks are at least half full, unless entries were removed.
	wanted := 2 + n/(chunkSize/2)
	for before := append(last.key(), 0); ; {
		var chunks []chunk
		b := indexed()
		collect(b.Queue(`SELECT start, entries FROM positions
			WHERE start < $2::bytea AND start >= coalesce((SELECT start FROM positions WHERE start <= $1::bytea ORDER BY start DESC LIMIT 1), '')
			ORDER BY start DESC LIMIT $3::integer`, first.key(), before, wanted), &chunks, scanChunk)
		if err := r.send(ctx, b); err != nil {
			return nil, err
		}
		for _, c := range chunks {
			for _, e := range slices.Backward(c.entries) {
				if len(found) < n && first.compare(e) <= 0 && e.compare(last) <= 0 {
					found = append(found, e)
				}
			}
			before = c.start
		}
		if len(found) == n || len(chunks) < wanted {
			return found, nil
		}
	}
}
