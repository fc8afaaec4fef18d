package web

import (
	"cmp"
	"fmt"

	"github.com/tictactoe/tictactoe/domain"
)

var endings = map[domain.Ending]string{
	domain.EndingResignation: " by resignation",
	domain.EndingTimeout:     " on time",
	domain.EndingAgreement:   " by agreement",
	domain.EndingForfeit:     " by forfeit",
	domain.EndingDecision:    " by the operator's decision",
}

// nameOf returns who plays a side, or its mark if nobody is named.
func nameOf(g *domain.Game, mark domain.Mark) string {
	return cmp.Or(shownName(g.Seat(mark)), string(mark))
}

// outcome says in a few words how a game stands, for anyone.
func outcome(g *domain.Game) string {
	switch {
	case g.Status == domain.Waiting && g.Invited.Key != 0:
		return "Waiting for " + shownName(g.Invited) + " to accept"
	case g.Status == domain.Waiting && g.Seek:
		return "Looking for an opponent"
	case g.Status == domain.Waiting:
		return "Waiting for an opponent"
	case g.Status == domain.Active:
		return nameOf(g, g.NextTurn()) + " to move"
	case g.Status == domain.Aborted:
		return "Aborted"
	case g.Winner == "":
		return "Drawn" + endings[g.Ending]
	}
	return nameOf(g, g.Winner) + " won" + endings[g.Ending]
}

// verdict is how a game ended for the visitor, and why.
type verdict struct{ Headline, Reason, Class string }

// newVerdict words the ending of a game that is over. mine is the visitor's mark, if they played.
func newVerdict(record *domain.Record, g *domain.Game, mine domain.Mark) verdict {
	who := func(mark domain.Mark) string {
		if mark == mine {
			return "You"
		}
		return nameOf(g, mark)
	}
	switch {
	case g.Status == domain.Aborted && g.TournamentID != "":
		return verdict{"Game aborted", whyAborted(record, g, who) + " It is not rated, and the tournament's page shows what it counts for.", ""}
	case g.Status == domain.Aborted:
		return verdict{"Game aborted", whyAborted(record, g, who) + " It counts nowhere.", ""}
	case g.Winner == "":
		return verdict{"Draw", whyFinished(g, who), ""}
	case g.Winner == mine:
		return verdict{"You won", whyFinished(g, who), "win"}
	case mine != "":
		return verdict{"You lost", whyFinished(g, who), "loss"}
	}
	return verdict{who(g.Winner) + " won", whyFinished(g, who), ""}
}

func whyFinished(g *domain.Game, who func(domain.Mark) string) string {
	switch loser := g.Winner.Other(); g.Ending {
	case domain.EndingLine:
		return fmt.Sprintf("%s made %d in a row.", who(g.Winner), len(g.Board.Line()))
	case domain.EndingBoardFull:
		if g.Board.Ply() < g.Variant.Rows*g.Variant.Cols {
			return "Every free cell is forbidden."
		}
		return "The board is full."
	case domain.EndingResignation:
		return who(loser) + " resigned."
	case domain.EndingTimeout:
		return who(loser) + " ran out of time."
	case domain.EndingAgreement:
		return "Both sides agreed to it."
	case domain.EndingForfeit:
		return who(loser) + " forfeited the game."
	}
	return "The operator decided the game."
}

func whyAborted(record *domain.Record, g *domain.Game, who func(domain.Mark) string) string {
	var last domain.Entry
	if n := len(record.Log); n > 0 {
		last = record.Log[n-1]
	}
	switch {
	case last.Kind == domain.KindVoid && last.Mark != "":
		return who(last.Mark) + " took a move back, and went on in a new game."
	case last.Kind == domain.KindVoid && g.TournamentID != "":
		return "The game was called off."
	case last.Kind == domain.KindVoid:
		return "The operator voided this game."
	case last.Kind == domain.KindTimeout && !g.Seated() && g.Seek:
		return "Nobody chose the same game in time."
	case last.Kind == domain.KindTimeout && !g.Seated():
		return "The challenge lapsed with no answer."
	case last.Kind == domain.KindResign && !g.Seated() && last.Mark == g.FreeSeat:
		return "The challenge was declined."
	case last.Kind == domain.KindTimeout:
		return who(last.Mark) + " did not make a first move in time."
	case last.Kind == domain.KindResign && !g.Seated():
		return who(last.Mark) + " cancelled the game before anyone joined."
	case last.Kind == domain.KindResign:
		return who(last.Mark) + " cancelled the game before both sides had moved."
	}
	return "Its record stops before the end."
}
