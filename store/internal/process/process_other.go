//go:build !linux

package process

import "context"

func sleepWhileRunning(ctx context.Context, _ ID) { pause(ctx) }

// Above returns 0: only on Linux are a process's ancestors known.
func Above(int, string) int { return 0 }
