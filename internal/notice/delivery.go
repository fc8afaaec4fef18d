package notice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/domain/game"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/limit"
)

const (
	// maxRequests is how many requests one working channel gets at once. A failing one gets one.
	maxRequests = 8
	// maxMailed is how many notices one mail holds.
	maxMailed    = 200
	mailInterval = time.Hour
	// A notice's waits double from firstRetry to longestRetry, for retryLife. A failing
	// channel also rests between any two requests, up to longestRest.
	firstRetry   = 2 * time.Second
	longestRetry = time.Hour
	retryLife    = day
	longestRest  = time.Minute
	// rationRest is how long a channel rests once its player has had all the requests that the rate allows.
	rationRest = time.Second
)

// delivery is one turn of a reserved channel: what to send, and what becomes of its items.
type delivery struct {
	Settlement
	now     time.Time
	parcels []parcel
}

// parcel is one request or mail.
type parcel struct {
	items    []Item
	messages []Message
}

func (p *parcel) add(item Item, m Message) {
	p.items, p.messages = append(p.items, item), append(p.messages, m)
}

// prepare reads a channel's items, and sorts them into those to send, to drop and to keep.
func (w *Worker) prepare(ctx context.Context, channel int64) (*delivery, error) {
	batch, err := w.outbox.Load(ctx, channel, maxMailed)
	if err != nil {
		return nil, err
	}
	d := &delivery{Settlement: Settlement{Channel: batch.Channel, RestUntil: batch.Now}, now: batch.Now}
	items := d.ripe(batch.Items)
	records, err := w.records(ctx, items)
	if err != nil {
		return nil, err
	}
	var digest parcel
	for _, item := range items {
		m, wanted := d.message(item, records[item.Game])
		if wanted && item.Kind == PasswordReset {
			var code account.Digest
			m.ResetCode, code = account.NewResetCode()
			if err := w.outbox.SetResetCode(ctx, channel, code, resetValidity); err != nil {
				return nil, err
			}
		}
		switch {
		case !wanted:
		case d.inDigest(item):
			digest.add(item, m)
		default:
			d.parcels = append(d.parcels, parcel{[]Item{item}, []Message{m}})
		}
	}
	d.mailOrHold(digest)
	return d, nil
}

// inDigest reports whether an item shares a mail with all else that waits.
func (d *delivery) inDigest(item Item) bool {
	return d.Channel.Medium == Email && item.Kind != Confirmation && item.Kind != PasswordReset
}

// ripe chooses the items to deal with now. A mail also takes those that were held back.
func (d *delivery) ripe(items []Item) (chosen []Item) {
	room := maxRequests
	if d.Channel.Failures > 0 || d.Channel.Medium == Email {
		room = 1
	}
	for _, item := range items {
		switch {
		case d.inDigest(item) && (item.Kind != YourTurn || d.now.Sub(item.CreatedAt) >= TurnDelay):
			chosen = append(chosen, item)
		case room > 0 && !item.DueAt.After(d.now):
			chosen, room = append(chosen, item), room-1
		}
	}
	return chosen
}

func (w *Worker) records(ctx context.Context, items []Item) (map[int64]*game.Record, error) {
	keys := make([]int64, len(items))
	for i, item := range items {
		keys[i] = item.Game
	}
	slices.Sort(keys)
	records, err := w.outbox.LoadGames(ctx, slices.Compact(keys))
	byKey := make(map[int64]*game.Record, len(records))
	for _, r := range records {
		byKey[r.Key] = r
	}
	return byKey, err
}

// message words an item. If it is not to be sent, it settles the item and reports false.
func (d *delivery) message(item Item, record *game.Record) (Message, bool) {
	m := Message{Notice: Notice{Key: item.Key, Kind: item.Kind, CreatedAt: item.CreatedAt, TournamentID: item.TournamentID, Wording: item.Wording}}
	if item.Game == 0 {
		return m, true
	}
	then, now, readable := replay(record, item.Seq)
	switch {
	case !readable && d.now.Sub(item.CreatedAt) < retryLife: // A server of a later release may read it.
		item.DueAt = d.now.Add(longestRest)
		d.Later = append(d.Later, item)
		return m, false
	case !readable || d.Channel.Medium != Webhook && !stillHolds(item.Kind, then, now):
		d.Done = append(d.Done, item.Key)
		return m, false
	}
	if m.Game = now; d.Channel.Medium == Webhook { // Its retries are the same, while a person wants the latest.
		m.Game = then
	}
	m.Moves = record.Moves()[:m.Game.Board.Ply()]
	m.describe(m.Game, d.Channel.Player)
	return m, true
}

// replay returns a game after so many rows, and after all.
func replay(record *game.Record, seq int) (then, now *game.Game, readable bool) {
	if record == nil || seq > len(record.Log) {
		return nil, nil, false
	}
	then, err := game.ReplayTo(record, seq)
	for now = then.Clone(); err == nil && now.Seq < len(record.Log); {
		err = now.Advance(record)
	}
	return then, now, err == nil
}

// mailOrHold sends the digest if its hour has come or it holds a warning, and else keeps it until then.
func (d *delivery) mailOrHold(digest parcel) {
	due := slices.DeleteFunc(slices.Clone(digest.items), func(item Item) bool { return item.DueAt.After(d.now) })
	next := d.Channel.MailedAt.Add(mailInterval)
	urgent := slices.ContainsFunc(due, func(item Item) bool { return item.Kind == DeadlineNear })
	if urgent || len(due) > 0 && !next.After(d.now) {
		d.parcels = append(d.parcels, digest)
		return
	}
	for _, item := range due {
		item.DueAt = next
		d.Later = append(d.Later, item)
	}
}

// ration leaves in the outbox the requests that exceed the player's rate. Nobody confirms a URL,
// so without this a player's channels would multiply each write into a flood for a stranger.
func (d *delivery) ration(rates limit.Rates) {
	if d.Channel.Medium == Email {
		return
	}
	for i := range d.parcels {
		if rates.Notice(d.Channel.Player.ID) != nil {
			d.parcels, d.RestUntil = d.parcels[:i], d.now.Add(rationRest)
			return
		}
	}
}

// record notes how each parcel fared.
func (d *delivery) record(errs []error) {
	c := &d.Channel
	for i, p := range d.parcels {
		if errs[i] != nil {
			continue
		}
		for _, item := range p.items {
			d.Done = append(d.Done, item.Key)
		}
		if c.LastSuccess, c.Failures = d.now, 0; d.inDigest(p.items[0]) {
			c.MailedAt = d.now
		}
	}
	for i, p := range d.parcels {
		if errs[i] != nil {
			d.fail(p, errs[i])
		}
	}
	if cmp.Or(errs...) != nil && !slices.Contains(errs, nil) {
		c.Failures++
		d.RestUntil = d.now.Add(backoff(c.Failures, longestRest))
	}
}

// fail has a parcel tried again, until it has failed for a day. The channel is dead if
// nothing else has reached it in that time, or if its receiver says so.
func (d *delivery) fail(p parcel, err error) {
	c := &d.Channel
	c.LastFailure, c.Failure = d.now, err.Error()
	gone := errors.Is(err, ErrGone)
	dead := gone
	for _, item := range p.items {
		item.Failures++
		item.FirstFailure, item.DueAt = cmp.Or(item.FirstFailure, d.now), d.now.Add(backoff(item.Failures, longestRetry))
		if d.now.Sub(item.FirstFailure) < retryLife {
			d.Later = append(d.Later, item)
		} else {
			d.Done, dead = append(d.Done, item.Key), dead || c.LastSuccess.Before(item.FirstFailure)
		}
	}
	if dead {
		d.Delete = d.Delete || gone && c.Medium == Push
		d.Dead = &Event{
			Player: c.Player.Key, Kind: ChannelOff, Once: fmt.Sprintf("%s %s %d", ChannelOff, c.ID, p.items[0].Key),
			Wording: fmt.Sprintf("One of your %s channels was switched off, because %s.", c.Medium, c.Failure),
		}
	}
}

func backoff(failures int, longest time.Duration) time.Duration {
	return min(firstRetry<<min(failures-1, 20), longest)
}
