package send

import (
	"net/netip"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Nothing here connects: permit only judges an address.
func TestGuardPermitsPublicAddressesAndTheOperatorsNetworks(t *testing.T) {
	g, err := newGuardedClient([]string{"10.1.0.0/16", "fd00::7"})
	require.NoError(t, err)
	for address, want := range map[string]error{
		"93.184.216.34:443": nil, "93.184.216.34:8443": nil, "[2606:2800::1]:80": nil, "93.184.216.34:25": errPort,
		"10.1.2.3:25": nil, "[::ffff:10.1.2.3]:80": nil, "[fd00::7]:80": nil,
		"10.2.0.1:80": errPrivate, "[fd00::8]:80": errPrivate, "127.0.0.1:80": errPrivate, "0.0.0.0:80": errPrivate,
		"169.254.1.1:80": errPrivate, "172.16.0.1:80": errPrivate, "192.168.1.1:80": errPrivate, "100.64.0.1:80": errPrivate,
		"[::1]:80": errPrivate, "[::]:80": errPrivate, "[::ffff:127.0.0.1]:80": errPrivate, "[fe80::1%eth0]:80": errPrivate,
		"[2002:7f00:1::]:80": errPrivate, "[64:ff9b::7f00:1]:80": errPrivate,
	} {
		assert.Equal(t, want, g.permit(netip.MustParseAddrPort(address)), address)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	const site, from = "https://games.example.org", "games@example.org"
	for _, c := range []struct {
		flag string
		cfg  Config
	}{
		{"--public-url", Config{PublicURL: "games.example.org"}},
		{"--public-url", Config{PublicURL: site + "/games"}},
		{"--notice-networks", Config{PublicURL: site, NoticeNetworks: []string{"lan"}}},
		{"--mail-from", Config{PublicURL: site, SMTPURL: "smtp://mail.example.org"}},
		{"--smtp-url", Config{PublicURL: site, MailFrom: from, SMTPURL: "http://me:hunter2@mail.example.org"}},
		{"--smtp-url", Config{PublicURL: site, MailFrom: from, SMTPURL: "smtp://me:hunter2@mail.example.org:99999"}},
	} {
		_, err := New(c.cfg, nil)
		require.ErrorContains(t, err, c.flag)
		assert.NotContains(t, err.Error(), "hunter2")
	}
}

func FuzzAddressIsOneRecipient(f *testing.F) {
	for _, seed := range []string{"Ann <ann@Example.org>", "a@example.org, b@example.org", `"a b"@example.org`, "a@example.org\r\nBcc: b@example.org"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if address, err := checkAddress(text); err == nil {
			assert.Regexp(t, `^[^@,\r\n ]+@[^@,\r\n ]+$`, address)
		}
	})
}
