//go:build !windows

package main

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/store"
)

// databaseFlags choose the database of every command that opens one.
type databaseFlags struct {
	flags        *pflag.FlagSet
	url, dataDir string
}

func addDatabaseFlags(flags *pflag.FlagSet) *databaseFlags {
	d := &databaseFlags{flags: flags}
	flags.StringVar(&d.url, "database-url", "", "PostgreSQL `URL`, also $DATABASE_URL; without one, a private database runs in the data dir")
	flags.StringVar(&d.dataDir, "data-dir", "", "`folder` of the private database (default: tictactoe in your data directory)")
	allowEnvironment(flags)
	return d
}

// database is where a command's data is. private is nil for a URL.
type database struct {
	url     string
	private *localpg.DB
}

// use runs a job on the chosen database, and keeps a private one up meanwhile.
// A flag wins over a variable, and among variables a URL wins.
func (d *databaseFlags) use(ctx context.Context, private localpg.Config, job func(database) error) (err error) {
	urlGiven, dirGiven := d.flags.Lookup("database-url").Changed, d.flags.Lookup("data-dir").Changed
	if urlGiven && dirGiven && d.url != "" {
		return errors.New("give --database-url or --data-dir, not both")
	}
	if url := cmp.Or(d.url, strings.TrimSpace(os.Getenv("DATABASE_URL"))); url != "" && !dirGiven {
		return job(database{url: url})
	}
	if private.DataDir = d.dataDir; private.DataDir == "" {
		if private.DataDir, err = localpg.DefaultDataDir(); err != nil {
			return err
		}
	}
	db, err := localpg.Start(ctx, private)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	return job(database{url: db.URL(), private: db})
}

// useBeside is use for a command that works whether or not a server is running.
func (d *databaseFlags) useBeside(cmd *cobra.Command, job func(database) error) error {
	quiet := slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	return d.use(cmd.Context(), localpg.Config{Logger: quiet}, job)
}

// useStore runs a job on the migrated database.
func (d *databaseFlags) useStore(cmd *cobra.Command, job func(*store.Store) error) error {
	return d.useBeside(cmd, func(db database) error {
		opened, err := app.OpenStore(cmd.Context(), db.url)
		if err != nil {
			return err
		}
		defer opened.Close()
		return job(opened)
	})
}
