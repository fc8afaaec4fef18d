package web

import (
	"context"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/notice"
)

// shownAway is how many unread notices the front page shows.
const shownAway = 5

type noticesPage struct {
	Notices []notice.Notice
	// Older is the address of the next page, if there is one.
	Older string
}

func (s *Site) notices(v *visit) error {
	list, err := s.cfg.Parts.Notices.List(v.ctx, v.Me(), domain.PageRequest{Cursor: v.Field("cursor")})
	if err != nil {
		return err
	}
	page := noticesPage{Notices: list.Items}
	if list.NextCursor != "" {
		page.Older = link("/notices", nil, "cursor", list.NextCursor)
	}
	return render(v, "notices", "Notices", page)
}

// readNotices marks all notices as read. The script names a game that the visitor is looking at,
// and then nothing is marked unless every unread notice is about that game.
func (s *Site) readNotices(v *visit) error {
	if game := v.Field("game"); game != "" {
		unread, err := s.unreadNotices(v)
		if err != nil || slices.ContainsFunc(unread, func(n notice.Notice) bool { return n.GameID != game }) {
			return v.goOn(err)
		}
	}
	return v.goOn(s.cfg.Parts.Notices.MarkRead(v.ctx, v.Me()))
}

func (s *Site) unreadNotices(v *visit) ([]notice.Notice, error) {
	list, err := s.cfg.Parts.Notices.List(v.ctx, v.Me(), domain.PageRequest{Limit: new(notice.MaxUnread)})
	return slices.DeleteFunc(list.Items, func(n notice.Notice) bool { return n.Read }), err
}

// addNotices tells what happened while the visitor was away, and offers a channel to one who plays
// slow games without any. It leaves challenges out, since those that still wait stand on every page.
func (s *Site) addNotices(v *visit, page *frontPage) error {
	unread, err := s.unreadNotices(v)
	if err != nil {
		return err
	}
	unread = slices.DeleteFunc(unread, func(n notice.Notice) bool { return n.Kind == notice.Challenge })
	page.Away, page.MoreAway = unread[:min(len(unread), shownAway)], len(unread) > shownAway
	if !slices.ContainsFunc(page.Mine, func(t tile) bool { return t.Seated() && t.Slow() && t.Level == "" }) {
		return nil
	}
	channels, err := s.cfg.Parts.Notices.Channels(v.ctx, v.Me())
	page.OfferChannel = len(channels) == 0
	return err
}

// noticeText words a notice, with a banned name hidden.
func noticeText(n notice.Notice) string {
	n.Opponent = shownName(domain.Player{Name: n.Opponent, Banned: n.OpponentBanned})
	return n.Text()
}

// inboxOf returns what waits for a player beside their games: challenges, and the label of their unread notices.
func (s *Site) inboxOf(ctx context.Context, player domain.Player) (challenges, string, error) {
	waiting, err := s.challengesTo(ctx, player)
	if err != nil {
		return nil, "", err
	}
	unread, err := s.cfg.Parts.Notices.Unread(ctx, player)
	return waiting, unreadLabel(unread), err
}

// noticePath is where a notice leads.
func noticePath(n notice.Notice) string {
	switch {
	case n.GameID != "":
		return gamePath(n.GameID)
	case n.TournamentID != "":
		return tournamentPath(n.TournamentID)
	case n.Kind == notice.ChannelOff:
		return channelsPath
	}
	return "/notices"
}

// unreadLabel writes a count of unread notices, which stops at notice.MaxUnread. It is "" for none.
func unreadLabel(n int) string {
	switch {
	case n == 0:
		return ""
	case n >= notice.MaxUnread:
		return strconv.Itoa(notice.MaxUnread-1) + "+"
	}
	return strconv.Itoa(n)
}
