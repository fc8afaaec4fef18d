package store

import "github.com/tictactoe/tictactoe/internal/tournament"

// Tournaments returns the store's way to keep tournaments.
func (s *Store) Tournaments() tournament.Store { return nil }
