// Package notice tells players what has happened: in a list, and through their channels.
// What must be sent is a row of the outbox, written in the commit that caused it, and a
// Worker on any server hands it to a Sender.
//
// It may import domain/game, internal/account, internal/limit and internal/paging.
package notice

import (
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// Kind is what a notice is about.
type Kind string

// The kinds that a channel can choose among.
const (
	YourTurn       Kind = "your_turn"
	DeadlineNear   Kind = "deadline_near"
	Challenge      Kind = "challenge"
	DrawOffer      Kind = "draw_offer"
	GameOver       Kind = "game_over"
	RoundStarted   Kind = "round_started"
	TournamentOver Kind = "tournament_over"
)

// The kinds that are about channels. Only ChannelOff is listed.
const (
	ChannelOff    Kind = "channel_off"
	Test          Kind = "test"
	Confirmation  Kind = "confirmation"
	PasswordReset Kind = "password_reset"
)

// Kinds returns the kinds that a channel can choose among.
func Kinds() []Kind {
	return []Kind{YourTurn, DeadlineNear, Challenge, DrawOffer, GameOver, RoundStarted, TournamentOver}
}

const (
	// Life is how long a notice stays in the list.
	Life = 90 * 24 * time.Hour
	// MaxUnread is where the count of unread notices stops.
	MaxUnread = 100
)

// Notice is one thing that a player is told.
type Notice struct {
	// Key orders the notices of one moment. It is never shown.
	Key                  int64
	Kind                 Kind
	GameID, TournamentID string
	CreatedAt            time.Time
	Read                 bool

	// Text words a game's notice from these, so that no name is stored with it.
	Opponent, Variant string
	Result            game.Result // "" if the game was aborted
	Ending            game.Ending
	Seated            bool
	// OpponentBanned is set in a list, for the pages to hide the name.
	OpponentBanned bool
	// Wording is the text of a notice that is about no game.
	Wording string
}

// ID names the notice among its player's.
func (n Notice) ID() string {
	digest := account.DigestOf(fmt.Sprint(n.Key, n.CreatedAt.UnixMicro()), n.GameID)
	return hex.EncodeToString(digest[:10])
}

// Text is the notice as a sentence.
func (n Notice) Text() string {
	switch n.Kind {
	case YourTurn:
		return fmt.Sprintf("It is your turn against %s.", n.Opponent)
	case DeadlineNear:
		return fmt.Sprintf("Your time against %s is running out.", n.Opponent)
	case Challenge:
		return fmt.Sprintf("%s challenges you to a game of %s.", n.Opponent, n.board())
	case DrawOffer:
		return fmt.Sprintf("%s offers a draw.", n.Opponent)
	case GameOver:
		return n.outcome()
	}
	return n.Wording
}

// board names the variant as the pages do, unless this release does not know it.
func (n Notice) board() string {
	if v, err := game.ParseVariant(n.Variant); err == nil {
		return v.Title()
	}
	return n.Variant
}

func (n Notice) outcome() string {
	how := map[game.Ending]string{
		game.EndingResignation: " by resignation", game.EndingTimeout: " on time", game.EndingAgreement: " by agreement",
		game.EndingForfeit: " by forfeit", game.EndingDecision: " by the operator's decision",
	}[n.Ending]
	switch {
	case n.Result == game.Win:
		return fmt.Sprintf("You won against %s%s.", n.Opponent, how)
	case n.Result == game.Loss:
		return fmt.Sprintf("You lost against %s%s.", n.Opponent, how)
	case n.Result == game.Draw:
		return fmt.Sprintf("You drew against %s%s.", n.Opponent, how)
	case n.Ending == game.EndingVoid:
		return fmt.Sprintf("Your game against %s was voided.", n.Opponent)
	case n.Opponent == "":
		return "Your open game was cancelled."
	case !n.Seated:
		return fmt.Sprintf("Your challenge to %s ended without a game.", n.Opponent)
	}
	return fmt.Sprintf("Your game against %s was aborted.", n.Opponent)
}

// describe fills in what a game says to one of its players, or to the one whom it waits for.
func (n *Notice) describe(g *game.Game, player game.Player) {
	side := cmp.Or(g.MarkOf(player), g.FreeSeat)
	n.GameID, n.Variant, n.Ending, n.Seated = g.ID, g.Variant.String(), g.Ending, g.Seated()
	n.Opponent = cmp.Or(g.Seat(side.Other()).Name, g.Invited.Name)
	if g.Status == game.Finished {
		n.Result = game.ResultOf(side, g.Winner)
	}
}

// Service keeps players' notices and channels. It is safe for concurrent use.
type Service struct {
	Store    Store
	Sender   Sender
	Accounts *account.Service
}

// List returns the caller's notices, newest first. It leaves out YourTurn, and games against the computer.
func (s *Service) List(ctx context.Context, caller game.Player, page paging.Request) (paging.Page[Notice], error) {
	const list = "notices"
	size, start, err := paging.Resolve(list, page)
	if err != nil {
		return paging.Page[Notice]{}, err
	}
	notices, err := s.Store.Notices(ctx, caller.Key, start, size+1)
	return paging.Cut(list, notices, size, func(n Notice) paging.Position {
		return paging.Position{Value: n.CreatedAt.UnixMicro(), Key: n.Key}
	}), err
}

// Unread counts the caller's unread notices, up to MaxUnread.
func (s *Service) Unread(ctx context.Context, caller game.Player) (int, error) {
	return s.Store.Unread(ctx, caller.Key)
}

// MarkRead marks all of the caller's notices as read.
func (s *Service) MarkRead(ctx context.Context, caller game.Player) error {
	return s.Store.MarkRead(ctx, caller.Key)
}

// Warn tells the side to move in each game that their deadline is near, once a turn.
func (s *Service) Warn(ctx context.Context, games []*game.Game) error {
	events := make([]Event, len(games))
	for i, g := range games {
		events[i] = gameEvent(DeadlineNear, g, toAct(g))
		events[i].Once = fmt.Sprintf("%s %s %d", DeadlineNear, g.ID, g.Board.Ply())
	}
	return s.Store.Queue(ctx, events)
}
