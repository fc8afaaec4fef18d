package tournament

import (
	"context"
	"errors"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/live"
)

const (
	// stepsAtOnce is how many tournaments one server's worker moves on side by side.
	stepsAtOnce = 3
	// failureRest is how long the worker leaves a tournament alone whose step has failed by its own fault.
	failureRest = 10 * time.Second
	// endingsAtOnce is how many unwanted games are ended side by side, and so share commits.
	endingsAtOnce = 32
)

// Run does the work that no request asks for, until ctx ends: it takes the steps that are due,
// brings other servers' changes to this one's streams, and stores who is present in arenas.
func (s *Service) Run(ctx context.Context) {
	var jobs sync.WaitGroup
	w := &worker{Service: s, places: make(chan struct{}, stepsAtOnce)}
	jobs.Go(func() { s.games.Repeat(ctx, "tournaments", live.PollInterval, w.dispatch) })
	jobs.Go(func() { s.games.Repeat(ctx, "tournament events", live.PollInterval, s.poll) })
	jobs.Go(func() { s.games.Repeat(ctx, "arena presence", live.PollInterval, (&attendance{Service: s}).renew) })
	jobs.Wait()
	w.steps.Wait()
}

// worker takes steps side by side, so that a tournament that is slow to pair holds up no other.
type worker struct {
	*Service
	places chan struct{}
	steps  sync.WaitGroup
	// held has the ids of the tournaments that are in hand, or rest after a failure.
	held sync.Map
}

func (w *worker) dispatch(ctx context.Context) error {
	due, err := w.store.Due(ctx)
	for _, id := range due {
		if _, held := w.held.LoadOrStore(id, true); !held {
			w.places <- struct{}{}
			w.steps.Go(func() { w.work(ctx, id) })
		}
	}
	return err
}

func (w *worker) work(ctx context.Context, id string) {
	v, err := w.step(ctx, id, stepOptions{})
	<-w.places
	if err == nil {
		err = w.endUnwanted(ctx, v)
	}
	if err == nil || ctx.Err() != nil || domain.CodeOf(err) == domain.CodeUnavailable {
		w.held.Delete(id)
		return
	}
	w.logger.ErrorContext(ctx, "a tournament cannot go on", "tournament", id, "error", err, "cause", errors.Unwrap(err))
	time.AfterFunc(failureRest, func() { w.held.Delete(id) })
}

// unwantedGame is an unfinished game that must end: by a player's resignation, or else with no result.
type unwantedGame struct {
	id      string
	resigns domain.Player
}

// unwanted follows from the log, so whatever a crash leaves undone is done by the next step.
func (v *View) unwanted() (games []unwantedGame) {
	for i := range v.Pairings {
		p := &v.Pairings[i]
		for _, g := range p.Games {
			switch {
			case g.Over:
			case p.closed:
				games = append(games, unwantedGame{id: g.ID})
			case p.conceded[0]:
				games = append(games, unwantedGame{g.ID, p.First})
			case p.conceded[1]:
				games = append(games, unwantedGame{g.ID, p.Second})
			}
		}
	}
	return games
}

func (s *Service) endUnwanted(ctx context.Context, v *View) error {
	var endings errgroup.Group
	endings.SetLimit(endingsAtOnce)
	for _, u := range v.unwanted() {
		endings.Go(func() error {
			_, _, err := s.games.Act(ctx, u.id, func(g *domain.Game) ([]domain.Entry, error) {
				switch {
				case g.Over():
					return nil, nil
				case u.resigns.Key != 0:
					return []domain.Entry{{Kind: domain.KindResign, Mark: g.MarkOf(u.resigns)}}, nil
				}
				return []domain.Entry{{Kind: domain.KindVoid}}, nil
			})
			return err
		})
	}
	return endings.Wait()
}
