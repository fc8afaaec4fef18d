package apitest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
)

// contract is an OpenAPI document read strictly. Clients must allow for new
// fields and values, but the server may send only those that it documents.
type contract struct{ doc *openapi3.T }

var checkOptions = &openapi3filter.Options{
	IncludeResponseStatus:             true,
	RejectWhenRequestBodyNotSpecified: true,
	SkipSettingDefaults:               true,
	AuthenticationFunc: func(_ context.Context, in *openapi3filter.AuthenticationInput) error {
		if !strings.HasPrefix(in.RequestValidationInput.Request.Header.Get("Authorization"), "Bearer ") {
			return in.NewError(nil)
		}
		return nil
	},
}

func parseContract(document []byte) (*contract, error) {
	doc, err := openapi3.NewLoader().LoadFromData(document)
	if err != nil {
		return nil, err
	}
	if err := doc.Validate(context.Background()); err != nil {
		return nil, err
	}
	seen := map[*openapi3.Schema]bool{}
	for _, schema := range doc.Components.Schemas {
		tighten(schema, seen)
	}
	for _, item := range doc.Paths.Map() {
		for _, operation := range item.Operations() {
			for _, response := range operation.Responses.Map() {
				for _, media := range response.Value.Content {
					tighten(media.Schema, seen)
				}
			}
		}
	}
	return &contract{doc}, nil
}

// tighten closes a schema's objects and extensible enums. It merges the parts
// of an allOf first, as each closed part would refuse the others' fields.
func tighten(ref *openapi3.SchemaRef, seen map[*openapi3.Schema]bool) {
	if ref == nil || seen[ref.Value] {
		return
	}
	schema := ref.Value
	seen[schema] = true
	for _, part := range schema.AllOf {
		tighten(part, seen)
		if schema.Properties == nil {
			schema.Properties = openapi3.Schemas{}
		}
		maps.Copy(schema.Properties, part.Value.Properties)
		schema.Required = append(schema.Required, part.Value.Required...)
		schema.Type = part.Value.Type
	}
	schema.AllOf = nil
	if values, ok := schema.Extensions["x-extensible-enum"].([]any); ok {
		schema.Enum = values
	}
	extra := &schema.AdditionalProperties
	if schema.Type.Is("object") && extra.Has == nil && extra.Schema == nil {
		extra.Has = new(false)
	}
	for _, property := range schema.Properties {
		tighten(property, seen)
	}
	tighten(schema.Items, seen)
	tighten(extra.Schema, seen)
}

// match finds the documented operation for a request, or returns nil.
func (c *contract) match(req *http.Request) *openapi3filter.RequestValidationInput {
	for _, path := range c.doc.Paths.InMatchingOrder() {
		item := c.doc.Paths.Value(path)
		params, ok := matchPath(path, req.URL.EscapedPath())
		if operation := item.Operations()[req.Method]; ok && operation != nil {
			return &openapi3filter.RequestValidationInput{
				Request: req, PathParams: params, Options: checkOptions,
				Route: &routers.Route{Spec: c.doc, Path: path, PathItem: item, Method: req.Method, Operation: operation},
			}
		}
	}
	return nil
}

func matchPath(template, escaped string) (params map[string]string, ok bool) {
	want, got := strings.Split(template, "/"), strings.Split(escaped, "/")
	if len(want) != len(got) {
		return nil, false
	}
	params = map[string]string{}
	for i, segment := range want {
		if strings.HasPrefix(segment, "{") && got[i] != "" {
			params[strings.Trim(segment, "{}")], _ = url.PathUnescape(got[i])
		} else if segment != got[i] {
			return nil, false
		}
	}
	return params, true
}

// checkRequest consumes the request's body.
func (c *contract) checkRequest(req *http.Request) error {
	in := c.match(req)
	if in == nil {
		return routers.ErrPathNotFound
	}
	for name := range req.URL.Query() {
		if in.Route.Operation.Parameters.GetByInAndName("query", name) == nil &&
			in.Route.PathItem.Parameters.GetByInAndName("query", name) == nil {
			return fmt.Errorf("query parameter %q is not documented", name)
		}
	}
	return openapi3filter.ValidateRequest(req.Context(), in)
}

// checkReply allows only a 404 or 405 problem where no operation is documented.
func (c *contract) checkReply(req *http.Request, reply Reply) error {
	in := c.match(req)
	if in == nil {
		problem := c.doc.Components.Responses["NotFound"]
		in = &openapi3filter.RequestValidationInput{Request: req, Route: &routers.Route{
			Spec: c.doc,
			Operation: &openapi3.Operation{Responses: openapi3.NewResponses(
				openapi3.WithStatus(http.StatusNotFound, problem),
				openapi3.WithStatus(http.StatusMethodNotAllowed, problem),
			)},
		}}
	}
	return openapi3filter.ValidateResponse(req.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: in, Options: checkOptions,
		Status: reply.Status, Header: reply.Header, Body: io.NopCloser(bytes.NewReader(reply.Body)),
	})
}
