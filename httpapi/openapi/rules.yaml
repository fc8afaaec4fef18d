paths:
  /v1/games/{id}/stones:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: placeStones
      summary: Place the stones of Swap2
      description: |
        In the phase `opening`, places three marks: `player1`'s, `player2`'s and `player1`'s. In the phase
        `choice`, places two, `player2`'s and `player1`'s; the players then change seats, and the opener
        chooses. All are stored or none, and they count as one move by the caller.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Seq"
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewStones"}
      responses:
        "200":
          description: The game after the stones and, against the computer, after its choice.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {description: "`stale_move`, `game_over`, `not_started`, `not_your_turn`, `position_taken`, or `wrong_phase`: the phase has no such choice.", content: *problem}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {description: "`out_of_range`, or `invalid_value`: there are neither two cells nor three, or they would end the game.", content: *problem}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/games/{id}/swap:
    parameters:
      - $ref: "#/components/parameters/GameID"
    post:
      tags: [Games]
      operationId: swap
      summary: Change seats in Swap2
      description: |
        In the phases `choice` and `final_choice`, gives the caller `player1`'s marks, and the opponent the
        next move. Each person keeps their clock and pause, and an offer of a draw is cleared.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Seq"
      responses:
        "200":
          description: The game with its new seats and, against the computer, after its move.
          content: *game
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "409": {description: "`stale_move`, `game_over`, `not_started`, `not_your_turn`, or `wrong_phase`: the phase has no such choice.", content: *problem}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  schemas:
    NewStones:
      type: object
      additionalProperties: false
      required: [cells]
      example: {cells: [[7, 7], [7, 8], [9, 9]]}
      properties:
        cells: {type: array, items: {$ref: "#/components/schemas/Cell"}, description: "Three cells or two, in the order in which they are placed."}
    OpeningRule:
      type: string
      nullable: true
      x-extensible-enum: [swap2]
      description: How the game starts. With null, the sides just take turns.
    ForbiddenCells:
      type: array
      items: {$ref: "#/components/schemas/Cell"}
      description: Under `renju` and on the first player's turn, the cells that they may not mark, in reading order. Otherwise it is empty.
