package web_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

// submitImport sends the import form as the page has it, with a file and one of its encodings.
func (g *guest) submitImport(file, encoding string) shown {
	g.t.Helper()
	form := g.get("/games").first("id", "import").form()
	fields := form.fields()
	if encoding != "" {
		require.NotNil(g.t, form.first("value", encoding).Node, "the form does not offer %s", encoding)
		fields.Set("encoding", encoding)
	}
	fields.Del("file")
	var body bytes.Buffer
	parts := multipart.NewWriter(&body)
	for name := range fields {
		require.NoError(g.t, parts.WriteField(name, fields.Get(name)))
	}
	part, err := parts.CreateFormFile("file", "game")
	require.NoError(g.t, err)
	_, err = io.WriteString(part, file)
	require.NoError(g.t, err)
	require.NoError(g.t, parts.Close())
	return g.send(http.MethodPost, form.attr("action"), parts.FormDataContentType(), body.String())
}

func TestSavedFilesImportByTheForm(t *testing.T) {
	s, _, _ := annAndBob(t)
	s.ImportSavedFiles(t, func(t *testing.T, as apitest.Player, file apitest.SavedFile) string {
		notice := newGuest(t, s, as).submitImport(file.Text, file.Encoding).ok().first("class", "notice").text()
		return strings.TrimPrefix(notice, "Imported 1 game, and left out 0 duplicates.")
	})
}

func TestTheImportFormShowsWarningsAndStatesNoRuleByItself(t *testing.T) {
	s, ann, _ := annAndBob(t)
	g := newGuest(t, s, ann)
	assert.Regexp(t, `Imported 1 game.* not UTF-8.* 9999-01-01 lies ahead`, g.submitImport("(;PB[\xcd\xf5]DT[9999];B[aa])", "").ok().text())
	g.submitImport("(;GM[1]SZ[19];B[aa])", "gbk").refused(422, "if you give rule").keeps("import", "encoding", "gbk")
}
