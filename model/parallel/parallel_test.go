package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEveryIndexIsDoneOnceUnlessTheContextEnds(t *testing.T) {
	done := make([]int, 1000)
	All(len(done), func(i int) { done[i]++ })
	if slices.Min(done) != 1 || slices.Max(done) != 1 {
		t.Errorf("an index was done between %d and %d times", slices.Min(done), slices.Max(done))
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Each(ctx, 1, func(int) { t.Error("work was started after the end") }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
