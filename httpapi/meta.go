package httpapi

import (
	"cmp"
	"embed"
	"io/fs"
	"net/http"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
)

//go:embed openapi.yaml openapi/*.yaml
var documentFiles embed.FS

// document joins openapi.yaml with each feature's file. Such a file has "paths:" and then
// "components:" with only "schemas:", and may use the main file's anchors.
var document = sync.OnceValues(func() ([]byte, error) {
	main, _ := documentFiles.ReadFile("openapi.yaml")    // It is embedded.
	names, _ := fs.Glob(documentFiles, "openapi/*.yaml") // Fails only for a bad pattern.
	paths, components, _ := strings.Cut(string(main), "\ncomponents:\n")
	for _, name := range names {
		text, _ := documentFiles.ReadFile(name)
		morePaths, schemas, _ := strings.Cut(strings.TrimPrefix(string(text), "paths:\n"), "\ncomponents:\n  schemas:\n")
		paths, components = paths+"\n"+morePaths, components+"\n"+schemas
	}
	return yaml.YAMLToJSON([]byte(paths + "\ncomponents:\n" + components))
})

// Document returns the OpenAPI document as JSON. Do not change it.
func Document() ([]byte, error) { return document() }

type healthReply struct {
	Status string `json:"status"`
}

func (a *API) health(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	return reply(r, http.StatusOK, healthReply{"ok"})
}

func (a *API) ready(r *request) error {
	if err := a.cfg.Ready(r.ctx); err != nil {
		return err
	}
	return a.health(r)
}

func (a *API) openAPI(r *request) error {
	text, err := document()
	if err = cmp.Or(r.query.Err(), err); err == nil {
		r.c.Data(http.StatusOK, "application/json; charset=utf-8", text)
	}
	return err
}

func (a *API) metrics(r *request) error {
	err := r.query.Err()
	if err == nil {
		a.cfg.Metrics.ServeHTTP(r.c.Writer, r.c.Request)
	}
	return err
}

type infoReply struct {
	Version string         `json:"version"`
	Limits  map[string]int `json:"limits"`
}

func (a *API) info(r *request) error {
	if err := r.query.Err(); err != nil {
		return err
	}
	limits := a.service.Limits()
	limits["max_body_bytes"] = maxBodyBytes
	limits["max_import_bytes"] = maxImportBytes
	return reply(r, http.StatusOK, infoReply{Version: a.cfg.Version, Limits: limits})
}
