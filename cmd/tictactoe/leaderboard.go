package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"
	"github.com/spf13/cobra"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/client"
	"github.com/tictactoe/tictactoe/internal/wire"
)

const (
	leaderboardPath = "/v1/leaderboard"
	largestPage     = 200
)

func leaderboardCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "leaderboard", Short: "Print a server's table of players", Args: cobra.NoArgs}
	var query url.Values
	var format string
	var limit int
	runRemote(cmd, func(c *client.Client, _ []string) error {
		format, err := domain.ParseWord("--format", format, "table", "csv")
		switch {
		case err != nil:
			return err
		case format == "csv" && cmd.Flag("limit").Changed:
			return errors.New("CSV holds the whole table: leave out --limit")
		case format == "csv":
			query.Set("format", format)
			return download(cmd.Context(), c, client.Request{Path: leaderboardPath, Query: query}, cmd.OutOrStdout())
		case limit < 1:
			return errors.New("--limit must be 1 or more")
		}
		rows, more, err := fetchTable(cmd.Context(), c, query, limit)
		if err == nil {
			_, err = io.WriteString(cmd.OutOrStdout(), formatTable(rows))
		}
		if err == nil && len(rows) == 0 {
			cmd.PrintErrln("No rated game matches.")
		} else if more {
			cmd.PrintErrln("The table goes on: raise --limit to see more.")
		}
		return err
	})
	cmd.Flags().StringVar(&format, "format", "table", "table or csv")
	cmd.Flags().IntVar(&limit, "limit", 50, "the most `players` to show")
	query = addParameters(cmd.Flags(), map[string]string{
		"variant":      "a `variant` such as 15x15x5 or gomoku (default 3x3x3)",
		"by":           "rating or points (default rating)",
		"player":       "only the player with this `name`; repeat it for each",
		"max_per_pair": "by points, count only each pair's first `N` games",
		"min_games":    "only players with `N` games or more",
		"around":       "the part of the table around the player with this `name`",
	})
	return cmd
}

// fetchTable reads pages until it has limit rows, and reports whether there are more.
func fetchTable(ctx context.Context, c *client.Client, query url.Values, limit int) (rows []wire.TableRow, more bool, err error) {
	for more = true; more && len(rows) < limit; query.Del("around") {
		query.Set("limit", strconv.Itoa(min(limit-len(rows), largestPage)))
		page, err := client.Call[wire.List[wire.TableRow]](ctx, c, client.Request{Path: leaderboardPath, Query: query})
		if err != nil {
			return nil, false, err
		}
		rows, more = append(rows, page.Items...), page.NextCursor != ""
		query.Set("cursor", string(page.NextCursor))
	}
	return rows, more, nil
}

// formatTable lines the columns up by the width that a terminal gives each text.
func formatTable(rows []wire.TableRow) string {
	const nameColumn = 1
	lines := [][]string{{"Rank", "Name", "Score", "Rating", "Deviation", "Games", "Wins", "Draws", "Losses"}}
	for _, r := range rows {
		lines = append(lines, []string{
			strconv.Itoa(r.Rank), client.Printable(r.Name), strconv.FormatFloat(r.Score, 'f', -1, 64),
			fmt.Sprintf("%.0f", r.Rating.Rating), fmt.Sprintf("%.0f", r.Deviation),
			strconv.Itoa(r.Games), strconv.Itoa(r.Wins), strconv.Itoa(r.Draws), strconv.Itoa(r.Losses),
		})
	}
	widths := make([]int, len(lines[0]))
	for _, cells := range lines {
		for i, cell := range cells {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	var out strings.Builder
	for _, cells := range lines {
		for i, cell := range cells {
			if padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)); i == nameColumn {
				cells[i] = cell + padding
			} else {
				cells[i] = padding + cell
			}
		}
		out.WriteString(strings.Join(cells, "  ") + "\n")
	}
	return out.String()
}
