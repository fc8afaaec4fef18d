package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/engine"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

func brainCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "brain", Short: "Play five in a row on standard input and output, in the Gomocup protocol", Args: cobra.NoArgs}
	levelName := cmd.Flags().String("level", string(domain.LevelHard), "random, easy, medium or hard")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		level, err := domain.ParseLevel(*levelName)
		if err != nil {
			return err
		}
		engine.Prepare(gomocup.WinLength)
		done := make(chan error, 1)
		go func() {
			done <- gomocup.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), gomocup.Config{
				Version: buildVersion(),
				Move: func(ctx context.Context, board *domain.Board, within time.Duration) (domain.Cell, error) {
					return engine.Engine{ThinkTime: within}.Move(ctx, board, level)
				},
				Swap2: func(ctx context.Context, board *domain.Board, within time.Duration) ([]domain.Cell, error) {
					return engine.Engine{ThinkTime: within}.Swap2(ctx, board, level)
				},
			})
		}()
		select {
		case err := <-done:
			return err
		case <-cmd.Context().Done(): // A read of standard input cannot be interrupted.
			return nil
		}
	}
	return cmd
}
