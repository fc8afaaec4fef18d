package web

import "github.com/tictactoe/tictactoe/internal/access"

// mountTournaments adds the pages of tournaments.
func (s *Site) mountTournaments(page addPage) {
	page("GET /tournaments", access.Read, s.tournamentList, nil)
	page("GET /tournaments/new", access.ReadOwn, s.newTournament, nil)
	page("POST /tournaments/new", access.Write, s.createTournament, s.newTournament)

	page("GET /tournaments/:id", access.Read, s.tournament, nil)
	page("POST /tournaments/:id/enter", access.WriteOrSignUp, s.enterTournament, s.tournament)
	page("POST /tournaments/:id/act", access.Write, s.runTournament, s.tournament)
	page("GET /tournaments/:id/standings", access.Read, s.wholeStandings, nil)
	page("GET /tournaments/:id/projector", access.Read, s.projector, nil)
	page("GET /tournaments/:id/players/:player", access.Read, s.scorecard, nil)

	page("GET /tournaments/:id/players", access.ReadOwn, s.entrants, nil)
	page("POST /tournaments/:id/players", access.Write, s.changeEntrants, s.entrants)
	page("GET /tournaments/:id/settings", access.ReadOwn, s.tournamentSettings, nil)
	page("POST /tournaments/:id/settings", access.Write, s.changeTournament, s.tournamentSettings)
	page("GET /tournaments/:id/pairings/:pairing", access.ReadOwn, s.ruling, nil)
	page("POST /tournaments/:id/pairings/:pairing", access.Write, s.rule, s.ruling)
}
