package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/domain"
	"github.com/tictactoe/tictactoe/internal/gomocup"
)

const (
	startTime = 20 * time.Second
	// grace is how late a move may be before it forfeits. It is generous, so that the
	// score is one of play; the report shows how long each side really took.
	grace = 5 * time.Second
	// pause comes before each request for a move. An engine that searches on a second
	// thread may drop what it is sent just after it answered.
	pause = 10 * time.Millisecond
)

// engine is a running program, for one game.
type engine struct {
	cmd     *exec.Cmd
	in      io.Writer
	answers chan string
	turn    time.Duration
	// briefed says that it has been sent the whole board.
	briefed bool
}

func startEngine(ctx context.Context, command []string, v domain.Variant, turn time.Duration) (*engine, error) {
	e := &engine{cmd: exec.CommandContext(ctx, command[0], command[1:]...), answers: make(chan string), turn: turn}
	e.cmd.Env = append(os.Environ(), "GOMAXPROCS=1")
	in, inErr := e.cmd.StdinPipe()
	out, outErr := e.cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, e.cmd.Start()); err != nil {
		return nil, err
	}
	e.in = in
	go func() {
		defer close(e.answers)
		for lines := bufio.NewScanner(out); lines.Scan(); {
			if word, _, _ := strings.Cut(strings.TrimSpace(lines.Text()), " "); word != "" && word != "MESSAGE" && word != "DEBUG" {
				e.answers <- strings.TrimSpace(lines.Text())
			}
		}
	}()
	answer, err := e.ask(startTime, fmt.Sprintf("START %d\n", v.Rows))
	if err == nil && answer != "OK" {
		err = fmt.Errorf("it answered START with %.80q", answer)
	}
	if err == nil {
		_, err = fmt.Fprintf(in, "INFO timeout_turn %d\nINFO timeout_match 100000000\nINFO max_memory 350000000\nINFO thread_num 1\nINFO rule %d\n",
			turn.Milliseconds(), gomocup.RuleNumber(v.Rule))
	}
	if err != nil {
		e.end()
		return nil, err
	}
	return e, nil
}

func (e *engine) ask(within time.Duration, text string) (string, error) {
	if _, err := io.WriteString(e.in, text); err != nil {
		return "", errors.New("it has exited")
	}
	select {
	case answer, ok := <-e.answers:
		if !ok {
			return "", errors.New("it has exited")
		}
		return answer, nil
	case <-time.After(within):
		return "", fmt.Errorf("it gave no answer in %s", within)
	}
}

// move asks for the move after these.
func (e *engine) move(moves []domain.Cell) (domain.Cell, error) {
	text := "INFO time_left 100000000\n"
	switch {
	case e.briefed:
		text += "TURN " + gomocup.CellText(moves[len(moves)-1]) + "\n"
	case len(moves) == 0:
		text += "BEGIN\n"
	default:
		text += "BOARD\n"
		for i, cell := range moves {
			text += fmt.Sprintf("%s,%d\n", gomocup.CellText(cell), 1+(len(moves)-i)%2)
		}
		text += "DONE\n"
	}
	e.briefed = true
	answer, err := e.ask(e.turn+grace, text)
	if err != nil {
		return domain.Cell{}, err
	}
	cell, ok := gomocup.ParseCell(answer)
	if !ok {
		return domain.Cell{}, fmt.Errorf("it answered %.80q", answer)
	}
	return cell, nil
}

// end asks the program to exit, and kills it if it does not.
func (e *engine) end() {
	_, _ = io.WriteString(e.in, "END\n") // It may have exited already.
	kill := time.AfterFunc(time.Second, func() { _ = e.cmd.Process.Kill() })
	defer kill.Stop()
	_ = e.cmd.Wait()
	for range e.answers { // Lets the reader finish.
	}
}
