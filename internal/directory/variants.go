package directory

import (
	"context"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// maxVariants is the most boards that Variants returns.
	maxVariants = 100
	// fewGames is the number of games below which every call counts them afresh.
	fewGames = 1000
	// keepPerGame is how long a count is kept for each game in it, so that counting takes the same
	// small part of the database's time at any size. A count of a million games is kept for 100 s.
	keepPerGame = 100 * time.Microsecond
	// keepList is how long a new board may go unnoticed between counts.
	keepList = time.Second
)

// Played is a board on which games exist.
type Played struct {
	Variant domain.Variant
	// Games counts all of its games, also unfinished, aborted and imported ones. Rated counts
	// the finished, rated games, which are those that its leaderboard rests on.
	Games, Rated int
}

// Variants returns up to 100 boards on which games exist, the most played first. From 1,000
// games on, the counts may lag, and a new board shows within a second as having one game.
func (s *Service) Variants(ctx context.Context) ([]Played, error) {
	if s == nil {
		return nil, errNotOffered
	}
	return s.census.played(ctx)
}

// census remembers what the store last said about boards.
type census struct {
	store    Store
	counting singleflight.Group
	count    atomic.Pointer[count]
	list     atomic.Pointer[list]
}

type count struct {
	played []Played
	games  int
	at     time.Time
}

type list struct {
	variants []domain.Variant
	at       time.Time
}

func (c *census) played(ctx context.Context) ([]Played, error) {
	last := c.count.Load()
	if last == nil || last.games < fewGames {
		select {
		case <-ctx.Done():
			return nil, &domain.Error{Code: domain.CodeUnavailable, Detail: "The count of games was interrupted.", Cause: ctx.Err()}
		case done := <-c.recount():
			if done.Err != nil {
				return nil, done.Err
			}
			return slices.Clone(c.count.Load().played), nil
		}
	}
	if time.Since(last.at) > time.Duration(last.games)*keepPerGame {
		c.recount() // Nobody waits for it. If it fails, the next call starts another.
	}
	return c.withNewBoards(ctx, slices.Clone(last.played))
}

// recount starts a count unless one is running. It serves many requests, and so ends with none.
func (c *census) recount() <-chan singleflight.Result {
	return c.counting.DoChan("", func() (any, error) {
		played, err := c.store.CountVariants(context.Background(), maxVariants)
		if err != nil {
			return nil, err
		}
		fresh := &count{played: played, at: time.Now()}
		for _, p := range played {
			fresh.games += p.Games
		}
		c.count.Store(fresh)
		c.list.Store(&list{at: fresh.at}) // The count has missed no board yet.
		return nil, nil
	})
}

// withNewBoards adds the boards that got their first game after the count, as far as there is room.
func (c *census) withNewBoards(ctx context.Context, played []Played) ([]Played, error) {
	if len(played) == maxVariants {
		return played, nil
	}
	last := c.list.Load()
	if last == nil || time.Since(last.at) > keepList {
		variants, err := c.store.ListVariants(ctx, maxVariants)
		if err != nil {
			return nil, err
		}
		last = &list{variants, time.Now()}
		c.list.Store(last)
	}
	for _, v := range last.variants {
		if len(played) < maxVariants && !slices.ContainsFunc(played, func(p Played) bool { return p.Variant == v }) {
			played = append(played, Played{Variant: v, Games: 1})
		}
	}
	return played, nil
}
