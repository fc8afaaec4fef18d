package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/internal/admin"
	"github.com/tictactoe/tictactoe/internal/client"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "export [GAME]", Short: "Write a server's games, or one of them, as a file", Args: cobra.MaximumNArgs(1)}
	var query url.Values
	var format, output string
	runRemote(cmd, func(c *client.Client, args []string) error {
		request := client.Request{Path: "/v1/export", Query: query}
		if len(args) == 1 {
			if len(query) > 0 {
				return errors.New("give a game or filters, not both")
			}
			request.Path = "/v1/games/" + url.PathEscape(admin.GameID(args[0])) + "/export"
		}
		extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(output), "."))
		if format == "" && slices.Contains([]string{"json", "ndjson", "csv", "sgf", "psq"}, extension) {
			format = extension
		}
		query.Set("format", format)
		if output == "" || output == "-" {
			return download(cmd.Context(), c, request, cmd.OutOrStdout())
		}
		return replaceFile(output, func(file io.Writer) error { return download(cmd.Context(), c, request, file) })
	})
	flags := cmd.Flags()
	flags.StringVar(&format, "format", "", "ndjson, csv or sgf; for one game json, sgf or psq (default: the output's extension, or the first)")
	flags.StringVarP(&output, "output", "o", "", "the `file` to write (default: standard output)")
	query = addParameters(flags, map[string]string{
		"player":      "only the games of the player with this `name`",
		"opponent":    "only games against the player with this `name`",
		"turn":        "only games in which the player with this `name` is to move",
		"imported_by": "only games imported by the player with this `name`",
		"imported":    "only imported games, or with --imported=false only those played here",
		"status":      "waiting, active, finished or aborted",
		"variant":     "a `variant` such as 15x15x5 or gomoku",
		"move":        "only games that reached the position after these moves; repeat it for each `cell`, such as h8",
		"then":        "only games that went on from there with this `cell`",
		"rated":       "only rated games, or with --rated=false only the others",
		"result":      "win, draw or loss, for --player",
		"ending":      "line, board_full, resignation, timeout, agreement, forfeit, decision or void",
	})
	flags.Lookup("rated").NoOptDefVal = "true"
	flags.Lookup("imported").NoOptDefVal = "true"
	return cmd
}

func download(ctx context.Context, c *client.Client, request client.Request, out io.Writer) error {
	body, err := c.Open(ctx, request)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	if _, err := io.Copy(out, body); err != nil {
		return fmt.Errorf("the download broke off: %w", err)
	}
	return nil
}

// replaceFile puts what write writes in place of a file only once all of it is on
// disk. A device, a pipe or a link is written through.
func replaceFile(name string, write func(io.Writer) error) error {
	mode := os.FileMode(0o666)
	if old, err := os.Lstat(name); err == nil && old.Mode().IsRegular() {
		mode = old.Mode().Perm()
	} else if err == nil {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
		if err != nil {
			return err
		}
		return errors.Join(write(file), file.Close())
	}
	draft, err := os.OpenFile(name+"."+rand.Text()[:8]+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", name, errors.Unwrap(err))
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	if err := errors.Join(write(draft), draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), name)
}
