package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// playWinter plays the games that the organiser's pages ask about: ann leads
// November, bob wins December, and cy cheats in January. It returns the first game.
func (c club) playWinter() apitest.Game {
	setClock := func(day string) {
		c.Exec(`CREATE OR REPLACE FUNCTION clock() RETURNS timestamptz LANGUAGE sql AS $$SELECT clock_timestamp() + interval '` +
			apitest.Value[string](c.Server, `SELECT extract(epoch FROM $1::text::timestamptz - now())::text`, day+" 12:00Z") + ` seconds'$$`)
	}
	cy := c.Register("cy")
	setClock("2026-11-20")
	first := c.Win(c.ann, c.bob)
	c.Win(c.ann, cy)
	setClock("2026-12-10")
	c.Win(c.bob, c.ann)
	c.Tie(c.bob, c.ann)
	c.Win(c.bob, cy)
	setClock("2027-01-05")
	c.Win(cy, c.ann)
	c.AwaitExplorer()
	return first
}

func TestTheLeaderboardsPageRuns(t *testing.T) {
	c := startClub(t)
	game := c.playWinter()
	out := (&server{url: c.URL()}).runPage(t, "docs/leaderboards.md", "DATABASE_URL="+c.DatabaseURL(), "GAME="+game.ID)
	assert.NotContains(t, out, `"code"`)
	leader := func(name, score string, games int) string {
		return fmt.Sprintf(`\{"items":\[\{"rank":1,"id":"\w+","name":"%s","score":%s,[^}]*"games":%d,`, name, score, games)
	}
	for _, want := range []string{
		leader("bob", `2\.5`, 3), // December
		leader("ann", `\d+`, 2),  // the 1st
		leader("bob", `1\.5`, 2), // the class
		`rank,id,name,.*\r\n1,\w+,bob,2\.5,`, `"best_streak":2`, `"opponent":"bob","result":"win"`,
		`\{"games":3,"wins":1,"draws":1,"losses":1\}`,
		`\{"games":6,"first_wins":5,"draws":1,"second_wins":0,`, // The tie opens with the mirror image.
		`\{"games":5,"first_wins":4,"draws":1,"second_wins":0,`,
		`The game is void\.\nGames voided: 3\.\ncy is banned\.`, `agrees with the log\. Games: 6\.`,
	} {
		assert.Regexp(t, want, out)
	}
	assert.Equal(t, []string{"1 bob 1.5", "2 ann 0.5"}, c.table())
}

func TestTheSQLPageRuns(t *testing.T) {
	c := startClub(t)
	c.playWinter()
	page, err := os.ReadFile("../../docs/sql.md")
	require.NoError(t, err)
	blocks := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	require.NotEmpty(t, blocks)

	// The first block makes a role, which would outlive the database if it were committed.
	tx, err := c.Connect().Begin(t.Context())
	require.NoError(t, err)
	_, err = tx.Exec(t.Context(), blocks[0][1]+`GRANT reports TO CURRENT_USER; SET LOCAL ROLE reports`)
	require.NoError(t, err)
	lines := func(query string) []string {
		rows, _ := tx.Query(t.Context(), query, pgx.QueryExecModeSimpleProtocol)
		found, err := pgx.CollectRows(rows, func(row pgx.CollectableRow) (string, error) {
			return fmt.Sprintf("%s", row.RawValues()), nil
		})
		require.NoError(t, err, query)
		return found
	}
	var onTheFirst []string
	for _, row := range apitest.All[apitest.Standing](c.Server, "/v1/leaderboard?to=2026-12-01&tz=Europe/Rome") {
		onTheFirst = append(onTheFirst, fmt.Sprintf("[%s %.0f %.0f]", row.Name, row.Score, row.Rating))
	}
	require.Len(t, onTheFirst, 3)
	var answers [][]string
	for _, block := range blocks[1:] {
		answers = append(answers, lines(block[1]))
	}
	assert.Equal(t, [][]string{
		{"[1 bob 2.5]", "[2 ann 0.5]", "[3 cy 0]"},
		onTheFirst,
		{"[3x3x3 line 5 5.0]", "[3x3x3 board_full 1 9.0]"},
		{"[0 0 6]"},
	}, answers)

	views := lines(`SELECT table_name, string_agg(column_name, ' ' ORDER BY ordinal_position) FROM information_schema.columns
		WHERE table_schema = 'public' GROUP BY 1`)
	var documented []string
	for _, row := range regexp.MustCompile("(?m)^\\| `(report_\\w+)` \\|.*\\| (.*) \\|$").FindAllStringSubmatch(string(page), -1) {
		documented = append(documented, "["+row[1]+" "+strings.NewReplacer("`", "", ",", "").Replace(row[2])+"]")
	}
	assert.ElementsMatch(t, documented, views, "the role reads the documented views, and nothing else")
	_, err = tx.Exec(t.Context(), `UPDATE report_players SET banned = true`)
	assert.ErrorContains(t, err, "permission denied")
}

func TestAdminVoid(t *testing.T) {
	c := startClub(t)
	won := c.Win(c.ann, c.bob)
	c.Win(c.bob, c.ann)
	c.stalled()
	for args, want := range map[string]string{
		"": "usage", won.ID + " --player ann": "usage", "ann": "--player NAME", "--player nobody": "no player", "--player computer": "not an account",
	} {
		out, code := run(t, program(t, append([]string{"admin", "--database-url", c.DatabaseURL(), "void"}, strings.Fields(args)...)...))
		assert.Equal(t, 1, code, args)
		assert.Contains(t, out, want, args)
	}
	assert.Equal(t, "The game is void.\n", c.admin("void", c.URL()+won.Path()))
	assert.Equal(t, "The game was aborted already.\n", c.admin("void", won.ID))
	assert.Equal(t, []string{"1 bob 1", "2 ann 0"}, c.table())
	c.admin("ban", "bob")
	assert.Equal(t, "Games voided: 2.\n", c.admin("void", "--player", "BOB"))
	assert.Empty(t, c.table())
}
