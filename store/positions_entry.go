package store

import (
	"cmp"
	"encoding/binary"
	"hash/fnv"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
)

// All that this file computes is stored, and so must never change.

// hashBits makes a search among a billion entries meet a foreign one about once in a thousand times.
const hashBits = 40

// entry says that a game reached a position. The index is sorted by the fields in this order.
type entry struct {
	hash int64
	at   int64 // when the game ended, in Unix microseconds
	game int64
}

func (e entry) compare(other entry) int {
	if e.hash != other.hash {
		return cmp.Compare(e.hash, other.hash)
	}
	return cmp.Or(cmp.Compare(e.at, other.at), cmp.Compare(e.game, other.game))
}

// key returns bytes that sort as the entries do.
func (e entry) key() []byte {
	key := make([]byte, 0, 24)
	for _, field := range [...]int64{e.hash, e.at, e.game} {
		key = binary.BigEndian.AppendUint64(key, uint64(field)^1<<63)
	}
	return key
}

// positionHashes returns the hash of the position after each move. It is the same for
// every order of moves, because it sums the marks, and for every rotation and mirror,
// because it takes the least of their sums.
func positionHashes(v domain.Variant, moves []domain.Cell) []int64 {
	name := fnv.New64a()
	_, _ = name.Write([]byte(v.String())) // A hash takes any bytes.
	seed, sums, hashes := name.Sum64(), make([]uint64, v.Symmetries()), make([]int64, len(moves))
	for ply, move := range moves {
		for symmetry := range sums {
			cell := v.Reflect(move, symmetry)
			sums[symmetry] += scramble(seed + uint64((cell.Row*v.Cols+cell.Col)*2+ply%2))
		}
		hashes[ply] = int64(scramble(slices.Min(sums)) >> (64 - hashBits))
	}
	return hashes
}

// scramble is the output function of SplitMix64: each bit of n changes about half of the result's.
func scramble(n uint64) uint64 {
	n = (n ^ n>>30) * 0xbf58476d1ce4e5b9
	n = (n ^ n>>27) * 0x94d049bb133111eb
	return n ^ n>>31
}

// packEntries writes each field as a varint of its difference from the entry before.
func packEntries(entries []entry) []byte {
	packed := make([]byte, 0, 16*len(entries))
	var last entry
	for _, e := range entries {
		packed = binary.AppendVarint(packed, e.hash-last.hash)
		packed = binary.AppendVarint(packed, e.at-last.at)
		packed = binary.AppendVarint(packed, e.game-last.game)
		last = e
	}
	return packed
}

// unpackEntries returns nil for bytes that are not entries in ascending order.
func unpackEntries(packed []byte) []entry {
	entries := make([]entry, 0, len(packed)/8)
	for e := (entry{}); len(packed) > 0; {
		for _, field := range [...]*int64{&e.hash, &e.at, &e.game} {
			difference, size := binary.Varint(packed)
			if size <= 0 {
				return nil
			}
			*field, packed = *field+difference, packed[size:]
		}
		if n := len(entries); n > 0 && entries[n-1].compare(e) >= 0 {
			return nil
		}
		entries = append(entries, e)
	}
	return entries
}
