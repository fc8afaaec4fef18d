// Command compat checks that whatever was written against a release still works: its
// HTTP requests, its command lines and its Go code. Run it in the project's root.
//
// Each release has a folder in testdata, which -record writes from the release's commit.
//
// It may import any package, and no part of the product imports it.
package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const releasesDir = "internal/tools/compat/testdata"

// A promise is one thing that a release's users rely on. Both functions take the root of
// a source tree and the folder of a release, as absolute paths.
type promise struct {
	name   string
	record func(ctx context.Context, tree, release string) error
	check  func(ctx context.Context, tree, release string) error
}

var promises = []promise{
	{"routes", recordRoutes, checkRoutes},
	{"commands", recordCommands, checkCommands},
	{"Go names", recordNames, checkNames},
}

func main() {
	commit := flag.String("record", "", "write the files of the release at this `commit` or tag, and check nothing")
	flag.Parse()
	tree, err := os.Getwd()
	switch {
	case err != nil:
	case *commit != "":
		err = record(context.Background(), tree, *commit)
	default:
		err = check(context.Background(), tree)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// check holds the tree to every promise of every release, and reports all that are broken.
func check(ctx context.Context, tree string) error {
	releases, err := os.ReadDir(filepath.Join(tree, releasesDir))
	if err != nil {
		return err
	}
	if len(releases) == 0 {
		return errors.New("no release is recorded in " + releasesDir)
	}
	var broken []error
	for _, release := range releases {
		for _, p := range promises {
			if err := p.check(ctx, tree, filepath.Join(tree, releasesDir, release.Name())); err != nil {
				broken = append(broken, fmt.Errorf("FAIL the %s of %s:\n%w", p.name, release.Name(), err))
			} else {
				fmt.Printf("ok   the %s of %s\n", p.name, release.Name())
			}
		}
	}
	return errors.Join(broken...)
}

// record unpacks a commit, and writes what it promises into a folder of the commit's name.
func record(ctx context.Context, repository, commit string) error {
	tree, err := os.MkdirTemp("", "compat-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(tree) }()
	archive := filepath.Join(tree, "release.tar")
	if _, err := run(ctx, repository, nil, "git", "archive", "--output", archive, commit); err != nil {
		return err
	}
	if _, err := run(ctx, tree, nil, "tar", "-xf", archive); err != nil {
		return err
	}
	release := filepath.Join(repository, releasesDir, filepath.Base(commit))
	if err := os.MkdirAll(release, 0o750); err != nil {
		return err
	}
	for _, p := range promises {
		if err := p.record(ctx, tree, release); err != nil {
			return fmt.Errorf("cannot record the %s: %w", p.name, err)
		}
	}
	return nil
}

// run returns what a program prints. If the program fails, the error holds all that it said.
// Go runs without cgo, as `make build` does, so that both use the same compiled packages.
func run(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	var out, said bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &said
	cmd.Env = append(append(cmd.Environ(), "CGO_ENABLED=0"), env...)
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s\n%s: %w", strings.TrimSpace(out.String()+said.String()), filepath.Base(program), err)
	}
	return out.String(), nil
}

func write(dir, name, text string) error {
	return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600) //nolint:gosec // The developer names the release.
}
