//go:build faults

package faults

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"
)

var web = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// request is a POST if it has a body, and else a GET.
type request struct {
	path, body            string
	token, key, lastEvent string
}

// answer has status 0 if none came, and then the cause as its body.
type answer struct {
	status     int
	retryAfter string
	body       []byte
	took       time.Duration
}

func (r request) open(ctx context.Context, url string) (*http.Response, error) {
	method := http.MethodGet
	if r.body != "" {
		method = http.MethodPost
	}
	req, err := http.NewRequestWithContext(ctx, method, url+r.path, strings.NewReader(r.body))
	if err != nil {
		return nil, err
	}
	req.GetBody = nil // Or net/http repeats a request unseen.
	if r.token != "" {
		req.Header.Set("Authorization", "Bearer "+r.token)
	}
	if r.key != "" {
		req.Header.Set("Idempotency-Key", r.key)
	}
	if r.lastEvent != "" {
		req.Header.Set("Last-Event-ID", r.lastEvent)
	}
	return web.Do(req)
}

func (r request) send(ctx context.Context, url string) answer {
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	began := time.Now()
	response, err := r.open(ctx, url)
	if err == nil {
		defer response.Body.Close()
		var body []byte
		if body, err = io.ReadAll(response.Body); err == nil {
			return answer{response.StatusCode, response.Header.Get("Retry-After"), body, time.Since(began)}
		}
	}
	return answer{body: []byte(err.Error()), took: time.Since(began)}
}

// unavailable reports whether the answer asks for the request to be sent again.
func (a answer) unavailable() bool {
	return a.status == http.StatusServiceUnavailable && a.retryAfter != ""
}
