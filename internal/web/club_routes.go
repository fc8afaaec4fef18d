package web

import "github.com/tictactoe/tictactoe/internal/access"

// mountClubs adds the pages of clubs, and the one that a pupil's card leads to.
func (s *Site) mountClubs(page addPage) {
	page("GET /clubs", access.Read, s.clubs, nil)
	page("POST /clubs", access.Write, s.foundClub, s.clubs)
	page("GET "+joinPath, access.Public, s.offerJoin, s.clubs)
	page("POST "+joinPath, access.WriteOrSignUp, s.joinClub, s.offerJoin)

	page("GET /clubs/:id", access.ReadOwn, s.club, nil)
	page("GET /clubs/:id/table", access.ReadOwn, s.clubTable, nil)
	page("GET /clubs/:id/games", access.ReadOwn, s.clubGames, nil)
	page("GET /clubs/:id/log", access.ReadOwn, s.clubLog, nil)
	page("GET /clubs/:id/settings", access.ReadOwn, s.clubSettings, nil)
	page("POST /clubs/:id/settings", access.Write, s.renameClub, s.clubSettings)
	page("POST /clubs/:id/delete", access.Write, s.deleteClub, s.clubSettings)

	page("GET /clubs/:id/members", access.ReadOwn, s.members, nil)
	page("POST /clubs/:id/members", access.Write, s.addMembers, s.members)
	page("POST /clubs/:id/code", access.Write, s.setJoinCode, s.members)
	page("POST /clubs/:id/leave", access.Write, s.leaveClub, s.members)
	page("GET /clubs/:id/members/:member", access.ReadOwn, s.member, nil)
	page("POST /clubs/:id/members/:member", access.Write, s.saveMember, s.member)
	page("POST /clubs/:id/members/:member/remove", access.Write, s.removeMember, s.member)

	page("GET "+rosterRoute, access.ReadOwn, s.rosterForm, nil)
	page("POST "+rosterRoute, access.Write, s.takeRoster, s.rosterForm)
	page("POST /clubs/:id/cards", access.Write, s.newCards, s.members)
	page("GET /clubs/:id/cards", access.ReadOwn, s.lostCards, nil)
	page("GET "+cardPath, access.Public, s.offerCard, nil)
	page("POST "+cardPath, access.Anyone, s.useCard, s.offerCard)
}
