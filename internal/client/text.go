package client

import (
	"fmt"
	"net"
	"net/url"
	"path"
	"strings"
	"unicode"
)

// ServerURL returns the one spelling of an address as people type it. Without a
// scheme, a domain name with no port is HTTPS, and all else is HTTP.
func ServerURL(text string) (string, error) {
	text = strings.TrimSpace(text)
	schemeless := !strings.Contains(text, "://")
	if schemeless {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("the server must be an address such as %s, with no user or password", "http://127.0.0.1:8080")
	}
	host, port := strings.ToLower(u.Hostname()), u.Port()
	if host == "" {
		host = "127.0.0.1"
	}
	if schemeless && (port == "443" || port == "" && strings.Contains(host, ".") && net.ParseIP(host) == nil) {
		u.Scheme = "https"
	}
	if u.Scheme+port == "http80" || u.Scheme+port == "https443" {
		port = ""
	}
	prefix := strings.TrimSuffix(strings.TrimSuffix(path.Clean("/"+u.Path), "/v1"), "/")
	return (&url.URL{Scheme: u.Scheme, Host: strings.TrimSuffix(net.JoinHostPort(host, port), ":"), Path: prefix}).String(), nil
}

// Printable replaces what a terminal would act on instead of showing it.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
