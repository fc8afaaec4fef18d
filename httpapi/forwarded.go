package httpapi

import (
	"net"
	"strings"

	"github.com/gin-gonic/gin"
)

// dropForwardedPorts leaves bare addresses in X-Forwarded-For. Some proxies write 192.0.2.7:5120
// or [2001:db8::7]:5120, and gin would ignore such a header and take the proxy for the client.
// Whether the header is believed is still for gin to decide.
func dropForwardedPorts(c *gin.Context) {
	lines := c.Request.Header["X-Forwarded-For"]
	for i, line := range lines {
		addresses := strings.Split(line, ",")
		for j, address := range addresses {
			address = strings.TrimSpace(address)
			if host, _, err := net.SplitHostPort(address); err == nil {
				address = host
			}
			addresses[j] = strings.Trim(address, "[]")
		}
		lines[i] = strings.Join(addresses, ",")
	}
}
