package admin

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// WatchRenames makes a server drop the games that it has cached, and the names in them, within
// a second of a rename on any server. It runs until ctx ends.
func (s Service) WatchRenames(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for seen := 0; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// After a failure, the next look sees all that this one missed.
		if now, err := s.Store.Renames(ctx); err == nil && now != seen {
			seen = now
			domain.Extend(s.Games).ForgetNames()
		}
	}
}
