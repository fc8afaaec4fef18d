package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func (c club) verify(flags ...string) (out string, code int) {
	c.t.Helper()
	return run(c.t, program(c.t, append([]string{"verify", "--database-url", c.DatabaseURL()}, flags...)...))
}

func TestVerifyReportsAndRepairs(t *testing.T) {
	c := startClub(t)
	won, stalled := c.Win(c.ann, c.bob), c.stalled()
	const clean = "Replayed 2 of 2 games.\nAll derived data agrees with the log. Games: 2.\n"
	out, code := c.verify()
	assert.Equal(t, clean, out)
	assert.Zero(t, code)

	c.Exec(`UPDATE results SET winner = 'O'; DELETE FROM standings`)
	out, code = c.verify()
	assert.Equal(t, 1, code)
	assert.Regexp(t, "results, game "+won.ID+`\n  found: .*"winner":"O".*\n  expected: .*"winner":"X"`, out)
	assert.Contains(t, out, "standings\n  found:    no row\n")
	assert.Contains(t, out, "3 (verify --repair rebuilds them)")
	assert.Empty(t, c.table())

	out, code = c.verify("--repair")
	assert.Zero(t, code)
	assert.Contains(t, out, "Repaired. Rows that differed: 3.")
	assert.Equal(t, []string{"1 ann 1", "2 bob 0"}, c.table())
	out, _ = c.verify()
	assert.Equal(t, clean, out)

	c.Exec(`INSERT INTO moves (game_id, seq, at, kind, mark, "row", col) VALUES (2, 3, now(), 'place', 'X', 0, 0)`)
	for _, flag := range []string{"--repair=false", "--repair"} {
		out, code = c.verify(flag)
		assert.Equal(t, 1, code)
		assert.Contains(t, out, "game "+stalled.ID+" is damaged: row 3 of the log: Position already taken.")
		assert.Contains(t, out, "restore a backup")
	}
}
