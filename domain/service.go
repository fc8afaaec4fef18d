package domain

import (
	"cmp"
	"context"
	"log/slog"
	"strings"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/tictactoe/tictactoe/domain/game"
)

// Cache sizes, in entries. A miss costs one query.
const (
	gameCacheSize     = 10_000
	tokenCacheSize    = 10_000
	opponentCacheSize = 10_000
)

// GameStore keeps games and their logs. A write is durable when it returns nil.
type GameStore interface {
	// CreateGame stores a game. It returns ErrConflict if its Once key is used,
	// or if its Recalled player cannot play.
	CreateGame(ctx context.Context, game NewGame) (key int64, stamp Stamp, err error)
	// GameByOnce returns the id and Request digest of the game with that Once key.
	GameByOnce(ctx context.Context, once Digest) (id string, request uint64, err error)
	// LoadGame returns a record, and the store's time when it was read.
	LoadGame(ctx context.Context, id string) (*Record, time.Time, error)
	// Append adds all of a change's rows or none. It returns ErrConflict if the
	// log is no longer where Before had it, or if Before's deadline has passed.
	Append(ctx context.Context, change Change) (Stamp, error)
	// Confirm returns once all that was read so far is as durable as a new write.
	Confirm(ctx context.Context) error
	// ListGames returns matching records, newest first.
	ListGames(ctx context.Context, query GameQuery) ([]*Record, error)
}

// PlayerStore keeps accounts. Look-ups answer CodeNotFound for no match.
type PlayerStore interface {
	// CreatePlayer returns ErrConflict if the name is taken.
	CreatePlayer(ctx context.Context, player NewPlayer) (Player, error)
	PlayerByName(ctx context.Context, nameKey string) (Player, error)
	PlayerByToken(ctx context.Context, token Digest) (Player, error)
}

// TableStore reads what is derived from finished, rated games.
type TableStore interface {
	Table(ctx context.Context, query TableQuery) ([]TableRow, error)
	Standings(ctx context.Context, player int32) ([]VariantStanding, error)
	Ratings(ctx context.Context, query RatingQuery) ([]RatingPoint, error)
	Versus(ctx context.Context, player, opponent int32, variant Variant) (Tally, error)
}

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
	// 0 turns them all off, with the caps on a caller's streams and challenges.
	RateLimit int
	// MaxStreams bounds the open streams; 0 is DefaultMaxStreams.
	MaxStreams int
	// Searches bounds the searches that run at once; 0 is DefaultSearches.
	Searches int
	Logger   *slog.Logger // slog.Default if nil
}

// Service does all that users can ask for. It is safe for concurrent use, and
// any number of Services may share one store.
type Service struct {
	cfg Config
	// games may only make success faster: a stale copy fails in Append, and
	// refusals, repeats and reads are always judged on a fresh load.
	games *lru.Cache[string, *Game]
	// opponents, by the keys of their names, are likewise checked in CreateGame.
	opponents *lru.Cache[string, Player]
	tokens    *lru.Cache[Digest, cachedToken]

	hub                *hub
	counters           counters
	quotas             quotas
	hashing, importing *gate
	// searching is the pool of searches. The levels that do not search have glancing,
	// so that they wait for none.
	searching, glancing, reviewing *gate
	reviews                        *lru.Cache[string, []ReviewedMove]
}

// NewService returns a Service on the given stores. A server also calls Run.
func NewService(cfg Config) *Service {
	cfg.InviteCode = strings.TrimSpace(cfg.InviteCode)
	cfg.MaxStreams = cmp.Or(cfg.MaxStreams, DefaultMaxStreams)
	cfg.Logger = cmp.Or(cfg.Logger, slog.Default())
	cfg.Searches = cmp.Or(cfg.Searches, DefaultSearches())
	const busy = "The computer is busy with other games, and nothing was stored. Try again shortly."
	s := &Service{
		importing: newGate(maxImportsAtOnce, maxImportsWaiting, "The server is busy with other imports. Try again."),
		searching: newGate(cfg.Searches, searchQueue*cfg.Searches, busy),
		reviewing: newGate(cfg.Searches, searchQueue*cfg.Searches, busy),
		glancing:  newGate(cfg.Searches, 1000, busy),
		reviews:   newCache[string, []ReviewedMove](reviewCacheSize),
		hub:       newHub(cfg),
		quotas:    newQuotas(cfg.RateLimit),
		hashing:   newGate(maxHashesAtOnce, maxHashesWaiting, "Too many passwords are being checked. Try again shortly."),
		cfg:       cfg,
		games:     newCache[string, *Game](gameCacheSize),
		opponents: newCache[string, Player](opponentCacheSize),
		tokens:    newCache[Digest, cachedToken](tokenCacheSize),
	}
	s.counters.swept.Store(new(time.Now()))
	return s
}

func newCache[K comparable, V any](size int) *lru.Cache[K, V] {
	cache, _ := lru.New[K, V](size) // Fails only for a size below 1.
	return cache
}

// Limits returns the service's limits by name, for clients to read.
func (s *Service) Limits() map[string]int {
	limits := map[string]int{
		"min_side":                    MinSide,
		"max_side":                    MaxSide,
		"max_name_length":             MaxNameLength,
		"default_page_size":           defaultPageSize,
		"max_page_size":               maxPageSize,
		"max_idempotency_key_length":  maxIdempotencyKey,
		"min_password_length":         minPasswordLength,
		"max_password_length":         maxPasswordLength,
		"max_move_time_limit_seconds": maxTimeLimitSeconds,
		"max_draw_offers":             game.MaxDrawOffers,
		"explorer_plies":              ExplorerPlies,
		"max_table_players":           maxTablePlayers,
		"max_searches":                s.cfg.Searches,
		"max_waiting_searches":        searchQueue * s.cfg.Searches,
		"max_streams":                 s.cfg.MaxStreams,
	}
	if s.cfg.RateLimit > 0 {
		limits["writes_per_minute"] = s.cfg.RateLimit
		limits["max_unanswered_challenges"] = maxUnanswered
		limits["max_streams_per_player"] = maxPlayerStreams
		limits["max_streams_per_address"] = maxAddressStreams
	}
	return limits
}
