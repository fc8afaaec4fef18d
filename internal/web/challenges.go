package web

import (
	"context"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	// listedChallenges is how many challenges are read, and shownChallengers from how many
	// players every page shows one.
	listedChallenges = 100
	shownChallengers = 3
)

// challenges are the games that wait for a player's answer, the newest first.
type challenges []*domain.Game

func (s *Site) challengesTo(ctx context.Context, player domain.Player) (challenges, error) {
	page, err := s.service.Games(ctx, domain.GameFilter{Invited: player.Name}, domain.PageRequest{Limit: new(listedChallenges)})
	return page.Items, err
}

// Version changes when a challenge comes or goes.
func (c challenges) Version() string {
	ids := make([]string, len(c))
	for i, g := range c {
		ids[i] = g.ID
	}
	return shortHash(strings.Join(ids, " "))
}

// challengeBar is the challenges that stand on a page. Its buttons come back to the address Here.
type challengeBar struct {
	Games   []*domain.Game
	More    int
	Version string
	Here    string
}

// ChallengeBar picks the challenges for the page at Here. It takes one from each challenger, so that
// nobody can bury the others, and leaves out the one whose own page this is.
func (v *visit) ChallengeBar() challengeBar {
	bar := challengeBar{Version: v.challenges.Version(), Here: v.Here()}
	if v.c.GetHeader("X-Part") == "challenges" {
		bar.Here = v.next()
	}
	path, _, _ := strings.Cut(bar.Here, "?")
	for _, g := range v.challenges {
		again := slices.ContainsFunc(bar.Games, func(shown *domain.Game) bool { return host(shown).Key == host(g).Key })
		switch {
		case path == gamePath(g.ID):
		case path != "/challenges" && (again || len(bar.Games) == shownChallengers):
			bar.More++
		default:
			bar.Games = append(bar.Games, g)
		}
	}
	return bar
}

// challengeList shows all challenges, or to the script only the bar of the page that it names.
func (s *Site) challengeList(v *visit) (err error) {
	if v.c.GetHeader("X-Part") != "challenges" {
		return render(v, "challenges", "Challenges", struct{}{})
	}
	if v.challenges, err = s.challengesTo(v.ctx, v.Me()); err != nil {
		return err
	}
	return renderPart(v, "challenges", "challengeBar", struct{}{})
}

func (s *Site) decline(v *visit) error {
	_, err := s.cfg.Parts.Challenges.Decline(v.ctx, v.Me(), v.c.Param("id"))
	return v.goOn(err)
}

func (s *Site) block(v *visit) error {
	return v.goOn(s.cfg.Parts.Challenges.Block(v.ctx, v.Me(), v.Field("player")))
}

func (s *Site) unblock(v *visit) error {
	return v.goOn(s.cfg.Parts.Challenges.Unblock(v.ctx, v.Me(), v.Field("player")))
}

// goOn goes to the address that a form names as next, unless its call failed.
func (v *visit) goOn(err error) error {
	if err != nil {
		return err
	}
	return v.redirect(v.next())
}
