package web

import (
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/notice"
)

const channelsPath = "/account/channels"

// kindChoices are the notices that a form lets a channel choose among.
var kindChoices = []option{
	{Value: string(notice.YourTurn), Label: "Your turn"},
	{Value: string(notice.DeadlineNear), Label: "Time runs out"},
	{Value: string(notice.Challenge), Label: "Challenges"},
	{Value: string(notice.DrawOffer), Label: "Draw offers"},
	{Value: string(notice.GameOver), Label: "Results"},
	{Value: string(notice.RoundStarted), Label: "A round starts"},
	{Value: string(notice.TournamentOver), Label: "A tournament ends"},
}

type channelsPage struct {
	Channels []channelRow
	PushKey  string
	// Pushed says that this device has a working push channel.
	Pushed, LacksPassword bool
	// Secret is that of a webhook which was just added.
	Secret string
}

// channelRow is a channel as its owner sees it in the list.
type channelRow struct {
	notice.Channel
	ThisDevice bool
}

// Name says where the channel leads. A push endpoint is a secret, and means nothing to its owner.
func (c channelRow) Name() string {
	switch {
	case c.Medium != notice.Push:
		return c.Target
	case c.ThisDevice:
		return "This device"
	}
	return "Another device"
}

// Gets names the notices that the channel gets.
func (c channelRow) Gets() string {
	if len(c.Kinds) == 0 {
		return "all notices"
	}
	names := make([]string, len(c.Kinds))
	for i, kind := range c.Kinds {
		names[i] = strings.ReplaceAll(string(kind), "_", " ")
	}
	return strings.Join(names, ", ")
}

// OffersMail reports whether the server can send mail.
func (v *visit) OffersMail() bool { return v.site.cfg.Parts.Notices.OffersMail() }

// channelForm is the form that adds a channel of one medium, with what was typed if it was refused.
type channelForm struct {
	Medium, Target string
	Kinds          []option
}

// ChannelForm returns the form for a medium.
func (v *visit) ChannelForm(medium string) channelForm {
	form := channelForm{Medium: medium, Kinds: slices.Clone(kindChoices)}
	refused := v.Problem.Status != 0 && v.Field("medium") == medium
	if refused {
		form.Target = v.Field("target")
	}
	for i, kind := range form.Kinds {
		form.Kinds[i].Chosen = !refused || slices.Contains(v.c.Request.PostForm["kinds"], kind.Value)
	}
	return form
}

func (s *Site) channels(v *visit) error { return s.showChannels(v, "") }

func (s *Site) showChannels(v *visit, secret string) error {
	if !v.LoggedIn() {
		return s.loginPage(v)
	}
	channels, err := s.cfg.Parts.Notices.Channels(v.ctx, v.Me())
	if err != nil {
		return err
	}
	page := channelsPage{Secret: secret}
	for _, c := range channels {
		row := channelRow{c, c.AddedWith(v.pass.Login.Token)}
		page.Channels, page.Pushed = append(page.Channels, row), page.Pushed || row.ThisDevice && !c.Off
	}
	if page.PushKey, err = s.cfg.Parts.Notices.PushKey(v.ctx); err != nil {
		return err
	}
	if page.LacksPassword, err = s.lacksPassword(v); err != nil {
		return err
	}
	return render(v, "channels", "How you are told", page)
}

func (s *Site) addChannel(v *visit) error {
	request := notice.ChannelRequest{
		Medium: v.Field("medium"), Target: strings.TrimSpace(v.Field("target")), P256DH: v.Field("p256dh"), Auth: v.Field("auth"),
		Current: v.Field("current"), Address: v.c.ClientIP(),
	}
	// With every box ticked, the channel also gets the kinds that the form does not name.
	if ticked := v.c.Request.PostForm["kinds"]; len(ticked) != len(kindChoices) {
		request.Kinds = append([]string{}, ticked...)
	}
	c, _, err := s.cfg.Parts.Notices.AddChannel(v.ctx, v.pass.Login, request)
	switch {
	case err != nil:
		return err
	case c.Medium == notice.Webhook:
		return s.showChannels(v, c.Secret)
	}
	return v.redirect(channelsPath)
}

func (s *Site) testChannel(v *visit) error {
	c, err := s.cfg.Parts.Notices.TestChannel(v.ctx, v.Me(), v.Field("channel"))
	if err != nil {
		return err
	}
	if v.Notice = "The test was sent."; c.Failures > 0 {
		v.Notice = "The test did not arrive. The reason stands below."
	}
	return s.channels(v)
}

func (s *Site) deleteChannel(v *visit) error {
	if err := s.cfg.Parts.Notices.DeleteChannel(v.ctx, v.Me(), v.Field("channel")); err != nil {
		return err
	}
	return v.redirect(channelsPath)
}
