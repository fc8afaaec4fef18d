package receivers

import (
	"encoding/base64"
	"errors"
	"image"
	"image/png"
	"io"
	"mime"
	"mime/multipart"
	"net"
	"net/mail"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/emersion/go-smtp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Mail is a decoded mail.
type Mail struct {
	To, Subject, Text, HTML string
	Header                  mail.Header
	// Pictures holds the embedded PNG files by their Content-ID.
	Pictures map[string]image.Image
}

// Link returns the first link in the text that has this path, or "".
func (m Mail) Link(path string) string {
	return regexp.MustCompile(`https?://[^/\s]+` + regexp.QuoteMeta(path) + `\S*`).FindString(m.Text)
}

// Mailbox is an SMTP server that takes mail for any address.
type Mailbox struct {
	Inbox[Mail]
	// URL is for --smtp-url.
	URL string
	// Refusing makes it turn every recipient away.
	Refusing atomic.Bool
}

// NewMailbox starts a Mailbox.
func NewMailbox(t testing.TB) *Mailbox {
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	box := &Mailbox{Inbox: newInbox[Mail](t), URL: "smtp://" + listener.Addr().String()}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) { return &session{box: box}, nil }))
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(func() { _ = server.Close() })
	return box
}

type session struct {
	box *Mailbox
	to  string
}

func (*session) Reset()                               {}
func (*session) Logout() error                        { return nil }
func (*session) Mail(string, *smtp.MailOptions) error { return nil }

func (s *session) Rcpt(to string, _ *smtp.RcptOptions) error {
	if s.to = to; s.box.Refusing.Load() {
		return errors.New("try again later")
	}
	return nil
}

func (s *session) Data(r io.Reader) error {
	msg, err := mail.ReadMessage(r)
	if !assert.NoError(s.box.t, err) {
		return err
	}
	m := Mail{To: s.to, Header: msg.Header, Pictures: map[string]image.Image{}}
	m.Subject, err = new(mime.WordDecoder).DecodeHeader(msg.Header.Get("Subject"))
	if assert.NoError(s.box.t, errors.Join(err, m.read(msg.Header, msg.Body))) {
		s.box.items <- m
	}
	return nil
}

// read takes in one part of a mail, and all parts inside it.
func (m *Mail) read(header mail.Header, body io.Reader) error {
	kind, params, err := mime.ParseMediaType(header.Get("Content-Type"))
	var text []byte
	switch {
	case strings.HasPrefix(kind, "multipart/"):
		for parts := multipart.NewReader(body, params["boundary"]); err == nil; {
			var part *multipart.Part
			if part, err = parts.NextPart(); err == nil {
				err = m.read(mail.Header(part.Header), part)
			} else if errors.Is(err, io.EOF) {
				return nil
			}
		}
	case kind == "image/png":
		m.Pictures[strings.Trim(header.Get("Content-Id"), "<>")], err = png.Decode(base64.NewDecoder(base64.StdEncoding, body))
	case kind == "text/html":
		text, err = io.ReadAll(body)
		m.HTML = string(text)
	case kind == "text/plain":
		text, err = io.ReadAll(body)
		m.Text = string(text)
	}
	return err
}
