package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestSavedFilesImportFromAFolder(t *testing.T) {
	c := startClub(t)
	c.ImportSavedFiles(t, func(t *testing.T, as apitest.Player, file apitest.SavedFile) string {
		folder := saveFiles(t, map[string]string{file.Name: file.Text})
		cmd := c.remote("import", folder, "--token", as.Token, "--encoding", file.Encoding)
		var warnings strings.Builder
		cmd.Stderr = &warnings
		require.NoError(t, cmd.Run(), &warnings)
		return warnings.String()
	})
}

func TestImportPrintsWarnings(t *testing.T) {
	c := startClub(t)
	folder := saveFiles(t, map[string]string{"a.sgf": "(;PB[\xcd\xf5]DT[Tuesday];B[aa])\n(;DT[9999-01-01];B[bb])"})
	assert.Regexp(t, `(?s)a.sgf: warning: Line 1: The text is not UTF-8.*a.sgf: warning: Line 1: The date "Tuesday".*`+
		`a.sgf: warning: The date 9999-01-01 lies ahead.*2 imported`, succeed(t, c.remote("import", folder)))
	out, code := run(t, c.remote("import", folder, "--encoding", "klingon"))
	assert.Equal(t, 1, code)
	assert.Contains(t, out, "encoding must be a label")
}

func TestExportReadsTypedFilters(t *testing.T) {
	c := startClub(t)
	succeed(t, c.remote("import", saveFiles(t, map[string]string{
		"a.sgf": "(;PB[inside]DT[2025-12-31 22:30];B[aa])(;PB[outside]DT[2025-12-31 23:30];B[aa])",
	})))
	for _, zone := range []string{"+01:00", "europe/paris"} {
		out := succeed(t, c.remote("export", "--variant", "Gomoku", "--from", "31.12.2025", "--to", "2025", "--tz", zone))
		assert.Contains(t, out, "inside")
		assert.NotContains(t, out, "outside")
	}
}
