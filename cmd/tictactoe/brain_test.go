package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheBrainBlocksAFourAndExitsAtTheEndOfInput(t *testing.T) {
	t.Parallel()
	cmd := program(t, "brain")
	cmd.Stdin = strings.NewReader("START 20\r\nINFO timeout_turn 0\r\nBOARD\r\n0,5,2\r\n1,5,2\r\n2,5,2\r\n3,5,2\r\n9,9,1\r\nDONE\r\n")
	assert.Equal(t, "OK\n4,5\n", succeed(t, cmd))
}
