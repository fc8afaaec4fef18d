//go:build !windows

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
	"github.com/tictactoe/tictactoe/internal/admin"
	"github.com/tictactoe/tictactoe/internal/app"
	"github.com/tictactoe/tictactoe/store"
)

// adminJob does something to its argument, and says what it did.
type adminJob func(ctx context.Context, service admin.Service, arg string) (string, error)

func adminCommand() *cobra.Command {
	group := &cobra.Command{
		Use: "admin", Short: "Make admins, help or ban players, and rule on games", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	db := addDatabaseFlags(group.PersistentFlags())
	add := func(use, short string, job adminJob) *cobra.Command {
		cmd := &cobra.Command{Use: use, Short: short, Args: arguments(1)}
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			return db.useStore(cmd, func(opened *store.Store) error {
				done, err := job(cmd.Context(), adminService(opened), strings.Join(args, ""))
				if err == nil {
					_, err = fmt.Fprintln(cmd.OutOrStdout(), done)
				}
				return err
			})
		}
		group.AddCommand(cmd)
		return cmd
	}
	add("grant NAME", "Make a player an admin, who has these commands in the browser", setAdmin(true, "%s is an admin."))
	add("revoke NAME", "Make an admin an ordinary player", setAdmin(false, "%s is not an admin."))
	add("reset NAME", "Revoke a player's tokens and password, and print a code that sets a new one", resetPlayer)
	add("ban NAME", "Lock a player out, and leave them out of tables", setBanned(true, "%s is banned."))
	add("unban NAME", "Lift a ban", setBanned(false, "%s is no longer banned."))

	var r ruling
	decide := add("decide GAME", "End a game that a player stalls", r.decide)
	decide.Flags().StringVar(&r.winner, "winner", "", "the winner's `name`, or X or O")
	decide.Flags().BoolVar(&r.draw, "draw", false, "make it a draw")
	decide.Flags().BoolVar(&r.abort, "abort", false, "end it with no result")
	decide.MarkFlagsMutuallyExclusive("winner", "draw", "abort")

	var v voiding
	void := add("void GAME | --player NAME", "Take a game, or all of a player's, out of every table", v.void)
	void.Flags().StringVar(&v.player, "player", "", "void all games and imports of the player with this `name`")
	void.Args = func(cmd *cobra.Command, args []string) error {
		if v.player != "" {
			args = append(args, v.player)
		}
		return arguments(1)(cmd, args)
	}
	group.AddCommand(renameCommand(db), pauseCommand(db), resumeCommand(db))
	return group
}

func arguments(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("usage: %s (put a name with spaces in quotes)", cmd.UseLine())
		}
		return nil
	}
}

func resetPlayer(ctx context.Context, service admin.Service, name string) (string, error) {
	code, err := service.Reset(ctx, access.Operator, name)
	return fmt.Sprintf("%s is logged out everywhere. This reset code sets a new password, once, within %.0f days:\n%s",
		name, domain.ResetValidity.Hours()/24, code), err
}

func setBanned(banned bool, done string) adminJob {
	return func(ctx context.Context, service admin.Service, name string) (string, error) {
		return fmt.Sprintf(done, name), service.SetBanned(ctx, access.Operator, name, banned)
	}
}

type ruling struct {
	winner      string
	draw, abort bool
}

func (r *ruling) decide(ctx context.Context, service admin.Service, arg string) (string, error) {
	switch {
	case r.abort:
		_, err := service.Abort(ctx, access.Operator, arg)
		return "The game is aborted.", err
	case strings.TrimSpace(r.winner) == "" && !r.draw:
		return "", errors.New("say how the game ends: --winner NAME, --winner X, --winner O, --draw or --abort")
	}
	game, err := service.Decide(ctx, access.Operator, arg, r.winner)
	if err != nil {
		return "", err
	}
	return game.Message(), nil
}

type voiding struct{ player string }

func (v *voiding) void(ctx context.Context, service admin.Service, arg string) (string, error) {
	if v.player != "" {
		voided, err := service.VoidPlayer(ctx, access.Operator, v.player)
		return fmt.Sprintf("Games voided: %d.", voided), err
	}
	voided, err := service.Void(ctx, access.Operator, arg)
	if domain.CodeOf(err) == domain.CodeNotFound {
		return "", fmt.Errorf("%w For all of a player's games, use --player NAME", err)
	}
	if !voided {
		return "The game was aborted already.", err
	}
	return "The game is void.", err
}

func adminService(db *store.Store) admin.Service {
	return app.NewAdmin(db, app.NewService(db, app.Config{}))
}

func setAdmin(granted bool, done string) adminJob {
	return func(ctx context.Context, service admin.Service, name string) (string, error) {
		return fmt.Sprintf(done, name), service.SetAdmin(ctx, access.Operator, name, granted)
	}
}

func renameCommand(db *databaseFlags) *cobra.Command {
	cmd := &cobra.Command{Use: "rename NAME NEW", Short: "Change a player's name; the old one still finds them", Args: arguments(2)}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return db.useStore(cmd, func(opened *store.Store) error {
			player, err := adminService(opened).Rename(cmd.Context(), access.Operator, args[0], args[1])
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "The player is now called %s.\n", player.Name)
			}
			return err
		})
	}
	return cmd
}
