// Package terminal is the game in a terminal, on its own or against a server.
//
// It may import domain, internal/client, internal/params, internal/study and internal/wire.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"golang.org/x/text/unicode/norm"

	"github.com/tictactoe/tictactoe/internal/client"
)

// maxLine is the most bytes of a line that are kept. A longer line is a bad entry.
const maxLine = 1 << 20

// errQuit unwinds a session that the user ended.
var errQuit = errors.New("quit")

// Console is a user's input and screen, for one goroutine.
type Console struct {
	in               *bufio.Reader
	out              io.Writer
	keyboard, screen int // a terminal's descriptor, or -1
	colour           bool
	redraws          bool       // the screen can change a line that it has shown
	pending          chan entry // the read in progress, if any
	prompting        bool       // the cursor stands after a prompt
}

// entry is a line without its end, or the reason why there is none.
type entry struct {
	text string
	err  error
}

// NewConsole uses colour if out is a terminal and the environment does not object.
func NewConsole(in io.Reader, out io.Writer) *Console {
	c := &Console{in: bufio.NewReader(in), out: out, keyboard: -1, screen: -1}
	if file, ok := in.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		c.keyboard = int(file.Fd())
	}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		c.screen = int(file.Fd())
		c.redraws = os.Getenv("TERM") != "dumb" && enableEscapes(file)
		c.colour = os.Getenv("NO_COLOR") == "" && c.redraws
	}
	return c
}

func (c *Console) typed() bool { return c.keyboard >= 0 }

// write puts text on a line of its own. If the screen is gone, input soon ends too.
func (c *Console) write(text string) {
	if c.prompting {
		text, c.prompting = "\n"+text, false
	}
	_, _ = io.WriteString(c.out, text)
}

// sayf prints one line, with nothing in it that a terminal would act on.
func (c *Console) sayf(format string, args ...any) {
	c.write(client.Printable(fmt.Sprintf(format, args...)) + "\n")
}

func (c *Console) prompt(question string) {
	c.write(client.Printable(question) + " ")
	c.prompting = true
}

// redrawAbove replaces the line above the prompt, and leaves what the user is typing as it is.
func (c *Console) redrawAbove(text string) {
	const saveCursor, lineUp, clearRest, restoreCursor = "\x1b7", "\x1b[A\r", "\x1b[K", "\x1b8"
	_, _ = io.WriteString(c.out, saveCursor+lineUp+client.Printable(text)+clearRest+restoreCursor)
}

// next returns the channel of the next line; pass what it gives to take. Nothing
// is read ahead of this call, so a password is never read with its echo on.
func (c *Console) next() <-chan entry { return c.start(c.readLine) }

func (c *Console) start(read func() entry) <-chan entry {
	if c.pending == nil {
		pending := make(chan entry, 1)
		go func() { pending <- read() }()
		c.pending = pending
	}
	return c.pending
}

func (c *Console) take(e entry) (string, error) {
	c.pending = nil
	if errors.Is(e.err, io.EOF) {
		return "", errQuit
	}
	if c.typed() && c.screen >= 0 {
		c.prompting = false // The terminal has echoed the line's end.
	}
	return e.text, e.err
}

func (c *Console) readLine() entry {
	var line []byte
	for {
		part, more, err := c.in.ReadLine()
		if err != nil && len(line) == 0 {
			return entry{err: err}
		}
		if len(line) <= maxLine {
			line = append(line, part...)
		}
		switch {
		case more:
		case len(line) > maxLine:
			return entry{text: "(a line that is far too long)"}
		default:
			return entry{text: strings.TrimPrefix(strings.TrimRight(string(line), "\r"), "\ufeff")}
		}
	}
}

func (c *Console) await(ctx context.Context, line <-chan entry) (string, error) {
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case e := <-line:
		return c.take(e)
	}
}

// line asks for a line as it is typed.
func (c *Console) line(ctx context.Context, question string) (string, error) {
	c.prompt(question)
	return c.await(ctx, c.next())
}

// secret is line without the echo.
func (c *Console) secret(ctx context.Context, question string) (string, error) {
	if !c.typed() {
		return c.line(ctx, question)
	}
	state, err := term.GetState(c.keyboard)
	if err != nil {
		return "", err
	}
	defer func() { _, c.prompting = term.Restore(c.keyboard, state), true }()
	c.prompt(question)
	return c.await(ctx, c.start(func() entry {
		text, err := term.ReadPassword(c.keyboard)
		return entry{string(text), err}
	}))
}

// command returns a line in its plain form, or errQuit if it asks to leave.
func command(line string) (string, error) {
	word := strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(line)), " "))
	if word == "quit" || word == "q" || word == "exit" {
		return "", errQuit
	}
	return word, nil
}

// word asks for a command.
func (c *Console) word(ctx context.Context, question string) (string, error) {
	line, err := c.line(ctx, question)
	if err != nil {
		return "", err
	}
	return command(line)
}

// ask repeats a question until accept takes the answer. An empty one is the default.
func (c *Console) ask(ctx context.Context, question, preset string, accept func(string) error) error {
	for {
		word, err := c.word(ctx, fmt.Sprintf("%s [%s]", question, preset))
		if err != nil {
			return err
		}
		if word == "" {
			word = preset
		}
		if err = accept(word); err == nil {
			return nil
		}
		c.sayf("%v", err)
	}
}

// playAgain returns nil for yes and errQuit for no. It reports true if the user
// typed the other command instead.
func (c *Console) playAgain(ctx context.Context, other string, review func(context.Context) error) (chosen bool, err error) {
	for {
		word, err := c.word(ctx, "Play again? [y/N]")
		switch {
		case err != nil:
			return false, err
		case word == "" || word == "n" || word == "no":
			return false, errQuit
		case word == "y" || word == "yes" || word == other:
			return word == other, nil
		case word != "review":
			c.sayf("Type y, n or %s. To see the mistakes, type review.", other)
		default:
			if err := review(ctx); err != nil {
				return false, err
			}
		}
	}
}

// finish ends a session. Quitting, the end of input and Ctrl-C are no failures.
func (c *Console) finish(ctx context.Context, err error) error {
	c.write("")
	if errors.Is(err, errQuit) || errors.Is(ctx.Err(), context.Canceled) {
		return nil
	}
	return err
}
