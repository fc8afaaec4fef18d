package localpg

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryStartOnMacOSFlushesTheDrivesCache(t *testing.T) {
	assert.Contains(t, strings.Join(fixedArguments("darwin"), " "), " -c wal_sync_method=fsync_writethrough")
	assert.NotContains(t, strings.Join(fixedArguments("linux"), " "), "wal_sync_method", "PostgreSQL on Linux refuses that method")
}
