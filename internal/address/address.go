// Package address reads domain names and web origins as operators type them.
//
// It imports nothing else of this project.
package address

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

var names = idna.New(idna.MapForLookup(), idna.BidiRule(), idna.VerifyDNSLength(true))

// Domain returns a name for which a certificate can be had, in lower case and in ASCII.
// It also takes the address of the site's front page.
func Domain(typed string) (string, error) {
	site, err := parse(typed)
	switch {
	case err != nil:
		return "", fmt.Errorf("%q is not one domain name such as games.example.org: %w", typed, err)
	case site.ip || !strings.Contains(site.host, "."):
		return "", fmt.Errorf("%q is not a full domain name such as games.example.org", typed)
	case site.port != "" && site.port != "443" || site.path != "":
		return "", fmt.Errorf("%q has a port or a path: give only the name, %s", typed, site.host)
	}
	return site.host, nil
}

// Origin returns the origin that a browser sends from the page at an address. Without a
// scheme, a domain name means HTTPS, and localhost or an IP address means HTTP.
func Origin(typed string) (string, error) {
	site, err := parse(typed)
	if err != nil {
		return "", fmt.Errorf("%q is not a site such as https://club.example.org: %w", typed, err)
	}
	if site.scheme == "" {
		if site.scheme = "https"; site.ip || site.host == "localhost" {
			site.scheme = "http"
		}
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[site.scheme]
	host := strings.TrimSuffix(net.JoinHostPort(site.host, site.port), ":")
	return site.scheme + "://" + strings.TrimSuffix(host, usualPort), nil
}

// site is a typed address in its usual spelling. All but the host may be empty.
type site struct {
	scheme, host, port, path string
	ip                       bool
}

func parse(typed string) (site, error) {
	text := strings.TrimSpace(typed)
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	u, err := url.Parse(text)
	switch {
	case err != nil:
		return site{}, errors.Unwrap(err)
	case u.Scheme != "" && u.Scheme != "http" && u.Scheme != "https":
		return site{}, errors.New("its scheme is neither http nor https")
	case u.User != nil:
		return site{}, errors.New("it has an @")
	case strings.Contains(u.Host, "*"):
		return site{}, errors.New("a name cannot have a wildcard")
	}
	s := site{scheme: u.Scheme, path: strings.Trim(u.Path, "/")}
	if u.Port() != "" {
		port, err := strconv.ParseUint(u.Port(), 10, 16)
		if err != nil {
			return site{}, errors.New("its port is over 65535")
		}
		s.port = strconv.FormatUint(port, 10)
	}
	// Mapping may turn other digits and dots into ASCII ones, so it comes first.
	name, err := names.ToASCII(strings.TrimSuffix(u.Hostname(), "."))
	for _, host := range []string{u.Hostname(), name} {
		if ip, err := netip.ParseAddr(host); err == nil {
			s.host, s.ip = ip.WithZone("").String(), true
			return s, nil
		}
	}
	if s.host = strings.TrimSuffix(name, "."); err != nil || s.host == "" || !isPlain(s.host) {
		return site{}, errors.New("a name has only letters, digits and hyphens, with single dots between its parts")
	}
	return s, nil
}

// isPlain reports whether a name is valid, and stays as it is when it is read again.
func isPlain(name string) bool {
	again, err := names.ToASCII(name)
	return err == nil && again == name && !strings.HasSuffix(name, ".")
}
