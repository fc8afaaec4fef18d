package limit

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/domain/game"
)

const (
	// DefaultRate is a limit that a class of 60 behind one address does not meet.
	DefaultRate = 600

	// PlayersPerAddress is how many players the limits of an address leave room for.
	PlayersPerAddress = 60

	loginWindow    = 10 * time.Minute
	trackedCallers = 50_000
	// noticesPerWrite leaves a bot that moves as fast as it may room to hear of each turn and each ending.
	noticesPerWrite = 2
)

// quota allows each key so many uses in a window, as a token bucket. A nil quota
// allows all.
type quota struct {
	what   string
	uses   int
	window time.Duration

	mu      sync.Mutex
	buckets *simplelru.LRU[string, *rate.Limiter]
}

func newQuota(what string, uses int, window time.Duration) *quota {
	buckets, _ := simplelru.NewLRU[string, *rate.Limiter](trackedCallers, nil) // Fails only for a size below 1.
	return &quota{what: what, uses: uses, window: window, buckets: buckets}
}

func (q *quota) take(key string) error { return q.takeMany(key, 1) }

// takeMany takes n uses, or none.
func (q *quota) takeMany(key string, n int) error {
	if q == nil {
		return nil
	}
	if n > q.uses {
		return game.Errorf(game.CodeRateLimited, "This server allows %d %s in %.0f minutes, and these are %d.", q.uses, q.what, q.window.Minutes(), n)
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	bucket, ok := q.buckets.Get(key)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(float64(q.uses)/q.window.Seconds()), q.uses)
		q.buckets.Add(key, bucket)
	}
	if bucket.AllowN(time.Now(), n) {
		return nil
	}
	refusal := game.Errorf(game.CodeRateLimited, "Too many %s. Try again shortly.", q.what)
	refusal.RetryAfter = time.Duration((float64(n) - bucket.Tokens()) / float64(bucket.Limit()) * float64(time.Second))
	return refusal
}

// Rates are all the rate limits. The zero value allows everything.
type Rates struct {
	playerWrites, addressWrites           *quota
	signUps, notices                      *quota
	pairLogins, nameLogins, addressLogins *quota
}

// NewRates returns limits that scale with n, a player's writes in a minute. 0 turns them off.
func NewRates(n int) Rates {
	if n <= 0 {
		return Rates{}
	}
	const few = 5
	return Rates{
		playerWrites:  newQuota("writes by this player", n, time.Minute),
		addressWrites: newQuota("writes from this address", n*PlayersPerAddress, time.Minute),
		notices:       newQuota("notices to this player", noticesPerWrite*n, time.Minute),
		signUps:       newQuota("sign-ups from this address", max(n/2, few), loginWindow),
		pairLogins:    newQuota("log-ins for this name", max(n/20, few), loginWindow),
		nameLogins:    newQuota("log-ins for this name", max(n/2, 2*few), loginWindow),
		addressLogins: newQuota("log-ins from this address", max(n, 2*few), loginWindow),
	}
}

// LogIn counts a guess at a password. The tightest limit is for one name from
// one address, so that a stranger's guesses do not lock its owner out.
func (r Rates) LogIn(nameKey, address string) error {
	if err := r.pairLogins.take(Network(address) + "/" + nameKey); err != nil {
		return err
	}
	if err := r.LogInFrom(address); err != nil {
		return err
	}
	return r.nameLogins.take(nameKey)
}

// LogInFrom counts a log-in against the limit of its address alone.
func (r Rates) LogInFrom(address string) error { return r.addressLogins.take(Network(address)) }

// SignUp counts a sign-up.
func (r Rates) SignUp(address string) error { return r.signUps.take(Network(address)) }

// SignUps counts n sign-ups, or refuses them all.
func (r Rates) SignUps(address string, n int) error { return r.signUps.takeMany(Network(address), n) }

// Write counts a write against the limits of its player and its address.
func (r Rates) Write(playerID, address string) error {
	if err := r.playerWrites.take(playerID); err != nil {
		return err
	}
	return r.addressWrites.take(Network(address))
}

// Notice counts a request that the server is about to send to one of a player's channels.
func (r Rates) Notice(playerID string) error { return r.notices.take(playerID) }

// Network takes an IPv6 address for its /64, which one subscriber holds whole.
func Network(address string) string {
	ip, err := netip.ParseAddr(address)
	if err != nil || ip.Unmap().Is4() {
		return address
	}
	return netip.PrefixFrom(ip, 64).Masked().String()
}
