package record

import (
	"context"
	"io"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/former"
)

// Import stores the games of a file as the caller's, all or none. It reads the file
// twice. The result's warnings include the file's own.
func Import(ctx context.Context, service *domain.Service, caller domain.Player, file io.ReadSeeker, options Options) (domain.ImportResult, error) {
	var warnings Warnings
	var current Game
	ctx = former.With(ctx, func() *domain.Record { return current.former })
	result, err := service.Import(ctx, caller, func(yield func(*domain.Record, error) bool) {
		if _, err := file.Seek(0, io.SeekStart); err != nil {
			yield(nil, err)
			return
		}
		warnings = Warnings{}
		for game, err := range Games(file, options, &warnings) {
			if current = game; !yield(game.Record, err) {
				return
			}
		}
	})
	result.Warnings = append(warnings.Sentences(), result.Warnings...)
	return result, err
}
