package httpapi_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNamesAndBoardsAreListed(t *testing.T) {
	s, ann, bob := start(t)
	assert.JSONEq(t, `{"items":[{"name":"ann"}],"next_cursor":null}`, string(s.Get("/v1/players?prefix=A").Body))
	assert.JSONEq(t, `{"items":[],"next_cursor":null}`, string(s.Get("/v1/players").Body))
	s.Win(ann, bob)
	s.Create(ann, bob)
	assert.JSONEq(t, `{"items":[{"variant":"3x3x3","games":2,"rated_games":1}],"next_cursor":null}`, string(s.Get("/v1/variants").Body))
}
