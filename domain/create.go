package domain

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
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
	var draft NewGame
	if req.IdempotencyKey != "" {
		draft.Once, draft.Request = account.DigestOf("request", caller.ID, req.IdempotencyKey), terms.digest()
	}
	if terms.seek {
		return s.seek(ctx, caller, draft, terms)
	}
	return s.createOnce(ctx, draft, func() (setup Setup, _ []Cell, err error) {
		opponent, err := s.opponent(ctx, caller, terms.opponent)
		if err == nil {
			setup, err = s.propose(ctx, terms.setup(caller, opponent), terms.challenge)
		}
		return setup, terms.opening, err
	})
}

// propose puts a game before the creator's opponent, who may refuse it. It becomes a
// challenge if either of them wants to be asked.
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
	case ask || stance.Policy == challenge.Ask:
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
func (s *Service) createOnce(ctx context.Context, draft NewGame, plan func() (Setup, []Cell, error)) (*Game, bool, error) {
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

func (s *Service) create(ctx context.Context, draft *NewGame, setup Setup, opening []Cell) error {
	t := turn{game: game.New(setup)}
	for _, cell := range opening {
		if err := t.add(Entry{Kind: KindPlace, Mark: t.game.NextTurn(), Cell: cell}); err != nil {
			return err
		}
	}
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
