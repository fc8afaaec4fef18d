package backup

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	keptDays  = 7
	keptWeeks = 4
	stamp     = "2006-01-02-150405"
)

// folder holds one database's daily backups. Their names carry its instance id, so no
// other file is taken for one: not even a backup of the database that it was restored from.
type folder struct{ path, instance string }

func (f folder) file(at time.Time) string {
	return filepath.Join(f.path, "tictactoe-"+at.UTC().Format(stamp)+"-"+f.instance+".dump")
}

// partials is the pattern of the files that are still being written.
func (f folder) partials() string { return ".tictactoe-" + f.instance + "-*.partial" }

// removePartials removes what killed servers left behind.
func (f folder) removePartials() error {
	entries, err := os.ReadDir(f.path)
	for _, entry := range entries {
		if ours, _ := filepath.Match(f.partials(), entry.Name()); ours && entry.Type().IsRegular() {
			err = errors.Join(err, os.Remove(filepath.Join(f.path, entry.Name())))
		}
	}
	return err
}

// prune removes the backups that the one taken at newest has made needless.
func (f folder) prune(newest time.Time) error {
	entries, err := os.ReadDir(f.path)
	var times []time.Time
	for _, entry := range entries {
		const from, to = len("tictactoe-"), len("tictactoe-" + stamp)
		name := entry.Name()
		if len(name) < to || !entry.Type().IsRegular() {
			continue
		}
		if at, wrong := time.Parse(stamp, name[from:to]); wrong == nil && name == filepath.Base(f.file(at)) && !at.After(newest) {
			times = append(times, at)
		}
	}
	for _, at := range needless(times) {
		err = errors.Join(err, os.Remove(f.file(at)))
	}
	return err
}

// needless takes the times of backups, oldest first. It spares those of the last days that
// have one and, of the earlier ones, the first of each of the last weeks that have one.
// So a gap in the backups never lessens how many are kept.
func needless(times []time.Time) (old []time.Time) {
	days, weeks := 0, 0
	for i, at := range slices.Backward(times) {
		if i == len(times)-1 || !sameDay(at, times[i+1]) {
			days++
		}
		switch {
		case days <= keptDays:
		case weeks < keptWeeks && (i == 0 || !sameWeek(at, times[i-1])):
			weeks++
		default:
			old = append(old, at)
		}
	}
	return old
}

func sameDay(a, b time.Time) bool {
	return a.Truncate(24 * time.Hour).Equal(b.Truncate(24 * time.Hour))
}

func sameWeek(a, b time.Time) bool {
	yearA, weekA := a.ISOWeek()
	yearB, weekB := b.ISOWeek()
	return yearA == yearB && weekA == weekB
}
