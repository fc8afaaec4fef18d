package catalog

import (
	"cmp"
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// Filter selects games. Each field that is set narrows the list.
type Filter struct {
	Player     string
	Opponent   string
	Turn       string // the name of who is to move
	ImportedBy string
	Status     game.Status
	Variant    game.Variant
	Rated      *bool
	Result     game.Result // for Player
	Ending     game.Ending
	// Period applies to the time that the list is ordered by: when a game ended,
	// or when it was created while it lasts.
	Period paging.Period
	// Imported keeps only imported games, or only those that were played here.
	Imported *bool
	// Invited keeps the challenges that wait for the player of this name.
	Invited string
	// OwnUnlisted adds the unlisted games of Player, and is only for that player to ask.
	OwnUnlisted bool
	// Tournament keeps the games of the tournament with this id.
	Tournament string
	// Club keeps the games between two members of the club with this key, and is only for them to ask.
	Club int32
	// OpeningRule keeps the games with "swap2", or those with "none".
	OpeningRule game.OpeningRule
	// AnyRules adds the open games with game.Setup.NewRules, as a Variant or an OpeningRule does too.
	AnyRules bool
	// Position keeps the games that are over and reached it, in Variant or else in the default one.
	Position *Position
}

// The values of a Query's OpeningRule.
const (
	OnlySwap2                      = game.Swap2
	NoOpeningRule game.OpeningRule = "none"
)

// Query is a checked Filter with accounts for names, and a page's bounds.
type Query struct {
	Player, Opponent, Turn, ImportedBy int32
	Status                             game.Status
	Variant                            game.Variant
	Rated                              *bool
	Result                             game.Result
	Ending                             game.Ending
	Period                             paging.Period
	// Start holds a time in Unix microseconds and a game's key.
	Start       *paging.Position
	Limit       int
	Imported    *bool
	Invited     int32
	Tournament  string
	Club        int32
	OwnUnlisted bool
	OpeningRule game.OpeningRule
	AnyRules    bool
	// Position, unless nil, has a legal Line of at least one move in Variant.
	Position *Position
}

func (c *Catalog) query(ctx context.Context, f Filter) (Query, error) {
	q := Query{Variant: f.Variant, Rated: f.Rated, Period: f.Period, Imported: f.Imported, OwnUnlisted: f.OwnUnlisted && f.Player != ""}
	q.Tournament, q.Club = strings.ToLower(f.Tournament), f.Club
	q.AnyRules = f.AnyRules || q.OwnUnlisted || f.OpeningRule != "" || f.Variant != game.Variant{}
	if f.Position != nil && len(f.Position.Line()) > 0 {
		q.Position, q.Variant = f.Position, cmp.Or(f.Variant, game.DefaultVariant())
		if err := q.Position.check(q.Variant); err != nil && f.Variant != q.Variant {
			return q, game.Errorf(game.CodeInvalidValue, "%v With no variant, the board is %s.", err, q.Variant)
		} else if err != nil {
			return q, err
		}
	}
	if q.Tournament != "" && !account.ValidID(q.Tournament) {
		return q, account.ErrNobody
	}
	err := cmp.Or(
		optionalWord(&q.Status, "status", f.Status, game.Waiting, game.Active, game.Finished, game.Aborted),
		optionalWord(&q.OpeningRule, "opening_rule", f.OpeningRule, OnlySwap2, NoOpeningRule),
		optionalWord(&q.Result, "result", f.Result, game.Win, game.Draw, game.Loss),
		optionalWord(&q.Ending, "ending", f.Ending, game.EndingLine, game.EndingBoardFull, game.EndingResignation,
			game.EndingTimeout, game.EndingAgreement, game.EndingForfeit, game.EndingDecision, game.EndingVoid),
	)
	if err != nil {
		return q, err
	}
	if f.Result != "" && f.Player == "" {
		return q, game.Errorf(game.CodeInvalidRequest, "player is missing: result says how a game went for that player.")
	}
	if f.Player == "" {
		f.Player, f.Opponent = f.Opponent, ""
	}
	for key, name := range map[*int32]string{&q.Player: f.Player, &q.Opponent: f.Opponent, &q.Turn: f.Turn, &q.ImportedBy: f.ImportedBy, &q.Invited: f.Invited} {
		if *key, err = c.accounts.KeyOf(ctx, name); err != nil {
			return q, err
		}
	}
	return q, nil
}

func optionalWord[W ~string](into *W, field string, text W, choices ...W) (err error) {
	if text != "" {
		*into, err = game.ParseWord(field, string(text), choices...)
	}
	return err
}
