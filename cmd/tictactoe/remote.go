package main

import (
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
)

// runRemote gives a command --server and --token, and makes it run with a client.
// Call it before adding flags that no variable may set.
func runRemote(cmd *cobra.Command, run func(c *client.Client, args []string) error) {
	cfg := client.Config{Waiting: func(reason string, pause time.Duration) { cmd.PrintErrf("%s Waiting %s.\n", reason, pause) }}
	cmd.Flags().StringVar(&cfg.Server, "server", "http://"+defaultListen, "the server's `URL`")
	cmd.Flags().StringVar(&cfg.Token, "token", "", "a player's `token`, in place of the one that login remembered")
	allowEnvironment(cmd.Flags())
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		c, err := client.New(cfg)
		if err != nil {
			return err
		}
		if err = run(c, args); domain.CodeOf(err) != domain.CodeUnauthorized {
			return err
		}
		if !c.HasToken() {
			err = domain.Errorf(domain.CodeUnauthorized, "This needs a log-in.")
		}
		return fmt.Errorf("%w Run tictactoe login --server %s, or give --token", err, c.URL())
	}
}

// parameter is a flag that stands for the query parameter of the same name. The
// server judges its value.
type parameter struct {
	query url.Values
	name  string
}

func (p parameter) String() string { return p.query.Get(p.name) }
func (p parameter) Type() string   { return "string" }

func (p parameter) Set(value string) error {
	p.query.Add(p.name, value)
	return nil
}

// addParameters adds a flag for each name and usage, and returns the query that they fill.
func addParameters(flags *pflag.FlagSet, usages map[string]string) url.Values {
	query := url.Values{}
	usages["from"] = "the first `date` or time, such as 2026-12-01"
	usages["to"] = "the last `date`, or the time to stop before"
	usages["tz"] = "the time `zone` of the dates, such as Europe/Paris (default UTC)"
	for name, usage := range usages {
		flags.Var(parameter{query, name}, strings.ReplaceAll(name, "_", "-"), usage)
	}
	flags.SetNormalizeFunc(dashed)
	return query
}

// dashed lets a flag be spelled as its parameter is: --min_games.
func dashed(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	return pflag.NormalizedName(strings.ReplaceAll(name, "_", "-"))
}
