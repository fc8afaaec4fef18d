package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
)

func loginCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "login [NAME]", Short: "Log in to a server, and remember the token", Args: cobra.MaximumNArgs(1)}
	runRemote(cmd, func(c *client.Client, args []string) (err error) {
		in := bufio.NewReader(cmd.InOrStdin())
		name := strings.Join(args, "")
		if name == "" {
			if name, err = ask(cmd, in, "Name", false); err != nil {
				return err
			}
		}
		password, err := ask(cmd, in, "Password", true)
		if err != nil {
			return err
		}
		name, file, err := c.LogIn(cmd.Context(), name, password)
		if domain.CodeOf(err) == domain.CodeUnauthorized {
			return errors.New(err.Error()) // The advice to log in would not help.
		}
		if err == nil {
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Logged in to %s as %s. The token is in %s.\n", c.URL(), client.Printable(name), file)
		}
		return err
	})
	cmd.Flag("token").Hidden = true
	return cmd
}

// ask reads a line. At a terminal it prompts, and does not show a secret.
func ask(cmd *cobra.Command, in *bufio.Reader, what string, secret bool) (string, error) {
	read := func() string {
		line, _ := in.ReadString('\n') // A last line needs no line end, and no line is refused below.
		return strings.TrimPrefix(strings.TrimRight(line, "\r\n"), "\ufeff")
	}
	terminal := int(os.Stdin.Fd())
	if state, err := term.GetState(terminal); err == nil {
		cmd.PrintErrf("%s: ", what)
		defer func() { _ = term.Restore(terminal, state) }()
		if secret {
			defer cmd.PrintErrln()
			read = func() string {
				line, _ := term.ReadPassword(terminal)
				return string(line)
			}
		}
	}
	answer := make(chan string, 1)
	go func() { answer <- read() }()
	select {
	case <-cmd.Context().Done():
		return "", errors.New("interrupted")
	case line := <-answer:
		if line == "" {
			return "", fmt.Errorf("no %s was given", strings.ToLower(what))
		}
		return line, nil
	}
}
