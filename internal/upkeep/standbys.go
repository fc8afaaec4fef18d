package upkeep

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// standbyMemory is how long a standby that has gone is missed.
const standbyMemory = 7 * day

// Standbys are those of the primary.
type Standbys struct {
	// Synchronous are those of the Connected that commits wait for.
	Connected, Synchronous int
	// Names is PostgreSQL's synchronous_standby_names.
	Names string
	// IdleSlots are the physical replication slots that no standby uses.
	IdleSlots []string
	// Had is the most that were lately connected at once, last at HadAt.
	Had   int
	HadAt time.Time
}

var requiredCount = regexp.MustCompile(`(?i)^\s*(?:first|any)?\s*(\d+)\s*\(`)

// required is how many standbys each commit waits for.
func (s Standbys) required() int {
	if match := requiredCount.FindStringSubmatch(s.Names); match != nil {
		n, _ := strconv.Atoi(match[1]) // PostgreSQL has accepted it.
		return n
	}
	return min(1, len(strings.TrimSpace(s.Names)))
}

func (r *Report) addStandbys(s Standbys, now time.Time) {
	if s.Connected == 0 {
		r.state("Standbys", "None is connected.")
	} else {
		r.state("Standbys", count(s.Connected, "is", "are")+" connected.")
	}
	switch away := now.Sub(s.HadAt); {
	case s.Synchronous < s.required():
		r.warn("A synchronous standby is missing",
			fmt.Sprintf("The database waits for %s and has %d, so every move fails.", count(s.required(), "standby", "standbys"), s.Synchronous),
			"Start the standby. To go on without it, reset synchronous_standby_names on the primary and reload its settings.")
	case s.Connected < s.Had && away < standbyMemory:
		r.warn("A standby is missing",
			fmt.Sprintf("The database had %s until %s ago, and now has %d.", count(s.Had, "standby", "standbys"), span(away), s.Connected),
			"Start the standby, or make a new one. If you removed it on purpose, this warning ends a week after that.")
	}
	if len(s.IdleSlots) > 0 {
		r.warn("The database keeps its log for a missing standby",
			"No standby uses these replication slots, which can fill the disk: "+strings.Join(s.IdleSlots, ", ")+".",
			"Start the standby. If it is gone for good, remove its slot with pg_drop_replication_slot.")
	}
}

func (r *Report) addReplica(configured bool, problem string) {
	switch {
	case !configured:
	case problem == "":
		r.state("Heavy reads", "The standby of --replica-url takes them.")
	default:
		r.state("Heavy reads", "The primary takes them for now.")
		r.warn("The standby of --replica-url takes no reads", "The primary takes them meanwhile, as "+problem+".",
			"See that the standby runs and follows the primary. The server goes back to it by itself.")
	}
}
