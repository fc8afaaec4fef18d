package apitest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/tictactoe/tictactoe/httpapi"
)

func documentOnDisk(t *testing.T) *contract {
	t.Helper()
	document, err := httpapi.Document()
	require.NoError(t, err)
	c, err := parseContract(document)
	require.NoError(t, err)
	return c
}

func TestContractRefusesUndocumentedReplies(t *testing.T) {
	t.Parallel()
	c := documentOnDisk(t)
	const plain, problem = "application/json", "application/problem+json"
	for _, tc := range []struct {
		path              string
		status            int
		contentType, body string
		fault             string // "" for a reply that must pass
	}{
		{"/v1/players/ann", 200, plain, `{"id":"1","name":"ann","variants":[]}`, ""},
		{"/v1/players/ann", 200, plain, `{"id":"1","name":"ann","variants":[],"token":"t"}`, "token"},
		{"/v1/players/ann", 200, plain, `{"id":"1","variants":[]}`, "name"},
		{"/v1/players/ann", 200, plain, `{"id":"1","name":"ann","variants":null}`, "nullable"},
		{"/v1/players/ann", 418, plain, `{}`, "status is not supported"},
		{"/v1/players/ann", 404, problem, `{"status":404,"title":"t","detail":"d","code":"not_found"}`, ""},
		{"/v1/players/ann", 404, problem, `{"status":404,"title":"t","detail":"d","code":"lost"}`, "allowed values"},
		{"/v1/players/ann", 404, plain, `{"status":404,"title":"t","detail":"d","code":"not_found"}`, "Content-Type"},
		{"/v1/nothing", 404, problem, `{"status":404,"title":"t","detail":"d","code":"not_found"}`, ""},
		{"/v1/nothing", 200, plain, `{}`, "status is not supported"},
	} {
		err := c.checkReply(httptest.NewRequestWithContext(t.Context(), http.MethodGet, tc.path, nil),
			Reply{Status: tc.status, Header: http.Header{"Content-Type": {tc.contentType}}, Body: []byte(tc.body)})
		if tc.fault == "" {
			assert.NoError(t, err, tc.body)
		} else {
			assert.ErrorContains(t, err, tc.fault, tc.body)
		}
	}
}

func TestContractRefusesUndocumentedRequests(t *testing.T) {
	t.Parallel()
	c := documentOnDisk(t)
	check := func(method, path, body string) error {
		req := httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(body))
		req.Header.Set("Content-Type", "application/json")
		return c.checkRequest(req)
	}
	require.NoError(t, check("POST", "/v1/players", `{"name":"ann"}`))
	assert.ErrorContains(t, check("POST", "/v1/players", `{"name":"ann","age":3}`), "age")
	assert.ErrorContains(t, check("POST", "/v1/games", `{}`), "security")
	assert.ErrorContains(t, check("GET", "/v1/games?colour=red", ""), "colour")
	assert.ErrorContains(t, check("GET", "/v1/games?limit=0", ""), "limit")
	assert.ErrorContains(t, check("GET", "/v1/nothing", ""), "no matching operation")
}
