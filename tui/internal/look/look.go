// Package look says how the things of the model are drawn, so that each looks the same everywhere.
package look

import (
	"strings"

	"permtui/model"
	"permtui/model/lint"
	"permtui/tui/internal/theme"
)

// SeverityTone returns the one tone of a severity.
func SeverityTone(s lint.Severity) theme.Tone {
	return map[lint.Severity]theme.Tone{lint.Error: theme.Bad, lint.Warning: theme.Warn, lint.Note: theme.Faint}[s]
}

// VerdictTone returns the one tone of a verdict.
func VerdictTone(v model.Verdict) theme.Tone {
	return map[model.Verdict]theme.Tone{
		model.VerdictAllow: theme.Good, model.VerdictAsk: theme.Warn, model.VerdictDeny: theme.Bad,
		model.VerdictClassifier: theme.Strong,
	}[v]
}

// CallText writes a call briefly: a command needs no tool name, and a path no home folder.
func CallText(c model.Call, places model.Places) string {
	switch {
	case c.Tool == "Bash":
		return c.Subject()
	case strings.HasSuffix(model.MainField(c.Tool), "path"):
		return c.Tool + "(" + places.Tilde(c.Subject()) + ")"
	}
	return c.String()
}
