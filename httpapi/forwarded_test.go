package httpapi_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

// signUpsAllowed is what one address gets under the lowest rate limit.
const signUpsAllowed = 5

func TestAForwardedAddressIsTheSameWithAPortOrWithout(t *testing.T) {
	s := startLimited(t, 1, "127.0.0.1", "10.0.0.0/8")
	n := 0
	for bare, forms := range map[string][signUpsAllowed]string{
		"192.0.2.7":   {"192.0.2.7:5120", "192.0.2.7:5121", "192.0.2.7:1, 10.0.0.1:443", "203.0.113.1:9,192.0.2.7:2", "unknown, 192.0.2.7:3"},
		"192.0.2.8":   {"192.0.2.8:5120", "192.0.2.8", "192.0.2.8, 10.0.0.1:443", "192.0.2.7, 192.0.2.8:2", "192.0.2.8:3 , 10.0.0.1"},
		"2001:db8::7": {"[2001:db8::7]:5120", "[2001:db8::7]", "2001:db8::7", "[2001:db8::7]:1, 10.0.0.1:443", "192.0.2.8:1, [2001:db8::7]:2"},
	} {
		for _, form := range forms {
			n++
			assert.Equal(t, 201, signUpFrom(s, form, n).Status, form)
		}
		requireLimited(t, signUpFrom(s, bare, 0), "this address")
	}
}

func TestAForwardedPortEarnsNoTrust(t *testing.T) {
	s := startLimited(t, 1)
	for n := range signUpsAllowed {
		assert.Equal(t, 201, signUpFrom(s, fmt.Sprintf("192.0.2.%d:80", n), n).Status)
	}
	requireLimited(t, signUpFrom(s, "192.0.2.99:80", 99), "this address")
}
