//go:build !linux

package process

import (
	"context"
	"time"
)

// clockError allows for a clock that was set back between the start of a process and its noting the time.
const clockError = 10 * time.Second

func sleepWhileRunning(ctx context.Context, _ ID) { pause(ctx) }

// Above returns 0: only on Linux are a process's ancestors known.
func Above(int, string) int { return 0 }
