package tui

import (
	"errors"
	"os"
	"strings"

	"github.com/atotto/clipboard"
)

// writeClipboard puts a text on the system's clipboard, or says why the user will not find it there.
func writeClipboard(text string) error {
	switch {
	case os.Getenv("SSH_CONNECTION") != "":
		return errors.New("the user is at another machine")
	case strings.ContainsRune(text, 0):
		return errors.New("a clipboard holds no NUL") // The library panics at one on Windows.
	}
	return clipboard.WriteAll(text)
}
