package record

import (
	"fmt"

	"github.com/tictactoe/tictactoe/domain"
)

// Warnings gathers what is doubtful in a file. It keeps the first case of each kind,
// so it does not grow with the file. The zero value is ready to use.
type Warnings struct {
	text, date string
	dates      int
}

// Sentences returns at most one warning about the text, and one about dates.
func (w *Warnings) Sentences() (sentences []string) {
	if w.text != "" {
		sentences = append(sentences, w.text)
	}
	switch {
	case w.dates == 1:
		sentences = append(sentences, w.date)
	case w.dates > 1:
		sentences = append(sentences, fmt.Sprintf("%s Games with such a date: %d.", w.date, w.dates))
	}
	return sentences
}

// unreadableText notes bytes that are not in the stated encoding, or with none, not UTF-8.
func (w *Warnings) unreadableText(line int, stated bool) {
	switch {
	case w.text != "":
	case stated:
		w.text = fmt.Sprintf("Line %d: The text does not fit the stated encoding, so names may be garbled and moves missing. "+
			"Check the encoding option.", line)
	default:
		w.text = fmt.Sprintf("Line %d: The text is not UTF-8, so names may be garbled and moves missing. "+
			"State the file's encoding with the encoding option, such as gbk, shift_jis or windows-1252.", line)
	}
}

// unreadableDate notes a game's date, unless it is empty.
func (w *Warnings) unreadableDate(date located) {
	if date.text == "" {
		return
	}
	if w.dates++; w.dates == 1 {
		w.date = fmt.Sprintf("Line %d: The date %.40q could not be read, and is left out. Write it as 2026-12-01.", date.line, date.text)
	}
}

// explain adds the warning about the text to a refusal, of which it may be the cause.
func (w *Warnings) explain(err error) error {
	if w.text == "" || domain.CodeOf(err) != domain.CodeInvalidRecord {
		return err
	}
	return domain.Errorf(domain.CodeInvalidRecord, "%v %s", err, w.text)
}
