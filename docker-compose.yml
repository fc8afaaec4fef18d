# The server and its PostgreSQL. docs/docker.md lists the settings.
services:
  db:
    image: ${POSTGRES_IMAGE:-postgres:17}
    environment:
      POSTGRES_USER: tictactoe
      POSTGRES_DB: tictactoe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-tictactoe}
      PGDATA: /var/lib/postgresql/data
    volumes:
      - data:/var/lib/postgresql/data
    # Covers the volume that the image has from version 18, or each `down` would leave an empty one behind.
    tmpfs:
      - /var/lib/postgresql
    healthcheck:
      # Over TCP, because a new database first starts briefly on its socket alone.
      test: ["CMD", "pg_isready", "--quiet", "--host", "127.0.0.1", "--username", "tictactoe"]
      interval: 2s
      timeout: 5s
      retries: 60
    shm_size: 256m
    stop_signal: SIGINT
    stop_grace_period: 1m
    restart: unless-stopped

  server:
    build:
      context: .
      args:
        GO_IMAGE: ${GO_IMAGE:-golang:1.26}
        RUNTIME_IMAGE: ${POSTGRES_IMAGE:-postgres:17}
        VERSION: ${VERSION:-dev}
    environment:
      DATABASE_URL: postgres://tictactoe@db/tictactoe?sslmode=disable
      # Outside the URL, so that no character needs escaping.
      PGPASSWORD: ${POSTGRES_PASSWORD:-tictactoe}
      TICTACTOE_INVITE_CODE: ${TICTACTOE_INVITE_CODE:-}
      TICTACTOE_PRIVATE: ${TICTACTOE_PRIVATE:-}
      TICTACTOE_RATE_LIMIT: ${TICTACTOE_RATE_LIMIT:-}
      TICTACTOE_MAX_STREAMS: ${TICTACTOE_MAX_STREAMS:-}
      TICTACTOE_SEARCHES: ${TICTACTOE_SEARCHES:-}
      TICTACTOE_TRUSTED_PROXIES: ${TICTACTOE_TRUSTED_PROXIES:-}
      TICTACTOE_CLUBS: ${TICTACTOE_CLUBS:-}
      TICTACTOE_PUBLIC_URL: ${TICTACTOE_PUBLIC_URL:-}
      TICTACTOE_SMTP_URL: ${TICTACTOE_SMTP_URL:-}
      TICTACTOE_MAIL_FROM: ${TICTACTOE_MAIL_FROM:-}
      TICTACTOE_NOTICE_NETWORKS: ${TICTACTOE_NOTICE_NETWORKS:-}
      TICTACTOE_CORS_ORIGINS: ${TICTACTOE_CORS_ORIGINS:-}
      TICTACTOE_OIDC_ISSUER: ${TICTACTOE_OIDC_ISSUER:-}
      TICTACTOE_OIDC_CLIENT_ID: ${TICTACTOE_OIDC_CLIENT_ID:-}
      TICTACTOE_OIDC_CLIENT_SECRET: ${TICTACTOE_OIDC_CLIENT_SECRET:-}
      TICTACTOE_REPLICA_URL: ${TICTACTOE_REPLICA_URL:-}
      TICTACTOE_LOG_LEVEL: ${TICTACTOE_LOG_LEVEL:-}
      TICTACTOE_LOG_FORMAT: ${TICTACTOE_LOG_FORMAT:-}
    ports:
      - "${TICTACTOE_ADDRESS:-127.0.0.1}:${TICTACTOE_PORT:-8080}:8080"
    # Covers the base image's volume, which is at one of these.
    tmpfs:
      - /var/lib/postgresql
      - /var/lib/postgresql/data
    depends_on:
      db:
        condition: service_healthy
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  data:
