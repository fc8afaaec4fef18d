package apitest

import "github.com/getkin/kin-openapi/openapi3filter"

// The document describes exported files as text.
func init() {
	for _, mediaType := range []string{"application/x-ndjson", "application/x-go-sgf"} {
		openapi3filter.RegisterBodyDecoder(mediaType, openapi3filter.PlainBodyDecoder)
	}
}
