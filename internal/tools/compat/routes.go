package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
)

const (
	documentPath = "httpapi/openapi.yaml"
	documentFile = "openapi.yaml"
)

func recordRoutes(_ context.Context, tree, release string) error {
	document, err := os.ReadFile(filepath.Join(tree, documentPath))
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
	_, err = run(ctx, tree, nil, strings.TrimSpace(oasdiff), "breaking", filepath.Join(release, documentFile), documentPath,
		"--fail-on=WARN", "--allow-external-refs=false", "--flatten-allof", "--format=singleline",
		"--severity-levels=internal/tools/compat/oasdiff-levels.txt")
	return err
}
