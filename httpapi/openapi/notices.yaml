paths:
  /v1/me/notices:
    get:
      tags: [Players]
      operationId: listNotices
      summary: List the caller's notices
      description: |
        Newest first, for 90 days. It leaves out `your_turn`, which `GET /v1/games?turn=` answers, and games against the computer.
      security: [{token: []}]
      parameters:
        - $ref: "#/components/parameters/Limit"
        - $ref: "#/components/parameters/Cursor"
      responses:
        "200":
          description: A page of notices.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Notices"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/notices/read:
    post:
      tags: [Players]
      operationId: readNotices
      summary: Mark all notices as read
      security: [{token: []}]
      responses:
        "204":
          description: All are read.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/channels:
    get:
      tags: [Players]
      operationId: listChannels
      summary: List the caller's channels
      security: [{token: []}]
      responses:
        "200":
          description: All channels, and what a new one needs.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Channels"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Players]
      operationId: addChannel
      summary: Add a webhook, a push subscription or a mail address
      description: |
        A player may have 10 channels. An address gets a mail with a link, and nothing more until that is followed.
        A webhook gets a POST of `{type, timestamp, data: {player, text, game?, tournament?}}`, signed as Standard Webhooks says.
        A URL that leads to a private address is a 422, and so is an address on a server that sends no mail.
      security: [{token: []}]
      parameters:
        - {name: Idempotency-Key, in: header, description: Up to 255 bytes of your choice that make this request safe to send again., schema: {type: string}}
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewChannel"}
      responses:
        "201":
          description: The new channel.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Channel"}
        "200":
          description: The caller has this channel already. It now has the request's `kinds`, and is switched on.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Channel"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/channels/{id}:
    parameters:
      - {name: id, in: path, required: true, description: The channel's id., schema: {type: string}}
    delete:
      tags: [Players]
      operationId: deleteChannel
      summary: Delete a channel
      security: [{token: []}]
      responses:
        "204":
          description: It is gone.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/channels/{id}/test:
    parameters:
      - {name: id, in: path, required: true, description: The channel's id., schema: {type: string}}
    post:
      tags: [Players]
      operationId: testChannel
      summary: Send a test to a channel
      description: |
        The answer waits for the outcome, up to 10 seconds. A success switches the channel on. A player has 20 tests an hour.
      security: [{token: []}]
      responses:
        "200":
          description: The channel, with a new `last_success` or `last_failure`.
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Channel"}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mail/confirm:
    post:
      tags: [Players]
      operationId: confirmMail
      summary: Confirm a mail address
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MailLink"}
      responses:
        "204":
          description: It is confirmed.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/mail/unsubscribe:
    post:
      tags: [Players]
      operationId: unsubscribe
      summary: Delete a mail address by the link in a mail
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/MailLink"}
      responses:
        "204":
          description: It is gone.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/password-resets:
    post:
      tags: [Players]
      operationId: askReset
      summary: Ask for a reset code by mail
      description: |
        The code goes to the player's confirmed addresses, and `POST /v1/tokens` takes it as `reset_code` for a day.
        Until then the password and the tokens go on working.
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ResetRequest"}
      responses:
        "202":
          description: The answer is the same whether or not a mail is sent.
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

components:
  schemas:
    Notice:
      type: object
      required: [id, kind, text, game_id, tournament_id, created_at, read]
      properties:
        id: {type: string}
        kind: {type: string, description: "`deadline_near`, `challenge`, `draw_offer`, `game_over`, `round_started`, `tournament_over` or `channel_off`. More may be added."}
        text: {type: string}
        game_id: {type: string, nullable: true}
        tournament_id: {type: string, nullable: true}
        created_at: {type: string, format: date-time}
        read: {type: boolean}
    Notices:
      type: object
      required: [items, next_cursor, unread]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Notice"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
        unread: {type: integer, description: "How many of all are unread, up to 100."}
    NewChannel:
      type: object
      additionalProperties: false
      required: [kind]
      example: {kind: webhook, url: "https://bot.example.org/notices", kinds: [your_turn]}
      properties:
        kind: {type: string, description: "`webhook`, `push` or `email`."}
        url: {type: string, description: For a webhook.}
        address: {type: string, description: For email.}
        current: {type: string, description: "The caller's password, which email needs if one is set."}
        subscription:
          type: object
          description: For push, a browser's PushSubscription as JSON. The channel ends when the caller's token is revoked.
          properties:
            endpoint: {type: string}
            expirationTime: {type: number, nullable: true}
            keys: {type: object, properties: {p256dh: {type: string}, auth: {type: string}}}
        kinds:
          type: array
          description: Some of `your_turn`, `deadline_near`, `challenge`, `draw_offer`, `game_over`, `round_started` and `tournament_over`. By default it gets all, and `channel_off` too.
          items: {type: string}
    Channel:
      type: object
      required: [id, kind, kinds, status, created_at, last_success, last_failure, last_error]
      properties:
        id: {type: string}
        kind: {type: string}
        url: {type: string, description: A webhook's URL or a push endpoint.}
        address: {type: string}
        secret: {type: string, description: What a webhook's requests are signed with. Only the answer to adding it has this.}
        kinds: {type: array, items: {type: string}}
        status: {type: string, description: "`active`, `unconfirmed`, or `off` once it was found dead."}
        created_at: {type: string, format: date-time}
        last_success: {type: string, format: date-time, nullable: true}
        last_failure: {type: string, format: date-time, nullable: true}
        last_error: {type: string, nullable: true, description: Why it last failed.}
    Channels:
      type: object
      required: [items, next_cursor, mail, push_key]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Channel"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
        mail: {type: boolean, description: Whether this server sends mail.}
        push_key: {type: string, description: The `applicationServerKey` that a browser subscribes with.}
    MailLink:
      type: object
      additionalProperties: false
      required: [token]
      example: {token: mfrggzdfmztwq2lk-00112233445566778899aabbccddeeff}
      properties:
        token: {type: string, description: The `token` of the link in the mail.}
    ResetRequest:
      type: object
      additionalProperties: false
      required: [name]
      example: {name: ann}
      properties:
        name: {type: string}
