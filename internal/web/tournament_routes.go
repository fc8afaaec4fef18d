package web

// mountTournaments adds the pages of tournaments.
func (s *Site) mountTournaments(addPage) {}
