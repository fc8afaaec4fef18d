//go:build !windows

package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/store"
)

func migrateCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "migrate", Short: "Migrate the database and exit", Args: cobra.NoArgs}
	db := addDatabaseFlags(cmd.Flags())
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return db.useStore(cmd, func(*store.Store) error {
			_, err := fmt.Fprintln(cmd.OutOrStdout(), "The database is up to date.")
			return err
		})
	}
	return cmd
}
