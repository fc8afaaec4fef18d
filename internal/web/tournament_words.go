package web

import (
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// term is a format or a tie-break as the pages name and explain it. Short heads a column.
type term struct{ Name, Short, Meaning string }

var formats = map[tournament.Format]term{
	tournament.Swiss:      {Name: "Swiss", Meaning: "A few rounds against players with the same score. Nobody drops out, so it suits a class."},
	tournament.RoundRobin: {Name: "Round robin", Meaning: "Everyone plays everyone. It is the fairest, and suits up to about ten players."},
	tournament.Knockout:   {Name: "Knockout", Meaning: "The winner goes on and the loser is out, until two meet in the final."},
	tournament.Arena:      {Name: "Arena", Meaning: "Play as many games as you can in a fixed time. Come and go as you like."},
}

// roundReached orders a knockout, before points do.
const roundReached = "round_reached"

var tieBreaks = map[string]term{
	roundReached:       {"Round reached", "Round", "is the last round in which a player has a place, and one more for the winner"},
	"direct_encounter": {"Direct encounter", "DE", "compares tied players by their games with each other"},
	"sonneborn_berger": {"Sonneborn-Berger", "SB", "adds up each opponent's score times the points won against them"},
	"buchholz":         {"Buchholz", "BH", "adds up the opponents' scores"},
	"buchholz_cut1":    {"Buchholz cut 1", "BH−1", "adds up the opponents' scores, leaving out the lowest"},
	"wins":             {"Wins", "Wins", "counts the games won, forfeits included"},
}

func formatTerm(f tournament.Format) term { return formats[f] }

func tieBreakTerm(name string) term {
	if known, ok := tieBreaks[name]; ok {
		return known
	}
	words := strings.ReplaceAll(name, "_", " ")
	return term{Name: words, Short: words}
}

func tournamentPath(id string) string { return "/tournaments/" + url.PathEscape(id) }

// score writes points as players do: 2½.
func score(points float64) string {
	whole, part := math.Modf(points)
	fraction, ok := map[float64]string{0.25: "¼", 0.5: "½", 0.75: "¾"}[part]
	switch {
	case !ok:
		return strconv.FormatFloat(points, 'f', -1, 64)
	case whole == 0:
		return fraction
	}
	return strconv.Itoa(int(whole)) + fraction
}

// tournamentTerms names a tournament's format, board and time.
func tournamentTerms(t tournament.Tournament) string {
	terms := t.Terms()
	return formats[t.Format].Name + " · " + boardName(terms) + " · " + timeOf(terms)
}

// stageOf says in a few words how far a tournament has come.
func stageOf(t tournament.Tournament) badge {
	switch {
	case t.Status == tournament.Open:
		return badge{"Open", "offer"}
	case t.Status == tournament.Cancelled:
		return badge{"Cancelled", ""}
	case t.Status == tournament.Finished:
		return badge{"Finished", "decided"}
	case !t.PausedUntil.IsZero():
		return badge{"Paused", "offer"}
	case t.Format == tournament.Arena || t.Pace == tournament.AllAtOnce:
		return badge{"Playing", "playing"}
	case t.Format == tournament.Knockout:
		return badge{roundName(t, t.Round), "playing"}
	}
	return badge{fmt.Sprintf("Round %d of %d", t.Round, t.TotalRounds), "playing"}
}

func roundName(t tournament.Tournament, round int) string {
	last := []string{"Final", "Semi-finals", "Quarter-finals"}
	switch left := t.TotalRounds - round; {
	case t.Format == tournament.Arena:
		return "Games"
	case t.Format == tournament.Knockout && left >= 0 && left < len(last):
		return last[left]
	}
	return "Round " + strconv.Itoa(round)
}

// entrantNote says why a player is not paired, or is "".
func entrantNote(e tournament.Entrant) string {
	switch {
	case e.Invited:
		return "invited"
	case e.Withdrawn:
		return "withdrawn"
	case e.Absent:
		return "absent"
	}
	return ""
}
