package web

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

// robotRules keep crawlers out of the pages that have no end, or that put the computer to work.
const robotRules = "User-agent: *\nDisallow: /analysis?\nDisallow: /explorer?\nDisallow: /*move=\nDisallow: /*review=\n" +
	"Disallow: /games/*/analyse\nDisallow: /games/*/learn\nDisallow: /games/*/review\n"

func serveRobotRules(c *gin.Context) {
	send(c, http.StatusOK, "text/plain; charset=utf-8", []byte(robotRules))
}
