# Two servers on a primary with a synchronous standby, which also takes heavy reads. failover.md explains it.
x-database: &database
  image: ${POSTGRES_IMAGE:-postgres:17}
  user: postgres
  # The name of a stopped container then fails at once, and is never looked up outside.
  dns: 127.0.0.1
  entrypoint:
    - bash
    - -euc
    - |
      ask_peer() { psql --host "$$PEER" --no-psqlrc --tuples-only --no-align "$$@"; }
      peer_is_primary() { [[ $$(ask_peer --command 'SELECT pg_is_in_recovery()' 2>/dev/null) == f ]]; }

      if [[ ! -s $$PGDATA/PG_VERSION ]] && { [[ $$FOUNDER == no ]] || peer_is_primary; }; then
        until peer_is_primary; do sleep 1; done
        rm -rf "$$PGDATA" "$$PGDATA.new"
        pg_basebackup --host "$$PEER" --pgdata "$$PGDATA.new" --write-recovery-conf --checkpoint fast
        # Once promoted, this copy has no standby to wait for.
        sed -i /^synchronous_standby_names/d "$$PGDATA.new/postgresql.auto.conf"
        ask_peer --command "ALTER SYSTEM SET synchronous_standby_names = '*'" --command 'SELECT pg_reload_conf()'
        mv "$$PGDATA.new" "$$PGDATA"
      elif [[ ! -e $$PGDATA/standby.signal ]] && peer_is_primary; then
        echo "$$PEER is the primary now. Empty this database to make it the standby: see failover.md." >&2
        exit 1
      fi

      printf '%s\n' 'local all all trust' 'host all all all scram-sha-256' \
        'host replication all all scram-sha-256' >/tmp/pg_hba.conf
      exec docker-entrypoint.sh postgres -c hba_file=/tmp/pg_hba.conf -c wal_keep_size=1GB -c hot_standby_feedback=on
  healthcheck:
    test: ["CMD", "pg_isready", "--quiet", "--host", "127.0.0.1"]
    interval: 2s
    timeout: 5s
    retries: 60
  shm_size: 256m
  stop_signal: SIGINT
  stop_grace_period: 1m

x-database-environment: &database-environment
  POSTGRES_USER: tictactoe
  POSTGRES_DB: tictactoe
  POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-tictactoe}
  PGUSER: tictactoe
  PGPASSWORD: ${POSTGRES_PASSWORD:-tictactoe}
  PGCONNECT_TIMEOUT: 5
  PGDATA: /var/lib/postgresql/data/db

x-server: &server
  image: ${TICTACTOE_IMAGE:-tictactoe}
  dns: 127.0.0.1
  environment:
    DATABASE_URL: postgres://tictactoe@db-a:5432,db-b:5432/tictactoe?sslmode=disable&target_session_attrs=read-write
    TICTACTOE_REPLICA_URL: postgres://tictactoe@db-a:5432,db-b:5432/tictactoe?sslmode=disable&target_session_attrs=standby
    PGPASSWORD: ${POSTGRES_PASSWORD:-tictactoe}
    TICTACTOE_RATE_LIMIT: ${TICTACTOE_RATE_LIMIT:-}
  tmpfs:
    - /var/lib/postgresql
    - /var/lib/postgresql/data
  depends_on:
    db-a:
      condition: service_healthy
    db-b:
      condition: service_healthy
  stop_grace_period: 30s
  restart: unless-stopped

# Each volume is mounted at both places where PostgreSQL's images have theirs: the first is that of
# version 18 and later. A new volume takes its owner from the image's folder, and would otherwise be root's.
services:
  db-a:
    <<: *database
    environment:
      <<: *database-environment
      PEER: db-b
      FOUNDER: "yes"
    volumes:
      - data-a:/var/lib/postgresql
      - data-a:/var/lib/postgresql/data

  db-b:
    <<: *database
    environment:
      <<: *database-environment
      PEER: db-a
      FOUNDER: "no"
    volumes:
      - data-b:/var/lib/postgresql
      - data-b:/var/lib/postgresql/data

  server-1:
    <<: *server
    ports:
      - "127.0.0.1:${TICTACTOE_PORT_1:-8081}:8080"

  server-2:
    <<: *server
    ports:
      - "127.0.0.1:${TICTACTOE_PORT_2:-8082}:8080"

volumes:
  data-a:
  data-b:
