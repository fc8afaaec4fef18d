package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/internal/wire"
)

const documentFile = "openapi.yaml"

// announced matches the one widening that the upgrade notes state: a game's rule may be renju or caro.
var announced = regexp.MustCompile("^added the new `(renju|caro)` enum value to the `(items/items/)?rule` response property")

func recordRoutes(_ context.Context, tree, release string) error {
	document, err := wire.JoinDocument(os.DirFS(filepath.Join(tree, "httpapi")))
	if err != nil {
		return err
	}
	return write(release, documentFile, string(document))
}

// checkRoutes fails on each change to the OpenAPI document that oasdiff calls an error or a
// warning. oasdiff-levels.txt adds the removals and changed defaults that it would let pass.
func checkRoutes(ctx context.Context, tree, release string) error {
	oasdiff, err := run(ctx, tree, nil, "scripts/oasdiff")
	if err != nil {
		return err
	}
	present, err := os.MkdirTemp("", "compat")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(present) }()
	if err := recordRoutes(ctx, tree, present); err != nil {
		return err
	}
	report, err := run(ctx, tree, nil, strings.TrimSpace(oasdiff), "breaking", filepath.Join(release, documentFile), filepath.Join(present, documentFile),
		"--allow-external-refs=false", "--flatten-allof", "--format=json",
		"--severity-levels=internal/tools/compat/oasdiff-levels.txt")
	if err != nil {
		return err
	}
	var changes []struct{ ID, Operation, Path, Text string }
	if err := json.Unmarshal([]byte(report), &changes); err != nil {
		return err
	}
	for _, c := range changes {
		if !announced.MatchString(c.Text) {
			err = errors.Join(err, fmt.Errorf("%s %s: %s [%s]", c.Operation, c.Path, c.Text, c.ID))
		}
	}
	return err
}
