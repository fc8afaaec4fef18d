package access

import "github.com/tictactoe/tictactoe/domain"

// Actor is whoever asks for one of the operator's actions. Its zero value is a visitor.
type Actor struct {
	// Player is the actor's account, and zero for the Operator.
	Player   domain.Player
	operator bool
}

// Operator is whoever runs a command with the database's own credentials.
var Operator = Actor{operator: true}

// MayAdminister refuses an actor who may not help or ban players, or rule on games.
func (a Actor) MayAdminister() error {
	if !a.operator {
		return domain.Errorf(domain.CodeForbidden, "Only the server's operator may do this.")
	}
	return nil
}
