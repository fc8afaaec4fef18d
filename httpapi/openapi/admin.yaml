paths:
  /v1/admin/players:
    get:
      tags: [Admin]
      operationId: findAccounts
      summary: Find players
      description: "Banned ones too. One who has or had just that name comes first."
      security: [{token: []}]
      parameters:
        - {name: name, in: query, description: "A part of a name. Without it, the newest accounts.", schema: {type: string}}
      responses:
        "200": {description: "Up to 50 players.", content: {application/json: {schema: {$ref: "#/components/schemas/FoundPlayers"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/clubs:
    get:
      tags: [Admin]
      operationId: listAllClubs
      summary: List all clubs
      description: "An admin may act as organiser of any of them."
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: "A page of clubs, oldest first.", content: {application/json: {schema: {$ref: "#/components/schemas/Clubs"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/log:
    get:
      tags: [Admin]
      operationId: getAdminLog
      summary: List the acts of admins
      description: "It also has those of the operator, and those in tournaments of no club."
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200": {description: "A page of acts, newest first.", content: {application/json: {schema: {$ref: "#/components/schemas/Acts"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/grant:
    post:
      tags: [Admin]
      operationId: grantAdmin
      summary: Make a player an admin
      description: "A managed account cannot be one."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminSubject"}}}
      responses:
        "200": {description: "The player.", content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/revoke:
    post:
      tags: [Admin]
      operationId: revokeAdmin
      summary: Make an admin an ordinary player
      description: "It holds at once."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminSubject"}}}
      responses:
        "200": {description: "The player.", content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/ban:
    post:
      tags: [Admin]
      operationId: banPlayer
      summary: Ban a player
      description: "They cannot log in or play, and are left out of tables. Their games stay."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminSubject"}}}
      responses:
        "200": {description: "The player.", content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/unban:
    post:
      tags: [Admin]
      operationId: unbanPlayer
      summary: Lift a ban
      description: "Their tokens work again."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminSubject"}}}
      responses:
        "200": {description: "The player.", content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/reset:
    post:
      tags: [Admin]
      operationId: resetPlayer
      summary: Revoke a player's tokens and password
      description: "The code sets a new password once, within 7 days."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminSubject"}}}
      responses:
        "200": {description: "The code.", content: {application/json: {schema: {$ref: "#/components/schemas/AdminResetCode"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/rename:
    post:
      tags: [Admin]
      operationId: renamePlayer
      summary: Rename a player
      description: "The id stays. The old name still finds the player, and is never taken again."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminRename"}}}
      responses:
        "200": {description: "The player.", content: {application/json: {schema: {$ref: "#/components/schemas/Player"}}}}
        "409": {description: "`name_taken`: a player has that name, or once had it.", content: *problem}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/decide:
    post:
      tags: [Admin]
      operationId: decideGame
      summary: End a game by a ruling
      description: "Give one of `winner`, `draw` and `abort`."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminDecision"}}}
      responses:
        "200": {description: "The game.", content: *game}
        "409": {description: "`game_over` or `not_started`.", content: *problem}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/void:
    post:
      tags: [Admin]
      operationId: voidGames
      summary: Void a game, or all of a player's
      description: "Give one of `game` and `player`. Later games are rated anew."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/AdminVoid"}}}
      responses:
        "200": {description: "How many were voided.", content: {application/json: {schema: {$ref: "#/components/schemas/AdminVoided"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/pause:
    post:
      tags: [Admin]
      operationId: pauseClocks
      summary: Stop the time in all games
      description: "A date includes that day in the caller's time zone."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/NewHoliday"}}}
      responses:
        "200": {description: "The end of the pause.", content: {application/json: {schema: {$ref: "#/components/schemas/ServerPause"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/admin/resume:
    post:
      tags: [Admin]
      operationId: resumeClocks
      summary: End the pause
      description: "It succeeds if there is none."
      security: [{token: []}]
      responses:
        "200": {description: "The end of the pause.", content: {application/json: {schema: {$ref: "#/components/schemas/ServerPause"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  schemas:
    AdminSubject:
      type: object
      required: [name]
      properties:
        name: {type: string}
    AdminRename:
      type: object
      required: [name, new_name]
      properties:
        name: {type: string}
        new_name: {type: string}
    AdminResetCode:
      type: object
      required: [reset_code]
      properties:
        reset_code: {type: string}
    AdminDecision:
      type: object
      required: [game]
      properties:
        game: {type: string, description: "Its id or its address."}
        winner: {type: string, description: "A name, or X or O."}
        draw: {type: boolean}
        abort: {type: boolean}
    AdminVoid:
      type: object
      properties:
        game: {type: string, description: "Its id or its address."}
        player: {type: string}
    AdminVoided:
      type: object
      required: [voided]
      properties:
        voided: {type: integer}
    ServerPause:
      type: object
      required: [paused_until]
      properties:
        paused_until: {type: string, format: date-time, nullable: true}
    FoundPlayer:
      type: object
      required: [id, name, banned, admin, managed, created_at]
      properties:
        id: {type: string}
        name: {type: string}
        banned: {type: boolean}
        admin: {type: boolean}
        managed: {type: boolean}
        created_at: {type: string, format: date-time}
    FoundPlayers:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/FoundPlayer"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    Act:
      type: object
      required: [at, by, action, player, club_id, game_id, tournament_id, detail]
      properties:
        at: {type: string, format: date-time}
        by: {type: string, nullable: true, description: "Who did it, and null for the operator."}
        action: {type: string, description: "A word such as `ban` or `remove_member`. More may be added."}
        player: {type: string, nullable: true, description: "Whom it was done to."}
        club_id: {type: string, nullable: true}
        game_id: {type: string, nullable: true}
        tournament_id: {type: string, nullable: true}
        detail: {type: string, nullable: true}
    Acts:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Act"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
