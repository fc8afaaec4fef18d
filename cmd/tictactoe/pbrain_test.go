package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestUnderAManagersNameTheProgramIsTheBrain(t *testing.T) {
	t.Parallel()
	cmd := program(t)
	cmd.Args[0] = "engines/PBrain-tictactoe.exe"
	cmd.Stdin = strings.NewReader("START 15\r\nEND\r\n")
	assert.Equal(t, "OK\n", succeed(t, cmd))
	assert.Equal(t, []string{"play"}, commandLine([]string{"pbrain-folder/tictactoe", "play"}))
}
