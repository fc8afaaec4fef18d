package main

import (
	"context"
	"errors"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

const programFile = "outside.go"

// recordNames writes a module of its own that uses all that the tree exports.
func recordNames(ctx context.Context, tree, release string) error {
	packages, err := publicPackages(ctx, tree)
	if err != nil {
		return err
	}
	source, err := writeProgram(packages)
	if err != nil {
		return err
	}
	return errors.Join(write(release, programFile, source), write(release, "go.mod", "module outside\n\ngo 1.26.0\n"))
}

// checkNames compiles a release's outside program against the tree.
func checkNames(ctx context.Context, tree, release string) error {
	source, err := os.ReadFile(filepath.Join(release, programFile))
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "compat-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	workspace := []string{"GOWORK=" + filepath.Join(scratch, "go.work")}
	if _, err := run(ctx, scratch, workspace, "go", "work", "init", tree, release); err != nil {
		return err
	}
	if _, err := run(ctx, release, workspace, "go", "build", "-gcflags=-e", "."); err != nil {
		return errors.New(quoteLines(err.Error(), string(source)))
	}
	return nil
}

var complaint = regexp.MustCompile(`(?m)^\S*outside\.go:(\d+):.*$`)

// quoteLines puts under each of the compiler's complaints the line that it is about.
func quoteLines(complaints, source string) string {
	lines := strings.Split(source, "\n")
	return complaint.ReplaceAllStringFunc(complaints, func(text string) string {
		number, _ := strconv.Atoi(complaint.FindStringSubmatch(text)[1])
		return text + "\n\tin: " + strings.TrimSpace(lines[number-1])
	})
}

// publicPackages loads the types of each package that another module can import.
func publicPackages(ctx context.Context, tree string) ([]*types.Package, error) {
	listing, err := run(ctx, tree, nil, "go", "list", "-deps", "-export", "-f",
		`{{.ImportPath}} {{and (not .DepOnly) (ne .Name "main")}} {{.Export}}`, "./...")
	if err != nil {
		return nil, err
	}
	var public []string
	compiled := map[string]string{}
	for line := range strings.Lines(listing) {
		fields := strings.SplitN(strings.TrimSuffix(line, "\n"), " ", 3)
		path, ours, file := fields[0], fields[1] == "true", fields[2]
		compiled[path] = file
		if ours && file != "" && !isInternal(path) {
			public = append(public, path)
		}
	}
	loader := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(compiled[path])
	})
	packages := make([]*types.Package, len(public))
	for i, path := range public {
		if packages[i], err = loader.Import(path); err != nil {
			return nil, fmt.Errorf("cannot load %s: %w", path, err)
		}
	}
	return packages, nil
}

func isInternal(path string) bool { return strings.Contains("/"+path+"/", "/internal/") }
