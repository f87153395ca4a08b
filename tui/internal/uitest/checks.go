package uitest

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"permtui/model"
	"permtui/model/display"
)

// Screen returns the frame without its styles.
func (u *User) Screen() string { return ansi.Strip(u.App.View()) }

// Flowing returns the screen as one line, so that a text is found wherever it wraps.
func (u *User) Flowing() string {
	return strings.Join(strings.Fields(strings.ReplaceAll(u.Screen(), "│", " ")), " ")
}

// Sees checks that each text is on screen.
func (u *User) Sees(texts ...string) *User {
	u.T.Helper()
	for _, text := range texts {
		if !strings.Contains(u.Flowing(), text) {
			u.T.Fatalf("the screen lacks %q:\n%s", text, u.Screen())
		}
	}
	return u
}

// Lacks checks that none of the texts is on screen.
func (u *User) Lacks(texts ...string) *User {
	u.T.Helper()
	for _, text := range texts {
		if strings.Contains(u.Flowing(), text) {
			u.T.Fatalf("the screen has %q:\n%s", text, u.Screen())
		}
	}
	return u
}

// FileIs checks a scope's file.
func (u *User) FileIs(scope model.Scope, want string) *User {
	u.T.Helper()
	if got := u.Read(scope); got != want {
		u.T.Fatalf("the %s file is\n%s\nwant\n%s\nscreen:\n%s", scope, got, want, u.Screen())
	}
	return u
}

// ListIs checks a list as it is on disk.
func (u *User) ListIs(scope model.Scope, l model.List, want ...string) *User {
	u.T.Helper()
	var got []string
	for _, e := range model.ParseFile(scope, "", []byte(u.Read(scope))).Entries {
		if e.List == l {
			got = append(got, e.Text)
		}
	}
	if !slices.Equal(got, want) {
		u.T.Fatalf("the %s %s list is %q, want %q\n%s", scope, l, got, want, u.Screen())
	}
	return u
}

var styleSequence = regexp.MustCompile("\x1b\\[[0-9;]*m")

// Fits checks that the frame stays inside the window, and holds no control sequence but styles.
func (u *User) Fits() *User {
	u.T.Helper()
	lines := strings.Split(styleSequence.ReplaceAllString(u.App.View(), ""), "\n")
	if len(lines) > u.Height {
		u.T.Fatalf("%d lines in a window of %d:\n%s", len(lines), u.Height, u.Screen())
	}
	hidden := func(r rune) bool { return display.Hidden(r) && r != utf8.RuneError }
	for _, line := range lines {
		if ansi.StringWidth(line) > u.Width || strings.ContainsFunc(line, hidden) || !utf8.ValidString(line) {
			u.T.Fatalf("in a window %d wide, the line %q", u.Width, line)
		}
	}
	return u
}
