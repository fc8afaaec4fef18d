package notice

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
)

// TurnDelay is how long a turn must last before push and mail tell of it.
const TurnDelay = time.Minute

// Event is a notice on its way into the store.
type Event struct {
	Player int32
	Kind   Kind
	// GameID and Seq name a game as it was after a row of its log.
	GameID string
	Seq    int
	// TournamentID and Wording are for a notice that is about no game.
	TournamentID, Wording string
	// Once, unless it is "", stores the notice in the player's list. A later event with
	// the same Once is dropped. GameOver needs none, since the list reads it from the results.
	Once string
	// WebhooksOnly keeps the notice from push and mail.
	WebhooksOnly bool
}

func gameEvent(kind Kind, g *game.Game, to game.Player) Event {
	return Event{Player: to.Key, Kind: kind, GameID: g.ID, Seq: g.Seq, WebhooksOnly: g.Level != ""}
}

func listedEvent(kind Kind, g *game.Game, to game.Player) Event {
	e := gameEvent(kind, g, to)
	e.Once = fmt.Sprintf("%s %s %d", kind, g.ID, g.Seq)
	return e
}

// toAct returns who must act, or nobody unless the game is under way.
func toAct(g *game.Game) game.Player {
	if g == nil || g.Status != game.Active {
		return game.Player{}
	}
	return g.Seat(g.NextTurn())
}

// sameTurn reports whether two states of a game wait for the same act of the same player.
func sameTurn(a, b *game.Game) bool {
	return toAct(a).Key != 0 && toAct(a).Key == toAct(b).Key && a.Board.Ply() == b.Board.Ply()
}

// NewTurn returns the YourTurn of a change that began a turn, and else the zero Event.
// before is nil for a new game.
func NewTurn(before, after *game.Game) Event {
	if toAct(after).Key == 0 || sameTurn(before, after) {
		return Event{}
	}
	e := gameEvent(YourTurn, after, toAct(after))
	e.WebhooksOnly = e.WebhooksOnly || !after.Slow()
	return e
}

// Challenged returns the notice for whom a new game waits, if it is a challenge.
func Challenged(g *game.Game) []Event {
	if g.Challenged().Key == 0 {
		return nil
	}
	return []Event{listedEvent(Challenge, g, g.Challenged())}
}

// Caused returns the notices of a change, but for its NewTurn.
func Caused(before, after *game.Game) (events []Event) {
	switch {
	case after.Over():
		for _, side := range [...]game.Mark{game.X, game.O} {
			if player := after.Seat(side); player.Key != 0 {
				e := gameEvent(GameOver, after, player)
				e.WebhooksOnly = e.WebhooksOnly || !after.Seated() && after.Invited.Key == 0 // They cancelled it themselves.
				events = append(events, e)
			}
		}
	case after.DrawOffer != "" && before != nil && before.DrawOffer == "":
		events = append(events, listedEvent(DrawOffer, after, after.Seat(after.DrawOffer.Other())))
	}
	return events
}

// RoundStartedFor returns the notice that a round of a tournament has started.
func RoundStartedFor(player int32, tournamentID, name string, round int) Event {
	return Event{
		Player: player, Kind: RoundStarted, TournamentID: tournamentID,
		Wording: fmt.Sprintf("Round %d of %s has started.", round, name), Once: fmt.Sprintf("%s %s %d", RoundStarted, tournamentID, round),
	}
}

// TournamentOverFor returns the notice that a tournament has ended.
func TournamentOverFor(player int32, tournamentID, name string) Event {
	return Event{
		Player: player, Kind: TournamentOver, TournamentID: tournamentID,
		Wording: name + " is over.", Once: fmt.Sprintf("%s %s", TournamentOver, tournamentID),
	}
}

// stillHolds reports whether a notice about a game as it was then is worth a person's attention now.
func stillHolds(kind Kind, then, now *game.Game) bool {
	switch kind {
	case YourTurn, DeadlineNear:
		return sameTurn(then, now)
	case Challenge:
		return now.Status == game.Waiting
	case DrawOffer:
		return now.DrawOffer == then.DrawOffer
	}
	return true
}
