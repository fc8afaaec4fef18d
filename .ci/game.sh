# shellcheck shell=bash
# One game, played in two halves with curl, for the checks that stop the server in between.
# The caller sets $server to the server's URL.

fail() { echo "FAIL: $*" >&2 && exit 1; }

# expect WHAT GOT WANT
expect() { [[ $2 == "$3" ]] || fail "$1 is '$2', not '$3'"; }

# await_server SECONDS
await_server() {
	local deadline=$((SECONDS + $1))
	until curl -fs --max-time 5 -o /dev/null "${server:?}/readyz"; do
		((SECONDS < deadline)) || fail "$server is not ready after $1 s"
		sleep 0.5
	done
}

# api PATH [BODY [TOKEN]]
api() { curl -sS --fail-with-body --max-time 30 ${2:+-d "$2"} ${3:+-H "Authorization: Bearer $3"} "$server/v1$1"; }

# move TOKEN ROW COL
move() { api "/games/$game/moves" "{\"row\": $2, \"col\": $3}" "$1" >/dev/null; }

start_game() {
	ann=$(api /players '{"name": "ann"}' | jq -er .token)
	bob=$(api /players '{"name": "bob"}' | jq -er .token)
	game=$(api /games '{"opponent": "bob"}' "$ann" | jq -er .id)
	move "$ann" 0 0
	move "$bob" 1 1
	move "$ann" 0 1
}

finish_game() {
	expect "the board after the restart" "$(api "/games/$game" | jq -r '.board | map(add) | join("/")')" XX-/-O-/---
	move "$bob" 2 2
	move "$ann" 0 2
	expect "the result" "$(api "/games/$game" | jq -r '"\(.status) \(.winner)"')" "finished X"
}
