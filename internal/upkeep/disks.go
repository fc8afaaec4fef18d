package upkeep

import (
	"fmt"
	"os"
)

// ample is enough free space on a disk of any size.
const ample = 20e9

// space is a disk's, in bytes. What only root may use is not free.
type space struct{ free, total int64 }

// addDisks reports on the disks that this server can see, which are those of its own folders.
func (r *Report) addDisks(dataDir, backupDir string, lastBackup int64) {
	if dataDir == "" {
		r.state("Database's disk", "This server cannot see it. Watch it where PostgreSQL runs.")
	}
	for _, d := range []disk{
		{"Database's disk", dataDir, 0, "Free some space or enlarge the disk: when it is full, no move can be stored."},
		{"Backups' disk", backupDir, 2 * lastBackup, "Free some space, or move --backup-dir to a larger disk. An old backup is removed only after a new one is written."},
		{"Uploads' disk", os.TempDir(), 0, "Free some space, or point TMPDIR at a larger disk: imports wait there."},
	} {
		if d.folder == "" {
			continue
		}
		if found, err := spaceOf(d.folder); err != nil {
			r.warn(d.name+" cannot be read", fmt.Sprintf("%s: %v.", d.folder, err), "See that the folder exists and that its disk is mounted.")
		} else {
			r.addDisk(d, found)
		}
	}
}

type disk struct {
	name, folder string
	// needs is the least free space that will do.
	needs  int64
	advice string
}

func (r *Report) addDisk(d disk, s space) {
	text := fmt.Sprintf("%s of %s is free in %s", size(s.free), size(s.total), d.folder)
	r.state(d.name, text)
	if s.free < max(d.needs, min(s.total/10, ample)) {
		r.warn(d.name+" is nearly full", "Only "+text+".", d.advice)
	}
}
