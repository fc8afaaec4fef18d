package main

import (
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// cluster is a private PostgreSQL on which a test makes databases.
type cluster struct {
	*apitest.Server
	t         *testing.T
	databases int
}

func startCluster(t *testing.T) *cluster {
	t.Helper()
	t.Parallel()
	s, _ := servePrivate(t)
	require.NoError(t, s.Down())
	return &cluster{Server: s, t: t}
}

// database makes a new one, runs the statements in it, and returns its URL.
func (c *cluster) database(statements string) string {
	c.databases++
	name := fmt.Sprint("db", c.databases)
	c.Exec(`CREATE DATABASE ` + name)
	address := with(c.DatabaseURL(), "dbname", name)
	apitest.New(c.t, address).Exec(statements)
	return address
}

func with(address, key, value string) string {
	return address + "&" + key + "=" + strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
}

func quote(name string) string { return pgx.Identifier{name}.Sanitize() }

func backUp(t *testing.T, address string) (file, output string) {
	t.Helper()
	file = filepath.Join(t.TempDir(), "backup")
	return file, succeed(t, program(t, "backup", file, "--database-url", address))
}

// dumpAll saves every schema of a database, as the backups of release 725ea91 do.
func dumpAll(t *testing.T, address string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "backup")
	runTool(t, "pg_dump", "--format=custom", "--file="+file, address)
	return file
}

func runTool(t *testing.T, name string, args ...string) {
	t.Helper()
	tool, err := localpg.Tool(name)
	require.NoError(t, err)
	succeed(t, exec.CommandContext(t.Context(), tool, args...))
}

// neighbours makes tables of someone else's, with the same names as ours.
func neighbours(schema string) string {
	return fmt.Sprintf(`CREATE SCHEMA IF NOT EXISTS %s;
		CREATE TABLE %[1]s.players AS SELECT 'theirs' AS name; CREATE TABLE %[1]s.games ();
		CREATE TABLE %[1]s.goose_db_version AS SELECT 1 AS version_id;`, quote(schema))
}

func TestRestoreBetweenAnyTwoSchemas(t *testing.T) {
	c := startCluster(t)
	// The views use games, moves and r as names of tables too.
	for from, into := range map[string]string{
		"club": "public", "public": `Zoë's "Club"`, `My "1st". it's $$`: "user", "games": "club", "moves": "public", "r": "g",
	} {
		source := apitest.StartOn(t, with(c.database(`CREATE SCHEMA IF NOT EXISTS `+quote(from)), "search_path", quote(from)))
		ann, bob := source.Register("ann"), source.Register("bob")
		won := source.Win(ann, bob)
		source.Exec(`UPDATE players SET name = $1 WHERE name = 'ann'`, "COPY "+quote(from)+".moves "+from+".games")
		source.AwaitExplorer()
		require.NoError(t, source.Down())
		file, _ := backUp(t, source.DatabaseURL())

		target := apitest.New(t, with(c.database(`CREATE SCHEMA IF NOT EXISTS `+quote(into)+`;`+neighbours(from)),
			"search_path", quote(into)+","+quote(from)))
		out := succeed(t, program(t, "restore", file, "--database-url", target.DatabaseURL()))
		assert.Contains(t, out, "Players: 2. Games: 1. Moves: 5.\n", from)
		assert.NotContains(t, out, "left out")
		assert.Equal(t, source.Dump(), target.Dump(), from)
		assert.Equal(t, won.ID, apitest.Value[string](target, `SELECT DISTINCT game_id FROM report_results`))
		assert.Equal(t, "theirs", apitest.Value[string](target, `SELECT name FROM `+quote(from)+`.players`))
		require.NoError(t, target.Up())
		target.Win(target.Register("cy"), bob)
		require.NoError(t, target.Down())
		succeed(t, program(t, "verify", "--database-url", target.DatabaseURL()))
	}
}

func TestAReleasedBackupRestoresIntoAnotherSchema(t *testing.T) {
	c := startCluster(t)
	released := c.database(neighbours("shop"))
	runTool(t, "psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", "--file=../../migrations/testdata/schema-2.sql", released)
	games := apitest.Value[int](apitest.New(t, released), `SELECT count(*) FROM games`)

	target := with(c.database(neighbours("public")), "search_path", "Club") // The schema is missing.
	out := succeed(t, program(t, "restore", dumpAll(t, released), "--database-url", target))
	assert.Contains(t, out, fmt.Sprintf("Games: %d.", games))
	assert.Contains(t, out, `schemas other than "public" were left out`)
	assert.Equal(t, games, apitest.Value[int](apitest.New(t, target), `SELECT count(*) FROM club.report_games`))
	succeed(t, program(t, "verify", "--database-url", target))
}

func TestTheOperatorsOwnSchemaComesAlongIntoAnEmptyDatabase(t *testing.T) {
	c := startCluster(t)
	source := with(c.database(`CREATE SCHEMA club; CREATE SCHEMA notes; CREATE TABLE notes.prizes AS SELECT 'a cake' AS prize`), "search_path", "club")
	succeed(t, program(t, "migrate", "--database-url", source))
	file, _ := backUp(t, source)
	for _, prepared := range []string{``, `CREATE SCHEMA club`} {
		target := with(c.database(prepared), "search_path", "club")
		assert.NotContains(t, succeed(t, program(t, "restore", file, "--database-url", target)), "left out")
		assert.Equal(t, "a cake", apitest.Value[string](apitest.New(t, target), `TABLE notes.prizes`))
	}
}

func TestTwoServersInOneDatabaseAreKeptApart(t *testing.T) {
	c := startCluster(t)
	shared := c.database(`CREATE SCHEMA "a*"; CREATE SCHEMA ab; CREATE SCHEMA unused`)
	for schema, names := range map[string][]string{`"a*"`: {"ann"}, "ab": {"bob", "cy"}} {
		s := apitest.StartOn(t, with(shared, "search_path", schema))
		for _, name := range names {
			s.Register(name)
		}
		require.NoError(t, s.Down())
	}
	refused(t, "nothing to back up", "backup", filepath.Join(t.TempDir(), "backup"), "--database-url", with(shared, "search_path", "unused,ab"))
	file, out := backUp(t, with(shared, "search_path", `"a*"`))
	assert.Contains(t, out, `the schema "a*" alone`)
	assert.Contains(t, succeed(t, program(t, "restore", file, "--database-url", c.database(``))), "Players: 1.")

	both, target := dumpAll(t, shared), c.database(``)
	refused(t, `in the schemas ["a*" "ab"]: choose one with --from-schema`, "restore", both, "--database-url", target)
	assert.Contains(t, succeed(t, program(t, "restore", both, "--database-url", target, "--from-schema", "ab")), "Players: 2.")
	out = succeed(t, program(t, "restore", both, "--database-url", with(c.database(``), "search_path", "ab")))
	assert.Contains(t, out, "Players: 2.")
	assert.Contains(t, out, `tables in ["a*"] too`)
}

func TestARoleThatOwnsOnlyItsSchemaBacksUpAndRestores(t *testing.T) {
	c := startCluster(t)
	c.Exec(`CREATE ROLE tenant LOGIN`)
	rented := func(schema string) string {
		address := c.database(`CREATE TABLE public.secrets (); CREATE SCHEMA ` + schema + ` AUTHORIZATION tenant`)
		return with(with(address, "user", "tenant"), "search_path", schema)
	}
	source := apitest.StartOn(t, rented("club"))
	source.Win(source.Register("ann"), source.Register("bob"))
	file, _ := backUp(t, source.DatabaseURL())
	for _, schema := range []string{"club", "school"} {
		target := rented(schema)
		succeed(t, program(t, "migrate", "--database-url", target))
		assert.Contains(t, succeed(t, program(t, "restore", file, "--database-url", target)), "Games: 1.")
	}
}
