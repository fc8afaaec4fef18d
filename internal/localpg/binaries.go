package localpg

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const minMajor = 15

// installPlaces match the folders where packages put PostgreSQL's programs.
var installPlaces = []string{
	"/usr/lib/postgresql/*/bin",                      // Debian, Ubuntu
	"/usr/pgsql-*/bin",                               // Red Hat, from postgresql.org
	"/usr/bin",                                       // Red Hat's own, Arch
	"/opt/pgsql-*/bin",                               // Arch's older versions
	"/usr/libexec/postgresql*",                       // Alpine
	"/usr/lib/postgresql[0-9]*/bin",                  // SUSE
	"/opt/homebrew/opt/postgresql*/bin",              // Homebrew on Apple silicon
	"/usr/local/opt/postgresql*/bin",                 // Homebrew on Intel
	"/home/linuxbrew/.linuxbrew/opt/postgresql*/bin", // Homebrew on Linux
	"/Applications/Postgres.app/Contents/Versions/*/bin",
	"/usr/local/pgsql/bin", // built from source
}

var versionPattern = regexp.MustCompile(`\(PostgreSQL\) (\d+)`)

// install is a folder that holds initdb and postgres.
type install struct {
	dir   string
	major int
}

// Tool returns the path of a PostgreSQL program, such as pg_dump or pgbench: the newest of
// those on the PATH, beside an installed server, or in the usual places.
func Tool(name string) (string, error) {
	ctx := context.Background()
	var dirs []string
	for _, in := range findInstalls(ctx) {
		dirs = append(dirs, in.dir)
	}
	newest, newestMajor := "", 0
	for _, dir := range slices.Concat(dirs, filepath.SplitList(os.Getenv("PATH")), usualDirs()) {
		if path := filepath.Join(dir, name); filepath.IsAbs(path) {
			if major := majorOf(ctx, path); major > newestMajor {
				newest, newestMajor = path, major
			}
		}
	}
	if newest == "" {
		return "", fmt.Errorf("PostgreSQL's %s is not installed. %s", name, installAdvice(0))
	}
	return newest, nil
}

func (in install) path(program string) string { return filepath.Join(in.dir, program) }

func (in install) tool(name string) (string, error) {
	path, err := exec.LookPath(in.path(name))
	if err != nil {
		return "", fmt.Errorf("PostgreSQL %d in %q has no %s: install its client and contrib packages", in.major, in.dir, name)
	}
	return path, nil
}

func newestFirst(a, b install) int { return cmp.Compare(b.major, a.major) }

// findInstalls lists the installations on the PATH, in its order, and then
// those in the usual places, newest first.
func findInstalls(ctx context.Context) []install {
	seen := map[string]bool{}
	inspect := func(dirs []string) (found []install) {
		for _, dir := range dirs {
			postgres, err := filepath.EvalSymlinks(filepath.Join(dir, "postgres"))
			if err != nil || !filepath.IsAbs(dir) || seen[postgres] {
				continue
			}
			seen[postgres] = true
			if in, ok := inspectInstall(ctx, filepath.Dir(postgres)); ok {
				found = append(found, in)
			}
		}
		return found
	}
	onPath := inspect(filepath.SplitList(os.Getenv("PATH")))
	elsewhere := inspect(usualDirs())
	slices.SortStableFunc(elsewhere, newestFirst)
	return append(onPath, elsewhere...)
}

func usualDirs() (dirs []string) {
	for _, pattern := range installPlaces {
		matches, _ := filepath.Glob(pattern) // Fails only on a malformed pattern.
		dirs = append(dirs, matches...)
	}
	return dirs
}

func inspectInstall(ctx context.Context, dir string) (install, bool) {
	in := install{dir: dir}
	if _, err := in.tool("initdb"); err != nil {
		return in, false
	}
	in.major = majorOf(ctx, in.path("postgres"))
	return in, in.major != 0
}

// majorOf returns the version that a PostgreSQL program reports, or 0 if it does not run.
func majorOf(ctx context.Context, program string) int {
	out, err := exec.CommandContext(ctx, program, "--version").Output() //nolint:gosec // The operator sets the PATH.
	match := versionPattern.FindSubmatch(out)
	if err != nil || match == nil {
		return 0
	}
	major, _ := strconv.Atoi(string(match[1]))
	return major
}

// chooseInstall picks the first installation that can run data of dataMajor,
// where 0 means that there is no data yet.
func chooseInstall(installs []install, dataMajor int, dir dataDir) (install, error) {
	if dataMajor != 0 && dataMajor < minMajor {
		return install{}, fmt.Errorf("the data in %q is from PostgreSQL %d, and %d or later is needed. It is untouched: convert it with pg_upgrade, or give another --data-dir", dir, dataMajor, minMajor)
	}
	var versions []string
	for _, in := range installs {
		if in.major == dataMajor || dataMajor == 0 && in.major >= minMajor {
			return in, nil
		}
		versions = append(versions, strconv.Itoa(in.major))
	}
	found := "none is installed"
	if len(versions) > 0 {
		found = "this machine has only " + strings.Join(versions, " and ")
	}
	if dataMajor != 0 {
		return install{}, fmt.Errorf("the data in %q needs PostgreSQL %d, but %s. The data is untouched. %s", dir, dataMajor, found, installAdvice(dataMajor))
	}
	return install{}, fmt.Errorf("the private database needs PostgreSQL %d or later, but %s. %s", minMajor, found, installAdvice(0))
}
