// Command tictactoe is a persistent server for tic-tac-toe on any board, and
// the tools to run it.
//
// It may import any package but the tools and the tests' support.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

const defaultListen = "127.0.0.1:8080"

// version is set by the linker.
var version string

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	root := rootCommand()
	root.SetArgs(commandLine(os.Args))
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "tictactoe:", err)
		os.Exit(1)
	}
}

// commandLine returns the arguments after the program's name. Gomocup's managers start an
// engine named pbrain-* with none, so under such a name the program is its brain command.
func commandLine(args []string) []string {
	if strings.HasPrefix(strings.ToLower(filepath.Base(args[0])), "pbrain-") {
		return append([]string{"brain"}, args[1:]...)
	}
	return args[1:]
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "tictactoe",
		Short:         "A persistent server for tic-tac-toe on any board",
		Version:       buildVersion(),
		SilenceUsage:  true,
		SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error {
			if err := requireValues(cmd.Flags()); err != nil {
				return err
			}
			return applyEnvironment(cmd.Flags())
		},
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
	})
	root.AddCommand(operatorCommands()...)
	root.AddCommand(healthCommand(), playCommand(), brainCommand(), loginCommand(), importCommand(), exportCommand(), leaderboardCommand())
	return root
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "dev"
}
