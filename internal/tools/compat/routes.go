package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/tictactoe/tictactoe/internal/wire"
)

const documentFile = "openapi.yaml"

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
	_, err = run(ctx, tree, nil, strings.TrimSpace(oasdiff), "breaking", filepath.Join(release, documentFile), filepath.Join(present, documentFile),
		"--fail-on=WARN", "--allow-external-refs=false", "--flatten-allof", "--format=singleline",
		"--severity-levels=internal/tools/compat/oasdiff-levels.txt")
	return err
}
