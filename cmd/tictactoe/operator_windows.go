package main

import (
	"fmt"

	"github.com/spf13/cobra"
)

// operatorCommands stand in for the commands that open a database, and say where those run.
func operatorCommands() (commands []*cobra.Command) {
	for _, name := range []string{"serve", "migrate", "verify", "backup", "restore", "admin"} {
		commands = append(commands, &cobra.Command{
			Use: name, Hidden: true, DisableFlagParsing: true,
			RunE: func(*cobra.Command, []string) error {
				return fmt.Errorf("%s is not part of the Windows program: run it on Linux or macOS, or in Docker", name)
			},
		})
	}
	return commands
}
