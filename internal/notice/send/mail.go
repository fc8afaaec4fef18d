package send

import (
	"bytes"
	"context"
	"fmt"
	"html/template"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/wneessen/go-mail"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
	"github.com/tictactoe/tictactoe/internal/params"
	"github.com/tictactoe/tictactoe/internal/picture"
)

// maxPictures is how many boards one mail shows.
const maxPictures = 5

// letter is a mail's content, from which its plain text and its HTML are made.
type letter struct {
	Subject             string
	Parts               []part
	Footer, Unsubscribe string
}

type part struct {
	Text, Detail string
	Action, Link string
	// Picture names an embedded file, which shows the board of the message.
	Picture string
	message notice.Message
}

var letterHTML = template.Must(template.New("").Parse(`<!doctype html>
<html lang="en"><body style="font-family: sans-serif; max-width: 32em">
{{range .Parts}}<p><strong>{{.Text}}</strong><br>{{.Detail}}</p>
{{if .Picture}}<p><a href="{{.Link}}"><img src="cid:{{.Picture}}" alt="The board" width="280"></a></p>
{{end}}<p><a href="{{.Link}}">{{.Action}}</a></p>
<hr>
{{end}}<p><small>{{.Footer}} <a href="{{.Unsubscribe}}">Unsubscribe</a></small></p>
</body></html>
`))

func (l letter) text() string {
	var text strings.Builder
	for _, p := range l.Parts {
		fmt.Fprintf(&text, "%s\n%s: %s\n\n", strings.TrimSpace(p.Text+"\n"+p.Detail), p.Action, p.Link)
	}
	fmt.Fprintf(&text, "-- \n%s\nUnsubscribe: %s\n", l.Footer, l.Unsubscribe)
	return text.String()
}

func (s *Sender) mail(ctx context.Context, c notice.Channel, messages []notice.Message) error {
	if s.smtp == nil {
		return failure{reason: "the operator has set no SMTP server"}
	}
	return s.smtp.send(ctx, func() (*mail.Msg, error) { return s.compose(c, s.write(c, messages)) })
}

func (s *Sender) write(c notice.Channel, messages []notice.Message) letter {
	site, name := s.site.String(), c.Player.Name
	l := letter{
		Footer:      fmt.Sprintf("This address was given for the player %s at %s.", name, s.site.Host),
		Unsubscribe: site + "/mail/unsubscribe?token=" + c.UnsubscribeToken(),
	}
	switch first := messages[0]; first.Kind {
	case notice.Confirmation:
		l.Subject, l.Parts = "Confirm your address", []part{{
			Text: fmt.Sprintf("Shall we tell you of %s's games at this address?", name), Detail: "If you did not ask for this, do nothing.",
			Action: "Confirm the address", Link: site + "/mail/confirm?token=" + c.ConfirmToken(),
		}}
	case notice.PasswordReset:
		l.Subject, l.Parts = "Set a new password", []part{{
			Text:   fmt.Sprintf("The reset code for %s is %s.", name, first.ResetCode),
			Detail: "It works once, for a day. If you did not ask for it, do nothing, and your password stays.",
			Action: "Set a new password", Link: site + "/login?" + url.Values{"name": {name}, "reset_code": {first.ResetCode}}.Encode(),
		}}
	default:
		l.Parts = s.parts(c, messages)
		if l.Subject = l.Parts[0].Text; len(l.Parts) > 1 {
			l.Subject += fmt.Sprintf(" (and %d more)", len(l.Parts)-1)
		}
	}
	return l
}

// parts puts warnings first, and shows each game's board once.
func (s *Sender) parts(c notice.Channel, messages []notice.Message) (parts []part) {
	var warnings, others []notice.Message
	for _, m := range messages {
		if m.Kind == notice.DeadlineNear {
			warnings = append(warnings, m)
		} else {
			others = append(others, m)
		}
	}
	var shown []string
	for _, m := range append(warnings, others...) {
		p := part{Text: m.Text(), Detail: detail(c, m), Action: "Open", Link: s.site.String() + pagePath(m), message: m}
		if m.Game != nil && len(shown) < maxPictures && !slices.Contains(shown, m.GameID) {
			p.Picture, shown = m.GameID+".png", append(shown, m.GameID)
		}
		parts = append(parts, p)
	}
	return parts
}

// detail says more of a message's game, with times in the player's zone.
func detail(c notice.Channel, m notice.Message) string {
	g := m.Game
	if g == nil {
		return ""
	}
	text := fmt.Sprintf("Board: %s. Moves so far: %d.", g.Variant.Title(), g.Board.Ply())
	if g.Status != domain.Active || g.Deadline().IsZero() || g.MarkOf(c.Player) != g.NextTurn() {
		return text
	}
	zone, err := params.ParseZone("time_zone", c.Zone)
	if err != nil {
		zone = time.UTC
	}
	return text + " Move by " + g.Deadline().In(zone).Format("Monday 2 January, 15:04 MST") + "."
}

func (s *Sender) compose(c notice.Channel, l letter) (*mail.Msg, error) {
	msg := mail.NewMsg(mail.WithNoDefaultUserAgent())
	msg.FromMailAddress(s.smtp.from)
	if err := msg.To(c.Target); err != nil {
		return nil, err
	}
	msg.Subject(l.Subject)
	msg.SetMessageIDWithValue(fmt.Sprintf("%s.%d@%s", c.ID, time.Now().UnixNano(), s.site.Hostname()))
	msg.SetGenHeader("Auto-Submitted", "auto-generated")
	msg.SetListUnsubscribe(l.Unsubscribe)
	if s.site.Scheme == "https" { // RFC 8058 allows no other.
		msg.SetListUnsubscribePost()
	}
	msg.SetBodyString(mail.TypeTextPlain, l.text())
	for _, p := range l.Parts {
		if p.Picture == "" {
			continue
		}
		png, err := picture.New(p.message.Game.Board, p.message.Moves).PNG()
		if err != nil {
			return nil, err
		}
		msg.EmbedReadSeeker(p.Picture, bytes.NewReader(png))
	}
	return msg, msg.AddAlternativeHTMLTemplate(letterHTML, l)
}
