package web

import "github.com/tictactoe/tictactoe/internal/tournament"

// projectedPlayers is how many players fit the projector view, in half as many pairings.
const projectedPlayers = 32

type projectorPage struct {
	contest
	// Bracket stands in for the rest, from when a knockout has come down to the players who fit until it is finished.
	Bracket []bracketRound
	Lines   []tournament.Standing
	Tables  []table
	// MoreLines and MoreTables count what does not fit.
	MoreLines, MoreTables int
}

// projector shows a tournament to a room. It holds nothing that only the visitor may see.
func (s *Site) projector(v *visit) error {
	c, err := s.contest(v)
	if err != nil {
		return err
	}
	lines := c.lines()
	page := projectorPage{contest: c, Lines: lines[:min(len(lines), projectedPlayers)], MoreLines: max(0, len(lines)-projectedPlayers)}
	var games roundGames
	if c.Round > 0 {
		if games, err = s.boards.of(s, c, c.Round); err != nil {
			return err
		}
	}
	switch {
	case c.Status != tournament.Finished && games.bracket != nil && len(games.bracket[c.Round-1].Matches) <= projectedPlayers/2:
		page.Bracket = narrowed(games.bracket, projectedPlayers/2)
	case c.Status == tournament.Running:
		page.Tables = games.tables[:min(len(games.tables), projectedPlayers/2)]
		page.MoreTables = len(games.tables) - len(page.Tables)
	}
	return render(v, "tournament_projector", c.Name, page)
}
