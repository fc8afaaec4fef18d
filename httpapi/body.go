package httpapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/domain"
)

const maxBodyBytes = 64 << 10

// noBody is the body of a route that takes none.
type noBody struct{}

// readBody decodes the body as a JSON object, whatever its Content-Type; an empty
// body has no fields. It also refuses query parameters that were not read by now.
func readBody[T any](r *request) (body T, err error) {
	if err := r.query.Err(); err != nil {
		return body, err
	}
	text, err := r.readAll(maxBodyBytes)
	if err != nil {
		return body, err
	}
	text = bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff")))
	switch {
	case len(text) == 0:
		return body, nil
	case !utf8.Valid(text):
		return body, malformed("The body is not valid UTF-8.")
	case text[0] != '{':
		return body, malformed("The body must be a JSON object.")
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&body); err != nil {
		return body, explainJSON(err)
	}
	if decoder.InputOffset() < int64(len(text)) {
		return body, malformed("The body goes on after its JSON object.")
	}
	return body, nil
}

func (r *request) readAll(limit int64) ([]byte, error) {
	var text []byte
	var err error
	if r.c.Request.ContentLength <= limit {
		text, err = io.ReadAll(http.MaxBytesReader(r.c.Writer, r.c.Request.Body, limit))
	}
	if _, over := errors.AsType[*http.MaxBytesError](err); over || r.c.Request.ContentLength > limit {
		return nil, tooLarge(limit)
	}
	if err != nil {
		return nil, malformed("The body did not arrive whole.")
	}
	return text, nil
}

func tooLarge(limit int64) error {
	return domain.Errorf(domain.CodeTooLarge, "The body is larger than the limit of %d bytes.", limit)
}

func explainJSON(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		field := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:] // Without the names of embedded structs.
		return malformed("%s must be %s.", field, describe(wrong.Type))
	}
	if field, ok := strings.CutPrefix(err.Error(), "json: unknown field "); ok {
		return malformed("%.42s is not a field of this request.", field)
	}
	return malformed("The body is not valid JSON: %v.", err)
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Struct:
		return "an object"
	case reflect.Slice:
		if t.Elem().Kind() == reflect.String {
			return "a list of words"
		}
		return "a list of [row, col] pairs"
	default:
		return "a whole number"
	}
}

func malformed(format string, args ...any) error {
	return domain.Errorf(domain.CodeInvalidRequest, format, args...)
}

func missing(field string) error { return malformed("%s is missing.", field) }

// integer is a JSON whole number. One too large to hold is the largest that can
// be held, so that it is refused as out of its range and not as malformed.
type integer int

func (n *integer) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseInt(strings.TrimSuffix(string(text), ".0"), 10, 32)
	if errors.Is(err, strconv.ErrSyntax) {
		return &json.UnmarshalTypeError{Value: "value", Type: reflect.TypeFor[int]()}
	}
	*n = integer(value)
	return nil
}

// pairs is moves written [[row, col], …].
type pairs [][]*integer

func (p pairs) cells(field string) ([]domain.Cell, error) {
	cells := make([]domain.Cell, len(p))
	for i, pair := range p {
		if len(pair) != 2 || pair[0] == nil || pair[1] == nil {
			return nil, malformed("%s: move %d must be a pair, [row, col].", field, i+1)
		}
		cells[i] = domain.Cell{Row: int(*pair[0]), Col: int(*pair[1])}
	}
	return cells, nil
}
