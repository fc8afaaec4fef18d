package store

import (
	"regexp"
	"strings"
)

// identifier matches a name as pg_dump writes it.
const identifier = `(?:"(?:[^"]|"")+"|[A-Za-z_][\w$]*)`

var (
	// sqlToken finds comments, quoted text, the start of a function's body, and names.
	sqlToken = regexp.MustCompile(`--.*|'(?:[^']|'')*'|\$\w*\$|` + identifier + `(?:\.` + identifier + `)*`)
	// qualifiedName splits a name into its schema, its object, and any column after that.
	qualifiedName = regexp.MustCompile(`^(` + identifier + `)\.(` + identifier + `)(.*)$`)
	// definition matches the words before the name of an object that is being created.
	definition = regexp.MustCompile(`^(TABLE|VIEW|SEQUENCE|NAME|INDEX|STATISTICS|TYPE|DOMAIN|COLLATION|FUNCTION|PROCEDURE|AGGREGATE)$`)
)

// unqualifier takes a schema's name off its objects in the statements of pg_dump, so that
// the search path decides where they go. It must see the statements in their order.
type unqualifier struct {
	schema string
	// objects are those that the script has created. In a view, "games.id" is a column and
	// not one of these, even if the schema is called games.
	objects map[string]bool
}

func newUnqualifier(schema string) *unqualifier {
	return &unqualifier{schema: schema, objects: map[string]bool{}}
}

// rewrite leaves comments, functions' bodies and quoted text alone, unless the text stands
// for an object, as in setval('club.games_id_seq', 1) or 'club.games'::regclass.
func (u *unqualifier) rewrite(sql string) string {
	var out strings.Builder
	var previous string
	for at := sqlToken.FindStringIndex(sql); at != nil; at = sqlToken.FindStringIndex(sql) {
		out.WriteString(sql[:at[0]])
		token := sql[at[0]:at[1]]
		sql = sql[at[1]:]
		switch token[0] {
		case '-':
		case '$':
			if body, rest, closed := strings.Cut(sql, token); closed {
				token, sql = token+body+token, rest
			}
		case '\'':
			if previous == "pg_catalog.setval" || strings.HasPrefix(sql, "::regclass") {
				name := u.unqualify(strings.ReplaceAll(token[1:len(token)-1], "''", "'"), true)
				token = "'" + strings.ReplaceAll(name, "'", "''") + "'"
			}
		default:
			token = u.unqualify(token, definition.MatchString(previous))
		}
		out.WriteString(token)
		previous = token
	}
	return out.String() + sql
}

// unqualify returns a name without the schema, if it is that of one of the schema's objects.
func (u *unqualifier) unqualify(name string, isObject bool) string {
	parts := qualifiedName.FindStringSubmatch(name)
	if parts == nil || unquote(parts[1]) != u.schema || !isObject && !u.objects[parts[2]] {
		return name
	}
	u.objects[parts[2]] = true
	return parts[2] + parts[3]
}

// unquote reads a name as PostgreSQL does: exactly if it is in quotes, and otherwise with
// its ASCII letters in lower case.
func unquote(name string) string {
	if len(name) > 1 && name[0] == '"' {
		return strings.ReplaceAll(name[1:len(name)-1], `""`, `"`)
	}
	return strings.Map(func(r rune) rune {
		if 'A' <= r && r <= 'Z' {
			return r + 'a' - 'A'
		}
		return r
	}, name)
}
