package notify

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"permtui/store/storetest"
)

func TestEachKindOfChangeIsReported(t *testing.T) {
	w := New()
	defer w.Close()
	if w.events == nil {
		t.Skip("the system gives no watcher")
	}
	dir := filepath.Join(t.TempDir(), "absent")
	path, other := filepath.Join(dir, "file"), filepath.Join(t.TempDir(), "other")
	write := func() error { return os.WriteFile(path, []byte("text"), 0o600) }
	for i, change := range []func() error{
		func() error { return os.Mkdir(dir, 0o700) },
		write,
		write,
		func() error { _ = os.WriteFile(other, nil, 0o600); return os.Rename(other, path) },
		write,
		func() error { return os.Remove(path) },
	} {
		if i == 3 {
			storetest.SkipUnderWine(t, "the event for a file that is renamed over another")
		}
		time.Sleep(20 * time.Millisecond) // The last change's events pass.
		w.Watch(path)
		select {
		case <-w.changed:
		default:
		}
		if err := change(); err != nil {
			t.Fatal(err)
		}
		select {
		case <-w.changed:
		case <-time.After(time.Minute):
			t.Fatalf("change %d was not reported", i)
		}
	}
}

func TestWithoutEventsItPolls(t *testing.T) {
	w := &Watcher{polling: true}
	w.Watch(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	if !w.Wait(ctx, time.Minute) {
		t.Error("the wait ended with its context, which has not")
	}
	if cancel(); w.Wait(ctx, time.Minute) {
		t.Error("the wait outlasts its context")
	}
}
