# Adds HTTPS to docker-compose.yml. docs/docker.md shows how to use it.
services:
  server:
    environment:
      TICTACTOE_DOMAIN: ${TICTACTOE_DOMAIN:?set TICTACTOE_DOMAIN to the name of the server}
      TICTACTOE_ACME_DIRECTORY: ${TICTACTOE_ACME_DIRECTORY:-}
      # High ports, which need no privilege in the container.
      TICTACTOE_HTTPS_LISTEN: ":8443"
      TICTACTOE_REDIRECT_LISTEN: ":8081"
    ports:
      - "443:8443"
      - "80:8081"
