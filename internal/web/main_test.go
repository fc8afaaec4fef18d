package web_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/testing/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }
