openapi: 3.0.3
info:
  title: tictactoe
  version: "1"
  license: {name: MIT}
  description: |
    A server for m×n, k-in-a-row games that keeps every move.

    **Requests.** A body is JSON, whatever `Content-Type` says, and at most 64 KiB. An unknown field or
    query parameter, a missing one, a wrong type, or a malformed cursor or time is a 400 that names it.
    A value outside its range is a 422. Words such as `"x"` or `"Random"` are read in any letter case.

    **Tokens.** Writing, `/v1/me` and `POST /v1/analysis` need `Authorization: Bearer TOKEN`, with a token
    from `POST /v1/players` or `POST /v1/tokens`. Reading is public, but on a private server every read of
    games and players needs a token too. A revoked token stops working on every server within a second.
    The pages keep a token in the cookie `tictactoe`, unless another server on the host has that name, and
    in one whose name starts with `tictactoe_`. A GET with no `Authorization` header may use either; no
    other method does.

    **Errors** are RFC 9457 problems. Act on `code`, and show `detail` to people. Any path answers a
    method that it lacks with 405 `method_not_allowed`. HEAD works wherever GET does, but for the two
    event streams and `/v1/export`.

    **Ids and times.** Ids are opaque strings. Times are RFC 3339 in UTC, to the microsecond.

    **Lists** are `{"items": […], "next_cursor": …}`. Until `next_cursor` is null, send it as `cursor`
    with the same other parameters to get the next page.

    **Growth.** What is released stays. Expect new fields in any reply, and new values of `kind`,
    `ending` and `code`; `x-extensible-enum` lists those of this version.
servers:
  - url: /
security: []
tags:
  - {name: Players, description: Accounts and their records.}
  - {name: Games, description: Starting and playing a game.}
  - {name: Tournaments, description: "Entries, pairings and standings."}
  - {name: History, description: Past games and the table.}
  - {name: Analysis, description: What the computer makes of a position or a game.}
  - {name: Clubs, description: "Clubs and classes, their members and their pupils' accounts."}
  - {name: Admin, description: What admins do to accounts and games.}
  - {name: Server, description: Health and self-description.}

paths:
  /v1/players:
    post:
      tags: [Players]
      operationId: register
      summary: Register a player
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPlayer"}
      responses:
        "201":
          description: The player, with a token. Keep it, as the server stores only its hash.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "409":
          description: "`name_taken`: a player has this name or one that compares equal to it, or it is reserved."
          content: &problem
            application/problem+json:
              schema: {$ref: "#/components/schemas/Problem"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      tags: [Players]
      operationId: findPlayers
      summary: Complete a name
      parameters:
        - {name: prefix, in: query, description: "The start of a name, compared as names are. With none, nobody is found.", schema: {type: string}, example: an}
      responses:
        "200":
          description: Up to 10 players, in the order of their names. Banned and deleted players and the computer are left out.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/NameList"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tokens:
    post:
      tags: [Players]
      operationId: logIn
      summary: Log in
      description: |
        Gives a new token; the player's others keep working. With `reset_code`, it sets `password` as the
        new password and revokes the others.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Credentials"}
      responses:
        "201":
          description: The player, with a new token.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Account"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401":
          description: "`unauthorized`: the name, the password or the reset code is wrong."
          content: *problem
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/tokens/current:
    delete:
      tags: [Players]
      operationId: logOut
      summary: Log out
      security: [{token: []}]
      responses:
        "204":
          description: The token of this request is revoked.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me:
    get:
      tags: [Players]
      operationId: getMe
      summary: Read the caller's account
      security: [{token: []}]
      responses:
        "200":
          description: The player whose token this is.
          content: &ownAccount
            application/json:
              schema: {$ref: "#/components/schemas/OwnAccount"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [Players]
      operationId: changeMe
      summary: Change the caller's settings
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Settings"}
      responses:
        "200": {description: The account., content: *ownAccount}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Players]
      operationId: deleteMe
      summary: Delete the caller's account
      description: |
        Unfinished games are resigned. All games stay, under a placeholder name, and the name is free again.
      security: [{token: []}]
      responses:
        "204":
          description: The account is deleted, and all its tokens are revoked.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/password:
    put:
      tags: [Players]
      operationId: setPassword
      summary: Set the caller's password
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewPassword"}
      responses:
        "204":
          description: The password is set, and the player's other tokens are revoked.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403":
          description: "`forbidden`: `current` is wrong, or the account is banned."
          content: *problem
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/events:
    get:
      tags: [Games]
      operationId: watchMyGames
      summary: Follow all of the caller's games
      description: |
        Server-sent events whose `data` is a `Game`. On connecting, it sends each unfinished game; then a
        game whenever it changes. A slow reader gets only each game's latest state. Events have no `id`:
        connect again, with `since`, to catch up. A comment is sent every 15 seconds.
        A challenge to the caller is sent too, and again when it starts or ends.
      security: [{token: []}]
      parameters:
        - {name: since, in: query, description: "Also send the games that ended since this RFC 3339 time, or this date in UTC.", schema: {type: string}, example: "2026-12-01T09:30:00Z"}
      responses:
        "200":
          description: The stream. It ends when the token is revoked or the server stops.
          content:
            text/event-stream:
              schema: {type: string}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/players/{name}:
    parameters:
      - $ref: "#/components/parameters/Name"
    get:
      tags: [Players]
      operationId: getPlayer
      summary: Read a player's profile
      responses:
        "200":
          description: The profile.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Profile"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/players/{name}/ratings:
    parameters:
      - $ref: "#/components/parameters/Name"
    get:
      tags: [Players]
      operationId: listRatings
      summary: Read a player's rating after each game
      parameters:
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page with an item for each finished, rated game, oldest first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/RatingHistory"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/players/{name}/versus/{other}:
    parameters:
      - $ref: "#/components/parameters/Name"
      - {name: other, in: path, required: true, description: "The opponent's name, percent-encoded.", schema: {type: string}}
    get:
      tags: [Players]
      operationId: getVersus
      summary: Count a player's results against another
      description: Counts all finished games between the two, rated or not.
      parameters:
        - {name: variant, in: query, description: Only games of this variant; by default all., schema: {$ref: "#/components/schemas/Variant"}}
      responses:
        "200":
          description: The results of the player `name`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Tally"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games:
    post:
      tags: [Games]
      operationId: createGame
      summary: Start a game
      description: |
        If the opponent is `computer` and it is to move, the answer holds its move, which after an
        `opening` may end the game.
      security: [{token: []}]
      parameters:
        - name: Idempotency-Key
          in: header
          description: Up to 255 bytes of your choice that make this request safe to send again, at any later time. Each player has their own keys.
          schema: {type: string}
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewGame"}
      responses:
        "200":
          description: The game that this `Idempotency-Key` already created, as it is now; or the seek that the caller has joined, or had opened before.
          content: &game
            application/json:
              schema: {$ref: "#/components/schemas/Game"}
        "201":
          description: The new game.
          headers:
            Location: {required: true, description: The game's path., schema: {type: string}}
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422":
          description: |
            - `invalid_value`: a setting is outside its range, or the opponent is unknown or the caller, or a game against the computer has a time limit.
            - `idempotency_conflict`: the key was used with another body.
          content: *problem
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      tags: [History]
      operationId: listGames
      summary: List games
      description: |
        Newest first by `finished_at`, or by `created_at` while a game lasts; `from` and `to` apply to
        the same time. A game must pass every filter. A name that nobody has gives an empty list.
        With `status=waiting` and no `player`, a banned player's games are left out, as nobody can join them.
        A challenge that waits is listed only under `invited`, or with its creator as `player`. An unlisted game that waits is in no list.
      parameters:
        - $ref: "#/components/parameters/GamesPlayer"
        - $ref: "#/components/parameters/GamesOpponent"
        - $ref: "#/components/parameters/GamesTurn"
        - $ref: "#/components/parameters/GamesStatus"
        - $ref: "#/components/parameters/GamesVariant"
        - $ref: "#/components/parameters/GamesRated"
        - $ref: "#/components/parameters/GamesResult"
        - $ref: "#/components/parameters/GamesEnding"
        - $ref: "#/components/parameters/GamesOpeningRule"
        - $ref: "#/components/parameters/GamesMove"
        - $ref: "#/components/parameters/GamesThen"
        - $ref: "#/components/parameters/GamesInvited"
        - $ref: "#/components/parameters/GamesImportedBy"
        - $ref: "#/components/parameters/GamesImported"
        - $ref: "#/components/parameters/GamesClub"
        - $ref: "#/components/parameters/GamesTournament"
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/TimeZone"
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of games, without their boards.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/GameList"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      tags: [Games]
      operationId: getGame
      summary: Read a game, now or as it stood earlier
      parameters:
        - $ref: "#/components/parameters/Ply"
        - $ref: "#/components/parameters/At"
      responses:
        "200":
          description: The game.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [History]
      operationId: deleteImportedGame
      summary: Delete a game that you imported
      description: |
        The game loses its names, leaves the explorer and every list, export and view, and answers 404.
        The same file can then be imported again. Its importer may repeat this request. Anyone else, and
        anyone for a game that was played here, gets a 403.
      security: [{token: []}]
      responses:
        "204": {description: The game is deleted.}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/board:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      tags: [Games]
      operationId: getBoard
      summary: Read the board as text or as a picture
      description: |
        A picture is 600 pixels on its longer side, and marks the last move and the winning line. If both
        sides of the board are at least 9, it shows stones, and whoever moved first has black.
      parameters:
        - {name: format, in: query, description: The form of the answer., schema: {type: string, enum: [text, svg, png], default: text}}
        - $ref: "#/components/parameters/Ply"
        - $ref: "#/components/parameters/At"
      responses:
        "200":
          description: The board. As text, it has a line for each row, with a line of dashes between rows.
          content:
            image/svg+xml: {}
            image/png: {}
            text/plain:
              schema: {type: string}
              example: |
                X  |  O  |  X
                --------------
                O  |  O  |  X
                --------------
                X  |  -  |  -
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/moves:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: move
      summary: Make a move
      description: |
        Of any number of moves for one turn, on any number of servers, exactly one succeeds. Send `ply`,
        and the move is always safe to send again. `ply` is checked first; then a move is refused for
        the first of these reasons that holds:

        | `code` | status | `detail` |
        | --- | --- | --- |
        | `game_over` | 409 | `Game is over.` |
        | `not_your_turn` | 409 | `"X" moves next.` (the mark whose turn it is) |
        | `out_of_range` | 422 | `Position out of range.` |
        | `position_taken` | 409 | `Position already taken.` |
        | `forbidden_move` | 422 | Under `renju`, `That move is forbidden: it makes two threes.`, or `two fours`, or `six or more in a line` |
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewMove"}
      responses:
        "200":
          description: The log already holds this same move at this `ply`. The game as it is now, even after its end.
          content: *game
        "201":
          description: The move is on disk. The game after it and, against the computer, after the reply, which is stored with it.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: |
            - `stale_move`: `ply` is not the next one, and the log does not hold this move there.
            - `not_started`: the game still waits for its second player.
            - `game_over`, `not_your_turn`, `position_taken`: the rules refuse the move.
            - `wrong_phase`: a Swap2 game starts with `/stones`.
          content: *problem
        "413": {$ref: "#/components/responses/TooLarge"}
        "422":
          description: |
            - `out_of_range`: the cell is off the board.
            - `forbidden_move`: the cell is one of the game's `forbidden`.
            - `invalid_value`: `ply` is below 1.
          content: *problem
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    get:
      tags: [History]
      operationId: getLog
      summary: Read a game's log
      responses:
        "200":
          description: The whole log, oldest first, in one page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Log"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/resign:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: resign
      summary: Resign
      description: |
        Allowed off turn, and safe to send again. A game that is resigned before both sides have moved
        is `aborted`: it has no winner and counts nowhere. This also cancels an open game.
      security: [{token: []}]
      responses:
        "200":
          description: The game, now over.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: "`game_over`: the game had ended in another way."
          content: *problem
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/join:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: join
      summary: Take the free seat
      description: |
        Of any number who join at once, one gets the seat. Repeating your own join is safe.
        This also accepts a challenge. One to somebody else, and the game of a banned player, are refused as `forbidden`.
      security: [{token: []}]
      responses:
        "200":
          description: The game, with the caller seated.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: |
            - `seat_taken`: both seats are taken, or the caller has the other one.
            - `game_over`: the game was cancelled.
          content: *problem
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/draw:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: offerDraw
      summary: Offer or accept a draw
      description: |
        Accepts the other side's offer if one stands, and otherwise offers a draw, also off turn. An offer
        moves no deadline, and a move by the other side declines it. Repeating your own offer changes nothing.
        The computer declines at once.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Seq"
      responses:
        "200":
          description: The game, with `draw_offer` set, or over by `agreement`.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/DrawConflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    delete:
      tags: [Games]
      operationId: declineDraw
      summary: Decline a draw
      description: |
        Declines the other side's offer. With no offer standing, it changes nothing.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Seq"
      responses:
        "200":
          description: The game, with no offer standing.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {$ref: "#/components/responses/DrawConflict"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/rematch:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: rematch
      summary: Play again
      description: |
        Starts a game with the same settings and marks, on an empty board and with the other side first.
        A game has one rematch. If the computer is first, the answer holds its move.
      security: [{token: []}]
      responses:
        "200":
          description: The rematch that either player already started, as it is now.
          content: *game
        "201":
          description: The new game.
          headers:
            Location: {required: true, description: The game's path., schema: {type: string}}
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: |
            - `not_over`: the game still lasts.
            - `not_started`: nobody ever joined it.
          content: *problem
        "413": {$ref: "#/components/responses/TooLarge"}
        "422":
          description: "`invalid_value`: the opponent is banned or deleted."
          content: *problem
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/undo:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: undo
      summary: Take back a move against the computer
      description: |
        Starts a new game whose opening is the position before the caller's last move. If the old game is
        unfinished, it is aborted by a `void` row that names the caller's side, and counts nowhere. A
        finished game keeps its result. The request is safe to repeat. In Swap2, stones and a swap are moves too,
        and the new game starts with the log before them.
      security: [{token: []}]
      responses:
        "200":
          description: The game that an earlier undo of this game started, as it is now.
          content: *game
        "201":
          description: The new game.
          headers:
            Location: {required: true, description: The game's path., schema: {type: string}}
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403":
          description: "`forbidden`: the game is not the caller's against the computer, the caller has no move in it, or is banned."
          content: *problem
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/events:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      tags: [Games]
      operationId: watchGame
      summary: Follow a game
      description: |
        The log as server-sent events: `id` is the row's `seq`, and `data` is an `Event`. Each row comes once
        and in order, first the stored ones and then live. A comment is sent every 15 seconds. If the stream
        stops before the game is over, connect again with the last `id`.
      parameters:
        - {name: after, in: query, description: Start after the row with this `seq`., schema: {type: integer, minimum: 0, default: 0}}
        - {name: Last-Event-ID, in: header, description: "The same as `after`, over which it wins.", schema: {type: integer, minimum: 0}}
      responses:
        "200":
          description: The stream. It ends with the game.
          content:
            text/event-stream:
              schema: {type: string}
        "204":
          description: The game is over, and no row is left to send.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/export:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      tags: [History]
      operationId: exportGame
      summary: Save one game as a file
      parameters:
        - {name: format, in: query, description: The file's format., schema: {type: string, enum: [json, sgf, psq], default: json}}
      responses:
        "200":
          description: The file.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ExportedGame"}
            application/x-go-sgf:
              schema: {type: string}
            text/plain:
              schema: {type: string}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/export:
    get:
      tags: [History]
      operationId: exportGames
      summary: Save many games as one file
      description: Streams all games that pass the filters, which are those of `GET /v1/games`.
      parameters:
        - {name: format, in: query, description: The file's format., schema: {type: string, enum: [ndjson, csv, sgf], default: ndjson}}
        - $ref: "#/components/parameters/GamesPlayer"
        - $ref: "#/components/parameters/GamesOpponent"
        - $ref: "#/components/parameters/GamesTurn"
        - $ref: "#/components/parameters/GamesStatus"
        - $ref: "#/components/parameters/GamesVariant"
        - $ref: "#/components/parameters/GamesRated"
        - $ref: "#/components/parameters/GamesResult"
        - $ref: "#/components/parameters/GamesEnding"
        - $ref: "#/components/parameters/GamesOpeningRule"
        - $ref: "#/components/parameters/GamesMove"
        - $ref: "#/components/parameters/GamesThen"
        - $ref: "#/components/parameters/GamesInvited"
        - $ref: "#/components/parameters/GamesImportedBy"
        - $ref: "#/components/parameters/GamesImported"
        - $ref: "#/components/parameters/GamesClub"
        - $ref: "#/components/parameters/GamesTournament"
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/TimeZone"
      responses:
        "200":
          description: The file. Each line of NDJSON is an `ExportedGame`.
          content:
            application/x-ndjson:
              schema: {type: string}
            text/csv:
              schema: {type: string}
            application/x-go-sgf:
              schema: {type: string}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "404": {$ref: "#/components/responses/NotFound"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/import:
    post:
      tags: [History]
      operationId: importGames
      summary: Import the games of a file
      description: |
        The body is a file of at most 64 MiB in PSQ, REC, SGF, PlayOK's format, JSON or NDJSON, or a move
        list such as `h8 h7 i8`. Its content tells the format. All of its games are stored, or none.
        Imported games are unrated and read-only, and their players' names are labels, never accounts.
        A game that the caller imported before is not stored again. A game dated more than a day ahead is
        dated at its import.
      security: [{token: []}]
      parameters:
        - {name: win_length, in: query, description: "The length of a winning line, where the file states none.", schema: {type: integer, minimum: 3, maximum: 50, default: 5}}
        - {name: rule, in: query, description: "The rule, where the file states none. With it, SGF marked `GM[1]` or `GM[5]` is read at any size, and not only at 15.", schema: {$ref: "#/components/schemas/Rule"}}
        - {name: encoding, in: query, description: "The file's encoding, by its WHATWG label, such as `gbk` or `shift_jis`. It wins over SGF's `CA`.", schema: {type: string}}
      requestBody:
        required: true
        content:
          "*/*": {}
      responses:
        "201":
          description: The games are stored.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/ImportResult"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422":
          description: |
            - `invalid_record`: the file cannot be read, or a game in it is illegal. `detail` names the line and the cause.
            - `invalid_value`: a parameter is outside its range.
          content: *problem
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/explorer:
    get:
      tags: [History]
      operationId: explore
      summary: See what was played from a position
      description: |
        Counts the finished games, rated, unrated or imported, that reached the position by any order of
        moves, rotation or mirror. A board that is not square has four symmetries. Of a position with more
        than 9 marks, the newest 10,000 games are counted.
      parameters:
        - $ref: "#/components/parameters/Variant"
        - name: move
          in: query
          description: "The moves that lead to the position, in turn, each as `row,col` or as `h8`: the column's letter, and the row from 1 at the bottom. With none, the empty board."
          schema: {type: array, items: {type: string}}
          example: ["1,1", "0,0"]
        - {name: player, in: query, description: "Only this player's games, on either side. A name that nobody has gives no games.", schema: {type: string}}
      responses:
        "200":
          description: How the games ended, in all and by the next move.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Exploration"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/variants:
    get:
      tags: [History]
      operationId: listVariants
      summary: List the boards that are played
      description: |
        From 1,000 games on, the counts may lag, by about a second for every 10,000 games. A new board
        still shows within a second.
      responses:
        "200":
          description: Up to 100 variants that have games, the most played first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/VariantList"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/leaderboard:
    get:
      tags: [History]
      operationId: getLeaderboard
      summary: Read the table
      description: |
        Counts the finished, rated games of one variant, and leaves out banned and deleted players. Equal
        scores share a rank (1, 2, 2, 2, 5), across pages too.
      parameters:
        - name: by
          in: query
          description: |
            - `rating`: the score is rating − 2 × deviation, rounded. `to` gives the table as it stood then.
              `from` keeps those who played since: by default, within 90 days of the table's latest game.
            - `points`: the score is wins + draws / 2 in the games that ended between `from` and `to`.
          schema: {type: string, enum: [rating, points], default: rating}
        - $ref: "#/components/parameters/Variant"
        - $ref: "#/components/parameters/From"
        - $ref: "#/components/parameters/To"
        - $ref: "#/components/parameters/TimeZone"
        - name: player
          in: query
          description: Only the players with these names; by points, only their games with each other. A name that nobody has is passed over.
          schema: {type: array, maxItems: 500, items: {type: string}}
        - {name: club, in: query, description: "The table among the members of the club with this id, where those with no game stand last. Only they may ask.", schema: {type: string}}
        - {name: max_per_pair, in: query, description: "Counts only each pair's first games in the period, this many. Needs `by=points`.", schema: {type: integer, minimum: 1}}
        - {name: min_games, in: query, description: Only players with at least this many games that count., schema: {type: integer, minimum: 0}}
        - {name: around, in: query, description: "The page with this player in its middle, unless there is a `cursor`. A 404 if they are not in the table.", schema: {type: string}}
        - {name: format, in: query, description: "CSV holds the whole table, whatever `limit`, `cursor` and `around` say.", schema: {type: string, enum: [json, csv], default: json}}
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of the table, best first.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Leaderboard"}
            text/csv:
              schema: {type: string}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/analysis:
    post:
      tags: [Analysis]
      operationId: analysePosition
      summary: Judge a position
      description: |
        Searches for up to 2 seconds, after waiting for its turn in the pool. It stores nothing, and counts
        as a write in the rate limits.
      security: [{token: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Position"}
      responses:
        "200":
          description: The value, the chance and the best moves, for the side to move.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Verdict"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/analysis:
    parameters:
      - $ref: "#/components/parameters/GameID"
    get:
      tags: [Analysis]
      operationId: analyseGame
      summary: Judge each move of a game that is over
      description: |
        Searches for up to 4 seconds, at most 5, for the whole game, not counting its waits in the pool. The
        review is stored for all servers, and is finished even if the caller hangs up.
      responses:
        "200":
          description: An item for each mark on the board, oldest first, in one page.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Review"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409":
          description: "`not_over`: the game still lasts."
          content: *problem
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/practice:
    get:
      tags: [Analysis]
      operationId: practise
      summary: Play a game that is not stored
      description: |
        Judges the moves from an empty board, X first. With a `level`, the computer adds the next move,
        unless the game is over. Its searches wait their turn with those of stored games.
      parameters:
        - $ref: "#/components/parameters/Variant"
        - name: move
          in: query
          description: "All the moves so far, in turn, each as `h8` or as `row,col`."
          schema: {type: array, maxItems: 2500, items: {type: string}}
          example: [b2]
        - {name: level, in: query, description: "The computer's level. With none, the moves are only judged.", schema: {type: string, enum: [random, easy, medium, hard]}}
      responses:
        "200":
          description: The game after the moves and the computer's reply.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/PracticeGame"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /healthz:
    get:
      tags: [Server]
      operationId: getHealth
      summary: Check that the server is alive
      responses:
        "200":
          description: The server runs, whatever the state of its database.
          content: &health
            application/json:
              schema: {$ref: "#/components/schemas/Health"}
        "400": {$ref: "#/components/responses/InvalidRequest"}

  /readyz:
    get:
      tags: [Server]
      operationId: getReadiness
      summary: Check that the database answers and takes writes
      responses:
        "200":
          description: The server can take requests.
          content: *health
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /metrics:
    get:
      tags: [Server]
      operationId: getMetrics
      summary: Read this server's metrics
      description: They name no player or game, need no token, and ask nothing of the database.
      responses:
        "200":
          description: Requests, moves, streams, the pool and the sweeper's lag, in Prometheus's text format.
          content:
            text/plain:
              schema: {type: string}
        "400": {$ref: "#/components/responses/InvalidRequest"}

  /v1/info:
    get:
      tags: [Server]
      operationId: getInfo
      summary: Read the version and the limits
      responses:
        "200":
          description: What this server runs and allows.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Info"}
        "400": {$ref: "#/components/responses/InvalidRequest"}

  /openapi.json:
    get:
      tags: [Server]
      operationId: getOpenAPI
      summary: Read this document
      responses:
        "200":
          description: The OpenAPI document.
          content:
            application/json:
              schema: {type: object, additionalProperties: true}
        "400": {$ref: "#/components/responses/InvalidRequest"}

components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
      description: A token from `POST /v1/players` or `POST /v1/tokens`.

  parameters:
    GameID: {name: id, in: path, required: true, description: The game's id., schema: {type: string}}
    Name: {name: name, in: path, required: true, description: "A player's name, percent-encoded. A `+` is a plus sign.", schema: {type: string}}
    Ply: {name: ply, in: query, description: "The game as it stood just after this many marks were placed, up to its `ply`. 0 is the empty board.", schema: {type: integer, minimum: 0}}
    At: {name: at, in: query, description: "The game as it stood at this RFC 3339 time, from its creation on. A time with no zone is UTC, and a date is its start. Not with `ply`.", schema: {type: string}, example: "2026-12-01T09:30:00Z"}
    Seq: {name: seq, in: query, description: "The game's `seq` as the caller last saw it. The request is refused if the game has changed.", schema: {type: integer, minimum: 0}}
    Variant: {name: variant, in: query, description: "The variant; `3x3x3` by default.", schema: {$ref: "#/components/schemas/Variant"}}
    GamesPlayer: {name: player, in: query, description: Games of the player with this name., schema: {type: string}}
    GamesOpponent: {name: opponent, in: query, description: Games against the player with this name., schema: {type: string}}
    GamesTurn: {name: turn, in: query, description: Games in which the player with this name is to move., schema: {type: string}}
    GamesInvited: {name: invited, in: query, description: Challenges that wait for the player with this name., schema: {type: string}}
    GamesStatus: {name: status, in: query, description: Games in this state., schema: {$ref: "#/components/schemas/Status"}}
    GamesVariant: {name: variant, in: query, description: Games of this variant., schema: {$ref: "#/components/schemas/Variant"}}
    GamesRated: {name: rated, in: query, description: "Only rated games, or only unrated ones.", schema: {type: boolean}}
    GamesResult: {name: result, in: query, description: "How the game ended for `player`, which it needs.", schema: {type: string, enum: [win, draw, loss]}}
    GamesEnding: {name: ending, in: query, description: Games that ended this way., schema: {$ref: "#/components/schemas/Ending"}}
    GamesOpeningRule: {name: opening_rule, in: query, description: "Games with this opening rule. Open games of renju, caro or Swap2 are listed only with this filter or `variant`.", schema: {type: string, enum: [swap2, none]}}
    GamesMove: {name: move, in: query, description: "Games that are over and reached the position after these moves, by any order of moves, rotation or mirror. Each is written as `row,col` or as `h8`. Without `variant`, the board is 3x3x3.", schema: {type: array, items: {type: string}}}
    GamesThen: {name: then, in: query, description: "Games that went on from that position with this move, or with one that symmetry makes equal: those behind an item of the explorer.", schema: {type: string}}
    GamesImportedBy: {name: imported_by, in: query, description: Games that the player with this name imported., schema: {type: string}}
    GamesClub: {name: club, in: query, description: Games between two members of the club with this id. Only they may ask., schema: {type: string}}
    GamesTournament: {name: tournament, in: query, description: Games of the tournament with this id., schema: {type: string}}
    GamesImported: {name: imported, in: query, description: "Only imported games, or only those played here.", schema: {type: boolean}}
    From: {name: from, in: query, description: "The start of the period, included: an RFC 3339 time, a time in `tz` such as `2026-12-25 10:00`, or a date such as `2026-12-25`, `2026/12/25`, `25.12.2026`, `2026-12` or `2026`.", schema: {type: string}, example: "2026-12-01"}
    To: {name: to, in: query, description: "The end of the period, written as `from` is. A time is left out; of a date, the whole day, month or year is included.", schema: {type: string}, example: "2026-12-31"}
    TimeZone: {name: tz, in: query, description: "The time zone of the dates in `from` and `to`: an IANA name in any letter case, or an offset such as `+01:00`.", schema: {type: string, default: UTC}, example: Europe/Rome}
    Limit: {name: limit, in: query, description: The most items in a page., schema: {type: integer, minimum: 1, maximum: 200, default: 50}}
    Cursor: {name: cursor, in: query, description: The `next_cursor` of the page before., schema: {type: string}}

  responses:
    InvalidRequest:
      description: "`invalid_request`: a field or parameter is unknown, missing or malformed. `detail` names it."
      content: *problem
    Unauthorized:
      description: "`unauthorized`: the token is missing or not valid. A read needs one only on a private server."
      content: *problem
    Forbidden:
      description: "`forbidden`: the caller does not play in this game or is banned, or sign-up needs the right `invite_code`. `challenges_closed`: the other player takes no games from the caller. `managed_account`: an account that a club manages cannot do this."
      content: *problem
    NotFound:
      description: "`not_found`: nothing has this id or name."
      content: *problem
    DrawConflict:
      description: |
        - `stale_move`: the game is not at `seq`.
        - `draw_refused`: the caller may not offer a draw now, or not decline this one. `detail` says why.
        - `not_started`, `game_over`: the game is not being played.
      content: *problem
    RateLimited:
      description: "`rate_limited`: too many requests, open streams, open games or unanswered challenges, or 200 unfinished games against the computer. Nothing was stored."
      headers:
        Retry-After: {required: true, description: Seconds to wait., schema: {type: integer}}
      content: *problem
    TooLarge:
      description: "`too_large`: the body is over the limit."
      content: *problem
    InvalidValue:
      description: "`invalid_value`: a value is outside its range. `detail` names it."
      content: *problem
    Internal:
      description: "`internal`: a fault in the server. Its log has the cause."
      content: *problem
    Unavailable:
      description: "`unavailable`: the database does not answer, or the server is too busy. A write may or may not have been stored, so repeat it with the same `ply` or `Idempotency-Key`."
      headers:
        Retry-After: {required: true, description: Seconds to wait., schema: {type: integer}}
      content: *problem

  schemas:
    Rule:
      type: string
      enum: [freestyle, exact, renju, caro]
      description: |
        A line longer than `win_length` wins under `freestyle`, and not under `exact`. Under `renju`, the first
        player wins only with exactly five, and may not make six or more, two fours or two threes. Under `caro`,
        exactly five do not win between two opposing marks.
    Variant:
      type: string
      description: "`ROWSxCOLSxLENGTH`, plus `-exact`, `-renju` or `-caro` under those rules. A request may also say `tic-tac-toe`, `gomoku` (`15x15x5`), `renju`, `caro` or `ROWSxCOLS`, whose line is as long as the shorter side, but at most 5."
      example: 15x15x5-exact
    Status:
      type: string
      enum: [waiting, active, finished, aborted]
      description: A `waiting` game has a free seat. An `aborted` one has no winner and counts nowhere.
    Ending:
      type: string
      x-extensible-enum: &endings [line, board_full, resignation, timeout, agreement, forfeit, decision, void]
    Cell:
      type: array
      description: "`[row, col]`, both from 0."
      items: {type: integer, minimum: 0}
      minItems: 2
      maxItems: 2
    Seats:
      type: object
      description: A value for each mark; null for a free seat.
      required: [X, O]
      properties:
        X: {type: string, nullable: true}
        O: {type: string, nullable: true}
    NextCursor: {type: string, nullable: true, description: The `cursor` of the next page; null on the last.}

    NewPlayer:
      type: object
      additionalProperties: false
      required: [name]
      properties:
        name:
          type: string
          example: ann
          description: |
            1 to 32 characters that RFC 8266 allows (all scripts, spaces, symbols), without `/` and not
            only dots. Names compare as that RFC's nicknames, so `Hoàng` and `HOÀNG` are one player.
            `computer` is reserved. A name never changes.
        password: {$ref: "#/components/schemas/Password"}
        invite_code: {type: string, description: Needed if the server has one.}
    Password:
      type: string
      format: password
      description: 8 to 128 characters. An account without one is reached only by its token.
    Credentials:
      type: object
      additionalProperties: false
      required: [name, password]
      properties:
        name: {type: string, example: ann}
        password: {type: string, format: password, description: "The player's password; with `reset_code`, the new one."}
        reset_code: {type: string, description: "A one-use code from the operator. Letter case, spaces and dashes do not count."}
    NewPassword:
      type: object
      additionalProperties: false
      required: [password]
      properties:
        password: {$ref: "#/components/schemas/Password"}
        current: {type: string, format: password, description: The present password. Needed if one is set.}
    Player:
      type: object
      required: [id, name]
      properties:
        id: {type: string, description: Never used again for another player.}
        name: {type: string}
    Settings:
      type: object
      additionalProperties: false
      example: {challenges: ask}
      properties:
        challenges: &policy
          type: string
          enum: [start, ask, none]
          description: A game or rematch that another player starts may `start` at once, is always a challenge under `ask`, and is refused under `none`.
        time_zone: &zone {type: string, example: Europe/Rome, description: "An IANA name or an offset, for dates in `until` and in mail."}
    OwnAccount:
      allOf:
        - $ref: "#/components/schemas/Player"
        - type: object
          required: [challenges, time_zone, holiday]
          properties:
            admin: {type: boolean}
            managed: {type: boolean, description: "A club made this account, and manages it."}
            challenges: *policy
            time_zone: *zone
            holiday:
              type: object
              required: [until, days_left]
              properties:
                until: {type: string, format: date-time, nullable: true, description: The end of the present holiday.}
                days_left: {type: integer, minimum: 0, description: "Of 30 in any 365, with the present holiday counted whole."}
    Account:
      allOf:
        - $ref: "#/components/schemas/Player"
        - type: object
          required: [token]
          properties:
            token: {type: string, description: "The secret for `Authorization: Bearer`."}
    Tally:
      type: object
      required: [games, wins, draws, losses]
      properties:
        games: {type: integer, minimum: 0}
        wins: {type: integer, minimum: 0}
        draws: {type: integer, minimum: 0}
        losses: {type: integer, minimum: 0}
    Rating:
      type: object
      required: [rating, deviation]
      properties:
        rating: {type: number, description: The Glicko-2 rating; a new player has 1500.}
        deviation: {type: number, description: How unsure the rating is; a new player has 350.}
    Record:
      description: A rating, and results in finished, rated games of one variant.
      allOf:
        - $ref: "#/components/schemas/Rating"
        - $ref: "#/components/schemas/Tally"
    RatingPoint:
      description: A player's rating just after a game.
      allOf:
        - $ref: "#/components/schemas/Rating"
        - type: object
          required: [game_id, at, opponent, result]
          properties:
            game_id: {type: string}
            at: {type: string, format: date-time, description: The game's `finished_at`.}
            opponent: {type: string, description: The opponent's name.}
            result: {type: string, enum: [win, draw, loss]}
    RatingHistory:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/RatingPoint"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    VariantRecord:
      allOf:
        - $ref: "#/components/schemas/Record"
        - type: object
          required: [variant, streak, best_streak]
          properties:
            variant: {$ref: "#/components/schemas/Variant"}
            streak: {type: integer, minimum: 0, description: Wins in a row up to the latest game.}
            best_streak: {type: integer, minimum: 0, description: The most wins in a row.}
    Profile:
      allOf:
        - $ref: "#/components/schemas/Player"
        - type: object
          required: [variants]
          properties:
            variants:
              type: array
              description: One for each variant in which the player has finished a rated game.
              items: {$ref: "#/components/schemas/VariantRecord"}

    NewGame:
      type: object
      additionalProperties: false
      example: {opponent: bob}
      properties:
        opponent: {type: string, description: "A player's name, or `computer`: the game starts at once. With none, it waits for anyone to join."}
        rows: &rows {type: integer, minimum: 3, maximum: 50, description: "By default `cols`, or 3."}
        cols: &cols {type: integer, minimum: 3, maximum: 50, description: "By default `rows`, or 3."}
        win_length: &length {type: integer, minimum: 3, maximum: 50, description: "Marks in a winning line, up to the longer side. By default the shorter side."}
        rule: &rule {type: string, enum: [freestyle, exact, renju, caro], default: freestyle, description: "A longer line wins under `freestyle`, and not under `exact`. `renju` and `caro` need a `win_length` of 5, which is then the default, and make a game against a named person a challenge."}
        opening_rule: {type: string, nullable: true, enum: [swap2, none, null], description: "`swap2` makes the start fair, on a board of 9x9 or more and with no `opening`. Against a named person, the game is then a challenge."}
        mark: {type: string, enum: [X, O, random], default: X, description: The caller's mark.}
        first: {type: string, enum: [me, opponent, random], default: me, description: Who moves first.}
        rated: {type: boolean, default: true, description: Whether the game counts in tables and profiles. Always false against the computer or with an `opening`.}
        move_time_limit_seconds: {type: integer, minimum: 1, maximum: 5184000, description: "The time for each move, up to 60 days. With none, the game waits for ever. Not against the computer."}
        clock: {$ref: "#/components/schemas/NewClock"}
        challenge: {type: boolean, default: false, description: "With `opponent`: the game waits until they join or decline, for 14 days, and no time runs."}
        listed: {type: boolean, default: true, description: "With no opponent, false keeps the game out of every list and export while it waits."}
        seek: {type: boolean, default: false, description: "With no opponent: joins the oldest seek of someone else with the same variant, opening rule, time and `rated`, or else opens one. Who starts is drawn. With under 12 hours for a move or in the bank, it lapses after 10 minutes."}
        level: {type: string, enum: [random, easy, medium, hard], default: medium, description: The computer's level. It has no effect between people.}
        opening:
          type: array
          description: Moves already on the board, made in turn from the side that is first. They must be legal and must not end the game.
          items: {$ref: "#/components/schemas/Cell"}
    NewClock:
      type: object
      description: A bank of time for each player, instead of `move_time_limit_seconds`. It runs on their turn. Not against the computer.
      additionalProperties: false
      required: [initial_seconds]
      properties:
        initial_seconds: {type: integer, minimum: 1, maximum: 5184000}
        increment_seconds: {type: integer, minimum: 0, maximum: 5184000, default: 0, description: Added after each move.}
        max_seconds: {type: integer, nullable: true, minimum: 1, maximum: 5184000, description: "The most that increments fill a bank to; at least `initial_seconds`."}
    GameSummary:
      type: object
      description: A game without its board.
      required: [id, player1, player2, next_turn, winner, players, player_ids, imported_by, rows, cols,
        win_length, rule, rated, level, opening_plies, ply, seq, status, ending, message, winning_line,
        draw_offer, move_time_limit_seconds, deadline, created_at, updated_at, finished_at, invited, clock, paused_until, holidays,
        tournament_id, opening_rule, phase, forbidden]
      properties:
        id: {type: string}
        player1: {type: string, enum: [X, O], description: The mark that moves first.}
        player2: {type: string, enum: [X, O], description: The mark that moves second.}
        next_turn: {type: string, nullable: true, enum: [X, O, null], description: The mark to move; null once the game is over.}
        winner: {type: string, nullable: true, enum: [X, O, null], description: The mark that won.}
        players: {$ref: "#/components/schemas/Seats"}
        player_ids: {$ref: "#/components/schemas/Seats"}
        imported_by: {type: string, nullable: true, description: Who imported the game; null if it was played here.}
        rows: {type: integer, minimum: 3, maximum: 50}
        cols: {type: integer, minimum: 3, maximum: 50}
        win_length: {type: integer, minimum: 3, maximum: 50}
        rule: {$ref: "#/components/schemas/Rule"}
        rated: {type: boolean}
        level: {type: string, nullable: true, description: The computer's level; null between people.}
        opening_plies: {type: integer, minimum: 0, description: How many marks were on the board at the start.}
        ply: {type: integer, minimum: 0, description: How many marks are on the board.}
        seq: {type: integer, minimum: 0, description: How many rows are in the log.}
        status: {$ref: "#/components/schemas/Status"}
        ending: {type: string, nullable: true, x-extensible-enum: *endings, description: "How the game ended; null while it lasts, and if it was given up before both sides had moved."}
        message: {type: string, nullable: true, description: 'For a finished game: `"X" wins!`, `"O" wins!` or `Game is tied!`.'}
        winning_line: {type: array, nullable: true, items: {$ref: "#/components/schemas/Cell"}, description: The cells of the line that won.}
        draw_offer: {type: string, nullable: true, enum: [X, O, null], description: The mark whose offer of a draw stands.}
        move_time_limit_seconds: {type: integer, nullable: true, description: The time for each move; null if the game waits for ever.}
        deadline: {type: string, format: date-time, nullable: true, description: "When the side to move runs out of time, with pauses counted."}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
        finished_at: {type: string, format: date-time, nullable: true}
        invited: {type: string, nullable: true, description: "The name of the player who is challenged, until they join."}
        clock:
          type: object
          nullable: true
          required: [initial_seconds, increment_seconds, max_seconds, remaining_ms]
          properties:
            initial_seconds: {type: integer}
            increment_seconds: {type: integer}
            max_seconds: {type: integer, nullable: true}
            remaining_ms:
              type: object
              description: Each side's bank when the present turn began, or when the game ended.
              required: [X, O]
              properties:
                X: {type: integer, minimum: 0}
                O: {type: integer, minimum: 0}
        paused_until:
          type: object
          description: Until when each side's time stands still; null while it runs.
          required: [X, O]
          properties:
            X: {type: string, format: date-time, nullable: true}
            O: {type: string, format: date-time, nullable: true}
        holidays: {type: boolean, description: Whether the players' holidays stop this game's time.}
        tournament_id: {type: string, nullable: true, description: The tournament that paired the players. A rematch has none.}
        opening_rule: {$ref: "#/components/schemas/OpeningRule"}
        phase: {type: string, nullable: true, x-extensible-enum: [opening, choice, final_choice], description: "How far Swap2 has come; null in ordinary play. Every field by mark follows the present seats, so `players[next_turn]` must act."}
        forbidden: {$ref: "#/components/schemas/ForbiddenCells"}
    Game:
      allOf:
        - $ref: "#/components/schemas/GameSummary"
        - type: object
          required: [board]
          properties:
            board:
              type: array
              description: "`board[row][col]`; `-` is an empty cell."
              items:
                type: array
                items: {type: string, enum: [X, O, "-"]}
    GameList:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/GameSummary"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}

    NewMove:
      type: object
      additionalProperties: false
      required: [row, col]
      example: {row: 1, col: 1, ply: 1}
      properties:
        row: {type: integer, description: From 0 at the top.}
        col: {type: integer, description: From 0 at the left.}
        ply: {type: integer, minimum: 1, description: "The number that this move will have: the game's `ply` plus 1."}
    LogRow:
      type: object
      description: One event of a game. Only kind `place` has `ply`, `row` and `col`.
      required: [seq, kind, player, at]
      properties:
        seq: {type: integer, minimum: 1}
        kind:
          type: string
          x-extensible-enum: [place, join, resign, timeout, draw_offer, draw_accept, draw_decline, forfeit, decision, void, pause, swap]
        player: {type: string, nullable: true, enum: [X, O, null], description: "The side that the row is about; null for a ruling that names none. A `place` has the mark that it placed, and a `swap` the side that its player left."}
        at: {type: string, format: date-time}
        ply: {type: integer, minimum: 1}
        row: {type: integer, minimum: 0}
        col: {type: integer, minimum: 0}
        until: {type: string, format: date-time, description: "The end of a `pause`, which replaces an earlier one from the same source: a side's holiday, or with no side the operator or the tournament."}
        by_tournament: {type: boolean, description: "True for a `pause` of the game's tournament, and otherwise left out."}
    Event:
      type: object
      description: The `data` of an event in a game's stream, a row of the log and the game just after it.
      required: [move, game]
      properties:
        move: {$ref: "#/components/schemas/LogRow"}
        game: {$ref: "#/components/schemas/Game"}
    Log:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/LogRow"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}

    Standing:
      allOf:
        - $ref: "#/components/schemas/Player"
        - $ref: "#/components/schemas/Record"
        - type: object
          required: [rank, score]
          properties:
            rank: {type: integer, minimum: 1, description: 1 plus the number of players with a higher score.}
            score: {type: number}
    Leaderboard:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Standing"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}

    Outcomes:
      type: object
      description: Games by who won them, the side that moved first or the other.
      required: [games, first_wins, draws, second_wins]
      properties:
        games: {type: integer, minimum: 0}
        first_wins: {type: integer, minimum: 0}
        draws: {type: integer, minimum: 0}
        second_wins: {type: integer, minimum: 0}
    ExploredMove:
      description: Moves that the position's symmetry makes equal, under the first such cell in reading order.
      allOf:
        - $ref: "#/components/schemas/Outcomes"
        - type: object
          required: [row, col]
          properties:
            row: {type: integer, minimum: 0}
            col: {type: integer, minimum: 0}
    Exploration:
      allOf:
        - $ref: "#/components/schemas/Outcomes"
        - type: object
          required: [items]
          properties:
            items:
              type: array
              description: The next moves, most played first. A game that ended in this position is in no item.
              items: {$ref: "#/components/schemas/ExploredMove"}

    Position:
      type: object
      additionalProperties: false
      required: [moves]
      example: {rows: 3, cols: 3, win_length: 3, moves: [[1, 1], [0, 1]]}
      properties:
        rows: *rows
        cols: *cols
        win_length: *length
        rule: *rule
        moves: {type: array, description: "The marks in the order of play, which must be legal. With `[]`, the empty board.", items: {$ref: "#/components/schemas/Cell"}}
    Value:
      type: string
      enum: [win, draw, loss, unknown]
      description: The result under best play by both sides. It is `unknown` unless it is proved.
    Chance:
      type: number
      minimum: 0
      maximum: 1
      description: The expected score. It is exactly 1, 0.5 or 0 if the value is proved, and otherwise an estimate that is none of these.
    Line:
      type: array
      description: The expected moves of both sides in turn. They run to the end of a proved win or loss.
      items: {$ref: "#/components/schemas/Cell"}
    Verdict:
      type: object
      required: [value, best, chance, win_in, line, candidates]
      properties:
        value: {$ref: "#/components/schemas/Value"}
        best:
          type: object
          nullable: true
          description: A move that keeps a proved value, or else the best one found. Null if the position is over, whose value is `loss` or `draw`.
          required: [row, col]
          properties: &place
            row: {type: integer, minimum: 0}
            col: {type: integer, minimum: 0}
        chance: {$ref: "#/components/schemas/Chance"}
        win_in: {type: integer, nullable: true, minimum: 0, description: "The plies to the end of a proved win or loss, and otherwise null. A quicker win may exist."}
        line: {$ref: "#/components/schemas/Line"}
        candidates:
          type: array
          maxItems: 3
          description: The best moves, best first, each with its value and chance for the side that plays it.
          items:
            type: object
            required: [row, col, value, chance]
            properties:
              row: {type: integer, minimum: 0}
              col: {type: integer, minimum: 0}
              value: {$ref: "#/components/schemas/Value"}
              chance: {$ref: "#/components/schemas/Chance"}
    ReviewedMove:
      type: object
      required: [ply, player, row, col, value, best, mistake, chance, line, judgement, comment]
      properties:
        ply: {type: integer, minimum: 1}
        player: {type: string, enum: [X, O]}
        row: {type: integer, minimum: 0}
        col: {type: integer, minimum: 0}
        value:
          type: object
          description: The position's value for `player`, before and after the move.
          required: [before, after]
          properties:
            before: {$ref: "#/components/schemas/Value"}
            after: {$ref: "#/components/schemas/Value"}
        best:
          type: object
          description: The best move found in its place; the move itself if no time was left to search.
          required: [row, col]
          properties: *place
        mistake: {type: boolean, description: "Both values are proved, and the move made a win or a draw into something worse."}
        chance:
          type: object
          description: The chance of `player`, before and after the move.
          required: [before, after]
          properties:
            before: {$ref: "#/components/schemas/Chance"}
            after: {$ref: "#/components/schemas/Chance"}
        line: {$ref: "#/components/schemas/Line"}
        judgement:
          type: string
          nullable: true
          enum: [inaccuracy, mistake, blunder, null]
          description: |
            From the drop in `chance`. A move that allows a proved loss which `best` avoids, or gives up a
            proved win, is at least a `mistake`. A move that keeps a proved win is never marked.
        comment: {type: string, nullable: true, description: "Why the move is marked, for people. Its wording may change.", example: allows a forced win in 3; b2 forces a draw}
    Review:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ReviewedMove"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}

    ExportedGame:
      allOf:
        - $ref: "#/components/schemas/Game"
        - type: object
          required: [moves, log]
          properties:
            moves: {type: array, description: The marked cells in the order of play., items: {$ref: "#/components/schemas/Cell"}}
            log: {type: array, items: {$ref: "#/components/schemas/LogRow"}}
    ImportResult:
      type: object
      required: [imported, duplicates, items, warnings]
      properties:
        imported: {type: integer, minimum: 0, description: How many games were stored.}
        duplicates: {type: integer, minimum: 0, description: How many the caller had imported before.}
        items: {type: array, description: The first 200 new games., items: {$ref: "#/components/schemas/GameSummary"}}
        warnings:
          type: array
          description: Sentences to show to the user, about text in an unknown encoding, dates that could not be read, and dates that lie ahead.
          items: {type: string}

    NameList:
      type: object
      required: [items, next_cursor]
      properties:
        items:
          type: array
          maxItems: 10
          items: {type: object, required: [name], properties: {name: {type: string}}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    VariantList:
      type: object
      required: [items, next_cursor]
      properties:
        items:
          type: array
          maxItems: 100
          items:
            type: object
            required: [variant, games, rated_games]
            properties:
              variant: {$ref: "#/components/schemas/Variant"}
              games: {type: integer, minimum: 1, description: "All of its games, also unfinished, aborted and imported ones."}
              rated_games: {type: integer, minimum: 0, description: "Its finished, rated games."}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    PracticeGame:
      type: object
      required: [variant, moves, board, status, next_turn, winner, winning_line, forbidden]
      properties:
        forbidden: {$ref: "#/components/schemas/ForbiddenCells"}
        variant: {$ref: "#/components/schemas/Variant"}
        moves: {type: array, items: {$ref: "#/components/schemas/Cell"}, description: "The moves that were sent, and then the computer's reply, if any."}
        board:
          type: array
          description: "`board[row][col]`; `-` is an empty cell."
          items: {type: array, items: {type: string, enum: [X, O, "-"]}}
        status: {type: string, enum: [active, finished]}
        next_turn: {type: string, nullable: true, enum: [X, O, null], description: The mark to move; null once the game is over.}
        winner: {type: string, nullable: true, enum: [X, O, null], description: The mark that won.}
        winning_line: {type: array, nullable: true, items: {$ref: "#/components/schemas/Cell"}, description: The cells of the line that won.}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, enum: [ok]}
    Info:
      type: object
      required: [version, limits]
      properties:
        version: {type: string}
        limits:
          type: object
          description: Each limit by its name.
          properties:
            max_searches: {type: integer, description: How many searches of the computer run at once.}
            max_waiting_searches: {type: integer, description: "How many more may wait, of which one caller gets half. Past that the answer is a 503 with nothing stored."}
          additionalProperties: {type: integer}
    Problem:
      type: object
      description: An RFC 9457 problem.
      required: [status, title, detail, code]
      example: {status: 409, title: Conflict, detail: Position already taken., code: position_taken}
      properties:
        status: {type: integer, description: The HTTP status.}
        title: {type: string}
        detail: {type: string, description: "The cause, for people."}
        code:
          type: string
          description: The cause, for programs. A code keeps its meaning.
          x-extensible-enum: [invalid_request, invalid_value, unauthorized, forbidden, challenges_closed, managed_account, not_found,
            method_not_allowed, too_large, name_taken, idempotency_conflict, stale_move, not_started,
            game_over, not_your_turn, out_of_range, position_taken, seat_taken, not_over, draw_refused, round_open, tournament_closed,
            forbidden_move, wrong_phase, invalid_record, rate_limited, internal, unavailable]
