-- +goose Up

-- The computer's reviews of games that are over. This is a cache: any row may be deleted
-- at any time, and is made again when someone asks for it.
CREATE TABLE reviews (
    game_id       bigint NOT NULL,
    -- The bytes of all reviews that were stored up to this one. The lowest are deleted first.
    bytes_so_far  bigint NOT NULL,
    -- The job that is making the review, and how far it is. Another may take over after claimed_until.
    claim         bigint,
    claimed_until timestamptz,
    percent       smallint NOT NULL DEFAULT 0,
    -- Each release that judges differently has its own edition, and reads no other.
    edition       smallint NOT NULL,
    -- The part of the full time that moves was made in. It is 0 until there is a review.
    part          double precision NOT NULL DEFAULT 0,
    moves         bytea,
    PRIMARY KEY (game_id, edition)
);
CREATE INDEX reviews_age ON reviews (bytes_so_far);

-- +goose Down
DROP TABLE reviews;
