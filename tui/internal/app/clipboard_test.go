package app_test

import (
	"errors"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"permtui/tui/internal/uitest"
)

func TestCopySaysOnlyWhatIsKnown(t *testing.T) {
	for says, failure := range map[string]error{
		"Copied the call.":                     nil,
		"Asked the terminal to copy the call.": errors.New("no display"),
	} {
		var copied string
		u := uitest.New(t).Blocked(uitest.Bash("make new"), time.Minute, "No.")
		u.Config.Clipboard = func(text string) error {
			copied = text
			return failure
		}
		u.WithHooks().Press("c").Sees(says)
		if copied != "make new" || u.Terminal.String() != ansi.SetSystemClipboard(copied) {
			t.Errorf("the clipboard got %q, and the terminal %q", copied, u.Terminal.String())
		}
	}
}
