version: "2"

run:
  build-tags: [faults, train]
  tests: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - gosec
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam

  settings:
    # Imports point at domain. Only cmd, internal/app (the wiring), test support,
    # internal/tools/bench, internal/tools/faults and tests may know every layer.
    depguard:
      rules:
        domain:
          files: ["**/domain/**", "!$test"]
          deny:
            - { pkg: net/http, desc: domain knows no HTTP }
            - { pkg: database/sql, desc: domain knows no SQL }
            - { pkg: github.com/tictactoe/tictactoe/internal/engine, desc: the engine fills an interface of domain }
        storage:
          files:
            - $all
            - "!$test"
            - "!**/cmd/**"
            - "!**/internal/{app,apitest,pgtest,tools/bench,tools/faults}/**"
            - "!**/{store,migrations}/**"
            - "!**/internal/localpg/**"
          deny:
            - { pkg: github.com/jackc/pgx, desc: SQL belongs in store }
            - { pkg: github.com/tictactoe/tictactoe/store, desc: reach storage through domain }
        transport:
          files:
            - $all
            - "!$test"
            - "!**/cmd/**"
            - "!**/internal/{app,apitest,pgtest,tools/bench,tools/faults}/**"
            - "!**/httpapi/**"
            - "!**/internal/web/**"
          deny:
            - { pkg: github.com/gin-gonic/gin, desc: HTTP belongs in httpapi and internal/web }
            - { pkg: github.com/tictactoe/tictactoe/httpapi, desc: only the wiring knows the HTTP layer }
            - { pkg: github.com/tictactoe/tictactoe/internal/web, desc: only the wiring knows the HTTP layer }
        wiring:
          files:
            - $all
            - "!$test"
            - "!**/cmd/**"
            - "!**/internal/{app,apitest,pgtest,tools/bench,tools/faults}/**"
          deny:
            - { pkg: github.com/tictactoe/tictactoe/internal/app, desc: no layer imports the wiring }
    gocognit:
      min-complexity: 25
    gosec:
      excludes:
        - G104 # errcheck reports unchecked errors
        - G115 # integers are narrowed only after domain has bounded them
        - G204 # running PostgreSQL's programs is the launcher's job
        - G404 # coin tosses and seeded choices; secrets come from crypto/rand
        - G304 # the operator names the files
    nolintlint:
      require-explanation: true
      require-specific: true

  exclusions:
    presets:
      - std-error-handling
    rules:
      # Tests use seeded random numbers, throwaway passwords and open file modes.
      - path: _test\.go$
        linters: [gosec]

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
