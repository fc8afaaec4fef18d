package limit

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/tictactoe/tictactoe/domain/game"
)

// allowed counts how many of 1,000 tries succeed.
func allowed(try func(i string) error) (n int) {
	for i := range 1000 {
		if try(fmt.Sprint(i)) == nil {
			n++
		}
	}
	return n
}

func TestEachRateAllowsItsNumber(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRates(200)
		assert.Equal(t, 200, allowed(func(i string) error { return r.Write("ann", i) }))
		assert.Equal(t, 100, allowed(func(i string) error { return r.SignUp("2001:db8::" + i) }))
		assert.Equal(t, 10, allowed(func(string) error { return r.LogIn("ann", "stranger") }))
		assert.NoError(t, r.LogIn("ann", "home"), "a stranger's guesses lock nobody out")
		assert.Equal(t, 100, allowed(func(i string) error { return r.LogIn("bob", i) }))
		assert.Equal(t, 200, allowed(func(i string) error { return r.LogIn(i, "school") }))
		r = NewRates(10)
		assert.Equal(t, 600, allowed(func(i string) error { return r.Write(i, "school") }))
		r = NewRates(0)
		assert.Equal(t, 1000, allowed(func(string) error { return r.Write("ann", "home") }))
	})
}

func TestARefusalSaysWhenToComeBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := NewRates(60)
		write := func(string) error { return r.Write("ann", "home") }
		assert.Equal(t, 60, allowed(write))
		want := &game.Error{Code: game.CodeRateLimited, Detail: "Too many writes by this player. Try again shortly.", RetryAfter: time.Second}
		assert.Equal(t, want, write(""))
		time.Sleep(time.Second)
		assert.Equal(t, 1, allowed(write))
	})
}

func TestNetwork(t *testing.T) {
	for address, want := range map[string]string{
		"192.0.2.7": "192.0.2.7", "::ffff:192.0.2.7": "::ffff:192.0.2.7", "2001:db8:0:1:2:3:4:5": "2001:db8:0:1::/64", "": "",
	} {
		assert.Equal(t, want, Network(address))
	}
}
