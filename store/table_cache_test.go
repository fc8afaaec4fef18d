package store

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/domain"
)

func TestTableCacheIsBounded(t *testing.T) {
	c := newTableCache()
	put := func(key, lines int) {
		c.put(domain.TableQuery{MinGames: key}, wholeTable{lines: make([]tableLine, lines)})
	}
	for key := range 2 * cachedTables {
		put(key, 10)
		put(key, 1)
	}
	assert.Equal(t, [2]int{cachedTables, cachedTables}, [2]int{c.tables.Len(), c.lines})
	for key := range 3 {
		put(key, cachedLines/2)
	}
	assert.Equal(t, [2]int{2, cachedLines}, [2]int{c.tables.Len(), c.lines})
	put(0, cachedLines+1)
	assert.Zero(t, c.lines)
}
