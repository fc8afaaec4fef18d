package web

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	chartGames   = 200
	shownRivals  = 6
	chartWidth   = 600
	chartHeight  = 160
	chartRounded = 50 // rating points
)

type playerPage struct {
	domain.Profile
	Variant  domain.Variant
	Chart    *chart
	Results  *playerCharts
	Recent   []tile
	Rivals   []rival
	AllGames string
	// Won holds the latest tournaments that they won.
	Won     []tournament.Tournament
	MoreWon bool
	// MayChallenge is false if the visitor's account cannot play this player.
	MayChallenge bool
}

// rival is a record against one opponent.
type rival struct {
	Player domain.Player
	domain.Tally
	Link string
}

// chart is a rating history as SVG, with one step for each game.
type chart struct {
	Line        string
	Low, High   int
	First, Last domain.RatingPoint
	Games       int
}

func (s *Site) player(v *visit) error {
	profile, err := s.service.Profile(v.ctx, v.c.Param("name"))
	if err != nil {
		return err
	}
	name := profile.Player.Name
	page := playerPage{Profile: profile, Variant: v.query().Variant(), AllGames: link("/games", url.Values{"player": {name}})}
	if len(profile.Variants) > 0 {
		page.Variant = cmp.Or(page.Variant, profile.Variants[0].Variant)
		points, err := s.service.LatestRatings(v.ctx, profile.Player, page.Variant, chartGames)
		if err != nil {
			return err
		}
		page.Chart = newChart(points)
	}
	if page.Results, err = s.charts(v, profile.Player, page.Variant); err != nil {
		return err
	}
	recent, err := s.newest(v, domain.GameFilter{Player: name}, 10)
	if err != nil {
		return err
	}
	page.Recent = v.tiles(recent, profile.Player)
	if page.Won, page.MoreWon, err = s.newestTournaments(v, tournament.Filter{Winner: name}); err != nil {
		return err
	}
	mayPlay, err := s.opponentsOf(v)
	if err != nil {
		return err
	}
	page.MayChallenge = mayPlay(profile.Player)
	if err := s.addRivals(v, &page); err != nil {
		return err
	}
	return render(v, "player", shownName(profile.Player), page)
}

// addRivals compares the player with whom the form names, the visitor, and recent opponents.
func (s *Site) addRivals(v *visit, page *playerPage) error {
	var asked domain.Player
	if name := v.query().Text("versus"); name != "" {
		var err error
		if asked, err = s.service.Player(v.ctx, name); v.explain(err) != nil {
			return err
		}
	}
	others := []domain.Player{asked, v.Me()}
	for _, game := range page.Recent {
		others = append(others, game.Opponent())
	}
	for _, other := range others {
		listed := slices.ContainsFunc(page.Rivals, func(r rival) bool { return r.Player.Key == other.Key })
		if listed || playerPath(other) == "" || other.Key == page.Player.Key || len(page.Rivals) == shownRivals {
			continue
		}
		tally, err := s.service.Versus(v.ctx, page.Player.Name, other.Name, domain.Variant{})
		if err != nil && domain.CodeOf(err) != domain.CodeNotFound {
			return err
		}
		if tally.Games() > 0 || other.Key == asked.Key {
			page.Rivals = append(page.Rivals, rival{other, tally, link("/games", url.Values{"player": {page.Player.Name}, "opponent": {other.Name}})})
		}
	}
	return nil
}

func newChart(points []domain.RatingPoint) *chart {
	if len(points) == 0 {
		return nil
	}
	c := &chart{First: points[0], Last: points[len(points)-1], Games: len(points)}
	if len(points) == 1 {
		points = append(points, points[0])
	}
	byRating := func(a, b domain.RatingPoint) int { return cmp.Compare(a.Rating, b.Rating) }
	c.Low = chartRounded * int(math.Floor(slices.MinFunc(points, byRating).Rating/chartRounded))
	c.High = chartRounded * int(math.Floor(slices.MaxFunc(points, byRating).Rating/chartRounded)+1)
	var line strings.Builder
	for i, p := range points {
		fmt.Fprintf(&line, "%d,%.0f ", i*chartWidth/(len(points)-1), chartHeight*(float64(c.High)-p.Rating)/float64(c.High-c.Low))
	}
	c.Line = line.String()
	return c
}
