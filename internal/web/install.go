package web

import (
	"net/http"
	"sync"

	"github.com/gin-gonic/gin"

	"github.com/tictactoe/tictactoe/internal/picture"
)

// icons are those that the manifest and the layout name. Each is drawn when it is first asked for.
var icons = map[string]func() ([]byte, error){"180.png": lazyIcon(180), "192.png": lazyIcon(192), "512.png": lazyIcon(512)}

func lazyIcon(size int) func() ([]byte, error) {
	return sync.OnceValues(func() ([]byte, error) { return picture.Icon(size).PNG() })
}

func serveIcon(c *gin.Context) {
	draw, known := icons[c.Param("name")]
	if !known {
		c.Status(http.StatusNotFound)
		return
	}
	file, err := draw()
	if err != nil {
		_ = c.AbortWithError(http.StatusInternalServerError, err) // It returns the same error.
		return
	}
	c.Header("Cache-Control", "public, max-age=86400")
	c.Data(http.StatusOK, "image/png", file)
}
