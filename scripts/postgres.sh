# shellcheck shell=sh
# The set-up step that `make run` and `make test` share: see to it that PostgreSQL can be had.

: "${POSTGRES_IMAGE:=postgres:17}"

say() { printf '%s\n' "$@" >&2; }
die() { say "$@" && exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }

# have_binaries succeeds if PostgreSQL 15 or later is in a place where internal/localpg looks for it.
have_binaries() {
	for initdb in "$(command -v initdb)" /usr/lib/postgresql/*/bin/initdb /usr/pgsql-*/bin/initdb \
		/usr/bin/initdb /opt/pgsql-*/bin/initdb /usr/libexec/postgresql*/initdb /usr/lib/postgresql[0-9]*/bin/initdb \
		/opt/homebrew/opt/postgresql*/bin/initdb /usr/local/opt/postgresql*/bin/initdb \
		/home/linuxbrew/.linuxbrew/opt/postgresql*/bin/initdb \
		/Applications/Postgres.app/Contents/Versions/*/bin/initdb /usr/local/pgsql/bin/initdb; do
		[ -x "$initdb" ] || continue
		major=$("$initdb" --version 2>/dev/null | sed -n 's/^[^0-9]*\([0-9][0-9]*\).*/\1/p')
		if [ "${major:-0}" -ge 15 ]; then return 0; fi
	done
	return 1
}

docker_answers() { has docker && docker version >/dev/null 2>&1; }

# have_image succeeds if Docker answers and holds, or can pull, POSTGRES_IMAGE.
have_image() {
	docker_answers || return 1
	docker image inspect "$POSTGRES_IMAGE" >/dev/null 2>&1 && return 0
	say "Pulling $POSTGRES_IMAGE with Docker."
	docker pull "$POSTGRES_IMAGE" >&2
}

# install_binaries installs PostgreSQL with the system's package manager, saying so first.
install_binaries() {
	otherwise="Install PostgreSQL 15 or later, start Docker, or set DATABASE_URL (for tests, TEST_DATABASE_URL)."
	sudo=
	[ "$(id -u)" = 0 ] || sudo="sudo "
	if has apt-get; then
		install="${sudo}apt-get update -qq && ${sudo}env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends postgresql"
	elif has dnf; then
		install="${sudo}dnf install -y postgresql-server"
	elif has zypper; then
		install="${sudo}zypper --non-interactive install postgresql-server"
	elif has pacman; then
		install="${sudo}pacman -S --needed --noconfirm postgresql"
	elif has apk; then
		install="${sudo}apk add postgresql"
	elif has brew; then
		sudo='' install="brew install postgresql@17"
	else
		die "Found no PostgreSQL, no Docker and no package manager." "$otherwise"
	fi
	if [ -n "$sudo" ] && ! has sudo; then
		die "PostgreSQL is missing, and there is no sudo to install it. Run this as root, then try again:" \
			"  $(echo "$install" | sed 's/sudo //g')"
	fi
	say "PostgreSQL 15 or later is not installed and Docker cannot provide it. Installing it with:" "  $install"
	sh -c "$install" >&2 || die "The installation failed." "$otherwise"
	have_binaries || die "This system's PostgreSQL package is older than 15; postgresql.org/download has newer ones." "$otherwise"
}

# provide_postgres sets $postgres to "binaries" or "docker", installing the binaries as a last resort.
# shellcheck disable=SC2034 # The caller reads it.
provide_postgres() {
	postgres=binaries
	if have_binaries; then
		return
	elif have_image; then
		postgres=docker
	else
		install_binaries
	fi
}
