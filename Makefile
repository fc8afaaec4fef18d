VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo dev)
BINARY ?= bin/tictactoe
PKGS ?= ./...

# The race detector needs a C compiler.
RACE ?= $(shell test "$$(go env CGO_ENABLED)" = 1 && command -v $$(go env CC) >/dev/null && echo -race)
# Watching the inner loops of password hashing would take a third of the tests' time.
UNWATCHED = golang.org/x/crypto/argon2 crypto/internal/fips140/...
RACE_FLAGS = $(if $(RACE),$(RACE) $(UNWATCHED:%=-gcflags=%=-race=false))

.PHONY: help run build test lint compat train calibrate bench faults match dist

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-6s %s\n", $$1, $$2 }' Makefile

run: build ## Build and serve; flags go in ARGS, as in ARGS="--listen 127.0.0.1:9000"
	@exec scripts/run $(ARGS)

build: ## Build bin/tictactoe
	CGO_ENABLED=0 go build -ldflags "-X main.version=$(VERSION)" -o $(BINARY) ./cmd/tictactoe

test: ## Run every test on a real PostgreSQL; narrow it with PKGS=./store ARGS="-run Name"
	@exec scripts/test '$(RACE_FLAGS)' '$(PKGS)' $(ARGS)

lint: ## Run go vet, golangci-lint, eslint and tsc
	@scripts/lint $(PKGS)

compat: ## Check that requests, command lines and Go code written for a release still work
	@scripts/oasdiff >/dev/null
	CGO_ENABLED=0 go run ./internal/tools/compat
	CGO_ENABLED=0 go test -tags compat ./internal/tools/compat -run IsReported -count=1

train: ## Fit the computer's weights to games against itself; flags go in ARGS
	go run -tags train ./internal/tools/train $(ARGS)

calibrate: ## Fit the winning chances to the results of real games, and report how well they hold
	go run -tags train ./internal/tools/calibrate $(ARGS)

bench: build ## Measure speed and memory; flags go in ARGS, as in ARGS="-only moves"
	go run ./internal/tools/bench -binary $(BINARY) $(ARGS)

faults: build ## Break servers and databases under load; ARGS=-short runs only a few kills
	CGO_ENABLED=0 FAULTS_BINARY='$(abspath $(BINARY))' go test -tags faults ./internal/tools/faults -count=1 -v -parallel 10 -timeout 20m $(ARGS)

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
dist: ## Build release archives in dist/; narrow it with PLATFORMS=linux/amd64
	@scripts/dist '$(VERSION)' $(PLATFORMS)

match: build ## Play the computer against a Gomocup engine: OPPONENT=path, flags in ARGS
	go run ./internal/tools/match -ours "$(BINARY)" -opponent "$(OPPONENT)" $(ARGS)
