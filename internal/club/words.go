package club

import (
	"crypto/rand"
	"fmt"
	"math/big"
	"strings"

	"github.com/tictactoe/tictactoe/internal/account"
)

// No pair of these words is one that a child would mind being called.
var (
	qualities = strings.Fields(`able agile amber azure bold brave breezy bright brisk calm cheery clever cosmic crisp daring deft
		eager fair fleet gentle glad golden grand happy hardy jade jolly keen kind lively loyal lucky
		lunar merry mighty misty nimble noble polar proud quick quiet rapid ready royal silver snowy solar
		speedy starry steady sunny swift tidy true vivid warm wise witty zesty`)
	animals = strings.Fields(`alpaca badger bear bison cheetah condor crane deer dingo dolphin dove dragon eagle egret elk falcon
		ferret finch fox gazelle gecko hare hawk heron ibex ibis jaguar kestrel koala lark lemur leopard
		lion llama lynx marten meerkat moose ocelot orca osprey otter owl panda panther parrot pelican penguin
		puffin puma raven robin salmon seal sparrow swan tiger toucan wolf zebra`)
)

// madeUpName returns a name such as "brave-otter-7". Later tries draw from more numbers.
func madeUpName(try int) string {
	return fmt.Sprintf("%s-%s-%d", qualities[draw(len(qualities))], animals[draw(len(animals))], 2+draw(8<<(3*try)))
}

// newPassword returns one such as "k7mp-x3qa", with 39 random bits.
func newPassword() string { return legible(4) + "-" + legible(4) }

// newJoinCode returns one such as "k7mp-x3qa-9fhd", with 59 random bits.
func newJoinCode() string { return account.JoinCode(legible(12)) }

// legible draws characters that cannot be taken for one another.
func legible(length int) string {
	const alphabet = "abcdefghjkmnpqrstuvwxyz23456789"
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[draw(len(alphabet))]
	}
	return string(text)
}

func draw(below int) int {
	n, _ := rand.Int(rand.Reader, big.NewInt(int64(below))) // That reader never fails.
	return int(n.Int64())
}
