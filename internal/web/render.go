package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"html/template"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"
	"github.com/klauspost/compress/gzhttp"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
	"manifest-src 'self'; form-action 'self'; base-uri 'none'"

//go:embed templates assets
var files embed.FS

// templates holds each page, joined with the layout and the shared parts.
var templates = sync.OnceValue(func() map[string]*template.Template {
	shared := template.Must(template.New("").Funcs(functions).ParseFS(files, "templates/shared/*.html"))
	names, _ := fs.Glob(files, "templates/*.html") // Fails only for a bad pattern.
	pages := map[string]*template.Template{}
	for _, name := range names {
		pages[strings.TrimSuffix(path.Base(name), ".html")] = template.Must(template.Must(shared.Clone()).ParseFS(files, name))
	}
	return pages
})

// view is what a template sees: the visit, and the page's own data.
type view[T any] struct {
	*visit
	Title string
	Page  T
}

// render answers with a whole page.
func render[T any](v *visit, name, title string, data T) error {
	// The page that tells of a failing database must not wait for it again.
	if v.Problem.Status < http.StatusInternalServerError {
		if err := v.lookAround(); err != nil {
			return err
		}
	}
	if v.embedded() {
		return execute(v, name, "embedLayout", view[T]{v, title, data})
	}
	return execute(v, name, "layout", view[T]{v, title, data})
}

// renderPart answers with one template of a page.
func renderPart[T any](v *visit, name, part string, data T) error {
	return execute(v, name, part, view[T]{visit: v, Page: data})
}

func execute[T any](v *visit, name, part string, data view[T]) error {
	var page bytes.Buffer
	if err := templates()[name].ExecuteTemplate(&page, part, data); err != nil {
		return err
	}
	status := cmp.Or(v.Problem.Status, http.StatusOK)
	// The script shows a refusal in place, and a browser would log its status as an error.
	if v.scripted() && status < http.StatusInternalServerError {
		status = http.StatusOK
	}
	if v.embedded() {
		v.c.Header("Content-Security-Policy", contentPolicy)
		v.c.Writer.Header().Del("X-Frame-Options")
	} else {
		v.c.Header("Content-Security-Policy", contentPolicy+"; frame-ancestors 'none'")
	}
	v.c.Header("Referrer-Policy", "same-origin")
	v.c.Header("Cache-Control", "no-store")
	send(v.c, status, "text/html; charset=utf-8", page.Bytes())
	return nil
}

// compress fails only for a bad option.
var compress, _ = gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.MinSize(0))

// send answers with a body, compressed if the browser takes that.
func send(c *gin.Context, status int, contentType string, body []byte) {
	compress(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		_, _ = w.Write(body) // It fails only if the client is gone.
	}))(c.Writer, c.Request)
}

// assetVersion changes with any asset, so that browsers may keep them for good.
var assetVersion = sync.OnceValue(func() string {
	var all strings.Builder
	names, _ := fs.Glob(files, "assets/*") // Fails only for a bad pattern.
	for _, name := range names {
		text, _ := files.ReadFile(name) // It was just listed.
		all.Write(text)
	}
	return shortHash(all.String())
})

func shortHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:6])
}

func serveAsset(c *gin.Context) {
	text, err := files.ReadFile("assets/" + c.Param("name"))
	if err != nil {
		c.Status(http.StatusNotFound)
		return
	}
	c.Header("Cache-Control", "no-cache")
	if c.Param("name") == "worker.js" { // It serves the whole site, and not only its folder.
		c.Header("Service-Worker-Allowed", "/")
	}
	if c.Query("v") == assetVersion() {
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
	}
	send(c, http.StatusOK, mime.TypeByExtension(path.Ext(c.Param("name"))), text)
}
