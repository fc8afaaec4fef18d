// Package params reads query parameters strictly, for the routes and the pages.
//
// It may import domain and internal/catalog.
package params

import (
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/domain"
)

// Reader hands out parameters and keeps the first error, so that a handler reads
// all it needs and then asks Err once. An empty parameter is an absent one.
type Reader struct {
	unread url.Values
	err    error
}

// Parse returns a Reader of a query string.
func Parse(query string) *Reader {
	if query == "" {
		return &Reader{}
	}
	values, err := url.ParseQuery(query)
	r := &Reader{unread: values}
	if err != nil {
		r.malformed("The query string is malformed: %v.", err)
	}
	return r
}

// Err returns the first error, which may be a parameter that nothing read.
func (r *Reader) Err() error {
	if r.err == nil && len(r.unread) > 0 {
		r.malformed("%.40q is not a parameter of this route.", slices.Min(slices.Collect(maps.Keys(r.unread))))
	}
	return r.err
}

// Failure is Err for a page, which lets unknown parameters pass.
func (r *Reader) Failure() error { return r.err }

// Fail records an error, unless it is nil or there is one already.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *Reader) malformed(format string, args ...any) {
	r.Fail(domain.Errorf(domain.CodeInvalidRequest, format, args...))
}

// All returns each value of a parameter that may be repeated.
func (r *Reader) All(name string) []string {
	var values []string
	for _, value := range r.unread[name] {
		if value = strings.TrimSpace(value); value != "" {
			values = append(values, value)
		}
	}
	delete(r.unread, name)
	return values
}

// Text returns a parameter, or "".
func (r *Reader) Text(name string) string {
	values := r.All(name)
	if len(values) > 1 {
		r.malformed("%s is given more than once.", name)
	}
	if len(values) == 0 {
		return ""
	}
	return values[0]
}

// Int returns a whole number, or nil. One too large to hold is the largest that
// can be held, so that it is refused as out of its range.
func (r *Reader) Int(name string) *int {
	text := r.Text(name)
	if text == "" {
		return nil
	}
	n, err := strconv.ParseInt(text, 10, 32)
	if errors.Is(err, strconv.ErrSyntax) {
		r.malformed("%s must be a whole number, not %.40q.", name, text)
	}
	return new(int(n))
}

// Bool returns true or false, or nil.
func (r *Reader) Bool(name string) *bool {
	text := r.Text(name)
	if text == "" {
		return nil
	}
	value, err := strconv.ParseBool(strings.ToLower(text))
	if err != nil {
		r.malformed("%s must be true or false, not %.40q.", name, text)
	}
	return &value
}

// Word returns one of the choices; the first is the default.
func (r *Reader) Word(name string, choices ...string) string {
	text := r.Text(name)
	if text == "" {
		return choices[0]
	}
	word, err := domain.ParseWord(name, text, choices...)
	r.Fail(err)
	return word
}
