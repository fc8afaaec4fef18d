//go:build !windows

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/backup"
	"github.com/tictactoe/tictactoe/internal/localpg"
	"github.com/tictactoe/tictactoe/migrations"
	"github.com/tictactoe/tictactoe/store"
)

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "backup FILE", Short: "Save the whole database in a new file, also while it serves", Args: oneFile}
	db := addDatabaseFlags(cmd.Flags())
	proxied := cmd.Flags().Bool("through-proxy", false, "go on behind a proxy that gives each client a session of its own")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return db.useTool(cmd, "pg_dump", func(opened *store.Store, pgDump string) error {
			source, err := opened.Source(cmd.Context())
			switch {
			case err != nil:
				return err
			case source.Schema == 0:
				return errors.New("no server has used this database, so there is nothing to back up: check --database-url or --data-dir")
			case source.Pooled && !*proxied:
				return errors.New("this URL leads to a pooler, and pg_dump's settings would break the connections that it shares: " +
					"give PostgreSQL's own address, or --through-proxy if sessions are not shared")
			}
			from := backup.Source{Conninfo: source.Conninfo, Password: source.Password, Major: source.Major, Home: source.Home}
			if err = backup.Write(cmd.Context(), pgDump, from, args[0]); err != nil {
				return err
			}
			report := fmt.Sprintf("Backed up to %s.\n", args[0])
			if source.Home.Shared {
				report += fmt.Sprintf("It holds the schema %q alone, as the database is shared with others.\n", source.Home.Schema)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), report)
			return err
		})
	}
	return cmd
}

func restoreCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "restore FILE", Short: "Load a backup into a database with no games or players", Args: oneFile}
	db := addDatabaseFlags(cmd.Flags())
	from := cmd.Flags().String("from-schema", "", "the `schema` to restore, if the backup holds the tables of several servers")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := backup.Open(args[0])
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		return db.useTool(cmd, "pg_restore", func(opened *store.Store, pgRestore string) error {
			part, counts, err := restore(cmd.Context(), opened, file, pgRestore, *from)
			if err != nil {
				return fmt.Errorf("nothing was restored: %w", err)
			}
			if err := opened.Migrate(cmd.Context()); err != nil {
				return fmt.Errorf("the backup is restored, but not migrated (run tictactoe migrate): %w", err)
			}
			_, err = io.WriteString(cmd.OutOrStdout(), describeRestore(args[0], part, counts))
			return err
		})
	}
	return cmd
}

func restore(ctx context.Context, db *store.Store, file *backup.File, pgRestore, from string) (part backup.Part, counts backup.Counts, err error) {
	target, err := db.Source(ctx)
	if err != nil {
		return part, counts, err
	}
	if part, err = file.Choose(ctx, pgRestore, from, target.Home); err != nil {
		return part, counts, err
	}
	if known := migrations.Latest(); part.Version > known {
		return part, counts, fmt.Errorf("the backup has schema version %d, which is newer than this program's %d: "+
			"run the release that wrote it, or a later one", part.Version, known)
	}
	err = file.Load(ctx, pgRestore, part, func(script io.Reader) (err error) {
		counts, err = db.RestoreFrom(ctx, script, part.Schema)
		return err
	})
	return part, counts, err
}

func describeRestore(file string, part backup.Part, counts backup.Counts) string {
	report := fmt.Sprintf("Restored %s. tictactoe verify checks it.\nPlayers: %d. Games: %d. Moves: %d.\n",
		file, counts.Players, counts.Games, counts.Moves)
	if len(part.Rivals) > 0 {
		report += fmt.Sprintf("These are from the schema %q. The backup has tictactoe's tables in %q too: --from-schema chooses.\n",
			part.Schema, part.Rivals)
	}
	if part.LeftOut {
		report += fmt.Sprintf("The backup's schemas other than %q were left out. pg_restore can load them.\n", part.Schema)
	}
	return report
}

func oneFile(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && (args[0] == "-" || strings.TrimSpace(args[0]) == "") {
		return fmt.Errorf("%s needs the name of a file, and takes no pipe", cmd.Name())
	}
	return arguments(1)(cmd, args)
}

// useTool runs a job on the database as it is, not migrated, with one of PostgreSQL's programs.
func (d *databaseFlags) useTool(cmd *cobra.Command, name string, job func(db *store.Store, tool string) error) error {
	return d.useBeside(cmd, func(db database) error {
		find := localpg.Tool
		// The private database's own pg_dump writes what its own pg_restore can read.
		if db.private != nil && name == "pg_dump" {
			find = db.private.Tool
		}
		tool, err := find(name)
		if err != nil {
			return err
		}
		opened, err := store.Open(cmd.Context(), store.Config{URL: db.url})
		if err != nil {
			return err
		}
		defer opened.Close()
		return job(opened, tool)
	})
}
