paths:
  /v1/games/{id}/decline:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: decline
      summary: Decline a challenge
      description: Only the invited player may. The log gets a `resign` row for their side.
      security: [{token: []}]
      responses:
        "200": {description: "The game, which is aborted.", content: *game}
        "409": {description: "`seat_taken`: the caller has accepted already.", content: *problem}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/blocks:
    get:
      tags: [Players]
      operationId: listBlocks
      summary: List the players whom the caller has blocked
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of players.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Blocks"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/blocks/{name}:
    parameters:
      - $ref: "#/components/parameters/Name"
    put:
      tags: [Players]
      operationId: block
      summary: Block a player
      description: |
        Their challenges are aborted, and so are the games that they started and the caller has not moved in.
        They can then neither challenge nor join the caller. A player may block 1,000 others.
      security: [{token: []}]
      responses:
        "204": {description: They are blocked.}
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
      tags: [Players]
      operationId: unblock
      summary: Lift a block
      security: [{token: []}]
      responses:
        "204": {description: They are not blocked.}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/holiday:
    put:
      tags: [Players]
      operationId: takeHoliday
      summary: Take a holiday, or move its end
      description: |
        Until then the caller's time stands still in every slow, timed game, also in those that start meanwhile.
        They may still move. A player has 30 days in any 365, and a day that has begun counts whole.
      security: [{token: []}]
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewHoliday"}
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
      operationId: endHoliday
      summary: Come back from a holiday
      description: The days that have not begun are returned.
      security: [{token: []}]
      responses:
        "200": {description: The account., content: *ownAccount}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  schemas:
    Blocks:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Player"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    NewHoliday:
      type: object
      additionalProperties: false
      required: [until]
      example: {until: "2027-01-06"}
      properties:
        until: {type: string, description: "A time, or a date, which is included whole in the caller's time zone."}
