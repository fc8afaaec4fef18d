package account_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
	"github.com/tictactoe/tictactoe/internal/testing/servicetest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	oldPassword = "correct horse"
	newPassword = "battery staple"
)

// desk is one server's accounts.
type desk struct {
	*servicetest.Club
	t *testing.T
}

func start(t *testing.T) desk {
	t.Helper()
	t.Parallel()
	return desk{servicetest.Start(t), t}
}

func (d desk) signUp(name, password string) account.Login {
	d.t.Helper()
	login, err := d.Service.Register(d.t.Context(), account.SignUp{Name: name, Password: &password})
	require.NoError(d.t, err)
	return login
}

func (d desk) logIn(name, password string) (account.Login, error) {
	return d.Service.LogIn(d.t.Context(), account.Credentials{Name: name, Password: password})
}

// refusal requires that a log-in is refused, and returns what the caller is told.
func (d desk) refusal(name, password string) string {
	d.t.Helper()
	_, err := d.logIn(name, password)
	require.Equal(d.t, domain.CodeUnauthorized, domain.CodeOf(err), "%q with %q", name, password)
	return err.Error()
}

func TestFailedLogInsAllLookAlike(t *testing.T) {
	d := start(t)
	d.Register("ann")
	d.signUp("cy", oldPassword)
	want := d.refusal("cy", newPassword)
	for _, try := range [][2]string{
		{"cy", ""}, {"cy", strings.ToUpper(oldPassword)}, {"nobody", oldPassword}, {"a/\x00", oldPassword},
		{"ann", ""}, {"ann", oldPassword}, {"computer", ""}, {"[deleted]", ""},
	} {
		assert.Equal(t, want, d.refusal(try[0], try[1]), try)
	}
}

func TestEveryCharacterOfAPasswordCounts(t *testing.T) {
	d := start(t)
	for name, password := range map[string]string{"short": "1234\x00678", "long": strings.Repeat("密", 127) + "8"} {
		d.signUp(name, password)
		_, err := d.logIn(name, password)
		require.NoError(t, err)
		d.refusal(name, strings.TrimSuffix(password, "8")+"9")
	}
}

func TestOneOfTwoPasswordChangesAtOnceHolds(t *testing.T) {
	d := start(t)
	servers, phone := []*servicetest.Club{d.Club, d.Second()}, d.signUp("cy", oldPassword)
	laptop, err := d.logIn("cy", oldPassword)
	require.NoError(t, err)
	devices, passwords := []account.Login{phone, laptop}, []string{"from the phone", "from the laptop"}
	answers := servicetest.Together(2, func(i int) servicetest.Answer {
		change := account.PasswordRequest{Current: oldPassword, Password: passwords[i]}
		return servicetest.Answer{Err: servers[i].Service.SetPassword(t.Context(), devices[i], change)}
	})
	require.NotEqual(t, answers[0].Err == nil, answers[1].Err == nil)
	for i, answer := range answers {
		_, err := d.logIn("cy", passwords[i])
		assert.Equal(t, answer.Err == nil, err == nil)
	}
}
