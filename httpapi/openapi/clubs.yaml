paths:
  /v1/clubs:
    post:
      tags: [Clubs]
      operationId: foundClub
      summary: Found a club
      description: "The caller is its organiser. A server may let only admins found one."
      security: [{token: []}]
      parameters:
        - {name: Idempotency-Key, in: header, description: Up to 255 bytes of your choice that make this request safe to send again., schema: {type: string}}
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/NewClub"}}}
      responses:
        "201": {description: "The new club.", content: {application/json: {schema: {$ref: "#/components/schemas/Club"}}}}
        "200": {description: "The club that this Idempotency-Key founded.", content: {application/json: {schema: {$ref: "#/components/schemas/Club"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/me/clubs:
    get:
      tags: [Clubs]
      operationId: listMyClubs
      summary: List the caller's clubs
      description: "A player is in at most 100."
      security: [{token: []}]
      responses:
        "200": {description: "All of them, by name.", content: {application/json: {schema: {$ref: "#/components/schemas/Clubs"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/clubs/{id}:
    parameters:
      - {name: id, in: path, required: true, description: The club's id., schema: {type: string}}
    get:
      tags: [Clubs]
      operationId: getClub
      summary: Read a club
      description: "For its members."
      security: [{token: []}]
      responses:
        "200": {description: "The club.", content: {application/json: {schema: {$ref: "#/components/schemas/Club"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    patch:
      tags: [Clubs]
      operationId: changeClub
      summary: Rename a club, or change its join code
      description: "For its organisers."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ClubChange"}}}
      responses:
        "200": {description: "The club.", content: {application/json: {schema: {$ref: "#/components/schemas/Club"}}}}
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
      tags: [Clubs]
      operationId: deleteClub
      summary: Delete a club
      description: "For its organisers. Games, tournaments and accounts stay. The accounts that it made become ordinary ones, and its real names are erased."
      security: [{token: []}]
      responses:
        "204": {description: "It is deleted."}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/clubs/{id}/join:
    parameters:
      - {name: id, in: path, required: true, description: The club's id., schema: {type: string}}
    post:
      tags: [Clubs]
      operationId: joinClub
      summary: Join a club with its code
      description: "For anyone whom its organisers have not removed."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ClubCode"}}}
      responses:
        "200": {description: "The club.", content: {application/json: {schema: {$ref: "#/components/schemas/Club"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/clubs/{id}/log:
    parameters:
      - {name: id, in: path, required: true, description: The club's id., schema: {type: string}}
    get:
      tags: [Clubs]
      operationId: getClubLog
      summary: List the acts of a club's organisers
      description: "For its organisers."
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

  /v1/clubs/{id}/members:
    parameters:
      - {name: id, in: path, required: true, description: The club's id., schema: {type: string}}
    get:
      tags: [Clubs]
      operationId: listMembers
      summary: List a club's members
      description: "For its members. The list is one page of up to 1,000."
      security: [{token: []}]
      responses:
        "200": {description: "All members, by name.", content: {application/json: {schema: {$ref: "#/components/schemas/ClubMembers"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}
    post:
      tags: [Clubs]
      operationId: addMembers
      summary: Add managed accounts from another club
      description: "For its organisers. The accounts must be managed by another club that the caller organises."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/PupilNames"}}}
      responses:
        "200": {description: "All members, by name.", content: {application/json: {schema: {$ref: "#/components/schemas/ClubMembers"}}}}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/clubs/{id}/members/{name}:
    parameters:
      - {name: id, in: path, required: true, description: The club's id., schema: {type: string}}
      - $ref: "#/components/parameters/Name"
    patch:
      tags: [Clubs]
      operationId: changeMember
      summary: Change a member's role, real name or name
      description: "For its organisers. Only an account that this club made can be renamed."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/ClubMemberChange"}}}
      responses:
        "200": {description: "The member.", content: {application/json: {schema: {$ref: "#/components/schemas/ClubMember"}}}}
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
    delete:
      tags: [Clubs]
      operationId: removeMember
      summary: Leave a club, or remove a member
      description: "One whom an organiser removes cannot join again, and an account that the club made becomes an ordinary one. The last organiser cannot leave."
      security: [{token: []}]
      responses:
        "204": {description: "They are no member."}
        "400": {$ref: "#/components/responses/InvalidRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/NotFound"}
        "413": {$ref: "#/components/responses/TooLarge"}
        "422": {$ref: "#/components/responses/InvalidValue"}
        "429": {$ref: "#/components/responses/RateLimited"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/Unavailable"}

  /v1/clubs/{id}/roster:
    parameters:
      - {name: id, in: path, required: true, description: The club's id., schema: {type: string}}
    post:
      tags: [Clubs]
      operationId: uploadRoster
      summary: Make accounts from a class list
      description: "For its organisers. The body is a CSV or xlsx file of up to 1 MiB, or one name a line. Each person who has no account in the club gets a managed one, up to 300 at once. A repeat makes none."
      security: [{token: []}]
      parameters:
        - {name: dry_run, in: query, description: "Checks the list, and makes nothing.", schema: {type: boolean}}
        - {name: encoding, in: query, description: "The WHATWG label of a text that is not UTF-8, such as `windows-1252`.", schema: {type: string}}
      requestBody:
        content: {"*/*": {}}
      responses:
        "201": {description: "The new accounts. Their passwords are never shown again.", content: {application/json: {schema: {$ref: "#/components/schemas/Enrolment"}}}}
        "200": {description: "What a dry run understood.", content: {application/json: {schema: {$ref: "#/components/schemas/Enrolment"}}}}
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

  /v1/clubs/{id}/reset:
    parameters:
      - {name: id, in: path, required: true, description: The club's id., schema: {type: string}}
    post:
      tags: [Clubs]
      operationId: resetCards
      summary: Give pupils new passwords
      description: "For its organisers. Without `names`, it resets all accounts that the club made. Their tokens stop working. Naming any other account is a 403."
      security: [{token: []}]
      requestBody:
        content: {application/json: {schema: {$ref: "#/components/schemas/PupilNames"}}}
      responses:
        "200": {description: "The new passwords.", content: {application/json: {schema: {$ref: "#/components/schemas/Cards"}}}}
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
    NewClub:
      type: object
      required: [name]
      properties:
        name: {type: string, description: "1 to 80 characters."}
    ClubChange:
      type: object
      properties:
        name: {type: string}
        join_code: {nullable: true, description: "`renew` or true for a new code, and null for none."}
    ClubCode:
      type: object
      required: [code]
      properties:
        code: {type: string}
    Club:
      type: object
      required: [id, name, role, members, created_at]
      properties:
        id: {type: string}
        name: {type: string}
        join_code: {type: string, nullable: true, description: "Only organisers get this field."}
        role: {type: string, nullable: true, description: "The caller's: `member` or `organiser`. Null for an admin who is no member."}
        members: {type: integer}
        created_at: {type: string, format: date-time}
    Clubs:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Club"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    ClubMember:
      type: object
      required: [id, name, role, managed]
      properties:
        id: {type: string}
        name: {type: string}
        role: {type: string, enum: [member, organiser]}
        managed: {type: boolean}
        real_name: {type: string, nullable: true, description: "Only organisers get this field."}
    ClubMembers:
      type: object
      required: [items, next_cursor]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/ClubMember"}}
        next_cursor: {$ref: "#/components/schemas/NextCursor"}
    ClubMemberChange:
      type: object
      properties:
        role: {type: string, description: "`member` or `organiser`."}
        real_name: {type: string, description: "Up to 100 characters. An empty one erases it."}
        name: {type: string}
    PupilNames:
      type: object
      properties:
        names: {type: array, items: {type: string}}
    Card:
      type: object
      required: [real_name, name, password]
      properties:
        real_name: {type: string, nullable: true}
        name: {type: string, nullable: true, description: "Null in a dry run, unless the list gives a username."}
        password: {type: string, nullable: true, description: "Null in a dry run."}
    Cards:
      type: object
      required: [items]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Card"}}
    Enrolment:
      type: object
      required: [items, existing, notes]
      properties:
        items: {type: array, items: {$ref: "#/components/schemas/Card"}}
        existing: {type: integer, description: "The people on the list who were members already."}
        notes: {type: array, items: {type: string}, description: "Which columns were read, and what was left out."}
