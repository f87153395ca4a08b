//go:build unix

package history_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"permtui/store/history"
)

func TestOddFilesNeitherHangNorHideTheRest(t *testing.T) {
	source, s := start(t)
	block(s, "a")
	s.RunIn(os.Getpid(), "idle")
	dir := filepath.Dir(s.Path)
	check(t, syscall.Mkfifo(filepath.Join(dir, "pipe.jsonl"), 0o600))
	check(t, syscall.Mkfifo(filepath.Join(source.ConfigDir, "sessions", "1.json"), 0o600))
	check(t, syscall.Mkfifo(dir+"-pipe", 0o600))
	check(t, os.Mkdir(filepath.Join(dir, "folder.jsonl"), 0o700))
	check(t, os.Symlink("gone", filepath.Join(dir, "dangling.jsonl")))
	check(t, os.Symlink("loop.jsonl", filepath.Join(dir, "loop.jsonl")))
	r := deniedIn(source)
	wantDenied(t, r, "a")
	if got := r.Skipped(); got != (history.Skipped{Files: 1}) {
		t.Errorf("got %+v, want the loop alone", got)
	}
}
