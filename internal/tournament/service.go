package tournament

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/extension"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/paging"
)

// cacheSize is how many tournaments a server keeps replayed. A miss costs one read of a log.
const cacheSize = 200

var errNoTournament = domain.Errorf(domain.CodeNotFound, "There is no tournament with that id.")

// Service runs tournaments. It is safe for concurrent use, and any number may share one store.
type Service struct {
	store    Store
	games    extension.Hooks
	logger   *slog.Logger
	cache    *lru.Cache[string, *cached]
	computed atomic.Int64

	mu    sync.Mutex
	feeds map[string]*feed
	// arrived says that someone has come to an arena since presence was last stored.
	arrived atomic.Bool
}

// cached is the latest view of one tournament.
type cached struct {
	view atomic.Pointer[View]
	// turn is held by whoever reads or changes the tournament in the store, so that the
	// others wait without a connection and then share the result.
	turn chan struct{}
	// stepped is when the last step began that held the tournament. The turn guards it.
	stepped time.Time
}

// New returns a Service. A server also calls Run.
func New(store Store, games *domain.Service, logger *slog.Logger) *Service {
	cache, _ := lru.New[string, *cached](cacheSize) // Fails only for a size below 1.
	return &Service{store: store, games: domain.Extend(games), logger: logger, cache: cache, feeds: map[string]*feed{}}
}

// Computations counts the times that standings were computed.
func (s *Service) Computations() int64 { return s.computed.Load() }

func (s *Service) cached(id string) *cached {
	if c, ok := s.cache.Get(id); ok {
		return c
	}
	c := &cached{turn: make(chan struct{}, 1)}
	c.view.Store(emptyView(&s.computed))
	if earlier, ok, _ := s.cache.PeekOrAdd(id, c); ok {
		return earlier
	}
	return c
}

func (c *cached) take(ctx context.Context) (release func(), err error) {
	limit.EndTurn(ctx)
	select {
	case c.turn <- struct{}{}:
		return func() { <-c.turn }, nil
	case <-ctx.Done():
		return nil, &domain.Error{Code: domain.CodeUnavailable, Detail: "The tournament is busy. Try again shortly.", Cause: ctx.Err()}
	}
}

// View returns a tournament as it is now. If a step is due it takes that first, so that a game
// is in the standings as soon as it has ended.
func (s *Service) View(ctx context.Context, id string) (*View, error) {
	if !account.ValidID(id) {
		return nil, errNoTournament
	}
	arrived := time.Now()
	heads, err := s.store.Heads(ctx, []string{id})
	switch {
	case err != nil:
		return nil, err
	case len(heads) == 0:
		return nil, errNoTournament
	case heads[0].Due:
		v, err := s.step(ctx, id, stepOptions{wait: true, unlessSince: arrived})
		if err == nil || domain.CodeOf(err) == domain.CodeUnavailable {
			return v, err
		}
		// A tournament that cannot go on can still be read. The worker logs the cause.
	}
	return s.viewAt(ctx, heads[0])
}

// viewAt returns a view that is at least as new as a head.
func (s *Service) viewAt(ctx context.Context, head Head) (*View, error) {
	c := s.cached(head.ID)
	seen := c.view.Load()
	if seen.Version == head.Version {
		return seen, nil
	}
	release, err := c.take(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if v := c.view.Load(); v != seen && v.Version >= head.Version {
		return v, nil
	}
	news, err := s.store.Read(ctx, head.ID, c.view.Load().known())
	if err != nil {
		return nil, err
	}
	return s.absorb(c, news)
}

func (v *View) known() Known {
	return Known{Seq: v.seq, At: v.lastRow, People: slices.Collect(maps.Keys(v.people))}
}

// absorb applies news to the cached view. The caller holds the turn.
func (s *Service) absorb(c *cached, news News) (*View, error) {
	v := c.view.Load()
	switch {
	case news.After != v.seq: // The database has gone back, as after a failover that lost rows.
		v = emptyView(&s.computed)
	case news.Version == v.Version && len(news.Rows) == 0:
		return v, nil
	}
	v, err := v.after(news)
	if err == nil {
		s.publish(c, v)
	}
	return v, err
}

type stepOptions struct {
	// wait is for a step that must not be left to another server.
	wait bool
	// unlessSince spares the step if one has begun here since then.
	unlessSince time.Time
	// command, unless nil, judges a request and adds its rows.
	command func(*step) error
}

// step brings a tournament up to date in one transaction: it takes in the games that have ended,
// does what is due, and creates the games that follow. So each of these happens exactly once.
func (s *Service) step(ctx context.Context, id string, options stepOptions) (*View, error) {
	c := s.cached(id)
	release, err := c.take(ctx)
	if err != nil {
		return nil, err
	}
	defer release()
	if !options.unlessSince.IsZero() && c.stepped.After(options.unlessSince) {
		return c.view.Load(), nil
	}
	var t *step
	began := time.Now()
	// Others wait for this step, so it goes on if its own caller leaves.
	err = s.store.Step(context.WithoutCancel(ctx), id, options.wait, func(ctx context.Context, tx Tx) (err error) {
		t, err = s.run(ctx, c, tx, options.command)
		return err
	})
	if err != nil {
		return nil, err
	}
	if t != nil {
		if c.stepped = began; t.change.Summary != nil {
			s.publish(c, t.View)
		}
	}
	return c.view.Load(), nil
}

func (s *Service) run(ctx context.Context, c *cached, tx Tx, command func(*step) error) (*step, error) {
	taken, err := tx.Take(ctx)
	if err != nil {
		return nil, err
	}
	before := c.view.Load()
	var news News
	if taken.People || taken.Version != before.Version {
		if news, err = tx.Read(ctx, before.known()); err == nil {
			before, err = s.absorb(c, news)
		}
		if err != nil {
			return nil, err
		}
	}
	t := &step{View: before.clone(), ctx: ctx, tx: tx, now: taken.Now.UTC()}
	t.meet(news.People)
	t.hear(taken.Games)
	t.advance()
	if command != nil && t.err == nil {
		if err := command(t); err != nil {
			return nil, err
		}
		t.advance()
	}
	return t, t.save(before, taken.People)
}

// command takes a step with a request in it, and then ends the games that are no longer wanted.
func (s *Service) command(ctx context.Context, id string, command func(*step) error) (*View, error) {
	v, err := s.step(ctx, id, stepOptions{wait: true, command: command})
	if err != nil || len(v.unwanted()) == 0 {
		return v, err
	}
	if err := s.endUnwanted(ctx, v); err != nil {
		s.logger.WarnContext(ctx, "a tournament's games are left to the worker to end", "tournament", id, "error", err)
	}
	return s.View(ctx, id)
}

// List returns the tournaments that match, newest first.
func (s *Service) List(ctx context.Context, filter Filter, page domain.PageRequest) (none domain.Page[Tournament], err error) {
	const list = "tournaments"
	size, start, err := paging.Resolve(list, page)
	if err != nil {
		return none, err
	}
	q := Query{Club: filter.Club, Limit: size + 1}
	if start != nil {
		q.From = int32(start.Key)
	}
	if filter.Status != "" {
		if q.Status, err = domain.ParseWord("status", string(filter.Status), Open, Running, Finished, Cancelled); err != nil {
			return none, err
		}
	}
	if q.Player, err = s.games.Accounts.KeyOf(ctx, filter.Player); err == nil {
		q.Winner, err = s.games.Accounts.KeyOf(ctx, filter.Winner)
	}
	if errors.Is(err, account.ErrNobody) || q.Club != "" && !account.ValidID(q.Club) {
		return none, nil
	} else if err != nil {
		return none, err
	}
	found, err := s.store.List(ctx, q)
	return paging.Cut(list, found, size, func(t Tournament) paging.Position { return paging.Position{Key: int64(t.Key)} }), err
}
