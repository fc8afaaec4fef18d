package notice_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestMailIsConfirmedThenHourlyAndCanBeEnded(t *testing.T) {
	w := start(t)
	assert.Equal(t, "unconfirmed", w.add(w.bob, mailTo(" Bob <bob@Example.org> ")).Status)
	first := w.mailbox.Next()
	assert.Equal(t, "bob@example.org", first.To)
	w.Create(w.ann, w.bob, `"challenge":true`)
	wrong := w.param(first.Link("/mail/unsubscribe"), "token")
	w.Post(player{}, "/v1/mail/confirm", `{"token":"`+wrong+`"}`).Problem(404, "not_found")
	w.settle()
	assert.Empty(t, w.mailbox.Drain())
	require.Equal(t, 204, w.follow(first, "/mail/confirm").Status)

	game := w.Play(w.Create(w.ann, w.bob).ID, w.ann, w.bob, cell{1, 1})
	w.pass(time.Minute)
	mail := w.mailbox.Next()
	assert.Equal(t, "It is your turn against ann.", mail.Subject)
	assert.Equal(t, "https://games.example.org/games/"+game.ID, mail.Link("/games/"))
	assert.Contains(t, mail.HTML, `src="cid:`+game.ID+`.png"`)
	assert.Contains(t, mail.Pictures, game.ID+".png")
	assert.Equal(t, "<"+mail.Link("/mail/unsubscribe")+">", mail.Header.Get("List-Unsubscribe"))
	assert.Equal(t, "List-Unsubscribe=One-Click", mail.Header.Get("List-Unsubscribe-Post"))

	w.Create(w.Register("Zoë"), w.bob, `"challenge":true`)
	w.Resign(w.ann, w.Create(w.ann, w.bob, `"challenge":true`).ID).Game(200)
	w.Post(w.ann, game.Path()+"/draw", "").Game(200)
	w.pass(58 * time.Minute)
	assert.Empty(t, w.mailbox.Drain())
	w.pass(2 * time.Minute)
	mails := w.mailbox.Drain()
	require.Len(t, mails, 1)
	assert.Equal(t, "Zoë challenges you to a game of Tic-tac-toe 3×3. (and 1 more)", mails[0].Subject)
	assert.Contains(t, mails[0].Text, "ann offers a draw.")

	for range 2 {
		assert.Equal(t, 204, w.follow(mail, "/mail/unsubscribe").Status)
	}
	assert.Empty(t, w.channels(w.bob))
	w.follow(first, "/mail/confirm").Problem(404, "not_found")
}

func TestAWarningIsNeverHeldBackAndARefusedMailIsRetried(t *testing.T) {
	w := start(t)
	w.address(w.bob, "bob@example.org", `"kinds":["challenge","deadline_near","draw_offer"]`)
	require.Equal(t, 200, w.as(w.bob, "PATCH", "/v1/me", `{"time_zone":"Asia/Tokyo"}`).Status)
	game := w.Create(w.ann, w.bob, `"first":"opponent"`, `"move_time_limit_seconds":43200`)
	w.pass(9*time.Hour - 10*time.Minute)
	w.mailbox.Refusing.Store(true)
	w.Create(w.ann, w.bob, `"challenge":true`)
	w.settle()
	assert.Equal(t, "the mail server did not take the mail", w.channels(w.bob)[0].LastError)
	w.mailbox.Refusing.Store(false)
	w.pass(time.Minute)
	assert.Contains(t, w.mailbox.Next().Subject, "challenges you")
	w.Post(w.ann, game.Path()+"/draw", "").Game(200)
	w.pass(10 * time.Minute)
	mail := w.mailbox.Next()
	assert.Equal(t, "Your time against ann is running out. (and 1 more)", mail.Subject)
	assert.Contains(t, mail.Text, game.Deadline.Add(9*time.Hour).Format("Monday 2 January, 15:04")+" JST")
}

func TestNobodyCanFloodAnAddress(t *testing.T) {
	w := start(t)
	other := w.Second()
	c := w.add(w.ann, mailTo("someone@example.org"))
	w.Post(w.ann, channels+"/"+c.ID+"/test", "").Problem(422, "invalid_value")
	assert.Equal(t, 202, w.Post(player{}, "/v1/password-resets", `{"name":"ann"}`).Status)
	w.add(w.bob, mailTo("Some.One+1@example.org"))
	assert.Equal(t, 200, w.Post(w.bob, channels, "{"+mailTo("Some.One+1@example.org")+"}").Status)
	cy := w.Register("cy")
	other.Post(cy, channels, "{"+mailTo("SOMEONE@EXAMPLE.ORG")+"}").Problem(429, "rate_limited")
	w.settle()
	assert.Len(t, w.mailbox.Drain(), 3)

	for i := range 9 {
		c := w.add(cy, mailTo(fmt.Sprintf("p%d@example.org", i)))
		require.Equal(t, 204, w.as(cy, "DELETE", channels+"/"+c.ID, "").Status)
	}
	w.Post(cy, channels, "{"+mailTo("last@example.org")+"}").Problem(429, "rate_limited")
	w.pass(7 * day)
	w.add(cy, mailTo("someone@example.org"))
	w.Restart()
	w.await(`SELECT count(*) = 1 FROM channels`)
}

func TestAPasswordIsResetByMail(t *testing.T) {
	w := start(t)
	cy := w.RegisterWithPassword("cy", "correct horse")
	w.Post(cy, channels, "{"+mailTo("cy@example.org")+"}").Problem(400, "invalid_request")
	w.Post(cy, channels, "{"+mailTo("cy@example.org")+`,"current":"wrong horse"}`).Problem(403, "forbidden")
	w.address(cy, "cy@example.org", `"current":"correct horse"`)
	ask := func(name string) {
		require.Equal(t, 202, w.Post(player{}, "/v1/password-resets", `{"name":"`+name+`"}`).Status)
		w.settle()
	}
	redeem := func(name, code string) apitest.Reply {
		return w.Post(player{}, "/v1/tokens", `{"name":"`+name+`","password":"battery staple","reset_code":"`+code+`"}`)
	}
	for _, name := range []string{"nobody", "", "ann", "CY", "cy", "cy", "cy", "cy", "cy"} {
		ask(name)
	}
	mails := w.mailbox.Drain()
	require.Len(t, mails, 5)
	assert.Equal(t, 201, w.LogIn("cy", "correct horse").Status, "asking changes nothing")
	code := w.param(mails[4].Link("/login"), "reset_code")
	assert.NotContains(t, w.Dump(), code)
	redeem("ann", code).Problem(401, "unauthorized")
	assert.Equal(t, 201, redeem("cy", code).Status)
	redeem("cy", code).Problem(401, "unauthorized")
	assert.Equal(t, 401, w.AwaitRefusal(cy).Status)

	w.pass(day)
	ask("cy")
	w.pass(day)
	redeem("cy", w.param(w.mailbox.Next().Link("/login"), "reset_code")).Problem(401, "unauthorized")
}

func TestAServerWithNoSMTPSaysSo(t *testing.T) {
	w := start(t)
	w.Restart(func(c *app.Config) { c.SMTPURL = "" })
	assert.Contains(t, w.Post(w.ann, channels, "{"+mailTo("ann@example.org")+"}").Problem(422, "invalid_value"), "--smtp-url")
	assert.Contains(t, string(w.as(w.ann, "GET", channels, "").Body), `"mail":false`)
}
