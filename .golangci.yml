version: "2"

run:
  build-tags: [compat, faults, train]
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
    # Imports point inwards: at the services, and from them at the rules. Each package's
    # opening comment says what it may import.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/domain/game/*.go", "**/internal/address/*.go", "**/internal/backup/*.go", "**/internal/localpg/*.go", "**/internal/rating/*.go", "**/internal/sheet/*.go", "**/internal/tournament/format/matching/*.go", "**/migrations/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: this package imports nothing else of the project }]
        on-the-rules:
          list-mode: lax
          files: ["**/domain/classic/*.go", "**/internal/former/*.go", "**/internal/limit/*.go", "**/internal/paging/*.go", "**/internal/roster/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
        on-the-limits:
          list-mode: lax
          files: ["**/internal/certificate/*.go", "**/internal/password/*.go", "**/internal/upload/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/limit$
        account:
          list-mode: lax
          files: ["**/internal/account/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/limit$
            - github.com/tictactoe/tictactoe/internal/password$
        sso:
          list-mode: lax
          files: ["**/internal/sso/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/limit$
        under-domain:
          list-mode: lax
          files: ["**/internal/audit/*.go", "**/internal/catalog/*.go", "**/internal/leaderboard/*.go", "**/internal/live/*.go", "**/internal/study/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/limit$
            - github.com/tictactoe/tictactoe/internal/paging$
            - github.com/tictactoe/tictactoe/internal/rating$
        domain:
          list-mode: lax
          files: ["**/domain/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/catalog$
            - github.com/tictactoe/tictactoe/internal/challenge$
            - github.com/tictactoe/tictactoe/internal/extension$
            - github.com/tictactoe/tictactoe/internal/former$
            - github.com/tictactoe/tictactoe/internal/leaderboard$
            - github.com/tictactoe/tictactoe/internal/limit$
            - github.com/tictactoe/tictactoe/internal/live$
            - github.com/tictactoe/tictactoe/internal/paging$
            - github.com/tictactoe/tictactoe/internal/password$
            - github.com/tictactoe/tictactoe/internal/study$
        on-domain:
          list-mode: lax
          files: ["**/internal/engine/*.go", "**/internal/engine/solver/*.go", "**/internal/gomocup/*.go", "**/internal/params/*.go", "**/internal/wire/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/catalog$
            - github.com/tictactoe/tictactoe/internal/engine/solver$
            - github.com/tictactoe/tictactoe/internal/params$
            - github.com/tictactoe/tictactoe/internal/study$
        over-domain:
          list-mode: lax
          files: ["**/internal/access/*.go", "**/internal/admin/*.go", "**/internal/imports/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/access$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/audit$
            - github.com/tictactoe/tictactoe/internal/holiday$
            - github.com/tictactoe/tictactoe/internal/limit$
        extension:
          list-mode: lax
          files: ["**/internal/extension/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/internal/live$
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/study$
        challenge:
          list-mode: lax
          files: ["**/internal/challenge/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/extension$
            - github.com/tictactoe/tictactoe/internal/paging$
        holiday:
          list-mode: lax
          files: ["**/internal/holiday/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/access$
            - github.com/tictactoe/tictactoe/internal/params$
        notice:
          list-mode: lax
          files: ["**/internal/notice/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/limit$
            - github.com/tictactoe/tictactoe/internal/paging$
        send:
          list-mode: lax
          files: ["**/internal/notice/send/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/notice$
            - github.com/tictactoe/tictactoe/internal/params$
            - github.com/tictactoe/tictactoe/internal/picture$
            - github.com/tictactoe/tictactoe/internal/wire$
        practice:
          list-mode: lax
          files: ["**/internal/practice/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/extension$
            - github.com/tictactoe/tictactoe/internal/study$
        club:
          list-mode: lax
          files: ["**/internal/club/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/access$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/audit$
            - github.com/tictactoe/tictactoe/internal/leaderboard$
            - github.com/tictactoe/tictactoe/internal/limit$
            - github.com/tictactoe/tictactoe/internal/paging$
            - github.com/tictactoe/tictactoe/internal/roster$
        tournament:
          list-mode: lax
          files: ["**/internal/tournament/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/domain/game$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/audit$
            - github.com/tictactoe/tictactoe/internal/extension$
            - github.com/tictactoe/tictactoe/internal/limit$
            - github.com/tictactoe/tictactoe/internal/live$
            - github.com/tictactoe/tictactoe/internal/notice$
            - github.com/tictactoe/tictactoe/internal/paging$
            - github.com/tictactoe/tictactoe/internal/rating$
            - github.com/tictactoe/tictactoe/internal/tournament/format$
        format:
          list-mode: lax
          files: ["**/internal/tournament/format/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/internal/tournament/format/matching$
        upkeep:
          list-mode: lax
          files: ["**/internal/upkeep/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/internal/backup$
        directory:
          list-mode: lax
          files: ["**/internal/directory/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/rating$
        picture:
          list-mode: lax
          files: ["**/internal/picture/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
        files-and-clients:
          list-mode: lax
          files: ["**/internal/client/*.go", "**/internal/record/*.go", "**/internal/terminal/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/client$
            - github.com/tictactoe/tictactoe/internal/former$
            - github.com/tictactoe/tictactoe/internal/params$
            - github.com/tictactoe/tictactoe/internal/sheet$
            - github.com/tictactoe/tictactoe/internal/study$
            - github.com/tictactoe/tictactoe/internal/wire$
        store:
          list-mode: lax
          files: ["**/store/*.go", "!$test"]
          deny: [{ pkg: github.com/tictactoe/tictactoe/, desc: see the comment that opens this package }]
          allow:
            - github.com/tictactoe/tictactoe/domain$
            - github.com/tictactoe/tictactoe/internal/account$
            - github.com/tictactoe/tictactoe/internal/admin$
            - github.com/tictactoe/tictactoe/internal/audit$
            - github.com/tictactoe/tictactoe/internal/backup$
            - github.com/tictactoe/tictactoe/internal/catalog$
            - github.com/tictactoe/tictactoe/internal/certificate$
            - github.com/tictactoe/tictactoe/internal/challenge$
            - github.com/tictactoe/tictactoe/internal/club$
            - github.com/tictactoe/tictactoe/internal/directory$
            - github.com/tictactoe/tictactoe/internal/holiday$
            - github.com/tictactoe/tictactoe/internal/imports$
            - github.com/tictactoe/tictactoe/internal/limit$
            - github.com/tictactoe/tictactoe/internal/notice$
            - github.com/tictactoe/tictactoe/internal/paging$
            - github.com/tictactoe/tictactoe/internal/sso$
            - github.com/tictactoe/tictactoe/internal/study$
            - github.com/tictactoe/tictactoe/internal/tournament$
            - github.com/tictactoe/tictactoe/internal/tournament/format$
            - github.com/tictactoe/tictactoe/internal/upkeep$
            - github.com/tictactoe/tictactoe/migrations$
        services:
          files: ["**/domain/**", "**/internal/{account,admin,catalog,challenge,club,directory,extension,holiday,imports,leaderboard,limit,live,paging,password,practice,roster,study,tournament}/**", "**/internal/notice/*.go", "!$test"]
          deny:
            - { pkg: net/http, desc: services know no HTTP }
            - { pkg: database/sql, desc: services know no SQL }
        storage:
          files: [$all, "!$test", "!**/cmd/**", "!**/internal/{app,testing,tools,localpg}/**", "!**/{store,migrations}/**"]
          deny:
            - { pkg: github.com/jackc/pgx, desc: SQL belongs in store }
            - { pkg: github.com/tictactoe/tictactoe/store, desc: reach storage through an interface }
        transport:
          files: [$all, "!$test", "!**/cmd/**", "!**/internal/{app,testing,tools}/**"]
          deny:
            - { pkg: github.com/tictactoe/tictactoe/httpapi, desc: only package app knows the routes }
            - { pkg: github.com/tictactoe/tictactoe/internal/web, desc: only package app knows the pages }
            - { pkg: github.com/tictactoe/tictactoe/internal/app, desc: no layer imports the wiring }
        gin:
          files: [$all, "!$test", "!**/httpapi/**", "!**/internal/{web,testing,tools}/**"]
          deny: [{ pkg: github.com/gin-gonic/gin, desc: gin belongs in httpapi and internal/web }]
        product:
          files: [$all, "!$test", "!**/internal/{testing,tools}/**"]
          deny:
            - { pkg: github.com/tictactoe/tictactoe/internal/testing, desc: the product uses no test support }
            - { pkg: github.com/tictactoe/tictactoe/internal/tools, desc: the product uses no tool }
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
      # These names are documented where they are defined.
      - path: domain/aliases\.go$
        linters: [revive]

formatters:
  enable:
    - gofmt
    - goimports

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
