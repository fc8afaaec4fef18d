package web

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/url"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/record"
)

var gameFilters = []string{"player", "opponent", "turn", "imported_by", "status", "variant", "rated", "result", "ending", "from", "to", "tz"}

type historyPage struct {
	Games []*domain.Game
	Older string
	query url.Values
}

// Filtered reports whether any filter is set.
func (p historyPage) Filtered() bool { return link("", p.query, "tz", "") != "" }

// Download is the address of all the games that match, as a file.
func (p historyPage) Download(format string) string {
	return link("/v1/export", p.query, "format", format)
}

func (s *Site) history(v *visit) error {
	query := v.query()
	filter, cursor := query.GameFilter(), query.Text("cursor")
	page := historyPage{query: only(v.c.Request.URL.Query(), gameFilters...)}
	var games domain.Page[*domain.Game]
	err := query.Failure()
	if err == nil {
		games, err = s.service.Games(v.ctx, filter, domain.PageRequest{Limit: new(30), Cursor: cursor})
	}
	if err := v.explain(err); err != nil {
		return err
	}
	if page.Games = games.Items; games.NextCursor != "" {
		page.Older = link("/games", page.query, "cursor", games.NextCursor)
	}
	return render(v, "history", "Games", page)
}

func (s *Site) importFile(v *visit) error {
	form := v.form()
	options, err := record.NewOptions(form.Int("win_length"), form.Text("rule"), form.Text("encoding"))
	if form.Fail(err); form.Failure() != nil {
		return form.Failure()
	}
	uploads := v.c.Request.MultipartForm.File["file"]
	if len(uploads) != 1 {
		return domain.Errorf(domain.CodeInvalidRequest, "Choose one file to import.")
	}
	text, err := readUpload(uploads[0])
	if err != nil {
		return err
	}
	done, err := record.Import(v.ctx, s.service, v.Me, bytes.NewReader(text), options)
	if err != nil {
		return err
	}
	v.Notice = fmt.Sprintf("Imported %s, and left out %s.", count(done.Imported, "game"), count(done.Duplicates, "duplicate"))
	v.Notice = strings.Join(append([]string{v.Notice}, done.Warnings...), " ")
	v.c.Request.PostForm = url.Values{"imported_by": {v.Me.Name}} // Show the list under that filter.
	v.c.Request.URL.RawQuery = v.c.Request.PostForm.Encode()
	return s.history(v)
}

func readUpload(upload *multipart.FileHeader) ([]byte, error) {
	if upload.Size > maxUploadBytes {
		return nil, errLargeFile
	}
	file, err := upload.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}
