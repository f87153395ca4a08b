//go:build !linux

package process

import "context"

func sleepWhileRunning(ctx context.Context, _ ID) { pause(ctx) }
