package main

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// garbageAllowance is about how much garbage a server lets gather between collections.
const garbageAllowance = 40 << 20

// paceCollector keeps the garbage near its allowance until ctx ends. By default Go
// allows as much as is in use, which collects all the time on a small server and
// doubles one with thousands of streams. GOGC or GOMEMLIMIT turns this off.
func paceCollector(ctx context.Context) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}
	ticker := time.NewTicker(250 * time.Millisecond)
	defer ticker.Stop()
	for percent := 100; ; {
		metrics.Read(samples)
		// Each change stops the world for a moment, so small ones are left out.
		if wanted := collectorPercent(samples[0].Value.Uint64() + samples[1].Value.Uint64()); max(wanted, percent)*5 > min(wanted, percent)*6 {
			percent = wanted
			debug.SetGCPercent(percent)
		}
		select {
		case <-ticker.C:
		case <-ctx.Done():
			return
		}
	}
}

func collectorPercent(inUse uint64) int {
	return min(max(int(100*garbageAllowance/(inUse+1)), 25), 400)
}
