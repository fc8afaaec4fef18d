package backup

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// pgDump returns a program that calls itself version 15, and otherwise runs the script.
func pgDump(t *testing.T, script string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "pg_dump")
	text := "#!/bin/sh\n[ \"$1\" != --version ] || exec echo 'pg_dump (PostgreSQL) 15.4'\n" + script
	require.NoError(t, os.WriteFile(path, []byte(text), 0o700))
	return path
}

func TestThePasswordIsOnNoCommandLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "backup")
	require.NoError(t, Write(t.Context(), pgDump(t, `echo "$* | $PGPASSWORD"`), Source{Conninfo: "host=a", Password: "secret", Major: 15, Home: Home{Schema: "public"}}, path))
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, `--format=custom --no-password --dbname=host=a --exclude-table-data="public".acme_cache | secret`+"\n", string(text))
}

func TestAFailedBackupLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	failing := pgDump(t, `echo half; echo disk full >&2; exit 1`)
	require.ErrorContains(t, Write(t.Context(), failing, Source{Major: 15}, dir+"/backup"), "disk full")
	require.ErrorContains(t, Write(t.Context(), failing, Source{Major: 17}, dir+"/backup"), "from PostgreSQL 15, too old for a database on 17")
	require.ErrorContains(t, Write(t.Context(), failing, Source{Major: 15}, dir+"/no/backup"), "cannot write in the folder")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAFileThatAppearsMeanwhileIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "backup")
	t.Setenv("OTHER", path)
	require.ErrorContains(t, Write(t.Context(), pgDump(t, `echo other >"$OTHER"; echo ours`), Source{Major: 15}, path), "already exists")
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Equal(t, "other\n", string(text))
}
