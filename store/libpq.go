package store

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// libpqParameters are those of a URL that pgx does not know. It would send them to the
// server as settings, and the server would refuse the connection.
type libpqParameters map[string]string

// take returns a parameter, and keeps it from the server.
func (p libpqParameters) take(name string) string {
	defer delete(p, name)
	return p[name]
}

// applyLibpqParameters honours what it can, and refuses what would be unsafe to ignore.
func applyLibpqParameters(cfg *pgconn.Config) error {
	p := libpqParameters(cfg.RuntimeParams)
	for _, ignored := range []string{"load_balance_hosts", "tcp_user_timeout", "sslcompression", "sslkeylogfile", "gsslib", "gssdelegation"} {
		p.take(ignored)
	}
	p["application_name"] = cmp.Or(p["application_name"], p.take("fallback_application_name"))
	dialer, err := p.dialer(cfg.ConnectTimeout)
	cfg.DialFunc = dialer.DialContext
	return errors.Join(err, p.refuseProtections(), p.limitTLS(cfg), p.pinAddresses(cfg))
}

func (p libpqParameters) refuseProtections() error {
	var refusals []error
	refuse := func(name, reason string, harmless ...string) {
		if value := p.take(name); value != "" && !slices.Contains(harmless, value) {
			refusals = append(refusals, fmt.Errorf("%s=%s is not supported: %s", name, value, reason))
		}
	}
	refuse("gssencmode", "encrypt with sslmode=verify-full instead", "disable", "prefer")
	refuse("requiressl", "write sslmode=require instead", "0")
	refuse("requirepeer", "the owner of the socket cannot be checked")
	refuse("sslcrl", "revoked certificates cannot be checked for")
	refuse("sslcrldir", "revoked certificates cannot be checked for")
	return errors.Join(refusals...)
}

// dialer has a time limit, because a broken connection keeps its place in the pool while it
// dials its host to cancel a query.
func (p libpqParameters) dialer(timeout time.Duration) (dialer *net.Dialer, err error) {
	number := func(name string, otherwise int) int {
		text := cmp.Or(strings.TrimSpace(p.take(name)), strconv.Itoa(otherwise))
		n, bad := strconv.ParseInt(text, 10, 32)
		if bad != nil {
			err = errors.Join(err, fmt.Errorf("%s must be a whole number, not %q", name, text))
		}
		return int(n)
	}
	dialer = &net.Dialer{Timeout: timeout, KeepAlive: -1, KeepAliveConfig: net.KeepAliveConfig{
		Enable:   number("keepalives", 1) != 0,
		Idle:     time.Duration(number("keepalives_idle", 0)) * time.Second,
		Interval: time.Duration(number("keepalives_interval", 0)) * time.Second,
		Count:    number("keepalives_count", 0),
	}}
	return dialer, err
}

var tlsVersions = map[string]uint16{
	"": 0, "tlsv1": tls.VersionTLS10, "tlsv1.1": tls.VersionTLS11, "tlsv1.2": tls.VersionTLS12, "tlsv1.3": tls.VersionTLS13,
}

func (p libpqParameters) limitTLS(cfg *pgconn.Config) error {
	oldest, oldestKnown := tlsVersions[strings.ToLower(p.take("ssl_min_protocol_version"))]
	newest, newestKnown := tlsVersions[strings.ToLower(p.take("ssl_max_protocol_version"))]
	if !oldestKnown || !newestKnown {
		return errors.New("ssl_min_protocol_version and ssl_max_protocol_version take TLSv1.2 or TLSv1.3")
	}
	for _, attempt := range attempts(cfg) {
		if attempt.TLSConfig != nil {
			attempt.TLSConfig.MinVersion, attempt.TLSConfig.MaxVersion = max(oldest, tls.VersionTLS12), newest
		}
	}
	return nil
}

// pinAddresses puts hostaddr in the place of looking the hosts up. Their names are still
// what their certificates must show.
func (p libpqParameters) pinAddresses(cfg *pgconn.Config) error {
	list := p.take("hostaddr")
	if list == "" {
		return nil
	}
	var hosts []string
	for _, attempt := range attempts(cfg) {
		if !strings.HasPrefix(attempt.Host, "/") && !slices.Contains(hosts, attempt.Host) {
			hosts = append(hosts, attempt.Host)
		}
	}
	addresses := strings.Split(list, ",")
	if len(addresses) != len(hosts) {
		return errors.New("hostaddr needs one host name for each address: give the names too, or write the addresses as the hosts")
	}
	pinned := map[string]string{}
	for i, address := range addresses {
		if _, err := netip.ParseAddr(address); err != nil {
			return fmt.Errorf("hostaddr must hold IP addresses, not %q", address)
		}
		pinned[hosts[i]] = address
	}
	cfg.LookupFunc = func(_ context.Context, host string) ([]string, error) { return []string{pinned[host]}, nil }
	return nil
}

// attempts lists each way to connect that pgx tries: every host, with TLS and perhaps without.
func attempts(cfg *pgconn.Config) []*pgconn.FallbackConfig {
	return append([]*pgconn.FallbackConfig{{Host: cfg.Host, Port: cfg.Port, TLSConfig: cfg.TLSConfig}}, cfg.Fallbacks...)
}
