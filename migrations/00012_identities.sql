-- +goose Up

-- Who a player is to an OpenID Connect provider.
CREATE TABLE identities (
    player_id integer NOT NULL REFERENCES players,
    issuer    text COLLATE "C" NOT NULL,
    subject   text COLLATE "C" NOT NULL,
    PRIMARY KEY (issuer, subject),
    UNIQUE (player_id, issuer)
);

-- People for whom a provider has vouched, and who have yet to choose a name.
CREATE TABLE pending_sign_ups (
    expires_at  timestamptz NOT NULL,
    secret_hash bytea NOT NULL UNIQUE, -- of the secret in their browser
    issuer      text COLLATE "C" NOT NULL,
    subject     text COLLATE "C" NOT NULL,
    name        text NOT NULL, -- the one to suggest
    PRIMARY KEY (issuer, subject)
);

-- Players who have given their password, and have gone to a provider to link their account.
CREATE TABLE pending_links (
    expires_at  timestamptz NOT NULL,
    player_id   integer PRIMARY KEY REFERENCES players,
    secret_hash bytea NOT NULL, -- of the secret in their browser
    token_hash  bytea NOT NULL  -- of the log-in that asked
);

-- +goose Down
DROP TABLE pending_links, pending_sign_ups, identities;
