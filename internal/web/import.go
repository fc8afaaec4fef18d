package web

import (
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/url"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/record"
	"github.com/tictactoe/tictactoe/internal/upload"
)

const (
	maxUploadBytes = 8 << 20
	maxFormParts   = 20
)

var errLargeFile = domain.Errorf(domain.CodeTooLarge, "This form takes a file of at most %d MiB. Use the import command for a larger one.", maxUploadBytes>>20)

func (s *Site) importFile(v *visit) error {
	file, err := v.readUpload()
	if file != nil {
		defer file.Close()
	}
	if err != nil {
		return err
	}
	form := v.form()
	options, err := record.NewOptions(form.Int("win_length"), form.Text("rule"), form.Text("encoding"))
	if form.Fail(err); form.Failure() != nil {
		return form.Failure()
	}
	done, err := record.Import(v.ctx, s.service, v.Me(), file, options)
	if err != nil {
		return err
	}
	v.Notice = fmt.Sprintf("Imported %s, and left out %s.", count(done.Imported, "game"), count(done.Duplicates, "duplicate"))
	v.Notice = strings.Join(append([]string{v.Notice}, done.Warnings...), " ")
	v.c.Request.PostForm = url.Values{"imported_by": {v.Me().Name}} // Show the list under that filter.
	v.c.Request.URL.RawQuery = v.c.Request.PostForm.Encode()
	return s.history(v)
}

// readUpload puts the form's file on disk, and its other fields in PostForm. It may
// return the file together with an error.
func (v *visit) readUpload() (file *upload.File, err error) {
	r := v.c.Request
	oneFile := domain.Errorf(domain.CodeInvalidRequest, "Choose one file to import.")
	_, media, _ := mime.ParseMediaType(r.Header.Get("Content-Type")) // With no boundary, the first part fails.
	parts := multipart.NewReader(io.LimitReader(upload.Body(v.c.Writer, r), 2*maxUploadBytes), media["boundary"])
	r.PostForm = url.Values{}
	for range maxFormParts {
		part, err := parts.NextPart()
		switch {
		case errors.Is(err, io.EOF) && file != nil:
			return file, nil
		case errors.Is(err, io.EOF):
			return nil, oneFile
		case err != nil:
			return file, errBrokenForm
		case part.FileName() == "":
			value, _ := io.ReadAll(io.LimitReader(part, maxFormBytes/maxFormParts)) // A fault shows at the next part.
			r.PostForm.Add(part.FormName(), string(value))
		case file != nil:
			return file, oneFile
		default:
			if file, err = v.site.cfg.Parts.Uploads.Receive(v.ctx, v.c.ClientIP(), part, maxUploadBytes, errLargeFile); err != nil {
				return nil, err
			}
		}
	}
	return file, errLargeForm
}

func (s *Site) deleteImport(v *visit) error {
	if err := s.cfg.Parts.Imports.Delete(v.ctx, v.Me(), v.c.Param("id")); err != nil {
		return err
	}
	return v.redirect(link("/games", url.Values{"imported_by": {v.Me().Name}}))
}
