package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/client"
)

func healthCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "health", Short: "Exit with 0 if a server and its database answer", Args: cobra.NoArgs}
	runRemote(cmd, func(c *client.Client, _ []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), 5*time.Second)
		defer cancel()
		if err := c.Ready(ctx); err != nil {
			return fmt.Errorf("the server is not ready: %w", err)
		}
		_, err := fmt.Fprintln(cmd.OutOrStdout(), "ok")
		return err
	})
	cmd.Flag("token").Hidden = true
	return cmd
}
