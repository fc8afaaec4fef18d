//go:build !windows

package main

import (
	"cmp"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/store"
)

func verifyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "verify", Short: "Replay every game, and compare all derived data", Args: cobra.NoArgs}
	db := addDatabaseFlags(cmd.Flags())
	repair := cmd.Flags().Bool("repair", false, "rebuild the rows that differ; meanwhile no game can start or end")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return db.useStore(cmd, func(opened *store.Store) error { return verify(cmd, opened, *repair) })
	}
	return cmd
}

func verify(cmd *cobra.Command, db *store.Store, repair bool) error {
	out := cmd.OutOrStdout()
	var shown time.Time
	advice := "verify --repair rebuilds them"
	found, err := db.Verify(cmd.Context(), store.VerifyOptions{
		Repair: repair,
		Progress: func(games, total int) {
			if time.Since(shown) >= time.Second || games == total {
				shown = time.Now()
				cmd.PrintErrf("Replayed %d of %d games.\n", games, total)
			}
		},
		Report: func(d store.Difference) {
			if d.Table == "moves" {
				advice = "the log itself is damaged: restore a backup"
				_, _ = fmt.Fprintf(out, "game %s is damaged: %s\n", d.Game, d.Found)
				return
			}
			if d.Game != "" {
				d.Table += ", game " + d.Game
			}
			_, _ = fmt.Fprintf(out, "%s\n  found:    %s\n  expected: %s\n", d.Table, cmp.Or(d.Found, "no row"), cmp.Or(d.Expected, "no such row"))
		},
	})
	switch {
	case err != nil:
	case found.Differences == 0:
		_, err = fmt.Fprintf(out, "All derived data agrees with the log. Games: %d.\n", found.Games)
	case repair:
		_, err = fmt.Fprintf(out, "Repaired. Rows that differed: %d.\n", found.Differences)
	default:
		err = fmt.Errorf("rows that differ from the log: %d (%s)", found.Differences, advice)
	}
	return err
}
