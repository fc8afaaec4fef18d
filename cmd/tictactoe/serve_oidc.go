//go:build !windows

package main

import (
	"github.com/spf13/pflag"

	"github.com/tictactoe/tictactoe/internal/sso"
)

func addOIDCFlags(flags *pflag.FlagSet, cfg *sso.Config) {
	flags.StringVar(&cfg.Issuer, "oidc-issuer", "", "the `URL` of an OpenID Connect provider through which players may log in")
	flags.StringVar(&cfg.ClientID, "oidc-client-id", "", "this server's client `ID` at that provider")
	flags.StringVar(&cfg.ClientSecret, "oidc-client-secret", "", "this server's `secret` at that provider; its variable keeps it out of the list of processes")
}
