package record

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	utf "golang.org/x/text/encoding/unicode"
)

// headBytes is how much of a file is looked at before it is parsed.
const headBytes = 16 << 10

// source is a file as bytes in which every line ends with LF, and ASCII is ASCII.
type source struct {
	in     *bufio.Reader
	line   int   // of the next byte, from 1
	offset int64 // bytes read
	err    error // of the file; the source then acts as if it had ended

	warnings *Warnings
	stated   bool  // the user gave the encoding
	checked  int64 // the offset up to which checkText has looked
}

// newSource decodes a file from the stated encoding, which may be nil.
func newSource(file io.Reader, stated encoding.Encoding, warnings *Warnings) *source {
	s := &source{in: bufio.NewReaderSize(file, headBytes), line: 1, warnings: warnings, stated: stated != nil}
	from := stated
	if from == nil {
		from = sniff(s.peek(headBytes))
	}
	if from != nil {
		s.in = bufio.NewReaderSize(from.NewDecoder().Reader(s.in), headBytes)
	}
	return s
}

var declaredCharset = regexp.MustCompile(`(?is)^\s*\(.*?\bCA\s*\[\s*([-\w]+)\s*\]`)

// sniff returns the encoding of a file that must be decoded before it is parsed.
func sniff(head []byte) encoding.Encoding {
	switch {
	case len(head) < 2:
		return nil
	case head[0] == 0xFF && head[1] == 0xFE, head[0] != 0 && head[1] == 0:
		return utf.UTF16(utf.LittleEndian, utf.UseBOM)
	case head[0] == 0xFE && head[1] == 0xFF, head[0] == 0 && head[1] != 0:
		return utf.UTF16(utf.BigEndian, utf.UseBOM)
	}
	// An editor that saves SGF as UTF-8 leaves its CA as it was, so the bytes come first.
	if !utf8.Valid(head[:bytes.LastIndexByte(head, ']')+1]) {
		if name := declaredCharset.FindSubmatch(head); name != nil {
			return legacyCharset(string(name[1]))
		}
	}
	return nil
}

// legacyCharset returns the named encoding, or nil if it is unknown or Unicode.
func legacyCharset(name string) encoding.Encoding {
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil
	}
	if name, _ = htmlindex.Name(found); name == "utf-8" || name == "utf-16le" || name == "utf-16be" || name == "replacement" {
		return nil
	}
	return found
}

// toUTF8 decodes text that is not UTF-8: as charset, or else as Windows-1252.
func toUTF8(text []byte, charset string) []byte {
	if utf8.Valid(text) {
		return text
	}
	from := legacyCharset(charset)
	if from == nil {
		from = charmap.Windows1252
	}
	decoded, _ := from.NewDecoder().Bytes(text) // A decoder replaces what it cannot read.
	return decoded
}

func (s *source) failed(err error) bool {
	if err != nil && s.err == nil && !errors.Is(err, io.EOF) {
		s.err = err
	}
	return err != nil
}

// peek returns up to n bytes, and leaves them unread.
func (s *source) peek(n int) []byte {
	ahead, err := s.in.Peek(n)
	s.failed(err)
	return ahead
}

// checkText warns if the character whose first byte was just read is broken. A decoder
// puts U+FFFD in place of what it cannot read.
func (s *source) checkText(first byte) {
	var char [utf8.UTFMax]byte
	char[0] = first
	copy(char[1:], s.peek(utf8.UTFMax-1))
	r, size := utf8.DecodeRune(char[:])
	if s.checked = s.offset + int64(size) - 1; r == utf8.RuneError && (size == 1 || s.stated) {
		s.warnings.unreadableText(s.line, s.stated)
	}
}

// next returns the next byte, or false at the end.
func (s *source) next() (byte, bool) {
	b, err := s.in.ReadByte()
	if s.failed(err) {
		return 0, false
	}
	if s.offset++; b >= utf8.RuneSelf && s.offset > s.checked {
		s.checkText(b)
	}
	if b == '\r' {
		if after, err := s.in.Peek(1); !s.failed(err) && after[0] == '\n' {
			_, _ = s.in.Discard(1)
		}
		b = '\n'
	}
	if b == '\n' {
		s.line++
	}
	return b, true
}

// skipSpace returns the next character that is not blank and leaves it unread,
// or false at the end.
func (s *source) skipSpace() (rune, bool) {
	for {
		r, size, err := s.in.ReadRune()
		if s.failed(err) {
			return 0, false
		}
		_ = s.in.UnreadRune()
		if !blank(r) {
			return r, true
		}
		for range size {
			s.next()
		}
	}
}

// blank also covers the byte order marks of files that were joined, and the
// end-of-file mark of DOS.
func blank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == 0x1a }
