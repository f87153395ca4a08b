package app_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

// BenchmarkKeys times one key press and its frame, with 10,000 rules.
func BenchmarkKeys(b *testing.B) {
	rules := make([]string, 10000)
	for i := range rules {
		rules[i] = fmt.Sprintf(`"Bash(tool%d run --target service-%d *)"`, i%700, i)
	}
	for name, steps := range map[string][2]string{
		"move": {"", "down up"}, "tabs": {"", "right left"}, "order": {"", "o"},
		"filter": {"/ t o o", "l backspace"}, "fuzzy": {"/ t r s", "v backspace"},
	} {
		b.Run(name, func(b *testing.B) {
			u := uitest.New(b).With(model.User, `{"permissions":{"allow":[`+strings.Join(rules, ",\n")+`]}}`).Open("allow")
			u.Press(steps[0])
			presses := strings.Fields(steps[1])
			for i := 0; b.Loop(); i++ {
				u.Press(presses[i%len(presses)])
			}
		})
	}
}
