package domain

import (
	"cmp"
	"log/slog"
	"runtime"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/challenge"
	"github.com/tictactoe/tictactoe/internal/extension"
	"github.com/tictactoe/tictactoe/internal/leaderboard"
	"github.com/tictactoe/tictactoe/internal/limit"
	"github.com/tictactoe/tictactoe/internal/live"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/password"
	"github.com/tictactoe/tictactoe/internal/study"
)

// gameCacheSize is how many unfinished games are kept replayed. A miss costs one query.
const gameCacheSize = 10_000

// DefaultMaxStreams is the default of Config.MaxStreams.
const DefaultMaxStreams = 10_000

// DefaultSearches is the default of Config.Searches: half the processors, so that
// the rest are left to moves.
func DefaultSearches() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// Config is what a Service works with.
type Config struct {
	Games     GameStore
	Players   PlayerStore
	Accounts  AccountStore
	Deadlines DeadlineStore
	Events    EventStore
	Tables    TableStore
	Explorer  ExplorerStore
	Imports   ImportStore
	Engine    Engine
	Voids     VoidStore

	// InviteCode, if set, is needed to sign up.
	InviteCode string
	// RateLimit is a player's writes in a minute, and scales the other rate limits.
	// 0 turns them all off, with the caps on a caller's streams and unfinished games.
	RateLimit int
	// MaxStreams bounds the open streams; 0 is DefaultMaxStreams.
	MaxStreams int
	// Searches bounds the searches that run at once; 0 is DefaultSearches.
	Searches int
	Logger   *slog.Logger // slog.Default if nil
}

// Service creates games, acts on them and reads them. For accounts, lists, tables,
// streams and study, it delegates to a package for each. It is safe for concurrent
// use, and any number of Services may share one store.
type Service struct {
	cfg Config
	// games may only make success faster: a stale copy fails in Append, and
	// refusals, repeats and reads are always judged on a fresh load.
	games    *lru.Cache[string, *Game]
	lists    catalog.Store
	counters counters
	// challenges is nil if the store has none.
	challenges challenge.Store
	// warner is nil unless a feature has asked for warnings.
	warner extension.Warner

	rates    limit.Rates
	accounts *account.Service
	catalog  *catalog.Catalog
	tables   *leaderboard.Service
	hub      *live.Hub
	computer *study.Computer
	reviews  *study.Reviews
	explorer study.Explorer

	importing, seeking *limit.Pool
}

// NewService returns a Service on the given stores. A server also calls Run.
func NewService(cfg Config) *Service {
	cfg.MaxStreams = cmp.Or(cfg.MaxStreams, DefaultMaxStreams)
	cfg.Logger = cmp.Or(cfg.Logger, slog.Default())
	cfg.Searches = cmp.Or(cfg.Searches, DefaultSearches())
	s := &Service{cfg: cfg, lists: listsOf(cfg), rates: limit.NewRates(cfg.RateLimit)}
	s.games, _ = lru.New[string, *Game](gameCacheSize) // Fails only for a size below 1.
	s.accounts = account.New(cfg.Players, cfg.Accounts, s.rates, cfg.InviteCode)
	s.catalog = catalog.New(s.lists, s.accounts, cfg.Logger)
	s.tables = leaderboard.New(cfg.Tables, s.accounts)
	s.hub = live.NewHub(cfg.Events, cfg.MaxStreams, cfg.RateLimit > 0)
	s.computer = study.NewComputer(cfg.Engine, cfg.Searches)
	s.reviews = study.NewReviews(s.computer, s.loadFinished)
	s.explorer = study.Explorer{Store: cfg.Explorer, Accounts: s.accounts}
	// An import keeps a processor busy, and must leave one to moves.
	s.importing = limit.NewPool(limit.Size{Places: max(1, min(2, runtime.GOMAXPROCS(0)-1)), Share: 1, Queue: 400}, "The server is busy with other imports. Try again.")
	s.seeking = limit.NewPool(limit.Size{Places: 1, Share: 1, Queue: 2000, Patience: 10 * time.Second}, "The server is busy with other seeks. Try again.")
	if own, ok := cfg.Games.(interface{ Challenges() challenge.Store }); ok {
		s.challenges = own.Challenges()
	}
	s.counters.swept.Store(new(time.Now()))
	return s
}

// Limits returns the service's limits by name, for clients to read.
func (s *Service) Limits() map[string]int {
	limits := map[string]int{
		"min_side":                    MinSide,
		"max_side":                    MaxSide,
		"max_name_length":             MaxNameLength,
		"default_page_size":           paging.DefaultSize,
		"max_page_size":               paging.MaxSize,
		"max_idempotency_key_length":  maxIdempotencyKey,
		"min_password_length":         password.MinLength,
		"max_password_length":         password.MaxLength,
		"max_move_time_limit_seconds": maxTimeLimitSeconds,
		"max_draw_offers":             game.MaxDrawOffers,
		"explorer_plies":              ExplorerPlies,
		"max_table_players":           leaderboard.MaxTablePlayers,
		"max_searches":                s.cfg.Searches,
		"max_waiting_searches":        study.SearchQueue * s.cfg.Searches,
		"max_streams":                 s.cfg.MaxStreams,
	}
	if s.cfg.RateLimit > 0 {
		limits["writes_per_minute"] = s.cfg.RateLimit
		limits["max_unanswered_challenges"] = maxUnanswered
		limits["max_computer_games"] = maxComputerGames
		limits["max_streams_per_player"] = live.MaxPlayerStreams
		limits["max_streams_per_address"] = live.MaxAddressStreams
	}
	return limits
}
