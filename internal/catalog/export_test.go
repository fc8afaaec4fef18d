package catalog_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/catalog"
	"github.com/tictactoe/tictactoe/internal/paging"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestAnExportHasAGameWhoseEndingIsDatedLongBeforeItIsWritten(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		pause time.Duration
		end   func(*testing.T, *servicetest.Club, *domain.Game)
	}{
		"a timeout after downtime": {48 * time.Hour, func(t *testing.T, club *servicetest.Club, g *domain.Game) {
			require.True(t, club.Game(g.ID).Over())
		}},
		"a resignation that was held back": {catalog.LongestHold + time.Second, func(t *testing.T, club *servicetest.Club, g *domain.Game) {
			after, entry := g.Clone(), domain.Entry{Kind: domain.KindResign, Mark: domain.X}
			require.NoError(t, after.Apply(entry))
			_, err := club.Store.Append(t.Context(), domain.Change{
				Before: g, After: after, Entries: []domain.Entry{entry}, Received: time.Now().Add(-catalog.LongestHold),
			})
			require.NoError(t, err)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			club := servicetest.Start(t)
			ann, bob := club.Register("ann"), club.Register("bob")
			late := club.Begun(ann, bob, domain.GameRequest{TimeLimitSeconds: new(3600)})
			want := []string{late.ID}
			for i := range paging.MaxSize + 1 { // These put it on the second page.
				want = append(want, club.Create(club.Register(fmt.Sprint("player", i)), bob).ID)
			}
			club.Advance(c.pause)

			var got []string
			require.NoError(t, club.Service.Export(t.Context(), domain.GameFilter{}, func(_ *domain.Record, g *domain.Game) error {
				if got = append(got, g.ID); len(got) == 1 {
					c.end(t, club, late)
				}
				return nil
			}))
			assert.ElementsMatch(t, want, got)
		})
	}
}
