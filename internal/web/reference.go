package web

import (
	"bytes"
	"cmp"
	"fmt"
	"html/template"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
)

// reference is the OpenAPI document, laid out for reading.
type reference struct {
	Introduction template.HTML
	Groups       []routeGroup
	Schemas      []schemaDoc
}

type routeGroup struct {
	Name   string
	Routes []routeDoc
}

type routeDoc struct {
	Method, Path, Summary string
	Description           template.HTML
	Takes, Answers        []fieldDoc
}

type schemaDoc struct {
	Name        string
	Description template.HTML
	Fields      []fieldDoc
}

// fieldDoc is a parameter, a body, an answer or a property. Schema names the
// schema that its Type refers to, if any.
type fieldDoc struct {
	Name, Type, Schema string
	Required           bool
	Description        template.HTML
}

func (s *Site) apiReference(v *visit) error {
	page, err := s.reference()
	if err != nil {
		return err
	}
	return render(v, "reference", "API reference", page)
}

func lazyReference(document func() ([]byte, error)) func() (reference, error) {
	return sync.OnceValues(func() (reference, error) {
		text, err := document()
		if err != nil {
			return reference{}, err
		}
		doc, err := openapi3.NewLoader().LoadFromData(text)
		if err != nil {
			return reference{}, err
		}
		return newReference(doc), nil
	})
}

func newReference(doc *openapi3.T) reference {
	r := reference{Introduction: markdown(doc.Info.Description)}
	for _, tag := range doc.Tags {
		group := routeGroup{Name: tag.Name}
		for address, item := range sorted(doc.Paths.Map()) {
			for method, operation := range sorted(item.Operations()) {
				if slices.Contains(operation.Tags, tag.Name) {
					group.Routes = append(group.Routes, newRouteDoc(method, address, item, operation))
				}
			}
		}
		r.Groups = append(r.Groups, group)
	}
	for name, schema := range sorted(doc.Components.Schemas) {
		r.Schemas = append(r.Schemas, schemaDoc{name, markdown(schema.Value.Description), properties(schema.Value)})
	}
	return r
}

func newRouteDoc(method, address string, item *openapi3.PathItem, operation *openapi3.Operation) routeDoc {
	route := routeDoc{Method: method, Path: address, Summary: operation.Summary, Description: markdown(operation.Description)}
	for _, p := range slices.Concat(item.Parameters, operation.Parameters) {
		field := newFieldDoc(p.Value.Name, p.Value.Schema, p.Value.Description, p.Value.Required)
		field.Type += ", in the " + p.Value.In
		route.Takes = append(route.Takes, field)
	}
	if body := operation.RequestBody; body != nil {
		route.Takes = append(route.Takes, contentDoc("body", body.Value.Content, body.Value.Description, body.Value.Required)...)
	}
	for status, answer := range sorted(operation.Responses.Map()) {
		route.Answers = append(route.Answers, contentDoc(status, answer.Value.Content, *cmp.Or(answer.Value.Description, new("")), false)...)
	}
	return route
}

// contentDoc describes a body, and the fields of one that has no named schema.
func contentDoc(name string, content openapi3.Content, description string, required bool) []fieldDoc {
	schema := cmp.Or(content["application/json"], content["application/problem+json"], &openapi3.MediaType{}).Schema
	if schema == nil {
		return []fieldDoc{{Name: name, Type: strings.Join(slices.Sorted(maps.Keys(content)), ", "), Description: markdown(description)}}
	}
	fields := []fieldDoc{newFieldDoc(name, schema, description, required)}
	if schema.Ref == "" {
		fields = append(fields, properties(schema.Value)...)
	}
	return fields
}

func properties(schema *openapi3.Schema) (fields []fieldDoc) {
	for _, part := range schema.AllOf {
		fields = append(fields, properties(part.Value)...)
	}
	for name, property := range sorted(schema.Properties) {
		fields = append(fields, newFieldDoc(name, property, "", slices.Contains(schema.Required, name)))
	}
	return fields
}

func newFieldDoc(name string, schema *openapi3.SchemaRef, description string, required bool) fieldDoc {
	field := fieldDoc{Name: name, Required: required}
	description = cmp.Or(description, schema.Value.Description)
	if schema.Value.Default != nil {
		description += fmt.Sprintf(" Default: `%v`.", schema.Value.Default)
	}
	for ; schema.Ref == "" && schema.Value.Items != nil; schema = schema.Value.Items {
		field.Type += "list of "
	}
	switch value := schema.Value; {
	case schema.Ref != "":
		field.Schema = path.Base(schema.Ref)
		field.Type += field.Schema
	case len(value.Enum) > 0:
		field.Type += "one of " + strings.Trim(fmt.Sprint(value.Enum), "[]")
	default:
		field.Type += strings.Join(value.Type.Slice(), " or ")
	}
	if values, ok := schema.Value.Extensions["x-extensible-enum"]; ok {
		description += " Now one of: " + strings.Trim(fmt.Sprint(values), "[]") + "."
	}
	if schema.Value.Nullable {
		field.Type += " or null"
	}
	field.Description = markdown(description)
	return field
}

// sorted ranges over a map in the order of its keys.
func sorted[M ~map[string]V, V any](m M) func(func(string, V) bool) {
	return func(yield func(string, V) bool) {
		for _, key := range slices.Sorted(maps.Keys(m)) {
			if !yield(key, m[key]) {
				return
			}
		}
	}
}

var markdownToHTML = goldmark.New(goldmark.WithExtensions(extension.Table))

func markdown(text string) template.HTML {
	var html bytes.Buffer
	_ = markdownToHTML.Convert([]byte(text), &html) // A buffer takes every write.
	return template.HTML(html.String())             //nolint:gosec // The text is our own, and goldmark drops raw HTML.
}
