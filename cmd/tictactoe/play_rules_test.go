package main

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/testing/apitest"
)

func TestTwoPeoplePlayRenjuWithSwap2OnAServer(t *testing.T) {
	t.Parallel()
	server := apitest.Start(t)
	ann := sit(t, "--server", server.URL(), "--token", server.Register("ann").Token,
		"--size", "renju", "--opening-rule", "swap2", "--mark", "x", "--first", "me", "--level", "easy")
	ann.enter("open\n", "Waiting for someone to join")
	bob := sit(t, "--server", server.URL(), "--token", server.Register("bob").Token)
	bob.enter("1\n", "O against ann on 15x15, renju, with Swap2", "Waiting for ann to place the first three marks")
	ann.enter("f8\nf8 a1 g8\n", "Place the first three marks", "The game starts with three", "Waiting for bob to choose a side")
	bob.enter("c1 h10\n", "X at g8", "To play X, type swap", "X at h10", "Waiting for ann to choose a side")
	ann.enter("e1\n", "placed two more marks", "you play O", "Waiting for bob")
	bob.enter("h9\n", "you play X", "X at h9")
	ann.enter("g1\n", "O at g1")
	bob.enter("h8\nresign\n", "Forbidden for X, and shown as !: h8 (two threes).", "it makes two threes", "bob resigned.")
	ann.enter("", "bob resigned.", `"O" wins!`)
	bob.leave()

	ann.enter("games\ncomputer\nh8 h9 j10\n", "against computer", "Three cells:", "Last move")
	ann.enter("undo\n", "Three cells:")
	ann.leave()
}
