package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"mime/multipart"
	"strings"
	"time"
)

func (t *trial) logIns() {
	t.burst(pupils, func(p pupil) call {
		return post("/v1/tokens", "", fmt.Sprintf(`{"name":%q,"password":%q}`, p.name, password))
	})
}

func (t *trial) movesAgainstHard() {
	t.burst(pupils, func(p pupil) call { return post("/v1/games/"+p.computer+"/moves", p.token, `{"row":7,"col":7}`) })
}

func (t *trial) reviews() {
	t.burst(pupils, func(p pupil) call { return call{path: "/v1/games/" + p.finished + "/analysis", cookie: p.token} })
}

// gameLine returns the nth small game as a line of NDJSON, filled up with spaces to 64 KiB.
func gameLine(n int) string {
	game := `{"rows":3,"cols":3,"win_length":3,"moves":` + cellsJSON(smallGames()[n])
	return game + strings.Repeat(" ", 64<<10-len(game)-2) + "}\n"
}

// uploads sends the largest file that the form takes. It holds few games, so that storing them does not take minutes.
func (t *trial) uploads() {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file := must(form.CreateFormFile("file", "games.ndjson"))
	for n := range 128 {
		must(io.WriteString(file, gameLine(n)))
	}
	check(form.Close())
	t.burst(1, func(p pupil) call {
		return call{method: "POST", path: "/import", cookie: p.token, contentType: form.FormDataContentType(), body: bytes.NewReader(body.Bytes())}
	})
}

// trickle is a body that yields ten spaces a second, until its context ends.
type trickle struct{ ctx context.Context }

func (r trickle) Read(p []byte) (int, error) {
	time.Sleep(100 * time.Millisecond)
	return copy(p, " "), r.ctx.Err()
}

// tricklingUploads has two pupils start on files of the largest size, and a third player import a game a second later.
func (t *trial) tricklingUploads() {
	t.beside(func() {
		ctx, leave := context.WithCancel(t.ctx)
		trickled := make(chan answers, 1)
		go func() {
			trickled <- t.crowd.sendAll(ctx, 2, func(i int) call {
				return call{method: "POST", path: "/v1/import", token: t.pupils[i].token, body: trickle{ctx}, length: 64 << 20}
			})
		}()
		span := time.After(t.span)
		time.Sleep(time.Second)
		other := answers{t.bystander.send(t.ctx, post("/v1/import", t.others.tokens[0], gameLine(0)))}
		<-span
		leave()
		t.atLeast(t.name+": another player's import is served", float64(other.served()), 1,
			fmt.Sprintf("%v in %s; the two uploads: %v", other, ms(other[0].took), <-trickled))
	})
}
