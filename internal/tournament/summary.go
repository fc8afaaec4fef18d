package tournament

import (
	"slices"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/domain"
)

func (v *View) places() []Place {
	places := make([]Place, len(v.Entrants))
	for i, e := range v.Entrants {
		places[i] = Place{Player: e.Key, Listed: v.inField(e) || e.Invited && !v.Over(), Won: slices.Contains(v.Winners, e.Player)}
	}
	if v.Status == Finished {
		for _, s := range v.Standings() {
			place := &places[v.index[s.Key]]
			place.Rank, place.Points = s.Rank, &s.Points
		}
	}
	return places
}

// Replay returns the view after a whole log, for a store that verifies itself.
func Replay(news News) (*View, error) { return emptyView(new(atomic.Int64)).after(news) }

// Summary returns what a store should hold beside the log.
func (v *View) Summary() Summary {
	return Summary{Settings: v.Settings, Progress: v.Progress, Places: v.places()}
}

// Unheard returns the ids of those of the tournament's games that have ended otherwise than its log says.
func (v *View) Unheard(records []*domain.Record) (ids []string) {
	for _, row := range v.newOutcomes(records) {
		ids = append(ids, row.Game)
	}
	return ids
}
