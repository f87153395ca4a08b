package tui

import (
	"bytes"
	"os"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// The marks that a terminal puts around pasted text.
const pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"

// keyboard is the terminal's input, with the text of each paste taken out and handed over whole. Bubble Tea copies and
// searches all of an unfinished paste again for every 256 bytes, which takes seconds for a megabyte.
type keyboard struct {
	*os.File
	// matched counts the bytes of pasteStart that the input so far ends in.
	matched int
	pasting []byte

	mu     sync.Mutex
	pasted []string
}

func (k *keyboard) inPaste() bool { return k.matched == len(pasteStart) }

// Read keeps no input back, since its caller waits for the file to have more.
func (k *keyboard) Read(p []byte) (int, error) {
	in := make([]byte, len(p))
	if k.inPaste() {
		in = in[len(pasteEnd):] // Room for the end mark, most of which may have been read already.
	}
	n, err := k.File.Read(in)
	out := p[:0]
	for _, b := range in[:n] {
		if k.inPaste() {
			out = append(out, k.gather(b)...)
			continue
		}
		if b != pasteStart[k.matched] {
			k.matched = 0
		}
		if b == pasteStart[k.matched] {
			k.matched++
		}
		out = append(out, b)
	}
	return len(out), err
}

// gather takes a byte of a paste, and returns the end mark once that is complete.
func (k *keyboard) gather(b byte) string {
	k.pasting = append(k.pasting, b)
	text, ended := bytes.CutSuffix(k.pasting, []byte(pasteEnd))
	if !ended {
		return ""
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.pasted, k.pasting, k.matched = append(k.pasted, string(text)), nil, 0
	return pasteEnd
}

// fill is the filter that puts the text back into the message of its paste.
func (k *keyboard) fill(msg tea.Msg) tea.Msg {
	key, ok := msg.(tea.KeyMsg)
	if !ok || !key.Paste {
		return msg
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if len(k.pasted) > 0 {
		key.Runes, k.pasted = []rune(strings.ToValidUTF8(k.pasted[0], "")), k.pasted[1:]
	}
	return key
}
