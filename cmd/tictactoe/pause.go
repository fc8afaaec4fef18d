//go:build !windows

package main

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/store"
)

func pauseCommand(db *databaseFlags) *cobra.Command {
	cmd := &cobra.Command{Use: "pause --until TIME", Short: "Stop both sides' time in all games, as for planned downtime", Args: cobra.NoArgs}
	until := cmd.Flags().String("until", "", "a `time` such as \"2027-01-05 18:00\" in this machine's zone, or a date, which is included")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return db.useStore(cmd, func(opened *store.Store) error {
			end, err := adminService(opened).Pause(cmd.Context(), access.Operator, *until, time.Local)
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "All clocks stand still until %s.\n", end.Local().Format("2 Jan 2006, 15:04 MST"))
			}
			return err
		})
	}
	return cmd
}

func resumeCommand(db *databaseFlags) *cobra.Command {
	cmd := &cobra.Command{Use: "resume", Short: "End the pause early", Args: cobra.NoArgs}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return db.useStore(cmd, func(opened *store.Store) error {
			paused, err := adminService(opened).Resume(cmd.Context(), access.Operator)
			if err == nil {
				_, err = fmt.Fprintln(cmd.OutOrStdout(), map[bool]string{true: "The clocks run again.", false: "There is no pause."}[paused])
			}
			return err
		})
	}
	return cmd
}
