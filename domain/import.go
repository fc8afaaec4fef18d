package domain

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/former"
	"github.com/tictactoe/tictactoe/internal/paging"
)

const (
	maxLabelLength = 200
	// importBatchRows is about how many rows go to the store at a time.
	importBatchRows = 20_000
	// maxDateAhead is how far ahead a record may be dated, since it may be in any time zone.
	maxDateAhead = 24 * time.Hour
	// importRequest is stored as the Request of an imported game. Release 725ea91 stored 0.
	importRequest = 1
)

// ImportStore stores games that were played elsewhere.
type ImportStore interface {
	Now(ctx context.Context) (time.Time, error)
	// ImportGames stores all that fill hands to save, or nothing. save sets the Key
	// of each game but those whose Once key is used.
	ImportGames(ctx context.Context, importer int32, fill func(save func([]NewGame) error) error) error
}

// ImportResult counts an import's games, and holds the first 200 new ones.
type ImportResult struct {
	Imported, Duplicates int
	Games                []*Game
	// Warnings are a few sentences for the user, about what was not stored as it was stated.
	Warnings []string
}

// CheckImport replays a record from a file as Import will. Of its Setup only
// Variant, First, the Names of X and O, TimeLimit, Clock, OpeningPlies, OpeningRule and
// CreatedAt are read, and any time may be zero. If a row is refused, it returns the game before
// that row with the error; if the setup is, nil.
func CheckImport(r *Record) (*Game, error) {
	_, game, err := prepareImport(r, Player{}, time.Time{})
	return game, err
}

// Import stores games as the caller's unrated, read-only imports: all or none. It
// ranges over records twice, first only to check them. A record with a time more than
// a day ahead is dated at its import.
func (s *Service) Import(ctx context.Context, caller Player, records iter.Seq2[*Record, error]) (ImportResult, error) {
	leave, err := s.importing.Enter(ctx)
	if err != nil {
		return ImportResult{}, err
	}
	defer leave()
	for record, err := range records {
		if err == nil {
			_, err = CheckImport(record)
		}
		if err == nil && s.challenges == nil && record.OpeningRule != "" {
			err = errOldStore
		}
		if err != nil {
			return ImportResult{}, err
		}
	}
	now, err := s.Now(ctx)
	if err != nil {
		return ImportResult{}, err
	}
	var result ImportResult
	err = s.cfg.Imports.ImportGames(ctx, caller.Key, func(save func([]NewGame) error) (err error) {
		result, err = s.saveImports(ctx, records, caller, now, save)
		return err
	})
	if err != nil {
		return ImportResult{}, err
	}
	// The games are stored and queued whatever happens here, and Run folds what is left.
	if err := s.cfg.Explorer.FoldQueue(ctx); err != nil {
		s.cfg.Logger.WarnContext(ctx, "imported games are not in the explorer yet", "error", err, "cause", errors.Unwrap(err))
	}
	return result, nil
}

// saveImports hands the records to save in batches.
func (s *Service) saveImports(ctx context.Context, records iter.Seq2[*Record, error], caller Player, now time.Time, save func([]NewGame) error) (ImportResult, error) {
	var result ImportResult
	var batch []NewGame
	rows := 0
	flush := func() error {
		err := save(batch)
		for _, saved := range batch {
			result.count(saved.Game)
		}
		batch, rows = batch[:0], 0
		return err
	}
	for stated, err := range records {
		if err != nil {
			return result, err
		}
		if known, err := s.importedFormerly(ctx, caller); err != nil {
			return result, err
		} else if known {
			result.Duplicates++
			continue
		}
		dated, game, err := prepareImport(result.undateIfAhead(stated, now), caller, now)
		if err != nil {
			return result, err
		}
		game.ID = account.NewID()
		batch = append(batch, NewGame{Game: game, Log: dated.Log, Once: importKey(caller, stated), Request: importRequest})
		if rows += 1 + len(stated.Log); rows >= importBatchRows {
			if err := flush(); err != nil {
				return result, err
			}
		}
	}
	err := flush()
	return result, err
}

// importedFormerly reports whether release 725ea91 stored the record at hand under
// another reading. A later import with that reading's key is a different game.
func (s *Service) importedFormerly(ctx context.Context, caller Player) (bool, error) {
	reading := former.Reading(ctx)
	if reading == nil {
		return false, nil
	}
	_, request, err := s.cfg.Games.GameByOnce(ctx, importKey(caller, reading))
	if CodeOf(err) == CodeNotFound {
		return false, nil
	}
	return request != importRequest, err
}

// undateIfAhead returns the record, or if one of its times is more than a day ahead,
// a copy with no times. It warns of the first such record.
func (r *ImportResult) undateIfAhead(stated *Record, now time.Time) *Record {
	latest := slices.MaxFunc([]time.Time{stated.CreatedAt, stated.FinishedAt}, time.Time.Compare)
	for _, entry := range stated.Log {
		if entry.At.After(latest) {
			latest = entry.At
		}
	}
	if !latest.After(now.Add(maxDateAhead)) {
		return stated
	}
	if len(r.Warnings) == 0 {
		r.Warnings = []string{"The date " + latest.UTC().Format(time.DateOnly) + " lies ahead. A game dated more than a day ahead is dated at its import."}
	}
	undated := *stated
	undated.CreatedAt, undated.FinishedAt, undated.Log = time.Time{}, time.Time{}, slices.Clone(stated.Log)
	for i := range undated.Log {
		undated.Log[i].At = time.Time{}
	}
	return &undated
}

func (r *ImportResult) count(game *Game) {
	if game.Key == 0 {
		r.Duplicates++
	} else if r.Imported++; len(r.Games) < paging.MaxSize {
		r.Games = append(r.Games, game)
	}
}

// prepareImport returns the record to store and its game. A missing time is the
// one before it, and the first is now.
func prepareImport(from *Record, caller Player, now time.Time) (*Record, *Game, error) {
	r := &Record{Log: slices.Clone(from.Log), Setup: Setup{
		Variant: from.Variant, First: from.First, X: Player{Name: cleanLabel(from.X.Name)}, O: Player{Name: cleanLabel(from.O.Name)},
		TimeLimit: from.TimeLimit, Clock: from.Clock, OpeningPlies: from.OpeningPlies, Creator: caller, Imported: true,
		OpeningRule: from.OpeningRule,
	}}
	if err := cmp.Or(checkImported(r.Setup), r.OpeningRule.Validate(r.Variant, r.OpeningPlies)); err != nil {
		return nil, nil, err
	}
	var firstRow time.Time
	if len(r.Log) > 0 {
		firstRow = r.Log[0].At
	}
	r.CreatedAt = firstTime(from.CreatedAt, firstRow, from.FinishedAt, now)
	last := r.CreatedAt
	for i, entry := range r.Log {
		if entry.Kind == KindJoin {
			r.FreeSeat = entry.Mark
		}
		last = firstTime(entry.At, last)
		r.Log[i].At, r.Log[i].Until = last, firstTime(entry.Until)
	}
	if r.FinishedAt = last; len(r.Log) > 0 {
		r.FinishedAt = firstTime(from.FinishedAt, last)
	}
	game, err := Replay(r)
	return r, game, err
}

func checkImported(s Setup) error {
	switch {
	case s.First != X && s.First != O:
		return Errorf(CodeInvalidValue, `player1 must be "X" or "O".`)
	case max(utf8.RuneCountInString(s.X.Name), utf8.RuneCountInString(s.O.Name)) > maxLabelLength:
		return Errorf(CodeInvalidValue, "A player's name must have at most %d characters.", maxLabelLength)
	case s.TimeLimit < 0 || s.TimeLimit > maxTimeLimitSeconds*time.Second:
		return Errorf(CodeInvalidValue, "move_time_limit_seconds must be from 1 to %d.", maxTimeLimitSeconds)
	case s.OpeningPlies < 0 || s.OpeningPlies > MaxSide*MaxSide:
		return Errorf(CodeInvalidValue, "opening_plies must be from 0 to the number of cells.")
	case s.Clock != Clock{} && s.TimeLimit != 0:
		return errTwoTimes
	case s.Clock != Clock{}:
		return cmp.Or(s.Clock.Validate(), s.Variant.Validate())
	}
	return s.Variant.Validate()
}

// firstTime returns the first time that is set, as it can be stored.
func firstTime(times ...time.Time) time.Time {
	for _, t := range times {
		if t = t.UTC().Truncate(time.Microsecond); t.Year() > 9999 {
			return time.Date(9999, 12, 31, 0, 0, 0, 0, time.UTC)
		} else if t.After(time.Time{}) {
			return t
		}
	}
	return time.Time{}
}

// cleanLabel keeps a name from a file to one line of visible text.
func cleanLabel(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "\uFFFD"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// importKey is equal for one caller's imports of one game. It is stored.
func importKey(caller Player, stated *Record) Digest {
	log := binary.AppendVarint(binary.AppendVarint(nil, stated.CreatedAt.UnixMicro()), stated.FinishedAt.UnixMicro())
	for _, e := range stated.Log {
		log = append(append(log, e.Kind...), e.Mark...)
		log = binary.AppendVarint(append(log, 0, byte(e.Cell.Row), byte(e.Cell.Col)), e.At.UnixMicro())
	}
	log = append(log, stated.OpeningRule...)
	return account.DigestOf("import", caller.ID, stated.Variant.String(), cleanLabel(stated.X.Name), cleanLabel(stated.O.Name), string(log))
}
