package main

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/engine"
	"github.com/tictactoe/tictactoe/internal/terminal"
)

func playCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play in the terminal, with or without a server",
		Long: "Play in the terminal. It asks for the size, line length and mark that no flag gave.\n" +
			"A move is a cell such as h8, or on 3x3 a number from 1 to 9. Type help in a game for more.",
		Args: cobra.NoArgs,
	}
	var game terminal.Flags
	remote := client.Config{Waiting: func(reason string, pause time.Duration) { cmd.PrintErrf("%s Waiting %s.\n", reason, pause) }}
	flags := cmd.Flags()
	flags.StringVar(&remote.Token, "token", "", "with --server, a player's `token` in place of the remembered one")
	allowEnvironment(flags) // Not for --server: a variable set for scripts must not take a game online.
	flags.StringVar(&remote.Server, "server", "", "play on the server at this `URL`")
	flags.StringVar(&game.Size, "size", "", "the board's side `N` from 3 to 50, rows and columns such as 7x9, or a variant such as gomoku")
	flags.StringVar(&game.WinLength, "win-length", "", "a line of `K` marks wins")
	flags.StringVar(&game.Rule, "rule", "freestyle", "the `rule`: freestyle, exact where a longer line does not win, renju or caro")
	flags.StringVar(&game.OpeningRule, "opening-rule", "", "`swap2` makes the start fair, on boards of 9x9 or more")
	flags.StringVar(&game.Mark, "mark", "", "your `mark`: X or O")
	flags.StringVar(&game.First, "first", "random", "`who` starts: me, opponent or random")
	flags.StringVar(&game.Level, "level", "medium", "the computer's `level`: random, easy, medium or hard")
	flags.StringVar(&game.Clock, "clock", "", "with --server, a `clock` for games against people: minutes + seconds such as 3+2, or 3d+1d")
	flags.BoolVar(&game.TwoPlayers, "two-players", false, "two people at one keyboard")
	flags.SetNormalizeFunc(dashed)
	cmd.RunE = func(*cobra.Command, []string) error {
		if !flags.Changed("rule") {
			game.Rule = "" // The default gives way to a rule that --size names.
		}
		settings, err := game.Parse()
		if err != nil {
			return err
		}
		console := terminal.NewConsole(cmd.InOrStdin(), cmd.OutOrStdout())
		if !flags.Changed("server") {
			if game.Clock != "" {
				return errors.New("--clock is for games on a server, and needs --server")
			}
			return terminal.Play(cmd.Context(), console, settings, engine.Engine{})
		}
		if game.TwoPlayers {
			return errors.New("--two-players is for one keyboard, and cannot go with --server")
		}
		server, err := client.New(remote)
		if err != nil {
			return err
		}
		return terminal.PlayOnline(cmd.Context(), console, settings, engine.Engine{}, server)
	}
	return cmd
}
