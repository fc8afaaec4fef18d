package domain

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
)

const maxIdempotencyKey = 255

// GameRequest asks for a new game. Its zero value is an open, rated 3x3 game in
// which the caller plays X and moves first.
type GameRequest struct {
	Opponent string
	Variant  VariantRequest
	Mark     string // "X", "O" or "random"
	First    string // "me", "opponent" or "random"
	Unrated  bool
	// IdempotencyKey makes the same caller's repeat return the same game.
	IdempotencyKey string
}

// NewGame is a game to store, with the rows that it starts with.
type NewGame struct {
	// Game is the state after Log, with no key and no times yet.
	Game *Game
	Log  []Entry
	// Once, unless zero, admits only one game under this key.
	Once Digest
	// Request tells a repeat under Once from another request.
	Request uint64
}

// gameTerms is a valid request with its defaults filled in and no lots drawn.
type gameTerms struct {
	opponent    string // the name's key
	variant     Variant
	mark, first string
	rated       bool
}

func (r GameRequest) terms() (t gameTerms, err error) {
	if len(r.IdempotencyKey) > maxIdempotencyKey {
		return t, Errorf(CodeInvalidValue, "Idempotency-Key must have at most %d bytes.", maxIdempotencyKey)
	}
	if r.Opponent != "" {
		if _, t.opponent, err = parseName(r.Opponent); err != nil {
			return t, Errorf(CodeInvalidValue, "opponent: %v", err)
		}
	}
	if t.variant, err = r.Variant.Resolve(); err != nil {
		return t, err
	}
	if t.mark, err = wordOr("mark", r.Mark, "X", "O", "random"); err != nil {
		return t, err
	}
	if t.first, err = wordOr("first", r.First, "me", "opponent", "random"); err != nil {
		return t, err
	}
	t.rated = !r.Unrated
	return t, nil
}

// digest is stored, so a term added later must not change it while at its default.
func (t gameTerms) digest() uint64 {
	sum := digestOf(t.opponent, t.variant.String(), t.mark, t.first, fmt.Sprint(t.rated))
	return binary.BigEndian.Uint64(sum[:])
}

// setup draws the lots and seats the players.
func (t gameTerms) setup(caller, opponent Player) Setup {
	mine := Mark(t.mark)
	if t.mark == "random" {
		mine = randomMark()
	}
	setup := Setup{ID: newID(), Variant: t.variant, First: mine, X: caller, O: opponent, Rated: t.rated, Creator: caller}
	if mine == O {
		setup.X, setup.O = opponent, caller
	}
	if opponent.Key == 0 {
		setup.FreeSeat = mine.Other()
	}
	switch t.first {
	case "opponent":
		setup.First = mine.Other()
	case "random":
		setup.First = randomMark()
	}
	return setup
}

func randomMark() Mark {
	return [...]Mark{X, O}[rand.IntN(2)] //nolint:gosec // A coin toss, not a secret.
}

// CreateGame starts a game. It reports false if the request repeats an earlier
// one, whose game it then returns as it is now.
func (s *Service) CreateGame(ctx context.Context, caller Player, req GameRequest) (*Game, bool, error) {
	terms, err := req.terms()
	if err != nil {
		return nil, false, err
	}
	var draft NewGame
	if req.IdempotencyKey != "" {
		draft.Once, draft.Request = digestOf("request", caller.ID, req.IdempotencyKey), terms.digest()
	}
	return s.createOnce(ctx, draft, func() (Setup, []Cell, error) {
		opponent, err := s.opponent(ctx, caller, terms.opponent)
		return terms.setup(caller, opponent), nil, err
	})
}

// opponent finds who is challenged: nobody, for an open game.
func (s *Service) opponent(ctx context.Context, caller Player, nameKey string) (Player, error) {
	if nameKey == "" {
		return Player{}, nil
	}
	player, err := s.cfg.Players.PlayerByName(ctx, nameKey)
	switch {
	case CodeOf(err) == CodeNotFound:
		return Player{}, Errorf(CodeInvalidValue, "opponent: there is no player named %q.", nameKey)
	case err == nil && player.Key == caller.Key:
		return Player{}, Errorf(CodeInvalidValue, "opponent must be someone other than you.")
	}
	return player, err
}

// createOnce stores the game that plan describes, unless draft's Once key is
// used. A repeat succeeds even if the game could no longer be created.
func (s *Service) createOnce(ctx context.Context, draft NewGame, plan func() (Setup, []Cell, error)) (*Game, bool, error) {
	setup, opening, err := plan()
	if err == nil {
		if err = s.create(ctx, &draft, setup, opening); err == nil {
			return draft.Game, true, nil
		}
	}
	if draft.Once == (Digest{}) {
		return nil, false, err
	}
	id, request, lookupErr := s.cfg.Games.GameByOnce(ctx, draft.Once)
	switch {
	case CodeOf(lookupErr) == CodeNotFound && !errors.Is(err, ErrConflict):
		return nil, false, err
	case lookupErr != nil:
		return nil, false, lookupErr
	case request != draft.Request:
		return nil, false, Errorf(CodeIdempotencyConflict, "This Idempotency-Key was used with another body.")
	}
	game, err := s.Game(ctx, id)
	if err != nil {
		return nil, false, err
	}
	return game, false, s.cfg.Games.Confirm(ctx)
}

func (s *Service) create(ctx context.Context, draft *NewGame, setup Setup, _ []Cell) error {
	game := newGame(setup)
	draft.Game = game
	key, stamp, err := s.cfg.Games.CreateGame(ctx, *draft)
	if err != nil {
		return err
	}
	game.Key, game.CreatedAt = key, stamp.At
	game.stamp(KindPlace, stamp)
	s.remember(game)
	return nil
}
