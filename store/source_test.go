package store

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestConninfoHoldsNoSecretAndNothingThatLibpqRefuses(t *testing.T) {
	for given, want := range map[string]string{
		"postgres://u:secret@a:1/d?pool_max_conns=9&sslmode=require":              `host='a' port='1' user='u' dbname='d' connect_timeout='2' sslmode='require'`,
		"postgres://u@a:1,b:2/d?password=secret":                                  `host='a,b' port='1,2' user='u' dbname='d' connect_timeout='2' target_session_attrs='read-write'`,
		`host=a port=1 user=u dbname='it\'s' password='a secret' sslmode = allow`: `host='a' port='1' user='u' dbname='it\'s' connect_timeout='2' sslmode='allow'`,
	} {
		cfg, err := parseURL(given, defaultTimeout)
		require.NoError(t, err)
		assert.Equal(t, want, conninfo(cfg.ConnConfig))
	}
}
