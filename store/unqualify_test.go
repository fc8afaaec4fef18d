package store

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// In each script, § marks the places where the schema's name must go.
var scripts = []string{
	`CREATE TABLE §games (id integer, note text DEFAULT '@games'::text, kind other.games);`,
	`COPY §games (id) FROM stdin;`,
	`CREATE VIEW §v AS SELECT @id, 'it''s @games' AS "@@" FROM §games, other.v;`,
	"-- Name: it's; Schema: x\nALTER TABLE ONLY §games ADD CHECK (id > 0);",
	`CREATE FUNCTION §f() RETURNS §games AS $_$ SELECT '@games', $$ @games $_$; SELECT §f();`,
	`ALTER TABLE §games ALTER id ADD GENERATED ALWAYS AS IDENTITY (SEQUENCE NAME §"Id seq");`,
	`ALTER SEQUENCE §s OWNED BY §games.id;`,
}

func TestOnlyTheSchemasObjectsLoseItsName(t *testing.T) {
	for schema, written := range map[string]string{"public": "public", "games": "games", "user": `"user"`, `A "b". --c`: `"A ""b"". --c"`} {
		u := newUnqualifier(schema)
		for _, script := range scripts {
			script = strings.NewReplacer("@@", strings.ReplaceAll(written, `"`, `""`)+".games", "@", written+".").Replace(script)
			assert.Equal(t, strings.ReplaceAll(script, "§", ""), u.rewrite(strings.ReplaceAll(script, "§", written+".")))
		}
	}
}

func TestTextThatStandsForAnObjectLosesTheSchema(t *testing.T) {
	assert.Equal(t, `SELECT pg_catalog.setval('"a''s"', 7, true), nextval('b'::regclass), nextval('other.b'::regclass);`,
		newUnqualifier("it's").rewrite(
			`SELECT pg_catalog.setval('"it''s"."a''s"', 7, true), nextval('"it''s".b'::regclass), nextval('other.b'::regclass);`))
}

func FuzzUnqualifierChangesNothingButTheSchema(f *testing.F) {
	for _, script := range scripts {
		f.Add(strings.NewReplacer("§", "club.", "@", "club.").Replace(script))
	}
	f.Fuzz(func(t *testing.T, script string) {
		rewritten := newUnqualifier("club").rewrite(script)
		if !strings.Contains(strings.ToLower(script), "club") {
			assert.Equal(t, script, rewritten)
		}
		assert.Equal(t, strings.Count(script, "'"), strings.Count(rewritten, "'"))
		assert.LessOrEqual(t, len(rewritten), len(script))
	})
}
