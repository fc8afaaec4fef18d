package roster

import (
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// separators are tried in this order, since names hold commas more often than the others.
const separators = "\t;|,"

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\v", "\n", "\f", "\n", "\u2028", "\n", "\x1a", "")
	// excelHint is the first line by which Excel is told the separator.
	excelHint = regexp.MustCompile(`(?i)^"?sep=."?`)
	markup    = regexp.MustCompile(`^\s*(<[?!]|(?i:<html|<table)|\{|\[\s*[{"\[])`)
)

// readText reads CSV, or one name a line.
func readText(file []byte, label string) (table, error) {
	text, err := decode(file, label)
	if err != nil {
		return table{}, err
	}
	if markup.MatchString(text) {
		return table{}, unclear("This is HTML, XML, RTF or JSON, and not a list of names. %s", saveAs)
	}
	text = excelHint.ReplaceAllString(text, "")
	lines, err := splitLines(text)
	if err != nil {
		return table{}, err
	}
	// The separator is the one that shows the fullest header or, with no header, splits most rows.
	var (
		best      = lines
		bestErr   error
		bestScore = lines.header().score()
	)
	for _, separator := range separators {
		if !strings.ContainsRune(text, separator) {
			continue
		}
		t, err := splitCells(text, separator)
		score := t.header().score()
		if score > bestScore || bestScore == 0 && best.separator == 0 && t.isSplit(lines) {
			best, bestErr, bestScore = t, err, score
		}
	}
	return best, bestErr
}

// decode returns a file as text whose lines end with LF. A byte order mark wins over the label.
func decode(file []byte, label string) (string, error) {
	if label == "" {
		label = "utf-8"
	}
	from, err := htmlindex.Get(label)
	if err != nil || from == encoding.Replacement {
		return "", unclear("encoding must be a label such as utf-8, windows-1252, gbk or shift_jis, not %.40q.", label)
	}
	decoded, _, _ := transform.Bytes(utf.BOMOverride(from.NewDecoder()), file) // A decoder replaces what it cannot read.
	text := lineEnds.Replace(string(decoded))
	lineAt := func(offset int) int { return 1 + strings.Count(text[:offset], "\n") }
	if at := strings.IndexRune(text, unicode.ReplacementChar); at >= 0 {
		return "", unclear("Line %d is not text in %s. Choose the file's encoding (Excel in western Europe and the Americas "+
			"writes windows-1252), or save the list as xlsx or CSV UTF-8.", lineAt(at), label)
	}
	if at := strings.IndexFunc(text, func(r rune) bool { return r < ' ' && !unicode.IsSpace(r) }); at >= 0 {
		return "", unclear("Line %d holds the control character %U, so the file is not plain text in %s. %s", lineAt(at), text[at], label, saveAs)
	}
	return text, nil
}

// splitLines reads each line as one cell, which may stand in quotes.
func splitLines(text string) (t table, err error) {
	for i, line := range strings.Split(text, "\n") {
		line = strings.Trim(line, separators+" ")
		if len(line) > 1 && line[0] == '"' && line[len(line)-1] == '"' {
			line = strings.ReplaceAll(line[1:len(line)-1], `""`, `"`)
		}
		if err = t.add(i+1, []string{line}); err != nil {
			break
		}
	}
	return t, err
}

// splitCells reads CSV. With an error it returns the rows before it.
func splitCells(text string, separator rune) (table, error) {
	t := table{separator: separator}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		} else if err != nil {
			return t, unclear("The file is not CSV: %v.", err)
		}
		line, _ := reader.FieldPos(0)
		// A stray quote within a line does no harm, but one that swallows later lines would lose people.
		if source := strings.TrimSpace(text[start:reader.InputOffset()]); strings.Contains(source, "\n") && !wellQuoted(source, separator) {
			return t, unclear("Line %d opens a double quote that is not closed at the end of its cell.", line)
		}
		if err := t.add(line, cells); err != nil {
			return t, err
		}
	}
}

func wellQuoted(record string, separator rune) bool {
	reader := csv.NewReader(strings.NewReader(record))
	reader.Comma, reader.TrimLeadingSpace = separator, separator != '\t'
	_, err := reader.Read()
	return err == nil
}

// isSplit reports whether a table with no header has columns, given the same text as lines.
// A comma with a space after it, between two parts of a name, is that of "Surname, Name".
func (t table) isSplit(lines table) bool {
	if !most(t.rows, func(r row) bool { return len(r.filled()) > 1 }) {
		return false
	}
	withComma := slices.DeleteFunc(slices.Clone(lines.rows), func(r row) bool { return !strings.Contains(r.cell(0), ",") })
	surnamesFirst := most(withComma, func(r row) bool {
		name := bullet.ReplaceAllString(r.cell(0), "")
		return strings.Contains(name, ", ") && !strings.Contains(givenFirst(name), ",") && !strings.ContainsAny(name, `"@0123456789`)
	})
	return t.separator != ',' || !surnamesFirst
}
