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

const sniffBytes = 16 << 10

// source is a file as bytes in which every line ends with LF, and ASCII is ASCII.
type source struct {
	in     *bufio.Reader
	line   int   // of the next byte, from 1
	offset int64 // bytes read
	err    error // of the file; the source then acts as if it had ended
}

func newSource(file io.Reader) *source {
	s := &source{in: bufio.NewReaderSize(file, sniffBytes), line: 1}
	head, err := s.in.Peek(sniffBytes)
	s.failed(err)
	if found := sniff(head); found != nil {
		s.in = bufio.NewReader(found.NewDecoder().Reader(s.in))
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

// next returns the next byte, or false at the end.
func (s *source) next() (byte, bool) {
	b, err := s.in.ReadByte()
	if s.failed(err) {
		return 0, false
	}
	s.offset++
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
