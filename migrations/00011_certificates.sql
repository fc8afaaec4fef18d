-- +goose Up

-- What the servers share in order to serve HTTPS: the account's key at an authority, each domain's
-- key and certificate, and the answers to open challenges. Backups leave its rows out.
CREATE TABLE acme_cache (
    directory     text NOT NULL,
    name          text NOT NULL,
    -- NULL while the first certificate is being ordered.
    data          bytea,
    -- The server that is ordering this certificate.
    claim         text,
    claimed_until timestamptz,
    PRIMARY KEY (directory, name)
);

-- +goose Down
DROP TABLE acme_cache;
