package domain

import (
	"cmp"
	"context"
	"errors"
)

// GameFilter selects games. Each field that is set narrows the list.
type GameFilter struct {
	Player     string
	Opponent   string
	Turn       string // the name of who is to move
	ImportedBy string
	Status     Status
	Variant    Variant
	Rated      *bool
	Result     Result // for Player
	Ending     Ending
	// Period applies to the time that the list is ordered by: when a game ended,
	// or when it was created while it lasts.
	Period Period
}

// GameQuery is a checked GameFilter with accounts for names, and a page's bounds.
type GameQuery struct {
	Player, Opponent, Turn, ImportedBy int32
	Status                             Status
	Variant                            Variant
	Rated                              *bool
	Result                             Result
	Ending                             Ending
	Period                             Period
	// Start holds a time in Unix microseconds and a game's key.
	Start *Position
	Limit int
}

// errNoMatch says that a filter names nobody, so that its list is empty.
var errNoMatch = errors.New("the filter matches nothing")

// Games lists games, newest first.
func (s *Service) Games(ctx context.Context, filter GameFilter, page PageRequest) (Page[*Game], error) {
	const list = "games"
	limit, start, err := page.resolve(list)
	if err != nil {
		return Page[*Game]{}, err
	}
	query, err := s.gameQuery(ctx, filter)
	if errors.Is(err, errNoMatch) {
		return Page[*Game]{}, nil
	}
	if err != nil {
		return Page[*Game]{}, err
	}
	query.Start, query.Limit = start, limit+1
	records, err := s.cfg.Games.ListGames(ctx, query)
	if err != nil {
		return Page[*Game]{}, err
	}
	games := make([]*Game, len(records))
	for i, record := range records {
		if games[i], err = replayStored(record, len(record.Log)); err != nil {
			return Page[*Game]{}, err
		}
	}
	return paginate(list, games, limit, position), nil
}

// position is the game's place in the list of games.
func position(g *Game) Position {
	if g.Over() {
		return Position{g.FinishedAt.UnixMicro(), g.Key}
	}
	return Position{g.CreatedAt.UnixMicro(), g.Key}
}

func (s *Service) gameQuery(ctx context.Context, f GameFilter) (GameQuery, error) {
	q := GameQuery{Variant: f.Variant, Rated: f.Rated, Period: f.Period}
	err := cmp.Or(
		optionalWord(&q.Status, "status", f.Status, Waiting, Active, Finished, Aborted),
		optionalWord(&q.Result, "result", f.Result, Win, Draw, Loss),
		optionalWord(&q.Ending, "ending", f.Ending, EndingLine, EndingBoardFull, EndingResignation,
			EndingTimeout, EndingAgreement, EndingForfeit, EndingDecision, EndingVoid),
	)
	if err != nil {
		return q, err
	}
	if f.Result != "" && f.Player == "" {
		return q, Errorf(CodeInvalidRequest, "player is missing: result says how a game went for that player.")
	}
	if f.Player == "" {
		f.Player, f.Opponent = f.Opponent, ""
	}
	for key, name := range map[*int32]string{&q.Player: f.Player, &q.Opponent: f.Opponent, &q.Turn: f.Turn, &q.ImportedBy: f.ImportedBy} {
		if err := s.optionalPlayer(ctx, key, name); err != nil {
			return q, err
		}
	}
	return q, nil
}

func optionalWord[W ~string](into *W, field string, text W, choices ...W) (err error) {
	if text != "" {
		*into, err = ParseWord(field, string(text), choices...)
	}
	return err
}

// optionalPlayer finds the key of the account that a filter names, if it names one.
func (s *Service) optionalPlayer(ctx context.Context, into *int32, name string) error {
	if name == "" {
		return nil
	}
	player, err := s.Player(ctx, name)
	if CodeOf(err) == CodeNotFound {
		return errNoMatch
	}
	*into = player.Key
	return err
}
