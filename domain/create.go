package domain

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/challenge"
)

const (
	// maxUnanswered is how many games a player may have waiting for one opponent's
	// first move, and how many waiting for anyone to join.
	maxUnanswered = 20
	// maxComputerGames is how many unfinished games a player may have against the computer.
	maxComputerGames = 200
)

// CreateGame starts a game. It reports false if the request repeats an earlier
// one, whose game it then returns as it is now.
func (s *Service) CreateGame(ctx context.Context, caller Player, req GameRequest) (*Game, bool, error) {
	terms, err := req.terms()
	if err != nil {
		return nil, false, err
	}
	if terms.usesChallenges() && s.challenges == nil {
		return nil, false, Errorf(CodeInvalidValue, "This server's store knows no clock, challenge, seek or listed.")
	}
	if s.challenges == nil && (Setup{Variant: terms.variant, OpeningRule: terms.openingRule}).NewRules() {
		return nil, false, errOldStore
	}
	if terms.level != "" && terms.openingRule != "" && !s.computer.PlaysSwap2() {
		return nil, false, Errorf(CodeInvalidValue, "opening_rule cannot be set against this server's computer.")
	}
	var draft NewGame
	if req.IdempotencyKey != "" {
		draft.Once, draft.Request = account.DigestOf("request", caller.ID, req.IdempotencyKey), terms.digest()
	}
	if terms.seek {
		return s.seek(ctx, caller, draft, terms)
	}
	return s.createOnce(ctx, draft, func() (setup Setup, _ []Entry, err error) {
		opponent, err := s.opponent(ctx, caller, terms.opponent)
		if err == nil {
			setup, err = s.propose(ctx, terms.setup(caller, opponent), terms.challenge)
		}
		return setup, inTurns(setup.First, terms.opening), err
	})
}

// inTurns returns the rows of moves that the sides make in turn.
func inTurns(mark Mark, moves []Cell) (log []Entry) {
	for _, cell := range moves {
		log, mark = append(log, Entry{Kind: KindPlace, Mark: mark, Cell: cell}), mark.Other()
	}
	return log
}

// branch is the Branch of extension.Hooks.
func (s *Service) branch(ctx context.Context, caller Player, from *Record, seq int, key string) (*Game, bool, error) {
	var log []Entry
	for _, e := range from.Log[:seq] {
		if e.Kind == KindPlace || e.Kind == KindSwap {
			log = append(log, Entry{Kind: e.Kind, Mark: e.Mark, Cell: e.Cell})
		}
	}
	return s.createOnce(ctx, NewGame{Once: account.DigestOf("branch", caller.ID, key)}, func() (Setup, []Entry, error) {
		return Setup{
			ID: account.NewID(), Variant: from.Variant, OpeningRule: from.OpeningRule, First: from.First,
			X: from.X, O: from.O, Level: from.Level, Creator: caller,
		}, log, nil
	})
}

// propose puts a game before the creator's opponent, who may refuse it. It becomes a
// challenge if either of them wants to be asked, or if a bot might not know its rules.
func (s *Service) propose(ctx context.Context, setup Setup, ask bool) (Setup, error) {
	side, seat := O, &setup.O
	if seat.Key == setup.Creator.Key {
		side, seat = X, &setup.X
	}
	if s.challenges == nil || seat.Key == 0 || setup.Level != "" {
		return setup, nil
	}
	stance, err := s.challenges.Stance(ctx, seat.Key, setup.Creator.Key)
	switch {
	case err != nil:
		return setup, err
	case stance.Blocked || stance.Policy == challenge.None:
		return setup, errClosed(*seat)
	case ask || setup.NewRules() || stance.Policy == challenge.Ask:
		setup.FreeSeat, setup.Invited, *seat = side, *seat, Player{}
	}
	return setup, nil
}

// errClosed does not tell a block from a policy.
func errClosed(p Player) error {
	return Errorf(CodeChallengesClosed, "%q takes no games from you.", p.Name)
}

// storeDown reports whether err is the store's failure, which no request should wait for twice.
func storeDown(err error) bool { return CodeOf(err) == CodeUnavailable && errors.Unwrap(err) != nil }

// opponent finds who is challenged: nobody, for an open game.
func (s *Service) opponent(ctx context.Context, caller Player, name string) (Player, error) {
	if name == "" {
		return Player{}, nil
	}
	player, err := s.Player(ctx, name)
	switch {
	case CodeOf(err) == CodeNotFound:
		return Player{}, Errorf(CodeInvalidValue, "opponent: there is no player named %q.", name)
	case err != nil:
		return Player{}, err
	case player.Key == caller.Key:
		return Player{}, Errorf(CodeInvalidValue, "opponent must be someone other than you.")
	case player.Banned:
		return Player{}, Errorf(CodeInvalidValue, "opponent: %q is banned.", player.Name)
	}
	return player, nil
}

// createOnce stores the game that plan describes, unless draft's Once key is
// used. A repeat succeeds even if the game could no longer be created.
func (s *Service) createOnce(ctx context.Context, draft NewGame, plan func() (Setup, []Entry, error)) (*Game, bool, error) {
	setup, opening, err := plan()
	if err == nil {
		if err = s.create(ctx, &draft, setup, opening); err == nil {
			return s.withPauses(ctx, draft.Game), true, nil
		}
	}
	if draft.Once == (Digest{}) || storeDown(err) {
		return nil, false, err
	}
	game, repeatErr := s.repeated(ctx, draft)
	if CodeOf(repeatErr) == CodeNotFound && !errors.Is(err, ErrConflict) {
		return nil, false, err
	}
	return game, false, repeatErr
}

// repeated returns the game under a draft's Once key, as it is now.
func (s *Service) repeated(ctx context.Context, draft NewGame) (*Game, error) {
	id, request, err := s.cfg.Games.GameByOnce(ctx, draft.Once)
	if err != nil {
		return nil, err
	}
	if request != draft.Request {
		return nil, Errorf(CodeIdempotencyConflict, "This Idempotency-Key was used with another body.")
	}
	game, err := s.Game(ctx, id)
	if err != nil {
		return nil, err
	}
	return game, s.cfg.Games.Confirm(ctx)
}

// withPauses reads a timed game that has just started, which brings a holiday or the
// operator's pause into its log. If that fails, the next read or check does it.
func (s *Service) withPauses(ctx context.Context, started *Game) *Game {
	if started.Status == Active && started.Timed() {
		if game, err := s.Game(ctx, started.ID); err == nil {
			return game
		}
	}
	return started
}

func (s *Service) create(ctx context.Context, draft *NewGame, setup Setup, opening []Entry) error {
	opened, err := Replay(&Record{Setup: setup, Log: opening})
	if err != nil {
		return err
	}
	t := turn{game: opened, entries: opening}
	if err := s.reply(ctx, &t); err != nil {
		return err
	}
	draft.Game, draft.Log = t.game, t.entries
	most, tooMany := maxUnanswered, "You have %d challenges like this one unanswered. Wait for an answer, or cancel one."
	if setup.Level != "" {
		most, tooMany = maxComputerGames, "You have %d unfinished games against the computer. Finish or resign one first."
	}
	if s.cfg.RateLimit > 0 {
		draft.MaxUnanswered = most
	}
	key, stamp, err := s.cfg.Games.CreateGame(ctx, *draft)
	if errors.Is(err, ErrTooManyUnanswered) {
		refusal := Errorf(CodeRateLimited, tooMany, most)
		refusal.RetryAfter = time.Minute
		return refusal
	}
	if err != nil {
		return err
	}
	t.game.Key, t.game.CreatedAt = key, stamp.At
	t.game.Date(KindPlace, stamp)
	s.announce(t)
	return nil
}
