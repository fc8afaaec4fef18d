package domain

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/study"
)

const (
	maxIdempotencyKey   = 255
	maxTimeLimitSeconds = 60 * 24 * 60 * 60
)

var errTwoTimes = Errorf(CodeInvalidValue, "Give clock or move_time_limit_seconds, not both.")

// GameRequest asks for a new game. Its zero value is an open, rated 3x3 game in
// which the caller plays X and moves first.
type GameRequest struct {
	Opponent string
	Variant  VariantRequest
	Mark     string // "X", "O" or "random"
	First    string // "me", "opponent" or "random"
	Unrated  bool
	// TimeLimitSeconds is the time for each move. Without it the game waits for ever.
	TimeLimitSeconds *int
	// Level is for a game against ComputerName, which is unrated.
	Level Level
	// Opening is moves that are on the board from the start. The game is then unrated.
	Opening []Cell
	// IdempotencyKey makes the same caller's repeat return the same game.
	IdempotencyKey string

	// Clock gives each side a bank of time, instead of TimeLimitSeconds.
	Clock *Clock
	// Challenge has the game wait until Opponent accepts it. The computer always does.
	Challenge bool
	// Unlisted keeps an open game out of lists, so that only its link finds it.
	Unlisted bool
	// Seek joins another player's seek on the same terms, or else opens one. Who starts is drawn.
	Seek bool
	// OpeningRule, if set, is how the game starts. It cannot be combined with Opening.
	OpeningRule OpeningRule `json:",omitzero"` // Tournaments store requests, and earlier ones must keep their form.
}

// gameTerms is a valid request with its defaults filled in and no lots drawn.
type gameTerms struct {
	opponent                  string // the name's key
	variant                   Variant
	mark, first               string
	rated                     bool
	timeLimit                 time.Duration
	level                     Level
	opening                   []Cell
	clock                     Clock
	challenge, unlisted, seek bool
	openingRule               OpeningRule
}

func (r GameRequest) terms() (t gameTerms, err error) {
	if len(r.IdempotencyKey) > maxIdempotencyKey {
		return t, Errorf(CodeInvalidValue, "Idempotency-Key must have at most %d bytes.", maxIdempotencyKey)
	}
	if r.Opponent != "" {
		if _, t.opponent, err = account.ParseName(r.Opponent); err != nil {
			return t, Errorf(CodeInvalidValue, "opponent: %v", err)
		}
	}
	if t.variant, err = r.Variant.Resolve(); err != nil {
		return t, err
	}
	if t.mark, err = ParseWord("mark", cmp.Or(r.Mark, "X"), "X", "O", "random"); err != nil {
		return t, err
	}
	if t.first, err = ParseWord("first", cmp.Or(r.First, "me"), "me", "opponent", "random"); err != nil {
		return t, err
	}
	if t.timeLimit, t.clock, err = r.time(); err != nil {
		return t, err
	}
	if err := r.checkSeating(); err != nil {
		return t, err
	}
	if t.challenge, t.unlisted, t.seek = r.Challenge, r.Unlisted, r.Seek; t.seek {
		t.first = "random"
	}
	if t.level, err = r.level(t.opponent == ComputerName); err != nil {
		return t, err
	}
	t.opening, t.rated = r.Opening, !r.Unrated && len(r.Opening) == 0 && t.level == ""
	t.openingRule, err = r.checkOpening(t.variant)
	return t, err
}

// checkOpening judges the two ways to start, and returns the opening rule.
func (r GameRequest) checkOpening(v Variant) (OpeningRule, error) {
	rule, err := ParseOpeningRule(string(r.OpeningRule))
	if err = cmp.Or(err, rule.Validate(v, len(r.Opening))); err != nil {
		return "", err
	}
	_, err = openPosition("opening", v, r.Opening)
	return rule, err
}

// Between returns a new game on the request's board and time, in which first plays X and
// starts. It refuses a request that also says who plays, or how they are found. Nothing is stored.
func (r GameRequest) Between(first, second Player) (Setup, error) {
	if r.Opponent != "" || r.Mark != "" || r.First != "" || r.Level != "" || len(r.Opening) > 0 || r.Challenge || r.Unlisted || r.Seek {
		return Setup{}, Errorf(CodeInvalidValue, "opponent, mark, first, level, opening, challenge, listed and seek cannot be set for paired games.")
	}
	terms, err := r.terms()
	if err != nil {
		return Setup{}, err
	}
	return terms.setup(first, second), nil
}

// time returns the time for each move or the clock, of which a game has at most one.
func (r GameRequest) time() (time.Duration, Clock, error) {
	switch seconds := r.TimeLimitSeconds; {
	case seconds != nil && r.Clock != nil:
		return 0, Clock{}, errTwoTimes
	case r.Clock != nil:
		return 0, *r.Clock, r.Clock.Validate()
	case seconds == nil:
		return 0, Clock{}, nil
	case *seconds < 1 || *seconds > maxTimeLimitSeconds:
		return 0, Clock{}, Errorf(CodeInvalidValue, "move_time_limit_seconds must be from 1 to %d (60 days).", maxTimeLimitSeconds)
	default:
		return time.Duration(*seconds) * time.Second, Clock{}, nil
	}
}

// checkSeating refuses ways to find an opponent that contradict each other.
func (r GameRequest) checkSeating() error {
	switch {
	case r.Challenge && r.Opponent == "":
		return Errorf(CodeInvalidValue, "challenge needs an opponent.")
	case r.Seek && (r.Opponent != "" || r.Unlisted || len(r.Opening) > 0):
		return Errorf(CodeInvalidValue, "seek cannot be combined with opponent, opening or listed: false.")
	case r.Unlisted && r.Opponent != "":
		return Errorf(CodeInvalidValue, "listed: false is for a game with no opponent.")
	}
	return nil
}

// level returns the computer's level, or "" for a game between people.
func (r GameRequest) level(computer bool) (Level, error) {
	level, err := ParseLevel(string(r.Level))
	switch {
	case err != nil || !computer:
		return "", err
	case r.TimeLimitSeconds != nil:
		return "", Errorf(CodeInvalidValue, "move_time_limit_seconds cannot be set against the computer.")
	case r.Clock != nil:
		return "", Errorf(CodeInvalidValue, "clock cannot be set against the computer.")
	}
	return level, nil
}

// openPosition is study.PlayOut for moves that must leave a game to play.
func openPosition(field string, v Variant, moves []Cell) (*Board, error) {
	board, err := study.PlayOut(field, v, moves)
	if err == nil && board.Over() {
		return nil, Errorf(CodeInvalidValue, "%s must not end the game.", field)
	}
	return board, err
}

// usesChallenges reports whether a term is set that a store without Challenges would drop.
func (t gameTerms) usesChallenges() bool {
	return t.clock != Clock{} || t.challenge || t.unlisted || t.seek
}

// digest is stored, so a term added later must not change it while at its default.
func (t gameTerms) digest() uint64 {
	parts := []string{t.opponent, t.variant.String(), t.mark, t.first, string(t.level), fmt.Sprint(t.rated, int64(t.timeLimit), t.opening)}
	if t.usesChallenges() {
		parts = append(parts, fmt.Sprintf("%d %t %t %t", t.clock, t.challenge, t.unlisted, t.seek))
	}
	if t.openingRule != "" {
		parts = append(parts, string(t.openingRule))
	}
	sum := account.DigestOf(parts...)
	return binary.BigEndian.Uint64(sum[:])
}

// setup draws the lots and seats the players.
func (t gameTerms) setup(caller, opponent Player) Setup {
	mine := Mark(t.mark)
	if t.mark == "random" {
		mine = randomMark()
	}
	setup := Setup{
		ID: account.NewID(), Variant: t.variant, First: mine, X: caller, O: opponent,
		Rated: t.rated, TimeLimit: t.timeLimit, Level: t.level, OpeningPlies: len(t.opening), Creator: caller,
		Clock: t.clock, Unlisted: t.unlisted, Seek: t.seek, OpeningRule: t.openingRule,
	}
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
	return [...]Mark{X, O}[rand.IntN(2)]
}
