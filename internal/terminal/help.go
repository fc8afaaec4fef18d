package terminal

import (
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

// option is a word that the user can type, and what it does.
type option struct{ word, effect string }

var (
	hintOption   = option{"hint", "Shows the move that the computer would make at its best."}
	undoOption   = option{"undo", "Takes back your last move, and the computer's reply with it."}
	resignOption = option{"resign", "Gives up. Before both sides have moved, nobody loses."}
	boardOption  = option{"board", "Shows the board again."}
	gamesOption  = option{"games", "Goes to the list of your games. This game is kept."}
	helpOption   = option{"help", "Shows this text."}
	leaveOption  = option{"quit", "Leaves. Your games are kept, and their time limits keep running."}

	localOptions    = []option{hintOption, undoOption, boardOption, helpOption, {"quit", "Leaves. The game is not kept."}}
	computerOptions = []option{hintOption, undoOption, resignOption, boardOption, gamesOption, helpOption, leaveOption}
	personOptions   = []option{
		{"draw", "Offers a draw, or accepts your opponent's offer."},
		{"decline", "Declines your opponent's offer of a draw."},
		resignOption, boardOption, gamesOption, helpOption, leaveOption,
	}
	lobbyOptions = []option{
		{"1, 2, ...", "Resumes or joins the game with that number, or accepts that challenge."},
		{"computer", "Starts a game against the computer."},
		{"challenge NAME", "Starts a rated game against that player. With a clock, it waits until they accept."},
		{"invite NAME", "Is the same, but always waits until they accept."},
		{"open", "Starts a rated game that anyone may join."},
		{"seek", "Pairs you with someone who seeks the same board and clock."},
		{"link", "Starts a game that only its link finds, for a friend."},
		{"join LINK", "Opens the game with that link or id."},
		{"clock", "Sets the clock of your next games: " + clockPresets + "."},
		{"decline NUMBER", "Declines that challenge."},
		{"block NAME", "Refuses that player's games. See also: unblock NAME, blocks."},
		{"challenges ask", "Makes others ask before a game starts. Also: challenges start, challenges none."},
		{"holiday DATE", "Stops your time in slow games through that day. See also: holiday, holiday end."},
		{"zone NAME", "Sets the time zone of such dates."},
		{"notices", "Shows what has happened lately."},
		{"games", "Lists the games again."},
		helpOption, leaveOption,
	}
)

func asksForHelp(word string) bool { return word == "help" || word == "?" }

// explain answers an entry that is no move, and no command but help.
func (c *Console) explain(word string, board *domain.Board, opening domain.OpeningRule, options []option) {
	if asksForHelp(word) {
		c.help(board, opening, options)
		return
	}
	if word != "" {
		c.sayf("%.40q is not a move.", word)
	}
	c.remind(board.Variant(), options)
}

// remind says in one line what can be typed in a game.
func (c *Console) remind(v domain.Variant, options []option) {
	move := "a cell such as " + centreName(v)
	if numbered(v) {
		move = "1 to 9 or " + centreName(v)
	}
	words := make([]string, len(options))
	for i, o := range options {
		words[i] = o.word
	}
	c.sayf("Type %s, or: %s.", move, strings.Join(words, ", "))
}

// help explains the rules, how to write a move, and the commands.
func (c *Console) help(board *domain.Board, opening domain.OpeningRule, options []option) {
	v := board.Variant()
	c.sayf("")
	c.sayf("Take turns to mark a free cell. The first to have %d marks in a row wins:", v.WinLength)
	c.sayf("across, down or diagonally. A full board with no such line is a draw.")
	switch v.Rule {
	case domain.Exact:
		c.sayf("A line of more than %d does not win.", v.WinLength)
	case domain.Caro:
		c.sayf("Exactly five do not win if an opposing mark stands directly at both ends.")
		c.sayf("The edge blocks nothing, and a longer line always wins.")
	case domain.Renju:
		c.sayf("%s moves first, and so wins only with exactly five. Unless a move makes five, %[1]s may", board.First())
		c.sayf("not make six or more in a line, two fours or two threes with it. A four is one mark")
		c.sayf("short of five, and a three is one short of a four that is open at both ends.")
		c.sayf("The board shows these cells as %s. %s may move anywhere, and also wins with six or more.", forbiddenCell, board.First().Other())
	}
	if opening != "" {
		c.sayf("")
		c.sayf("The game starts with Swap2. One player places three marks, and the other chooses a")
		c.sayf("side, or adds two marks and leaves the choice to the first. So your mark may change.")
	}
	c.sayf("")
	c.sayf("To move, type the column's letter and the row's number, such as %s.", centreName(v))
	c.sayf("You can also type row,col counted from 0 at the top left, such as %d,%d.", v.Rows/2, v.Cols/2)
	if numbered(v) {
		c.sayf("On this board, one number is enough:  1 2 3")
		c.sayf("                                      4 5 6")
		c.sayf("                                      7 8 9")
	}
	c.sayf("Once the game is over, type review to see its mistakes.")
	c.listOptions(options)
}

func (c *Console) listOptions(options []option) {
	width := 0
	for _, o := range options {
		width = max(width, len(o.word))
	}
	c.sayf("")
	for _, o := range options {
		c.sayf("  %-*s  %s", width, o.word, o.effect)
	}
	c.sayf("")
}
