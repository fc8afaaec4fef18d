package gomocup

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

const (
	defaultTurn = time.Second
	// movesAhead is how many moves a match's remaining time is shared among.
	movesAhead = 15
	// reserve is kept back from each move, with a twentieth of its time, for the way out.
	reserve = 10 * time.Millisecond

	unset     = -1
	unlimited = 1000 * time.Hour
)

// settings are what INFO lines said.
type settings struct {
	turn time.Duration
	// match is the time for a whole game, and left what remains of it. 0 is no limit,
	// and unset leaves that to time_left.
	match, left time.Duration
	ruleBits    int64
}

func defaultSettings() settings { return settings{turn: defaultTurn, match: unset, left: unlimited} }

// set takes "key value". The protocol has no answer to INFO, so what it does not know it ignores.
func (s *settings) set(info string) {
	key, text, _ := strings.Cut(info, " ")
	value, err := strconv.ParseInt(text, 10, 32)
	if errors.Is(err, strconv.ErrSyntax) {
		return
	}
	span := time.Duration(value) * time.Millisecond
	switch strings.ToLower(key) {
	case "timeout_turn":
		s.turn = span
	case "timeout_match":
		s.match = span
		s.newGame()
	case "time_left":
		s.left = span
	case "rule":
		s.ruleBits = value
	}
}

// RuleNumber returns the protocol's number for a rule.
func RuleNumber(rule domain.Rule) int64 { return ruleNumbers[rule] }

var ruleNumbers = map[domain.Rule]int64{domain.Freestyle: 0, domain.Exact: 1, domain.Renju: 4, domain.Caro: 8}

func (s *settings) rule() (domain.Rule, error) {
	for rule, number := range ruleNumbers {
		// Managers may add the bit for exactly five to renju and caro.
		if s.ruleBits == number || number > 1 && s.ruleBits == number|1 {
			return rule, nil
		}
	}
	return "", fmt.Errorf("rule %d is not supported: this brain plays freestyle (0), exactly five (1), renju (4) and caro (8), but not continuous games", s.ruleBits)
}

func (s *settings) thinkTime() time.Duration {
	allowed := s.turn
	if s.match != 0 {
		allowed = min(allowed, s.left/movesAhead)
	}
	return allowed - allowed/20 - reserve
}

func (s *settings) newGame() {
	if s.match > 0 {
		s.left = s.match
	}
}

// spend keeps the match's clock, for a manager that does not send time_left.
func (s *settings) spend(took time.Duration) { s.left -= took }
