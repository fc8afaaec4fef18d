package web

import (
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/directory"
)

// openingSide is how many lines the picture of an opening with stones shows, if they fit in that.
const openingSide = 5

// playerCharts is how a player does on one board.
type playerCharts struct {
	Variant domain.Variant
	Boards  []option
	Sides   []sideChart
	Months  []monthColumn
	// Started counts the games in Sides, and Busiest those of the highest column.
	Started, Busiest int
	// Among, unless 0, is the number of latest games beyond which older ones are left out.
	Among int
}

// sideChart is a player's results with one side, in all and by opening.
type sideChart struct {
	// Title is "Moving first" or "Moving second".
	Title         string
	Total, Others outcomes
	Openings      []openingBar
}

type openingBar struct {
	Name, Link string
	Thumbnail  thumbnail
	Outcomes   outcomes
}

type monthColumn struct {
	Start time.Time
	outcomes
	// ShowsYear is set for the first column and for January.
	ShowsYear bool
}

// Score is the share of the points, in percent, with a draw as half a win.
func (o outcomes) Score() int { return (200*o.Wins + 100*o.Draws + o.Games()) / max(2*o.Games(), 1) }

// charts returns nil for a player who has finished no game.
func (s *Site) charts(v *visit, player domain.Player, variant domain.Variant) (*playerCharts, error) {
	p, err := s.cfg.Parts.Directory.Performance(v.ctx, player, variant)
	if err != nil || len(p.Boards) == 0 {
		return nil, err
	}
	c := &playerCharts{Variant: p.Variant, Started: p.First.Games() + p.Second.Games()}
	if p.Partial {
		c.Among = directory.RecentGames
	}
	if !slices.Contains(p.Boards, p.Variant) {
		p.Boards = append(p.Boards, p.Variant)
	}
	for _, board := range p.Boards {
		c.Boards = append(c.Boards, option{board.String(), variantName(board), board == p.Variant})
	}
	whose := domain.ExplorerFilter{Variant: p.Variant, Player: player.Name}
	c.Sides = []sideChart{v.Display().newSideChart("Moving first", p.First, whose), v.Display().newSideChart("Moving second", p.Second, whose)}
	games := url.Values{"player": {player.Name}, "variant": {p.Variant.String()}, "status": {"finished"}}
	for i, m := range p.Months {
		address := link("/games", games, "from", m.Start.Format(time.DateOnly), "to", m.Start.AddDate(0, 1, -1).Format(time.DateOnly))
		c.Months = append(c.Months, monthColumn{m.Start, outcomes{m.Tally, address}, i == 0 || m.Start.Month() == time.January})
		c.Busiest = max(c.Busiest, m.Games())
	}
	return c, nil
}

func (d display) newSideChart(title string, side directory.Side, whose domain.ExplorerFilter) sideChart {
	c := sideChart{Title: title, Total: outcomes{Tally: side.Tally}, Others: outcomes{Tally: side.Others}}
	for _, opening := range side.Openings {
		position := positionAfter(whose.Variant, opening.Moves)
		picture := d.newThumbnail(position, domain.X)
		if picture.Stones {
			picture.ViewBox = playedArea(position, openingSide)
		}
		c.Openings = append(c.Openings, openingBar{
			Name: strings.Join(cellNames(whose.Variant, opening.Moves), " "), Link: explorerPath(whose, opening.Moves...),
			Thumbnail: picture, Outcomes: outcomes{Tally: opening.Tally},
		})
	}
	return c
}
