package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// patience is the longest that a caller waits for anything.
const patience = time.Minute

// caller sends requests from one address. Unlike a client, it takes refusals and
// broken connections as answers to count.
type caller struct {
	transport *http.Transport
	address   string
}

func (s *server) caller(host int) caller {
	return caller{&http.Transport{DialContext: from(host).DialContext, MaxIdleConnsPerHost: 2 * atOnce}, s.address}
}

// call is a request, which is a GET unless it names a method.
type call struct {
	method, path string
	// A program sends its token in a header, and a browser in a cookie.
	token, cookie string
	contentType   string
	body          io.Reader
	// length announces the size of a body that cannot tell its own.
	length int64
	// into takes the answer's body, which is otherwise dropped.
	into io.Writer
}

func post(path, token, body string) call {
	return call{method: "POST", path: path, token: token, body: strings.NewReader(body)}
}

// answer is how a call ended: with a status such as "200", or with words for why there was none.
type answer struct {
	outcome string
	took    time.Duration
}

func (a answer) served() bool { return strings.HasPrefix(a.outcome, "2") }

// send reads the answer until it or ctx ends.
func (c caller) send(ctx context.Context, r call) answer {
	began := time.Now()
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request := must(http.NewRequestWithContext(limited, r.method, "http://"+c.address+r.path, r.body))
	request.ContentLength = max(request.ContentLength, r.length)
	if r.token != "" {
		request.Header.Set("Authorization", "Bearer "+r.token)
	}
	if r.cookie != "" {
		request.Header.Set("Cookie", "tictactoe="+r.cookie)
	}
	if r.contentType != "" {
		request.Header.Set("Content-Type", r.contentType)
	}
	if r.into == nil {
		r.into = io.Discard
	}
	response, err := c.transport.RoundTrip(request)
	if err == nil {
		defer response.Body.Close()
		if _, err = io.Copy(r.into, response.Body); err == nil || ctx.Err() != nil {
			return answer{strconv.Itoa(response.StatusCode), time.Since(began)}
		}
	}
	if limited.Err() != nil {
		return answer{"still waiting", time.Since(began)}
	}
	return answer{"cut off", time.Since(began)}
}

// sendAll sends n calls at once.
func (c caller) sendAll(ctx context.Context, n int, nth func(i int) call) answers {
	return gather(n, func(i int) answers { return answers{c.send(ctx, nth(i))} })
}

// gather runs n jobs at once, and joins their answers.
func gather(n int, job func(i int) answers) answers {
	all := make([]answers, n)
	var jobs sync.WaitGroup
	for i := range n {
		jobs.Go(func() { all[i] = job(i) })
	}
	jobs.Wait()
	return slices.Concat(all...)
}

type answers []answer

func (all answers) served() (n int) {
	for _, a := range all {
		if a.served() {
			n++
		}
	}
	return n
}

func (all answers) timings() (t timings) {
	for _, a := range all {
		t = append(t, a.took)
	}
	return t
}

// String counts the outcomes, as in "200: 17, 503: 43".
func (all answers) String() string {
	counts := map[string]int{}
	for _, a := range all {
		counts[a.outcome]++
	}
	var parts []string
	for _, outcome := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprintf("%s: %d", outcome, counts[outcome]))
	}
	return strings.Join(parts, ", ")
}
