package store

import (
	"bytes"
	"context"
	"encoding/gob"
	"time"

	"github.com/tictactoe/tictactoe/internal/study"
)

const (
	// keptReviewBytes bounds the table of reviews, in which a row takes reviewRowBytes besides its moves.
	keptReviewBytes = 256 << 20
	reviewRowBytes  = 150

	reviewBytesSQL = `(SELECT coalesce(max(bytes_so_far), 0) FROM reviews)`
)

type reviews struct{ *Store }

// Reviews returns the store's way to share reviews among servers.
func (s *Store) Reviews() study.ReviewStore { return reviews{s} }

func (s reviews) Read(ctx context.Context, game int64) (kept study.KeptReview, err error) {
	var moves []byte
	b := indexed()
	each(b.Queue(`SELECT part, moves, coalesce(claimed_until > clock(), false), percent FROM reviews WHERE game_id = $1 AND edition = $2`,
		game, study.ReviewEdition), func() {}, &kept.Part, &moves, &kept.Claimed, &kept.Percent)
	if err := s.send(ctx, b); err != nil || moves == nil {
		return kept, err
	}
	err = gob.NewDecoder(bytes.NewReader(moves)).Decode(&kept.Moves)
	return kept, err
}

func (s reviews) Claim(ctx context.Context, c study.Claim, percent int, lease time.Duration) (held bool, err error) {
	b := indexed()
	each(b.Queue(`
		INSERT INTO reviews AS r (game_id, edition, claim, claimed_until, percent, bytes_so_far)
		VALUES ($1, $2, $3, clock() + make_interval(secs => $4), $5, `+reviewBytesSQL+`)
		ON CONFLICT (game_id, edition) DO UPDATE SET claim = $3, claimed_until = excluded.claimed_until, percent = $5
		WHERE r.part < $6 AND (r.claim IS NULL OR r.claim = $3 OR r.claimed_until <= clock())
		RETURNING true`, c.Game, study.ReviewEdition, c.Job, lease.Seconds(), percent, c.Part), func() {}, &held)
	err = s.send(ctx, b)
	return held, err
}

func (s reviews) Save(ctx context.Context, c study.Claim, moves []study.JudgedMove) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(moves); err != nil {
		return err
	}
	b := indexed()
	b.Queue(`
		INSERT INTO reviews AS r (game_id, edition, part, moves, bytes_so_far) VALUES ($1, $2, $3, $4, `+reviewBytesSQL+` + $5)
		ON CONFLICT (game_id, edition) DO UPDATE SET part = $3, moves = $4, bytes_so_far = excluded.bytes_so_far
		WHERE r.part < $3`, c.Game, study.ReviewEdition, c.Part, encoded.Bytes(), encoded.Len()+reviewRowBytes)
	endClaim(b, c)
	b.Queue(`DELETE FROM reviews WHERE (game_id, edition) IN (
		SELECT game_id, edition FROM reviews WHERE bytes_so_far <= `+reviewBytesSQL+` - $1 FOR UPDATE SKIP LOCKED)`, keptReviewBytes)
	return s.send(ctx, b)
}

func (s reviews) Release(ctx context.Context, c study.Claim) error {
	b := indexed()
	b.Queue(`DELETE FROM reviews WHERE game_id = $1 AND claim = $2 AND moves IS NULL`, c.Game, c.Job)
	endClaim(b, c)
	return s.send(ctx, b)
}

func endClaim(b *batch, c study.Claim) {
	b.Queue(`UPDATE reviews SET claim = NULL, claimed_until = NULL, percent = 0 WHERE game_id = $1 AND claim = $2`, c.Game, c.Job)
}
