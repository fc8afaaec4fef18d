package upkeep

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/backup"
)

var now = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func TestWhatIsWarnedOf(t *testing.T) {
	taken := func(ago time.Duration, takesThem bool) func(*Report) {
		return func(r *Report) { r.addBackups(backup.State{Now: now, TakenAt: now.Add(-ago)}, takesThem) }
	}
	free := func(free, total, needs int64) func(*Report) {
		return func(r *Report) { r.addDisk(disk{name: "It", needs: needs, advice: "Free some."}, space{free, total}) }
	}
	standbys := func(s Standbys) func(*Report) { return func(r *Report) { r.addStandbys(s, now) } }
	for name, c := range map[string]struct {
		add  func(*Report)
		want string
	}{
		"no backups":             {func(r *Report) { r.addBackups(backup.State{Now: now}, false) }, ""},
		"a late backup":          {taken(25*time.Hour, true), ""},
		"an old backup":          {taken(27*time.Hour, true), "The last backup is 27 hours old"},
		"another's old backup":   {taken(3*day, false), "The last backup is 3 days old"},
		"backups given up":       {taken(31*day, false), ""},
		"backups long broken":    {taken(31*day, true), "The last backup is 31 days old"},
		"a failed backup":        {func(r *Report) { r.addBackups(backup.State{Now: now, FailedAt: now, Failure: "no"}, false) }, "The daily backup failed"},
		"a small disk":           {free(2e8, 1e9, 0), ""},
		"a full disk":            {free(9e7, 1e9, 0), "It is nearly full"},
		"a huge disk":            {free(50e9, 4e12, 0), ""},
		"no room for a backup":   {free(50e9, 4e12, 60e9), "It is nearly full"},
		"never a standby":        {standbys(Standbys{}), ""},
		"a synchronous standby":  {standbys(Standbys{Names: "*", Connected: 1, Synchronous: 1, Had: 1, HadAt: now}), ""},
		"none is synchronous":    {standbys(Standbys{Names: "b", Connected: 1}), "A synchronous standby is missing"},
		"one of two required":    {standbys(Standbys{Names: "ANY 2 (a, b, c)", Connected: 1, Synchronous: 1}), "A synchronous standby is missing"},
		"one of two will do":     {standbys(Standbys{Names: "a2, b", Connected: 1, Synchronous: 1}), ""},
		"a standby has gone":     {standbys(Standbys{Connected: 1, Had: 2, HadAt: now.Add(-6 * day)}), "A standby is missing"},
		"a standby is long gone": {standbys(Standbys{Had: 1, HadAt: now.Add(-8 * day)}), ""},
		"an idle slot":           {standbys(Standbys{IdleSlots: []string{"b"}}), "The database keeps its log for a missing standby"},
		"a replica":              {func(r *Report) { r.addReplica(true, "") }, ""},
		"a lost replica":         {func(r *Report) { r.addReplica(true, "it does not answer") }, "The standby of --replica-url takes no reads"},
		"a busy outbox":          {func(r *Report) { r.addOutbox(time.Minute, FailingMail{}) }, ""},
		"a stuck outbox":         {func(r *Report) { r.addOutbox(3*time.Minute, FailingMail{}) }, "The outbox is stuck"},
		"failing mail":           {func(r *Report) { r.addOutbox(0, FailingMail{Addresses: 2}) }, "Mail is stuck in the outbox"},
	} {
		var r Report
		c.add(&r)
		assert.Len(t, r.Facts, 1, name)
		if c.want == "" {
			assert.Empty(t, r.Warnings, name)
		} else if assert.Len(t, r.Warnings, 1, name) {
			assert.Equal(t, c.want, r.Warnings[0].Title, name)
			assert.NotEmpty(t, r.Warnings[0].Advice, name)
		}
	}
}

func TestTheDisksThatCanBeSeen(t *testing.T) {
	found, err := spaceOf(t.TempDir())
	require.NoError(t, err)
	assert.Positive(t, found.free)
	assert.GreaterOrEqual(t, found.total, found.free)

	var r Report
	r.addDisks("", filepath.Join(t.TempDir(), "unmounted"), 0)
	assert.Contains(t, r.Facts[0].Text, "cannot see it")
	require.NotEmpty(t, r.Warnings)
	assert.Equal(t, "Backups' disk cannot be read", r.Warnings[0].Title)
}
