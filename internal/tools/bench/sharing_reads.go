package main

import (
	"bytes"
	"context"
	"fmt"
	"time"
)

const longList = "/v1/games?limit=200"

// slowReader takes about 100 kB a second, until its context ends.
type slowReader struct{ ctx context.Context }

func (r slowReader) Write(p []byte) (int, error) {
	select {
	case <-time.After(time.Duration(len(p)) * 10 * time.Microsecond):
		return len(p), nil
	case <-r.ctx.Done():
		return 0, r.ctx.Err()
	}
}

// slowExports starts the exports one after another during a span, and holds them for a
// second one. Started at once, they could all time out before they held any memory.
func (t *trial) slowExports() {
	const exports = 30
	t.sustain(2*t.span, func(ctx context.Context) answers {
		return t.crowd.sendAll(ctx, exports, func(i int) call {
			time.Sleep(t.span * time.Duration(i) / exports)
			return call{path: "/v1/export", into: slowReader{ctx}}
		})
	})
}

// readers has 32 anonymous callers ask for one path again and again.
func (t *trial) readers(path string) {
	t.sustain(t.span, func(ctx context.Context) answers {
		return gather(atOnce, func(int) (all answers) {
			for ctx.Err() == nil {
				a := t.crowd.send(ctx, call{path: path})
				if all = append(all, a); !a.served() {
					time.Sleep(refusalPause)
				}
			}
			return all
		})
	})
}

func (t *trial) coldLists() { t.readers(longList) }

// warmLists first reads the list once, which also shows that it holds the large games.
func (t *trial) warmLists() {
	var list bytes.Buffer
	a := t.crowd.send(t.ctx, call{path: longList, into: &list})
	if n := bytes.Count(list.Bytes(), []byte(`"ply":2500`)); n != 200 {
		panic(fmt.Sprintf("%s: %s, with %d full games", longList, a.outcome, n))
	}
	t.readers(longList)
}

func (t *trial) replays() {
	t.sustain(t.span, func(ctx context.Context) answers {
		return t.crowd.sendAll(ctx, 200, func(int) call { return call{path: "/v1/games/" + t.huge[0] + "/events"} })
	})
}
