package tui

import (
	"encoding/json"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"permtui/model"
	"permtui/model/display"
)

var styleSequence = regexp.MustCompile("\x1b\\[[0-9;]*m")

// fits checks that the frame stays inside the window, and holds nothing for the terminal to obey but styles.
func (u *user) fits() *user {
	u.t.Helper()
	lines := strings.Split(styleSequence.ReplaceAllString(u.app.View(), ""), "\n")
	if len(lines) > u.app.height {
		u.t.Fatalf("%d lines in a window of %d:\n%s", len(lines), u.app.height, u.screen())
	}
	hidden := func(r rune) bool { return display.Hidden(r) && r != utf8.RuneError }
	for _, line := range lines {
		if ansi.StringWidth(line) > u.app.width || strings.ContainsFunc(line, hidden) || !utf8.ValidString(line) {
			u.t.Fatalf("in a window %d wide, the line %q", u.app.width, line)
		}
	}
	return u
}

const hostile = "\x1b[31m\x1b]0;title\a\u202eevil\r\u009b\x00"

// troubled fills a machine with long, wide and hostile text in every place that the screen shows.
func troubled(t *testing.T) *user {
	u := newUser(t).withBuiltIn()
	long := strings.Repeat("漢字 and words ", 400)
	rules := []string{"Bash(" + hostile + ")", "Bash(echo " + long + ")", hostile, "Bash(make *)", "Bash(make x)", "Read(/etc/" + hostile + ")"}
	settings, err := json.MarshalIndent(map[string]map[string][]string{
		"permissions": {"allow": rules, "ask": rules[:1], "deny": rules[4:], "additionalDirectories": {hostile, long}},
		"autoMode":    {"soft_deny": {"Label " + hostile + ": x", long}},
	}, "", "\t")
	u.check(err)
	u.with(model.User, string(settings)).with(model.Local, `{"a": `+hostile).ran("cargo check "+hostile, 5).ran("go vet", 5)
	u.blocked(bash("rm "+hostile), time.Minute, "["+hostile+"] no").blocked(bash(long), time.Minute, long)
	return u.blocked(model.Call{Tool: "mcp__a__b", Input: []byte(`{"k\u001b[2J":["\u202e"]}`)}, time.Minute, "no")
}

func TestUntrustedTextStaysVisible(t *testing.T) {
	u := troubled(t).open("allow").press("down").fits().sees(`\x1b[31m\x1b]0;title\a\u202eevil`)
	u.press("1").find("rm").fits().sees(`rm \x1b[31m`)
}

func TestRandomKeysAndSizes(t *testing.T) {
	names := strings.Fields(`up down down down j k home end pgup pgdown left right tab shift+tab enter enter esc esc esc
		space 1 2 3 4 5 6 a e d m o s b c r v x f F A h t p u y y n / ? J K ctrl+j ctrl+r ctrl+w backspace 漢 ( ) * Bash(`)
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		u := troubled(t).open("")
		for range 400 {
			switch n := random.IntN(30); n {
			case 0:
				u.resize(1+random.IntN(220), 1+random.IntN(70))
			case 1:
				u.resize(smallestWidth+random.IntN(40), smallestHeight+random.IntN(8))
			case 2:
				u.send(tea.MouseMsg{X: random.IntN(100), Y: random.IntN(30), Button: tea.MouseButton(random.IntN(6))})
			case 3:
				u.wait()
			default:
				u.press(names[random.IntN(len(names))])
			}
			u.fits()
		}
	}
}
