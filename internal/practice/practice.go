// Package practice lets people try things out against the computer: take a move back, play
// on from a position of any game, or play a game that is not stored.
//
// It may import domain, internal/extension and internal/study.
package practice

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/extension"
	"github.com/tictactoe/tictactoe/internal/study"
)

var errNotOffered = domain.Errorf(domain.CodeForbidden, "This server does not offer practice against the computer.")

// Service is safe for concurrent use. Its zero value refuses everything.
type Service struct {
	games *domain.Service
	hooks extension.Hooks
}

// New returns a Service that shares the games and the search pools of the given one.
func New(games *domain.Service) Service { return Service{games, domain.Extend(games)} }

// Play judges moves from an empty board, X first, and stores nothing. Unless level is "" or the
// game is over, it adds the computer's reply. It returns the board and all the moves on it.
func (s Service) Play(ctx context.Context, v domain.Variant, moves []domain.Cell, level domain.Level) (board *domain.Board, all []domain.Cell, err error) {
	if s.games == nil {
		return nil, nil, errNotOffered
	}
	if err := v.Validate(); err != nil {
		return nil, nil, err
	}
	if level != "" {
		if level, err = domain.ParseLevel(string(level)); err != nil {
			return nil, nil, err
		}
	}
	if board, err = study.PlayOut("move", v, moves); err != nil {
		return nil, nil, err
	}
	if level == "" || board.Over() {
		return board, moves, nil
	}
	reply, err := s.hooks.Computer.Move(ctx, board, level)
	if err != nil {
		return nil, nil, err
	}
	return board, append(slices.Clip(moves), reply), board.Place(board.Next(), reply)
}

// PlayOn starts a game against the computer after the first ply moves of a record. The caller
// takes the side that is to move there.
func (s Service) PlayOn(ctx context.Context, caller domain.Player, from *domain.Record, ply int, level domain.Level) (*domain.Game, error) {
	if s.games == nil {
		return nil, errNotOffered
	}
	source, err := domain.Replay(from)
	if err != nil {
		return nil, err
	}
	if last := source.Board.Ply(); ply < 0 || ply > last || ply == last && source.Board.Over() {
		return nil, domain.Errorf(domain.CodeInvalidValue, "There is nothing to play from here. Step back to an earlier move first.")
	}
	g, _, err := s.games.CreateGame(ctx, caller, branch(from, ply, level))
	return g, err
}

// branch asks for a game against the computer after a record's first moves, with the caller to move.
func branch(from *domain.Record, ply int, level domain.Level) domain.GameRequest {
	mine, first := from.First, "me"
	if ply%2 == 1 {
		mine, first = mine.Other(), "opponent"
	}
	v := from.Variant
	return domain.GameRequest{
		Opponent: domain.ComputerName, Level: level, Mark: string(mine), First: first, Opening: from.Moves()[:ply],
		Variant: domain.VariantRequest{Rows: &v.Rows, Cols: &v.Cols, WinLength: &v.WinLength, Rule: v.Rule},
	}
}
