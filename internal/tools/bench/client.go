package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/domain"
)

// refusalPause is how long a load waits before it repeats a refused request.
const refusalPause = 100 * time.Millisecond

// client is one HTTP/1.1 connection. Like pgbench, it shares the machine with what
// it measures, so it does as little as it can.
type client struct {
	conn    net.Conn
	in      *bufio.Reader
	request []byte
	body    bytes.Buffer
}

// from returns a dialer whose connections come from 127.0.0.host, which a server takes for a caller of its own.
func from(host int) *net.Dialer {
	return &net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, byte(host))}}
}

func (s *server) dial() *client { return s.dialFrom(1) }

func (s *server) dialFrom(host int) *client {
	conn := must(from(host).DialContext(s.ctx, "tcp", s.address))
	check(conn.SetDeadline(time.Now().Add(30 * time.Minute)))
	return &client{conn: conn, in: bufio.NewReader(conn)}
}

func (c *client) close() { _ = c.conn.Close() }

// open sends a request, and returns the answer with its body unread.
func (c *client) open(method, path, token, body string) *http.Response {
	c.request = c.request[:0]
	for _, part := range [...]string{
		method, " ", path, " HTTP/1.1\r\nHost: bench\r\nAuthorization: Bearer ", token,
		"\r\nContent-Length: ", strconv.Itoa(len(body)), "\r\n\r\n", body,
	} {
		c.request = append(c.request, part...)
	}
	must(c.conn.Write(c.request))
	return must(http.ReadResponse(c.in, nil))
}

// try returns an answer's status, and its body until the next request.
func (c *client) try(method, path, token, body string) (int, []byte) {
	answer := c.open(method, path, token, body)
	defer answer.Body.Close()
	c.body.Reset()
	must(io.Copy(&c.body, answer.Body))
	return answer.StatusCode, c.body.Bytes()
}

func (c *client) expect(want int, method, path, token, body string) []byte {
	status, answer := c.try(method, path, token, body)
	if status != want {
		panic(fmt.Sprintf("%s %s: %d %s", method, path, status, answer))
	}
	return answer
}

func (c *client) get(path string) []byte { return c.expect(http.StatusOK, "GET", path, "", "") }

func (c *client) post(path, token, body string) []byte {
	return c.expect(http.StatusCreated, "POST", path, token, body)
}

// insist sends a request that a busy server may refuse, and pauses if it does.
func (c *client) insist(method, path, token, body string) {
	switch status, answer := c.try(method, path, token, body); status {
	case http.StatusOK:
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		time.Sleep(refusalPause)
	default:
		panic(fmt.Sprintf("%s %s: %d %s", method, path, status, answer))
	}
}

// field returns the first string field of that name in some JSON, or "".
func field(json []byte, name string) string {
	_, rest, _ := bytes.Cut(json, []byte(`"`+name+`":"`))
	value, _, _ := bytes.Cut(rest, []byte(`"`))
	return string(value)
}

// pair is two players, X first.
type pair struct {
	tokens   [2]string
	opponent string
}

func (c *client) signUp(name string) pair {
	register := func(name string) string { return field(c.post("/v1/players", "", `{"name":"`+name+`"}`), "token") }
	return pair{[2]string{register(name + "x"), register(name + "o")}, name + "o"}
}

// create starts a rated game with further fields, and returns its id.
func (c *client) create(p pair, fields string) string {
	return field(c.post("/v1/games", p.tokens[0], `{"opponent":"`+p.opponent+`"`+fields+`}`), "id")
}

// move plays the move that follows ply others, and returns how long it took.
func (c *client) move(p pair, game string, ply int, cell domain.Cell) time.Duration {
	began := time.Now()
	c.post("/v1/games/"+game+"/moves", p.tokens[ply%2], moveBody(ply, cell))
	return time.Since(began)
}

func moveBody(ply int, cell domain.Cell) string {
	return `{"row":` + strconv.Itoa(cell.Row) + `,"col":` + strconv.Itoa(cell.Col) + `,"ply":` + strconv.Itoa(ply+1) + `}`
}

// cellsJSON writes moves as the API takes them in an opening or an import.
func cellsJSON(cells []domain.Cell) string {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = fmt.Sprintf("[%d,%d]", cell.Row, cell.Col)
	}
	return "[" + strings.Join(texts, ",") + "]"
}

// together runs n clients at once, and passes on the first failure.
func together[T any](s *server, n int, run func(i int, c *client) []T) []T {
	results, failures := make([][]T, n), make(chan string, n)
	var clients sync.WaitGroup
	for i := range n {
		clients.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					failures <- fmt.Sprint(cause)
				}
			}()
			c := s.dial()
			defer c.close()
			results[i] = run(i, c)
		})
	}
	if clients.Wait(); len(failures) > 0 {
		panic(<-failures)
	}
	return slices.Concat(results...)
}
