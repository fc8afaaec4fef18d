package domain

import (
	"net/netip"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/time/rate"
)

const (
	// DefaultRateLimit is a Config.RateLimit that a class of 60 behind one address does not meet.
	DefaultRateLimit = 600

	playersPerAddress = 60
	loginWindow       = 10 * time.Minute
	trackedCallers    = 50_000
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

func (q *quota) take(key string) error {
	if q == nil {
		return nil
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	bucket, ok := q.buckets.Get(key)
	if !ok {
		bucket = rate.NewLimiter(rate.Limit(float64(q.uses)/q.window.Seconds()), q.uses)
		q.buckets.Add(key, bucket)
	}
	if bucket.Allow() {
		return nil
	}
	refusal := Errorf(CodeRateLimited, "Too many %s. Try again shortly.", q.what)
	refusal.RetryAfter = time.Duration((1 - bucket.Tokens()) / float64(bucket.Limit()) * float64(time.Second))
	return refusal
}

// quotas are all the rate limits. They scale with one setting.
type quotas struct {
	playerWrites, addressWrites           *quota
	signUps                               *quota
	pairLogins, nameLogins, addressLogins *quota
}

func newQuotas(n int) quotas {
	if n <= 0 {
		return quotas{}
	}
	const few = 5
	return quotas{
		playerWrites:  newQuota("writes by this player", n, time.Minute),
		addressWrites: newQuota("writes from this address", n*playersPerAddress, time.Minute),
		signUps:       newQuota("sign-ups from this address", max(n/2, few), loginWindow),
		pairLogins:    newQuota("log-ins for this name", max(n/20, few), loginWindow),
		nameLogins:    newQuota("log-ins for this name", max(n/2, 2*few), loginWindow),
		addressLogins: newQuota("log-ins from this address", max(n, 2*few), loginWindow),
	}
}

// login counts a guess at a password. The tightest limit is for one name from
// one address, so that a stranger's guesses do not lock its owner out.
func (q quotas) login(nameKey, address string) error {
	if err := q.pairLogins.take(network(address) + "/" + nameKey); err != nil {
		return err
	}
	if err := q.addressLogins.take(network(address)); err != nil {
		return err
	}
	return q.nameLogins.take(nameKey)
}

// AdmitWrite counts a write against the rate limits of its player and address.
func (s *Service) AdmitWrite(caller Player, address string) error {
	if err := s.quotas.playerWrites.take(caller.ID); err != nil {
		return err
	}
	return s.quotas.addressWrites.take(network(address))
}

// network takes an IPv6 address for its /64, which one subscriber holds whole.
func network(address string) string {
	ip, err := netip.ParseAddr(address)
	if err != nil || ip.Unmap().Is4() {
		return address
	}
	return netip.PrefixFrom(ip, 64).Masked().String()
}
