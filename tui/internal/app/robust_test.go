package app_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

const hostile = "\x1b[31m\x1b]0;title\a\u202eevil\r\u009b\x00"

// troubled fills a machine with long, wide and hostile text in every place that the screen shows.
func troubled(t *testing.T) *uitest.User {
	u := uitest.New(t).WithBuiltIn()
	long := strings.Repeat("漢字 and words ", 400)
	rules := []string{"Bash(" + hostile + ")", "Bash(echo " + long + ")", hostile, "Bash(make *)", "Bash(make x)",
		"Read(/etc/" + hostile + ")"}
	settings, err := json.MarshalIndent(map[string]map[string][]string{
		"permissions": {"allow": rules, "ask": rules[:1], "deny": rules[4:], "additionalDirectories": {hostile, long}},
		"autoMode":    {"soft_deny": {"Label " + hostile + ": x", long}},
	}, "", "\t")
	u.Check(err)
	u.With(model.User, string(settings)).With(model.Local, `{"a": `+hostile).Ran("cargo check "+hostile, 5)
	u.Ran("go vet", 5)
	u.Blocked(uitest.Bash("rm "+hostile), time.Minute, "["+hostile+"] no").Blocked(uitest.Bash(long), time.Minute, long)
	return u.Blocked(model.Call{Tool: "mcp__a__b", Input: []byte(`{"k\u001b[2J":["\u202e"]}`)}, time.Minute, "no")
}

func TestUntrustedTextStaysVisible(t *testing.T) {
	u := troubled(t).Open("allow").Press("down").Fits().Sees(`\x1b[31m\x1b]0;title\a\u202eevil`)
	u.Press("1").Find("rm").Fits().Sees(`rm \x1b[31m`)
}

func TestRandomKeysAndSizes(t *testing.T) {
	names := strings.Fields(`up down down down j k home end pgup pgdown left right tab shift+tab enter enter esc esc esc
		space 1 2 3 4 5 6 a e d m o s b c r v x f F A h t p u y y n / ? J K ctrl+j ctrl+r ctrl+w backspace 漢 ( ) * Bash(
		P L T ctrl+o ctrl+t ctrl+x`)
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		u := troubled(t).Open("")
		for range 400 {
			switch n := random.IntN(30); n {
			case 0:
				u.Resize(1+random.IntN(220), 1+random.IntN(70))
			case 1:
				u.Resize(30+random.IntN(40), 10+random.IntN(8))
			case 2:
				u.Send(tea.MouseMsg{X: random.IntN(100), Y: random.IntN(30), Button: tea.MouseButton(random.IntN(6))})
			case 3:
				u.Wait()
			default:
				u.Press(names[random.IntN(len(names))])
			}
			u.Fits()
		}
	}
}
