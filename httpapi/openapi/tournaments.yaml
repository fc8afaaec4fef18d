paths:
  /v1/tournaments:
    post:
      tags: [Tournaments]
      operationId: createTournament
      summary: Open a tournament
      description: "`name` and `format` are needed. The caller runs it, and need not play. One of a club needs an organiser of that club."
      security: [{token: []}]
      parameters:
        - {name: Idempotency-Key, in: header, schema: {type: string}, description: Makes a repeat return the same tournament.}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/TournamentSettings"}}}
      responses:
        "201": {description: The new tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "200": {description: The tournament of an earlier request with this key., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": &tournamentConflict {description: "`not_started`; `round_open`: a result is missing; `tournament_closed`: it has started, is paused or is over.", content: *problem}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      tags: [Tournaments]
      operationId: listTournaments
      summary: List tournaments, newest first
      security: [{}, {token: []}]
      parameters:
        - {name: club, in: query, schema: {type: string}, description: "A club's id."}
        - {name: player, in: query, schema: {type: string}, description: "Who has entered or is invited."}
        - {name: winner, in: query, schema: {type: string}, description: "Who has won."}
        - {name: status, in: query, schema: {type: string, enum: [open, running, finished, cancelled]}, description: "How far it has come."}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: A page of tournaments., content: {application/json: {schema: {$ref: "#/components/schemas/TournamentList"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    get:
      tags: [Tournaments]
      operationId: getTournament
      summary: Read a tournament
      security: [{}, {token: []}]
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [Tournaments]
      operationId: changeTournament
      summary: Change the settings and seeds
      description: "Organisers may, while it is open. `game` is replaced whole, and `club` cannot change."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/TournamentSettings"}}}
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/players:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    get:
      tags: [Tournaments]
      operationId: listEntrants
      summary: List the players, by seed
      security: [{}, {token: []}]
      parameters:
        - {name: invited, in: query, schema: {type: boolean}, description: "Lists instead those who are invited and have yet to enter."}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: A page of players., content: {application/json: {schema: {$ref: "#/components/schemas/EntrantList"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Tournaments]
      operationId: enterTournament
      summary: Enter the caller, or others
      description: "An organiser may give `names`. Members of its club are entered, and others are invited to enter themselves."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Entries"}}}
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/players/{name}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
      - $ref: "#/components/parameters/Name"
    patch:
      tags: [Tournaments]
      operationId: setAbsent
      summary: Mark a player absent, or clear the mark
      description: "The player or an organiser may. It holds from the next round on."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Absence"}}}
      responses:
        "200": {description: The player., content: {application/json: {schema: {$ref: "#/components/schemas/Entrant"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Tournaments]
      operationId: withdraw
      summary: Withdraw a player
      description: "The player or an organiser may. Unfinished games are resigned, and later ones forfeited."
      security: [{token: []}]
      responses:
        "204": {description: They are withdrawn.}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/start:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    post:
      tags: [Tournaments]
      operationId: startTournament
      summary: Seed the players and start round 1
      security: [{token: []}]
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/next:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    post:
      tags: [Tournaments]
      operationId: nextRound
      summary: Start a round
      description: "For a round that has started, it changes nothing."
      security: [{token: []}]
      parameters:
        - {name: round, in: query, required: true, schema: {type: integer}, description: The round to start.}
        - {name: force, in: query, schema: {type: boolean}, description: "Aborts the open games, which give nothing."}
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/finish:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    post:
      tags: [Tournaments]
      operationId: finishTournament
      summary: End it with the standings as they are
      description: "Open games are aborted."
      security: [{token: []}]
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/cancel:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    post:
      tags: [Tournaments]
      operationId: cancelTournament
      summary: End it with no winner
      description: "Open games are aborted."
      security: [{token: []}]
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/pause:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    post:
      tags: [Tournaments]
      operationId: pauseTournament
      summary: Stop its clocks and shift its schedule
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/TournamentPause"}}}
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/resume:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    post:
      tags: [Tournaments]
      operationId: resumeTournament
      summary: End its pause
      security: [{token: []}]
      responses:
        "200": {description: The tournament., content: {application/json: {schema: {$ref: "#/components/schemas/Tournament"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/pairings:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    get:
      tags: [Tournaments]
      operationId: listPairings
      summary: List the pairings
      security: [{}, {token: []}]
      parameters:
        - {name: round, in: query, schema: {type: integer}, description: "Only this round."}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: A page of pairings., content: {application/json: {schema: {$ref: "#/components/schemas/PairingList"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/pairings/{pairing}/result:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
      - {name: pairing, in: path, required: true, schema: {type: string}, description: The pairing's id.}
    put:
      tags: [Tournaments]
      operationId: setResult
      summary: Set or correct a result
      description: "Organisers may. Its unfinished games are aborted. Ratings and rounds that are paired stay."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/Ruling"}}}
      responses:
        "200": {description: The pairing., content: {application/json: {schema: {$ref: "#/components/schemas/Pairing"}}}}
        "409": *tournamentConflict
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/standings:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    get:
      tags: [Tournaments]
      operationId: tournamentStandings
      summary: Read the standings
      security: [{}, {token: []}]
      parameters:
        - {name: round, in: query, schema: {type: integer}, description: "Counts only the rounds up to this one."}
        - {name: format, in: query, schema: {type: string, enum: [json, csv], default: json}, description: "CSV has no pages."}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of the standings, or all of them as CSV.
          content:
            application/json: {schema: {$ref: "#/components/schemas/TournamentStandings"}}
            text/csv: {schema: {type: string}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tournaments/{id}/events:
    parameters:
      - {name: id, in: path, required: true, schema: {type: string}, description: The tournament's id.}
    get:
      tags: [Tournaments]
      operationId: tournamentEvents
      summary: Follow a tournament
      description: "Each event is a `Tournament`: one at once, and one whenever it, its pairings or its standings change. With a token, it keeps the caller present in an arena."
      security: [{}, {token: []}]
      responses:
        "200":
          description: Server-sent events.
          content:
            text/event-stream: {schema: {type: string}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  schemas:
    TournamentSettings:
      type: object
      additionalProperties: false
      example: {name: Spring cup, format: swiss}
      properties:
        name: {type: string, description: 1 to 80 characters.}
        format: &tournamentFormat {type: string, enum: [round_robin, swiss, knockout, arena]}
        club: &tournamentClub {type: string, nullable: true, description: The id of the club whose members may enter.}
        entry: &tournamentEntry {type: string, enum: [open, organiser], description: "`open` by default. With `organiser`, only those enter whom an organiser names."}
        game: {type: object, additionalProperties: true, description: "The board, rule, `opening_rule`, time and `rated`, as in a new game. By default 3x3 with the clock 300, 3."}
        games_per_pairing: &gamesPerPairing {type: integer, description: "1 or 2. By default 2, or 1 with an `opening_rule`, and always 1 in an arena."}
        rounds: {type: integer, nullable: true, description: "For a Swiss, up to 50. By default ⌈log₂ players⌉ + 1, and at most players − 1."}
        duration_seconds: &arenaSeconds {type: integer, nullable: true, description: "For an arena, up to a day."}
        starts_at: {type: string, nullable: true, description: "A time, or a date in the caller's zone. Without it, an organiser starts it."}
        pace: &tournamentPace {type: string, enum: [auto, manual, all_at_once], description: "`auto` by default. `all_at_once` is for a round robin."}
        round_seconds: &roundSeconds {type: integer, nullable: true, description: Rounds start this far apart.}
        holidays: &tournamentHolidays {type: boolean, description: "Whether players' holidays stop its clocks. By default true, unless `round_seconds` is set."}
        seeds: {type: array, items: {type: string}, description: "Only in a change: entrants in order. The others follow by rating."}
    Tournament:
      type: object
      required: [id, name, format, club, entry, game, games_per_pairing, rounds, duration_seconds, starts_at, pace, round_seconds, holidays,
        status, round, players, winners, created_by, created_at, started_at, finished_at, ends_at, next_round_at, paused_until]
      properties:
        id: {type: string}
        name: {type: string}
        format: *tournamentFormat
        club: *tournamentClub
        entry: *tournamentEntry
        game:
          type: object
          required: [rows, cols, win_length, rule, opening_rule, rated, move_time_limit_seconds, clock]
          properties:
            rows: {type: integer}
            cols: {type: integer}
            win_length: {type: integer}
            rule: {$ref: "#/components/schemas/Rule"}
            opening_rule: {$ref: "#/components/schemas/OpeningRule"}
            rated: {type: boolean}
            move_time_limit_seconds: {type: integer, nullable: true}
            clock:
              type: object
              nullable: true
              required: [initial_seconds, increment_seconds, max_seconds]
              properties:
                initial_seconds: {type: integer}
                increment_seconds: {type: integer}
                max_seconds: {type: integer, nullable: true}
        games_per_pairing: *gamesPerPairing
        rounds: {type: integer, nullable: true, description: Fixed at the start. An arena has none.}
        duration_seconds: *arenaSeconds
        starts_at: &timeOrNull {type: string, format: date-time, nullable: true}
        pace: *tournamentPace
        round_seconds: *roundSeconds
        holidays: *tournamentHolidays
        status: {type: string, enum: [open, running, finished, cancelled]}
        round: {type: integer, description: "The latest that has started, or 0."}
        players: {type: integer, description: Those who have entered and not withdrawn.}
        winners: {type: array, items: {type: string}}
        created_by: {type: string}
        created_at: {type: string, format: date-time}
        started_at: *timeOrNull
        finished_at: *timeOrNull
        ends_at: *timeOrNull
        next_round_at: *timeOrNull
        paused_until: *timeOrNull
    TournamentList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Tournament"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    Entries:
      type: object
      additionalProperties: false
      properties:
        names: {type: array, items: {type: string}}
    Absence:
      type: object
      additionalProperties: false
      required: [absent]
      example: {absent: true}
      properties:
        absent: {type: boolean}
    TournamentPause:
      type: object
      additionalProperties: false
      required: [until]
      example: {until: "2027-01-06"}
      properties:
        until: {type: string, description: "A time, or a date that is included whole, within 90 days."}
    Entrant:
      type: object
      required: [id, name, seed, rating, invited, absent, withdrawn]
      properties:
        id: {type: string}
        name: {type: string}
        seed: {type: integer, nullable: true}
        rating: {type: number, description: "At the start, and until then at entry."}
        invited: {type: boolean}
        absent: {type: boolean}
        withdrawn: {type: boolean}
    EntrantList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Entrant"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    Ruling:
      type: object
      additionalProperties: false
      required: [points]
      example: {points: [1.5, 0.5]}
      properties:
        points: {type: array, items: {type: number}, description: "The first player's and the second's, in halves. At most `games_per_pairing` in all, and not level in a knockout."}
        forfeit: &forfeit {type: string, nullable: true, enum: [first, second, both, null]}
    Pairing:
      type: object
      required: [id, round, first, second, games, points, forfeit, ruled_by]
      properties:
        id: {type: integer}
        round: {type: integer}
        first: {type: string, description: Moves first in the first game.}
        second: {type: string, nullable: true, description: Null for a bye.}
        games: {type: array, items: {type: string}}
        points: {type: array, nullable: true, items: {type: number}, description: "The first player's and the second's. Null until it is decided."}
        forfeit: *forfeit
        ruled_by: {type: string, nullable: true}
    PairingList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Pairing"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    TournamentStanding:
      type: object
      required: [rank, id, name, points, wins, draws, losses, tie_breaks, tie_break_terms]
      properties:
        rank: {type: integer}
        id: {type: string}
        name: {type: string}
        points: {type: number}
        wins: {type: integer}
        draws: {type: integer}
        losses: {type: integer}
        tie_breaks: {type: object, additionalProperties: {type: number}}
        tie_break_terms:
          type: object
          description: What each round adds to the tie-breaks that are sums.
          additionalProperties:
            type: array
            items:
              type: object
              required: [round, opponent, value, cut]
              properties:
                round: {type: integer}
                opponent: {type: string, nullable: true}
                value: {type: number}
                cut: {type: boolean, description: It is left out of the sum.}
    TournamentStandings:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/TournamentStanding"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
