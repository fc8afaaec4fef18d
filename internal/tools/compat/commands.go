package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const commandsFile = "commands.txt"

//go:embed probe.go.txt
var probe string

func recordCommands(ctx context.Context, tree, release string) error {
	facts, err := describeCommands(ctx, tree)
	if err != nil {
		return err
	}
	return write(release, commandsFile, facts)
}

// checkCommands fails on each fact about a release's commands that is not true of the tree's.
func checkCommands(ctx context.Context, tree, release string) error {
	released, err := os.ReadFile(filepath.Join(release, commandsFile))
	if err != nil {
		return err
	}
	facts, err := describeCommands(ctx, tree)
	if err != nil {
		return err
	}
	present := slices.Collect(strings.Lines(facts))
	var lost []error
	for fact := range strings.Lines(string(released)) {
		if !slices.Contains(present, fact) {
			lost = append(lost, fmt.Errorf("not true any more: %s", strings.TrimSpace(fact)))
		}
	}
	return errors.Join(lost...)
}

// describeCommands returns one line for each fact about the tree's commands. A main package
// cannot be imported, so the probe is compiled into it, through an overlay that changes no file.
func describeCommands(ctx context.Context, tree string) (string, error) {
	scratch, err := os.MkdirTemp("", "compat-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	overlay, err := json.Marshal(map[string]map[string]string{
		"Replace": {"cmd/tictactoe/zz_probe.go": filepath.Join(scratch, "probe.go")},
	})
	if err = errors.Join(err, write(scratch, "probe.go", probe), write(scratch, "overlay.json", string(overlay))); err != nil {
		return "", err
	}
	return run(ctx, tree, nil, "go", "run", "-overlay", filepath.Join(scratch, "overlay.json"), "./cmd/tictactoe")
}
