package web

import (
	"cmp"
	"fmt"
	"html"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/access"
)

// embedPrefix turns the address of a page into that of its embed.
const embedPrefix = "/embed"

// mountEmbeds adds the only pages that other sites may frame. They ignore cookies, so
// they show what any visitor may see, and they have no form.
func (s *Site) mountEmbeds(router gin.IRoutes) {
	embed := func(path string, handle func(*visit) error) {
		need := access.Read
		if s.cfg.Private {
			need, handle = access.Public, refuseEmbed
		}
		router.GET(embedPrefix+path, func(c *gin.Context) {
			c.Request.Header.Del("Cookie")
			s.serve(c, need, handle, nil)
		})
	}
	embed("/leaderboard", s.embedLeaderboard)
	embed("/tournaments/:id", s.embedStandings)
	embed("/games/:id", s.embedGame)
}

func refuseEmbed(*visit) error {
	return domain.Errorf(domain.CodeForbidden, "This server is private, so nothing of it can be embedded.")
}

// embedded reports whether this page may be framed.
func (v *visit) embedded() bool {
	return !v.site.cfg.Private && strings.HasPrefix(v.c.FullPath(), embedPrefix+"/")
}

// EmbedTag is the HTML that shows the page at path on another site, or "" on a private server.
func (v *visit) EmbedTag(path, title string) string {
	if v.site.cfg.Private {
		return ""
	}
	return fmt.Sprintf(`<iframe src="%s" title="%s" width="480" height="600" style="max-width:100%%;border:0" loading="lazy"></iframe>`,
		html.EscapeString(v.Origin()+embedPrefix+path), html.EscapeString(title))
}

func (s *Site) embedLeaderboard(v *visit) error {
	if v.has("club") {
		return domain.Errorf(domain.CodeForbidden, "Only its members may see a club's table, so it cannot be embedded.")
	}
	page, err := s.readLeaderboard(v)
	if err != nil {
		return err
	}
	return render(v, "embed_leaderboard", "Leaderboard", page)
}

type embeddedStandings struct {
	*standingsTable
	// More counts the players who are left out.
	More int
}

func (s *Site) embedStandings(v *visit) error {
	c, err := s.contest(v)
	if err != nil {
		return err
	}
	lines := c.lines()
	shown := lines[:min(len(lines), linesPerPage)]
	return render(v, "embed_standings", c.Name, embeddedStandings{newStandingsTable(c, shown), len(lines) - len(shown)})
}

func (s *Site) embedGame(v *visit) error {
	shown, err := s.turnedGame(v)
	if err != nil {
		return err
	}
	page := newGamePage(v, shown)
	if shown.game.Over() {
		page.Verdict = newVerdict(shown.record, shown.game, "")
		if page.Banks, err = banksByPly(shown.record, shown.game); err != nil {
			return err
		}
	}
	if err := cmp.Or(page.addBoard(v, shown.record), s.addBars(v, &page)); err != nil {
		return err
	}
	return render(v, "embed_game", page.Pairing(), page)
}
