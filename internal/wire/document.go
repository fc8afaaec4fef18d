package wire

import (
	"io/fs"
	"strings"
)

// JoinDocument returns the OpenAPI document as YAML: openapi.yaml, joined with each feature's
// file in the folder openapi. Such a file has "paths:" and then "components:" with only
// "schemas:", and may use the main file's anchors.
func JoinDocument(files fs.FS) ([]byte, error) {
	main, err := fs.ReadFile(files, "openapi.yaml")
	if err != nil {
		return nil, err
	}
	names, _ := fs.Glob(files, "openapi/*.yaml") // Fails only for a bad pattern.
	paths, components, _ := strings.Cut(string(main), "\ncomponents:\n")
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		morePaths, schemas, _ := strings.Cut(strings.TrimPrefix(string(text), "paths:\n"), "\ncomponents:\n  schemas:\n")
		paths, components = paths+"\n"+morePaths, components+"\n"+schemas
	}
	return []byte(paths + "\ncomponents:\n" + components), nil
}
