// Package parallel spreads independent pieces of work over the cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Each calls do for every index below n, starting them in order, until ctx ends. The error is that of ctx.
func Each(ctx context.Context, n int, do func(i int)) error {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) {
		workers.Go(func() {
			for i := int(taken.Add(1)); i <= n && ctx.Err() == nil; i = int(taken.Add(1)) {
				do(i - 1)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}

// All is Each for work that cannot be cancelled.
func All(n int, do func(i int)) { _ = Each(context.Background(), n, do) }
