package store

import (
	"crypto/tls"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestLibpqsUsualParametersConnect(t *testing.T) {
	t.Parallel()
	db, err := Open(t.Context(), Config{Timeout: patience, URL: pgtest.NewDatabase(t) +
		"&keepalives=1&keepalives_idle=30&keepalives_interval=10&keepalives_count=5&tcp_user_timeout=9000" +
		"&gssencmode=disable&gsslib=gssapi&gssdelegation=0&load_balance_hosts=random&fallback_application_name=club" +
		"&sslcrl=&sslcompression=0&requiressl=0&ssl_min_protocol_version=TLSv1.2&client_encoding=auto"})
	require.NoError(t, err)
	defer db.Close()
	var name string
	require.NoError(t, db.pool.QueryRow(t.Context(), `SHOW application_name`).Scan(&name))
	assert.Equal(t, "club", name)
}

func TestLibpqsParametersAreHonoured(t *testing.T) {
	cfg, err := parseURL("postgres://u@a,b/d?sslmode=require&hostaddr=192.0.2.1,2001:db8::2&ssl_min_protocol_version=TLSv1.3"+
		"&application_name=mine&fallback_application_name=other", defaultTimeout)
	require.NoError(t, err)
	conn := cfg.ConnConfig
	assert.Equal(t, map[string]string{"application_name": "mine", "client_encoding": "UTF8"}, conn.RuntimeParams)
	for i, attempt := range attempts(&conn.Config) {
		assert.EqualValues(t, tls.VersionTLS13, attempt.TLSConfig.MinVersion)
		addresses, err := conn.LookupFunc(t.Context(), attempt.Host)
		require.NoError(t, err)
		assert.Equal(t, []string{"192.0.2.1", "2001:db8::2"}[i:i+1], addresses)
	}
	assert.Contains(t, conninfo(conn), `hostaddr='192.0.2.1,2001:db8::2' ssl_min_protocol_version='TLSv1.3'`)

	dialer, err := libpqParameters{"keepalives_idle": "30", "keepalives_interval": "10", "keepalives_count": "5"}.dialer(time.Second)
	require.NoError(t, err)
	assert.Equal(t, net.KeepAliveConfig{Enable: true, Idle: 30 * time.Second, Interval: 10 * time.Second, Count: 5}, dialer.KeepAliveConfig)
	dialer, err = libpqParameters{"keepalives": "0"}.dialer(time.Second)
	require.NoError(t, err)
	assert.Equal(t, &net.Dialer{Timeout: time.Second, KeepAlive: -1}, dialer)
}

func TestAParameterThatIsUnsafeToIgnoreIsRefusedByName(t *testing.T) {
	for parameter, want := range map[string]string{
		"gssencmode=require": "gssencmode=require is not supported", "sslcrl=root.crl": "sslcrl=root.crl is not supported",
		"sslcrldir=lists": "sslcrldir=lists is not", "requirepeer=postgres": "requirepeer=postgres is not", "requiressl=1": "write sslmode=require",
		"ssl_min_protocol_version=TLSv9": "take TLSv1.2 or TLSv1.3", "keepalives_idle=soon": `keepalives_idle must be a whole number, not "soon"`,
		"hostaddr=b": "must hold IP addresses", "hostaddr=192.0.2.1,192.0.2.2": "one host name for each address",
	} {
		_, err := parseURL("postgres://u:secret@a/d?"+parameter, defaultTimeout)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "secret")
	}
}
