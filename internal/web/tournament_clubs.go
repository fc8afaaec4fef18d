package web

import "github.com/tictactoe/tictactoe/domain"

// clubName is "" for no club, and for one that was deleted.
func (s *Site) clubName(v *visit, id string) (string, error) {
	if id == "" {
		return "", nil
	}
	found, err := s.cfg.Parts.Clubs.Lookup(v.ctx, v.Me(), id)
	if domain.CodeOf(err) == domain.CodeNotFound {
		return "", nil
	}
	return found.Name, err
}

// organisedClubs lists the clubs for which the visitor can hold a tournament. An admin also gets the chosen one.
func (s *Site) organisedClubs(v *visit, chosen string) (choices []option, err error) {
	clubs, err := s.cfg.Parts.Clubs.Mine(v.ctx, v.Me())
	if err != nil {
		return nil, err
	}
	listed := chosen == ""
	for _, c := range clubs {
		if c.MayOrganise() {
			choices, listed = append(choices, option{c.ID, c.Name, c.ID == chosen}), listed || c.ID == chosen
		}
	}
	if listed {
		return choices, nil
	}
	name, err := s.clubName(v, chosen)
	if name != "" {
		choices = append(choices, option{chosen, name, true})
	}
	return choices, err
}

// realNames returns the real names in a tournament's club by the players' keys. The club
// gives them only to its own organisers.
func (s *Site) realNames(v *visit, c contest) (map[int32]string, error) {
	names := map[int32]string{}
	if c.Club == "" || !c.Runs {
		return names, nil
	}
	members, err := s.cfg.Parts.Clubs.Members(v.ctx, v.Me(), c.Club)
	if code := domain.CodeOf(err); code == domain.CodeNotFound || code == domain.CodeForbidden {
		return names, nil
	}
	for _, m := range members {
		names[m.Key] = m.RealName
	}
	return names, err
}
