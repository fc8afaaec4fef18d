package httpapi

import "time"

// SetHeartbeat changes the time between heartbeats. Call it before serving.
func (a *API) SetHeartbeat(interval time.Duration) { a.heartbeat = interval }
