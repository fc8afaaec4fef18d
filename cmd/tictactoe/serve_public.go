//go:build !windows

package main

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tictactoe/tictactoe/internal/address"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/certificate"
)

// addPublicFlags adds the flags for HTTPS and for other sites. The function that it returns checks them, and completes cfg.
func addPublicFlags(flags *pflag.FlagSet, cfg *app.Config) (read func() error) {
	flags.StringVar(&cfg.HTTPS.Domain, "domain", "", "serve HTTPS for this `name`, with a certificate from an authority whose terms you thereby accept")
	flags.StringVar(&cfg.HTTPS.Directory, "acme-directory", certificate.DefaultDirectory, "the `URL` of the authority for --domain")
	flags.StringVar(&cfg.HTTPS.Listen, "https-listen", ":443", "`address` for HTTPS, with --domain")
	flags.StringVar(&cfg.HTTPS.RedirectListen, "redirect-listen", ":80", "`address` that redirects to HTTPS, with --domain")
	origins := flags.String("cors-origins", "", "`sites` whose pages may call the API, with commas between, or * for all")
	return func() (err error) {
		if cfg.CORSOrigins, err = readOrigins(*origins); err != nil {
			return fmt.Errorf("--cors-origins: %w", err)
		}
		if cfg.HTTPS.Domain == "" {
			return refuseWithoutDomain(flags)
		}
		return readHTTPS(cfg)
	}
}

func readOrigins(list string) (origins []string, err error) {
	for origin := range strings.FieldsSeq(strings.ReplaceAll(list, ",", " ")) {
		if origin != "*" {
			if origin, err = address.Origin(origin); err != nil {
				return nil, err
			}
		}
		origins = append(origins, origin)
	}
	return origins, nil
}

// refuseWithoutDomain tells an operator who expects HTTPS that there would be none.
func refuseWithoutDomain(flags *pflag.FlagSet) error {
	for _, name := range []string{"acme-directory", "https-listen", "redirect-listen"} {
		if flag := flags.Lookup(name); flag.Value.String() != flag.DefValue {
			return fmt.Errorf("--%s needs --domain", name)
		}
	}
	return nil
}

func readHTTPS(cfg *app.Config) (err error) {
	https := &cfg.HTTPS
	if https.Domain, err = address.Domain(https.Domain); err != nil {
		return fmt.Errorf("--domain: %w", err)
	}
	https.Directory, cfg.PublicURL = strings.TrimSpace(https.Directory), strings.TrimSpace(cfg.PublicURL)
	directory, err := url.Parse(https.Directory)
	if err != nil || directory.Host == "" || directory.Scheme != "https" {
		return fmt.Errorf("--acme-directory must be a URL that starts with https://, not %q", https.Directory)
	}
	if cfg.PublicURL != "" && !strings.HasPrefix(strings.ToLower(cfg.PublicURL), "https://") {
		return fmt.Errorf("with --domain, --public-url must start with https:// or be left out, not %q", cfg.PublicURL)
	}
	return nil
}
