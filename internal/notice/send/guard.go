package send

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"code.dny.dev/ssrf"

	"github.com/tictactoe/tictactoe/internal/notice"
)

const (
	maxURLBytes    = 2000
	maxAnswerBytes = 16 << 10
	lookUpTimeout  = 2 * time.Second
)

var (
	errPrivate = errors.New("it leads to a private address")
	errPort    = errors.New("its port is not 80, 443, or one from 1024")
)

// guardedClient makes requests to addresses that players chose. It judges each address as it
// is dialled, so a name cannot lead it astray. It uses no proxy, and follows no redirect.
type guardedClient struct {
	client  *http.Client
	public  *ssrf.Guardian
	allowed []netip.Prefix
}

func newGuardedClient(networks []string) (*guardedClient, error) {
	g := &guardedClient{public: ssrf.New()}
	for _, text := range networks {
		network, err := netip.ParsePrefix(text)
		if ip, notOne := netip.ParseAddr(text); notOne == nil {
			network, err = ip.Prefix(ip.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("--notice-networks must list networks such as 10.0.0.0/8, not %q", text)
		}
		g.allowed = append(g.allowed, network)
	}
	dialer := net.Dialer{Timeout: notice.SendTimeout, Control: func(_, address string, _ syscall.RawConn) error {
		target, err := netip.ParseAddrPort(address)
		if err != nil {
			return err
		}
		return g.permit(target)
	}}
	g.client = &http.Client{
		Transport: &http.Transport{
			DialContext: dialer.DialContext, ForceAttemptHTTP2: true, DisableCompression: true, TLSHandshakeTimeout: notice.SendTimeout,
			MaxIdleConns: 200, MaxIdleConnsPerHost: 8, IdleConnTimeout: 30 * time.Second, MaxResponseHeaderBytes: maxAnswerBytes,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return g, nil
}

// permit refuses private addresses and the ports of other protocols, outside the operator's networks.
func (g *guardedClient) permit(target netip.AddrPort) error {
	ip, port := target.Addr().Unmap().WithZone(""), target.Port()
	switch {
	case slices.ContainsFunc(g.allowed, func(network netip.Prefix) bool { return network.Contains(ip) }):
		return nil
	case g.public.SafeAddr(ip) != nil:
		return errPrivate
	case port < 1024 && port != 80 && port != 443:
		return errPort
	}
	return nil
}

func isWeb(u *url.URL) bool { return (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != "" }

// checkURL refuses at once what would be refused when it is dialled. A name that cannot be
// found passes, since it may be by then.
func (g *guardedClient) checkURL(ctx context.Context, field, text string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || !isWeb(u) || len(u.String()) > maxURLBytes {
		return "", invalid("%s must start with https:// or http://, name a host, and have at most %d bytes.", field, maxURLBytes)
	}
	port := uint64(443)
	if u.Port() != "" {
		if port, err = strconv.ParseUint(u.Port(), 10, 16); err != nil {
			return "", invalid("%s must have a port below 65536.", field)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, lookUpTimeout)
	defer cancel()
	ips, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", u.Hostname())
	for _, ip := range ips {
		if err = g.permit(netip.AddrPortFrom(ip, uint16(port))); err == nil {
			break
		}
	}
	if err != nil {
		return "", invalid("%s is refused, because %v. The operator can allow a network with --notice-networks.", field, err)
	}
	u.Host, u.Fragment = strings.ToLower(u.Host), ""
	return u.String(), nil
}

// Do sends a request. Any answer but a 2xx is a failure, and a 410 one with notice.ErrGone.
// The answer's body has been read and closed.
func (g *guardedClient) Do(req *http.Request) (*http.Response, error) {
	req.Header.Set("User-Agent", "tictactoe")
	res, err := g.client.Do(req)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // The cause is logged, and a URL often holds a secret.
	}
	switch {
	case errors.Is(err, errPrivate):
		return nil, failure{errPrivate.Error(), err}
	case errors.Is(err, errPort):
		return nil, failure{errPort.Error(), err}
	case errors.Is(err, context.DeadlineExceeded):
		return nil, failure{"the receiver did not answer in time", err}
	case err != nil:
		return nil, failure{"the receiver could not be reached", err}
	}
	_, _ = io.CopyN(io.Discard, res.Body, maxAnswerBytes) // This only frees the connection for another request.
	_ = res.Body.Close()
	reason := fmt.Sprintf("the receiver answered %d", res.StatusCode)
	switch {
	case res.StatusCode/100 == 2:
		return res, nil
	case res.StatusCode/100 == 3:
		return res, failure{reason: reason + ", and redirects are not followed"}
	case res.StatusCode == http.StatusGone:
		return res, failure{reason, notice.ErrGone}
	}
	return res, failure{reason: reason}
}
