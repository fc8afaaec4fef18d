package record

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"
)

// maxJSONValues is more than the longest game has, and keeps what a game is
// decoded into as small as its text.
const maxJSONValues = 100_000

// jsonParser cuts a file into games: objects that follow each other, in lists or not.
type jsonParser struct {
	src      *source
	listLine int // where the open list starts, or 0
	text     []byte
}

func (p *jsonParser) next() (*draft, error) {
	for {
		r, ok := p.src.skipSpace()
		switch {
		case !ok && p.listLine != 0:
			return nil, refuse(p.listLine, `The list that starts here is not closed with "]".`)
		case !ok:
			return nil, io.EOF
		case r == '{':
			line := p.src.line
			if err := p.scanObject(); err != nil {
				return nil, err
			}
			return decodeGame(toUTF8(p.text, ""), line)
		case r == '[' && p.listLine == 0:
			p.listLine = p.src.line
		case r == ']' && p.listLine != 0:
			p.listLine = 0
		case r != ',':
			return nil, refuse(p.src.line, `%q stands where a game must start: in JSON, with "{".`, r)
		}
		p.src.next()
	}
}

// scanObject reads from "{" to its "}" into text.
func (p *jsonParser) scanObject() error {
	line := p.src.line
	p.text = p.text[:0]
	depth, values, quoted, escaped := 0, 0, false, false
	for len(p.text) < MaxGameBytes {
		b, ok := p.src.next()
		p.text = append(p.text, b)
		switch {
		case !ok:
			return refuse(line, `The game that starts here is not closed with "}".`)
		case quoted && b == '\n':
			return refuse(p.src.line-1, "A string is not closed with its quotation mark.")
		case quoted:
			quoted, escaped = escaped || b != '"', !escaped && b == '\\'
		case b == '"':
			quoted = true
		case b == '{':
			depth++
		case b == '}':
			if depth--; depth == 0 {
				return nil
			}
		case b == ',':
			if values++; values > maxJSONValues {
				return refuse(line, "The game that starts here is not closed, or has more than %d values.", maxJSONValues)
			}
		}
	}
	return tooLong(line)
}

// linesBefore counts the line ends in the first bytes of text.
func linesBefore(text []byte, offset int64) int {
	return bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))
}

// linesBeforeItem counts the line ends before an item of a list in a valid object.
func linesBeforeItem(object []byte, field string, index int) int {
	decoder := json.NewDecoder(bytes.NewReader(object))
	var value json.RawMessage
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		key, _ := decoder.Token()
		if name, _ := key.(string); !strings.EqualFold(name, field) {
			err = decoder.Decode(&value)
			continue
		}
		for _, err = decoder.Token(); err == nil && index >= 0; index-- {
			err = decoder.Decode(&value)
		}
		if err == nil {
			return linesBefore(object, decoder.InputOffset()-int64(len(value)))
		}
	}
	return 0
}
