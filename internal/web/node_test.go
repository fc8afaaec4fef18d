package web_test

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// node is a part of a parsed page. One that was not found is empty.
type node struct{ *html.Node }

func (e node) all(tags ...string) (found []node) {
	if e.Node == nil {
		return nil
	}
	for n := range e.Descendants() {
		if n.Type == html.ElementNode && (len(tags) == 0 || slices.Contains(tags, n.Data)) {
			found = append(found, node{n})
		}
	}
	return found
}

func (e node) first(attribute, value string) node {
	for _, child := range e.all() {
		if child.attr(attribute) == value {
			return child
		}
	}
	return node{}
}

// link is the address of the first link whose text holds these words.
func (e node) link(words string) string {
	for _, a := range e.all("a") {
		if strings.Contains(a.text(), words) {
			return a.attr("href")
		}
	}
	return ""
}

func (e node) has(name string) bool {
	return e.Node != nil && slices.ContainsFunc(e.Attr, func(a html.Attribute) bool { return a.Key == name })
}

func (e node) attr(name string) string {
	if !e.has(name) {
		return ""
	}
	return e.Attr[slices.IndexFunc(e.Attr, func(a html.Attribute) bool { return a.Key == name })].Val
}

func (e node) text() string {
	if e.Node == nil {
		return ""
	}
	var words []string
	for n := range e.Descendants() {
		if n.Type == html.TextNode {
			words = append(words, strings.Fields(n.Data)...)
		}
	}
	return strings.Join(words, " ")
}

// form is the one that an element names, or else stands in.
func (e node) form() node {
	for n := range e.Ancestors() {
		if n.Data == "form" {
			return node{n}
		}
		if n.Data == "body" && e.has("form") {
			return node{n}.first("id", e.attr("form"))
		}
	}
	return node{}
}

// fields is what a browser would send for a form as it stands.
func (e node) fields() url.Values {
	fields := url.Values{}
	for _, field := range e.all("input", "select", "textarea") {
		value := field.attr("value")
		if field.Data == "textarea" && field.FirstChild != nil {
			value = field.FirstChild.Data
		}
		for i, option := range field.all("option") {
			if i == 0 || option.has("selected") {
				value = option.attr("value")
			}
		}
		if ticks := field.attr("type") == "radio" || field.attr("type") == "checkbox"; field.has("name") && (!ticks || field.has("checked")) {
			fields.Add(field.attr("name"), value)
		}
	}
	return fields
}
