package app

import (
	"net/http"
	"strings"

	"github.com/rs/cors"
)

// allowOrigins lets pages of these origins call the API, but not read the server's own pages. It
// allows no credentials, so a browser gives them no answer to a request that carried a cookie.
func allowOrigins(origins []string, handler http.Handler) http.Handler {
	if len(origins) == 0 {
		return handler
	}
	shared := cors.New(cors.Options{
		AllowedOrigins: origins,
		AllowedMethods: []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete},
		AllowedHeaders: []string{"Accept", "Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID"},
		ExposedHeaders: []string{"Content-Disposition", "Location", "Retry-After"},
		MaxAge:         3600,
	}).Handler(handler)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/v1/") || r.URL.Path == "/openapi.json" {
			shared.ServeHTTP(w, r)
			return
		}
		handler.ServeHTTP(w, r)
	})
}
