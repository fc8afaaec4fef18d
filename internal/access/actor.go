package access

import "github.com/tictactoe/tictactoe/domain"

// Actor is whoever asks for one of the operator's actions. Its zero value is a visitor.
type Actor struct {
	// Player is the actor's account, and zero for the Operator.
	Player domain.Player
	admin  bool
}

// Operator is whoever runs a command with the database's own credentials.
var Operator = Actor{admin: true}

// Admin returns the actor for a player who is known to be an admin.
func Admin(player domain.Player) Actor { return Actor{Player: player, admin: true} }

// MayAdminister refuses an actor who may not help or ban players, or rule on games.
func (a Actor) MayAdminister() error {
	if !a.admin {
		return domain.Errorf(domain.CodeForbidden, "Only an admin may do this.")
	}
	return nil
}
