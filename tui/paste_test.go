package tui

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

func TestPastesAreTakenOutWhereverTheReadsEnd(t *testing.T) {
	pastes := []string{"漢 \x1b[201 \x1b[200~ x", "", strings.Repeat("long ", 100)}
	path := filepath.Join(t.TempDir(), "input")
	input := "a\x1b[2" + pasteStart + strings.Join(pastes, pasteEnd+"b"+pasteStart) + pasteEnd + "\r"
	if err := os.WriteFile(path, []byte(input), 0o600); err != nil {
		t.Fatal(err)
	}
	for size := len(pasteEnd) + 1; size < 60; size++ {
		file, err := os.Open(path)
		if err != nil {
			t.Fatal(err)
		}
		k, passed, buffer := &keyboard{File: file}, "", make([]byte, size)
		for !errors.Is(err, io.EOF) {
			var n int
			n, err = k.Read(buffer)
			passed += string(buffer[:n])
		}
		if err := file.Close(); err != nil {
			t.Fatal(err)
		}
		if empty := pasteStart + pasteEnd; passed != "a\x1b[2"+empty+"b"+empty+"b"+empty+"\r" {
			t.Fatalf("reading %d bytes at a time passed %q", size, passed)
		}
		for _, want := range pastes {
			if got := string(k.fill(tea.KeyMsg{Paste: true}).(tea.KeyMsg).Runes); got != want {
				t.Fatalf("reading %d bytes at a time pasted %q, want %q", size, got, want)
			}
		}
	}
}
