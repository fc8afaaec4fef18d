//go:build !windows

package main

import "github.com/spf13/cobra"

// operatorCommands are the commands that open a database.
func operatorCommands() []*cobra.Command {
	return []*cobra.Command{serveCommand(), migrateCommand(), verifyCommand(), backupCommand(), restoreCommand(), adminCommand()}
}
