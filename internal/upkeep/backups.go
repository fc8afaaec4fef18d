package upkeep

import (
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/backup"
)

const (
	// oldBackup leaves a day's backup two hours to be written.
	oldBackup = day + 2*time.Hour
	// backupMemory is how long a server that takes no backups expects them of the others.
	backupMemory = 30 * day
)

func (r *Report) addBackups(b backup.State, takesThem bool) {
	age, text := b.Now.Sub(b.TakenAt), "None yet."
	switch {
	case !b.TakenAt.IsZero():
		text = fmt.Sprintf("Taken %s ago, %s: %s", span(age), size(b.Bytes), b.File)
	case !takesThem && !b.Running && b.Failure == "":
		text = "None. Start the server with --backup-dir to get one each day."
	}
	if b.Running {
		text += " (One is being written now.)"
	}
	r.state("Last backup", text)

	recent := func(at time.Time) bool { return !at.IsZero() && (takesThem || b.Now.Sub(at) < backupMemory) }
	if recent(b.FailedAt) {
		r.warn("The daily backup failed", fmt.Sprintf("That was %s ago, on %s", span(b.Now.Sub(b.FailedAt)), b.Failure),
			"Mend the cause. The server tries again every 10 minutes, and at once if you restart it.")
	}
	if recent(b.TakenAt) && age > oldBackup {
		r.warn("The last backup is "+span(age)+" old", "A lost disk would take all games since then with it.",
			"See that a server runs with --backup-dir, and read its log. Meanwhile, run tictactoe backup FILE.")
	}
}
