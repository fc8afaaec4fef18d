package tournament

import (
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

// Enter enters the caller, if names is empty. Otherwise the caller must be an organiser: it enters
// them and the members of the tournament's club, and invites the others. A repeat changes nothing.
func (s *Service) Enter(ctx context.Context, caller domain.Player, id string, names []string) (*View, error) {
	v, err := s.View(ctx, id)
	if err != nil {
		return nil, err
	}
	organiser, err := s.MayRun(ctx, caller, v.Tournament)
	if err != nil {
		return nil, err
	}
	if len(names) > 1 && !organiser {
		return nil, errNotOrganiser
	}
	players, err := s.named(ctx, "names", names)
	switch {
	case err != nil:
		return nil, err
	case len(names) == 0 || len(players) == 1 && players[0].Key == caller.Key:
		return s.enterSelf(ctx, caller, v, organiser)
	case !organiser:
		return nil, errNotOrganiser
	}
	members, err := s.store.Members(ctx, v.Club)
	if err != nil {
		return nil, err
	}
	direct := map[int32]bool{caller.Key: true}
	for _, m := range members {
		direct[m.Key] = true
	}
	return s.organise(ctx, caller, id, "enter", "", func(t *step) error { return t.enter(caller, players, direct) })
}

// EnterClub enters the members of the tournament's club, but for its organisers and those who have withdrawn.
func (s *Service) EnterClub(ctx context.Context, caller domain.Player, id string) (*View, error) {
	v, err := s.organised(ctx, caller, id)
	if err != nil {
		return nil, err
	}
	if v.Club == "" {
		return nil, invalid("This tournament belongs to no club.")
	}
	members, err := s.store.Members(ctx, v.Club)
	if err != nil {
		return nil, err
	}
	return s.organise(ctx, caller, id, "enter", "the whole club", func(t *step) error {
		var players []domain.Player
		direct := map[int32]bool{}
		for _, m := range members {
			if e, _ := t.Entrant(m.Player); !m.Organiser && !e.Withdrawn {
				players, direct[m.Key] = append(players, m.Player), true
			}
		}
		return t.enter(caller, players, direct)
	})
}

func (s *Service) enterSelf(ctx context.Context, caller domain.Player, v *View, organiser bool) (*View, error) {
	rights, err := s.store.Rights(ctx, caller.Key, v.Club)
	if err != nil {
		return nil, err
	}
	return s.command(ctx, v.ID, func(t *step) error {
		switch e, known := t.Entrant(caller); {
		case e.Plays():
			return nil
		case organiser || e.Invited:
		case e.Removed:
			return domain.Errorf(domain.CodeForbidden, "An organiser has removed you from this tournament.")
		case t.Club != "" && !rights.Member:
			return domain.Errorf(domain.CodeForbidden, "Only members of its club may enter this tournament.")
		case t.Entry == EntryOrganiser && !known:
			return domain.Errorf(domain.CodeForbidden, "Only those whom an organiser names may enter this tournament.")
		}
		if err := t.enter(caller, []domain.Player{caller}, map[int32]bool{caller.Key: true}); err != nil {
			return err
		}
		return t.checkActs(caller, actsOf(organiser))
	})
}

func actsOf(organiser bool) int {
	if organiser {
		return maxOrganiserActs
	}
	return maxOwnActs
}

// enter enters the players who are direct, and invites the others.
func (t *step) enter(caller domain.Player, players []domain.Player, direct map[int32]bool) error {
	entrants := make([]Entrant, len(players))
	for i, player := range players {
		entrants[i].Player = player
	}
	ratings := t.ratings(entrants)
	for _, player := range players {
		e, known := t.Entrant(player)
		switch {
		case e.Plays() || e.Invited && !direct[player.Key]:
			continue
		case t.Over():
			return errOver
		case t.Status == Running && t.Format != Swiss && t.Format != Arena:
			return domain.Errorf(domain.CodeTournamentClosed, "The tournament has started, and only a Swiss or an arena takes late entries.")
		case player.Banned:
			return invalid("names: %q is banned.", player.Name)
		case !t.inField(e) && max(t.Players, t.lateSeeds()) >= t.Format.MaxPlayers():
			return invalid("The tournament is full: this format takes %d players.", t.Format.MaxPlayers())
		case !known && len(t.Entrants) >= maxEntrants:
			return invalid("A tournament can enter or invite %d players in all.", maxEntrants)
		}
		t.meet([]domain.Player{caller, player})
		if direct[player.Key] {
			t.add(Row{Kind: kindEnter, Actor: caller.Key, Player: player.Key, Detail: Detail{Rating: ratings[player.Key]}})
		} else {
			t.add(Row{Kind: kindInvite, Actor: caller.Key, Player: player.Key})
		}
	}
	return nil
}

// lateSeeds counts the field of a running tournament, in which those who withdrew keep their place.
func (v *View) lateSeeds() int {
	if v.Status == Open {
		return 0
	}
	return v.seeded
}

// named finds the accounts that a field names. It passes over blank names.
func (s *Service) named(ctx context.Context, field string, names []string) (players []domain.Player, err error) {
	if most := Arena.MaxPlayers(); len(names) > most {
		return nil, invalid("%s may hold %d names.", field, most)
	}
	for _, name := range names {
		if strings.TrimSpace(name) == "" {
			continue
		}
		player, err := s.games.Accounts.Player(ctx, name)
		switch {
		case domain.CodeOf(err) == domain.CodeNotFound:
			return nil, invalid("%s: there is no player named %.40q.", field, name)
		case err != nil:
			return nil, err
		case player.Name == domain.ComputerName:
			return nil, invalid("%s: the computer plays in no tournament.", field)
		}
		players = append(players, player)
	}
	return players, nil
}

// SetAbsent marks a player absent from the next round on, or clears the mark. The player or an organiser may.
func (s *Service) SetAbsent(ctx context.Context, caller domain.Player, id, name string, absent bool) (*View, error) {
	return s.changeEntrant(ctx, caller, id, name, func(e Entrant) (Kind, error) {
		switch {
		case !e.Plays():
			return "", errNotEntered
		case e.Absent == absent:
			return "", nil
		case absent:
			return kindAbsent, nil
		}
		return kindReturn, nil
	})
}

// Withdraw takes a player out, or ends their invitation. Their unfinished games are resigned,
// and their later ones forfeited. The player or an organiser may.
func (s *Service) Withdraw(ctx context.Context, caller domain.Player, id, name string) (*View, error) {
	return s.changeEntrant(ctx, caller, id, name, func(e Entrant) (Kind, error) {
		if e.Withdrawn && !e.Invited && (e.Removed || e.Key == caller.Key) {
			return "", nil
		}
		return kindWithdraw, nil
	})
}

var errNotEntered = domain.Errorf(domain.CodeNotFound, "That player is not in this tournament.")

// changeEntrant adds a row of the kind that decide returns, unless that is "".
func (s *Service) changeEntrant(ctx context.Context, caller domain.Player, id, name string, decide func(Entrant) (Kind, error)) (*View, error) {
	v, err := s.View(ctx, id)
	if err != nil {
		return nil, err
	}
	player, err := s.games.Accounts.Player(ctx, name)
	if err != nil {
		return nil, err
	}
	organiser, err := s.MayRun(ctx, caller, v.Tournament)
	if err != nil {
		return nil, err
	}
	if !organiser && player.Key != caller.Key {
		return nil, errNotOrganiser
	}
	return s.command(ctx, id, func(t *step) error {
		e, known := t.Entrant(player)
		if !known {
			return errNotEntered
		}
		kind, err := decide(e)
		switch {
		case err != nil || kind == "":
			return err
		case t.Over():
			return errOver
		}
		t.meet([]domain.Player{caller})
		t.add(Row{Kind: kind, Actor: caller.Key, Player: player.Key})
		if player.Key != caller.Key {
			t.change.Acts = append(t.change.Acts, Act{Actor: caller.Key, Player: player.Key, Name: string(kind)})
		}
		if kind == kindWithdraw { // Nobody is kept in against their will.
			return nil
		}
		return t.checkActs(caller, actsOf(organiser))
	})
}
