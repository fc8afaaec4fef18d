package game

import "time"

// MaxDrawOffers bounds one side's offers in a game, and with that the log.
const MaxDrawOffers = 100

// Apply judges one entry and, unless it is refused, moves the game past it. It
// leaves the times to Date, since they are known only once the row is stored.
func (g *Game) Apply(e Entry) error {
	if err := g.admit(e); err != nil {
		return err
	}
	var err error
	switch e.Kind {
	case KindPlace:
		err = g.place(e)
	case KindSwap:
		err = g.swap(e.Mark)
	case KindJoin:
		err = g.join(e.Mark)
	case KindResign:
		g.concede(e.Mark, EndingResignation)
	case KindTimeout:
		g.concede(e.Mark, EndingTimeout)
	case KindForfeit:
		g.finish(e.Mark.Other(), EndingForfeit)
	case KindDrawOffer:
		err = g.offerDraw(e.Mark)
	case KindDrawAccept, KindDrawDecline:
		err = g.answerDraw(e)
	case KindDecision:
		g.finish(e.Mark, EndingDecision)
	case KindVoid:
		g.abort(EndingVoid)
	case KindPause:
		err = g.pause(e)
	default:
		err = Errorf(CodeInvalidValue, "%.40q is not a kind of move.", e.Kind)
	}
	if err == nil {
		g.Seq++
	}
	return err
}

// admit refuses an entry that the game's status does not allow.
func (g *Game) admit(e Entry) error {
	ruling := e.Kind == KindVoid || e.Kind == KindDecision || e.Kind == KindPause
	lapse := e.Kind == KindTimeout && (g.Invited.Key != 0 || g.Seek)
	opening := e.Kind == KindPlace && g.Board.Ply() < g.OpeningPlies
	switch {
	case e.Mark != X && e.Mark != O && (e.Mark != "" || !ruling):
		return Errorf(CodeInvalidValue, `player must be "X" or "O".`)
	case e.Kind == KindVoid && g.Status != Aborted:
		return nil
	case g.Over():
		return errGameOver
	case g.Status == Waiting && !opening && !lapse && e.Kind != KindJoin && e.Kind != KindResign:
		return errNotStarted
	}
	return nil
}

func (g *Game) place(e Entry) error {
	mover := g.NextTurn()
	if err := g.admitMark(e); err != nil {
		return err
	}
	if err := g.Board.Place(e.Mark, e.Cell); err != nil {
		return err
	}
	if g.passMark(e); g.DrawOffer != mover {
		g.DrawOffer = ""
	}
	switch {
	case g.Board.Winner() != "":
		g.finish(e.Mark, EndingLine)
	case g.Board.Over():
		g.finish("", EndingBoardFull)
	}
	return nil
}

func (g *Game) join(mark Mark) error {
	if g.seated || mark != g.FreeSeat {
		return errSeatTaken
	}
	g.Status, g.seated = Active, true
	return nil
}

// concede ends the game against a side, or aborts it if it has not begun.
func (g *Game) concede(loser Mark, ending Ending) {
	if !g.Begun() {
		g.abort("")
		return
	}
	g.finish(loser.Other(), ending)
}

func (g *Game) offerDraw(mark Mark) error {
	offers := &g.drawOffers[mark.index()]
	switch {
	case g.TournamentID != "" && !g.Begun():
		return Errorf(CodeDrawRefused, "In a tournament, no draw can be agreed before both sides have moved.")
	case g.DrawOffer != "":
		return Errorf(CodeDrawRefused, "A draw is already on offer.")
	case *offers >= MaxDrawOffers:
		return Errorf(CodeDrawRefused, "A side may offer a draw %d times in a game.", MaxDrawOffers)
	}
	*offers++
	g.DrawOffer = mark
	return nil
}

func (g *Game) answerDraw(e Entry) error {
	// Other programs' records state an agreed draw without its offer.
	if g.DrawOffer != e.Mark.Other() && !g.Imported {
		return Errorf(CodeDrawRefused, "Only the other side's offer of a draw can be answered.")
	}
	g.DrawOffer = ""
	if e.Kind == KindDrawAccept {
		g.finish("", EndingAgreement)
	}
	return nil
}

func (g *Game) finish(winner Mark, ending Ending) {
	g.Status, g.Ending, g.Winner, g.DrawOffer = Finished, ending, winner, ""
}

func (g *Game) abort(ending Ending) {
	g.Status, g.Ending, g.Winner, g.DrawOffer = Aborted, ending, "", ""
}

// Stamp holds the times that a store gave to new rows.
type Stamp struct {
	At         time.Time
	FinishedAt time.Time // if the rows ended the game
}

// Date gives the row that was applied last, which was of this kind, its times. Of rows that
// were stored at one moment, only the last needs them.
func (g *Game) Date(kind Kind, s Stamp) {
	if kind == KindPlace && g.Board.Ply() <= g.OpeningPlies {
		g.turn.side = "" // The opening's marks cost no time, and earn none.
	}
	g.passTime(s.At)
	if moved := (kind == KindPlace || kind == KindSwap) && !g.midTurn(); moved || kind == KindJoin || g.Over() {
		g.passTurn(moved)
	}
	if g.Over() && g.FinishedAt.IsZero() {
		g.FinishedAt = s.FinishedAt
	}
}
