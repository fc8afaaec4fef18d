ARG GO_IMAGE=golang:1.26
# The server runs on the database's own image: its pg_dump then matches the database, and there
# is nothing more to download.
ARG RUNTIME_IMAGE=postgres:17

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -ldflags "-s -w -X main.version=${VERSION}" -o /tictactoe ./cmd/tictactoe && mkdir /empty

FROM ${RUNTIME_IMAGE}
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /tictactoe /usr/local/bin/
# With no database URL, the private PostgreSQL keeps its data here, inside the base image's volume.
# From version 18, that image lacks this folder, and a new volume mounted on it would belong to root.
COPY --from=build --chown=postgres:postgres /empty /var/lib/postgresql/data
ENV TICTACTOE_LISTEN=0.0.0.0:8080 XDG_DATA_HOME=/var/lib/postgresql/data
USER postgres
EXPOSE 8080
STOPSIGNAL SIGTERM
HEALTHCHECK --interval=5s --timeout=5s --start-period=30s CMD ["tictactoe", "health", "--server", "http://127.0.0.1:8080"]
ENTRYPOINT ["tictactoe"]
CMD ["serve"]
