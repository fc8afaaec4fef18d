package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const releasedSource = `package domain

import "example.com/m/internal/secret"

const Max = 50
const Half = 0.5
const X Mark = "a.b"

var Zero Cell

type Mark string
type Rule string
type Digest [4]byte
type Cell struct{ Row, Col int }
type Stamp struct{ At int }
type Game struct {
	Stamp
	Ply int
}
type Page[T any] struct{ Items []T }
type Store interface {
	Load(id int) Game
	Save(Game)
}

func (g Game) Over() bool { return false }
func (g *Game) Play(cells ...Cell) {}
func Parse[W ~string](text string) W { return W(text) }
func Open(path string) error { return nil }
func Key() secret.Key { return 0 }
`

// module writes a module in which the package domain has the given source.
func module(t *testing.T, source string) string {
	t.Helper()
	tree := t.TempDir()
	for name, text := range map[string]string{
		"go.mod":                    "module example.com/m\n\ngo 1.26.0\n",
		"domain/domain.go":          source,
		"internal/secret/secret.go": "package secret\n\ntype Key int\ntype Cell struct{ Row, Col int }\n",
	} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(tree, name)), 0o700))
		require.NoError(t, write(tree, name, text))
	}
	return tree
}

func replace(t *testing.T, text, old, with string) string {
	t.Helper()
	require.True(t, strings.Contains(text, old), "nothing to replace: %q", old)
	return strings.Replace(text, old, with, 1)
}

func TestTheOutsideProgramCompilesUntilANameBreaks(t *testing.T) {
	release := t.TempDir()
	require.NoError(t, recordNames(t.Context(), module(t, releasedSource), release))
	for _, change := range []struct{ name, old, with, complaint string }{
		{"a type moves behind an alias", "type Cell struct{ Row, Col int }", "type Cell = secret.Cell", ""},
		{"a struct gains a field", "Ply int", "Ply, Seq int", ""},
		{"a receiver becomes a value", "(g *Game) Play", "(g Game) Play", ""},

		{"a function goes", "func Open", "func open", "undefined: domain.Open"},
		{"a function of an internal type goes", "func Key", "func key", "undefined: domain.Key"},
		{"a function gains options", "path string", "path string, options ...int", "= domain.Open"},
		{"a constraint narrows", "W ~string", "W string", "domain.Parse[W]"},
		{"a receiver becomes a pointer", "(g Game) Over", "(g *Game) Over", "(domain.Game).Over"},
		{"a method changes", "cells ...Cell", "cells []Cell", "(*domain.Game).Play"},
		{"a number changes", "Max = 50", "Max = 51", "domain.Max == 50"},
		{"a fraction changes", "0.5", "0.25", "domain.Half =="},
		{"a word changes", `"a.b"`, `"a.c"`, `domain.X == "a.b"`},
		{"a constant gains a type", "Max = 50", "Max int = 50", "own = domain.Max"},
		{"a constant loses its type", "X Mark", "X", "new(domain.X)"},
		{"a variable changes its type", "Zero Cell", "Zero *Cell", "&domain.Zero"},
		{"a field changes its type", "Ply int", "Ply int64", "new(domain.Game).Ply"},
		{"a generic field changes", "Items []T", "Items []*T", ".Items"},
		{"a field moves into an embedded struct", "At int }\ntype Game struct {\n\tStamp\n\tPly int", "At, Ply int }\ntype Game struct {\n\tStamp", "Game{Ply:"},
		{"a promoted field is hidden", "Ply int", "Ply int; At string", "new(domain.Game).At"},
		{"a struct stops being comparable", "Ply int", "Ply int; log []int", "map[domain.Game]"},
		{"Cell gains a field", "Row, Col int", "Row, Col, layer int", "domain.Cell"},
		{"an underlying type changes", "[4]byte", "[8]byte", "new(domain.Digest)"},
		{"two types become one", "type Rule string", "type Rule = Mark", "duplicate case"},
		{"an interface gains a method", "Save(Game)", "Save(Game); Close()", "missing method Close"},
		{"an interface loses a method", "Save(Game)", "", "(domain.Store).Save"},
	} {
		t.Run(change.name, func(t *testing.T) {
			t.Parallel()
			err := checkNames(t.Context(), module(t, replace(t, releasedSource, change.old, change.with)), release)
			if change.complaint == "" {
				require.NoError(t, err)
			} else {
				require.ErrorContains(t, err, change.complaint)
			}
		})
	}
}
