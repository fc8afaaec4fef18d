// Package sheet writes CSV that opens right in a spreadsheet.
//
// It imports nothing else of this project.
package sheet

import (
	"bufio"
	"encoding/csv"
	"io"
	"regexp"
)

// ContentType is the media type of what a Writer writes.
const ContentType = "text/csv; charset=utf-8"

// Writer writes rows. Pass users' text through Text.
type Writer struct{ *csv.Writer }

// NewWriter starts a file with a header row. Nothing reaches out until a few
// kilobytes are written, or Close.
func NewWriter(out io.Writer, header ...string) *Writer {
	// The CSV writer adopts this buffer, and keeps any error for its next call.
	buffer := bufio.NewWriter(out)
	_, _ = buffer.WriteString("\ufeff") // Without it, Excel does not read UTF-8.
	w := &Writer{csv.NewWriter(buffer)}
	w.UseCRLF = true
	_ = w.Write(header)
	return w
}

// Close writes what is buffered.
func (w *Writer) Close() error {
	w.Flush()
	return w.Error()
}

// notText matches what a spreadsheet takes for a formula, a number, a date or a
// truth value, and what would look like text that was guarded.
var notText = regexp.MustCompile(`(?i)^\s*[-=+@'＝＋－＠]|^[\t\r]|^[$(.]?\d[-+\d\s.,:/%e)]*$|^(true|false)$`)

// laterFormula matches a formula after a semicolon, where spreadsheets of many
// locales start a new cell.
var laterFormula = regexp.MustCompile(`(;[\s"]*)([-=+@])`)

// Text puts an apostrophe before what a spreadsheet would not keep as text.
func Text(text string) string {
	if notText.MatchString(text) {
		text = "'" + text
	}
	return laterFormula.ReplaceAllString(text, "$1'$2")
}
