package apitest

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Request is one call of the API.
type Request struct {
	Method string
	Path   string // escaped, with its query
	Token  string
	Body   string
	Header map[string]string
	// Malformed marks a request that breaks the document on purpose. Only its reply is checked.
	Malformed bool
}

// Reply is the whole answer to a Request.
type Reply struct {
	Status int
	Header http.Header
	Body   []byte
	t      testing.TB
}

// served keeps the first document fetched: all servers in a process embed the same one.
var served struct {
	sync.Mutex
	contract *contract
}

func (s *Server) contract() (*contract, error) {
	served.Lock()
	defer served.Unlock()
	if served.contract != nil {
		return served.contract, nil
	}
	req, err := s.build(Request{Method: http.MethodGet, Path: "/openapi.json"})
	if err != nil {
		return nil, err
	}
	reply, err := s.send(req)
	if err != nil {
		return nil, err
	}
	served.contract, err = parseContract(reply.Body)
	return served.contract, err
}

// Do sends a request and checks it and its reply against the document. It may
// be called from any goroutine: on a fault it marks the test as failed and
// returns, with Status 0 if there was no reply.
func (s *Server) Do(r Request) Reply {
	s.t.Helper()
	reply, err := s.do(r)
	assert.NoError(s.t, err, "%s %.200s", r.Method, r.Path)
	reply.t = s.t
	return reply
}

func (s *Server) do(r Request) (Reply, error) {
	contract, err := s.contract()
	if err != nil {
		return Reply{}, fmt.Errorf("loading the OpenAPI document: %w", err)
	}
	req, err := s.build(r)
	if err != nil {
		return Reply{}, err
	}
	if !r.Malformed {
		twin, _ := s.build(r)
		if err := contract.checkRequest(twin); err != nil {
			return Reply{}, fmt.Errorf("the request breaks the document: %w", err)
		}
	}
	reply, err := s.send(req)
	if err != nil {
		return Reply{}, err
	}
	if err := contract.checkReply(req, reply); err != nil {
		return reply, fmt.Errorf("the reply %d %.500s breaks the document: %w", reply.Status, reply.Body, err)
	}
	return reply, nil
}

func (s *Server) build(r Request) (*http.Request, error) {
	req, err := http.NewRequestWithContext(s.t.Context(), r.Method, s.url+r.Path, strings.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	if r.Body != "" {
		req.Header.Set("Content-Type", "application/json")
	}
	if r.Token != "" {
		req.Header.Set("Authorization", "Bearer "+r.Token)
	}
	for name, value := range r.Header {
		req.Header.Set(name, value)
	}
	return req, nil
}

func (s *Server) send(req *http.Request) (Reply, error) {
	res, err := s.client.Do(req)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = res.Body.Close() }()
	body, err := io.ReadAll(res.Body)
	return Reply{Status: res.StatusCode, Header: res.Header, Body: body}, err
}

// Get reads a path with no token.
func (s *Server) Get(path string) Reply {
	s.t.Helper()
	return s.Do(Request{Method: http.MethodGet, Path: path})
}

// Post sends a body, which may be empty, as the given player.
func (s *Server) Post(as Player, path, body string) Reply {
	s.t.Helper()
	return s.Send(as, http.MethodPost, path, body)
}

// Send is Post with any method.
func (s *Server) Send(as Player, method, path, body string) Reply {
	s.t.Helper()
	return s.Do(Request{Method: method, Path: path, Token: as.Token, Body: body})
}

// Together runs n calls at once and returns their replies in order.
func Together(n int, call func(i int) Reply) []Reply {
	replies := make([]Reply, n)
	start := make(chan struct{})
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			<-start
			replies[i] = call(i)
		})
	}
	close(start)
	wg.Wait()
	return replies
}

// Decode requires the status and returns the reply's JSON body.
func Decode[T any](r Reply, status int) T {
	r.t.Helper()
	require.Equal(r.t, status, r.Status, "%.500s", r.Body)
	var value T
	require.NoError(r.t, json.Unmarshal(r.Body, &value))
	return value
}

// Game requires the status and returns the game in the reply.
func (r Reply) Game(status int) Game {
	r.t.Helper()
	return Decode[Game](r, status)
}

// Problem requires a problem with this status and code, and returns its detail.
func (r Reply) Problem(status int, code string) string {
	r.t.Helper()
	problem := Decode[Problem](r, status)
	require.Equal(r.t, code, problem.Code, problem.Detail)
	require.Equal(r.t, status, problem.Status)
	require.NotEmpty(r.t, problem.Title)
	require.NotEmpty(r.t, problem.Detail)
	return problem.Detail
}
