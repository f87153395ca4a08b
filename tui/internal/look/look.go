// Package look styles rules, calls, verdicts and scopes, so that each looks the same everywhere.
package look

import (
	"slices"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/inspect"
	"permtui/model/kind"
	"permtui/model/lint"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// SeverityTone returns the tone of a severity.
func SeverityTone(s lint.Severity) theme.Tone {
	return map[lint.Severity]theme.Tone{lint.Error: theme.Bad, lint.Warning: theme.Warn, lint.Note: theme.Faint}[s]
}

// VerdictTone returns the tone of a verdict.
func VerdictTone(v model.Verdict) theme.Tone {
	return map[model.Verdict]theme.Tone{
		model.VerdictAllow: theme.Good, model.VerdictAsk: theme.Warn, model.VerdictDeny: theme.Bad,
		model.VerdictClassifier: theme.Classifier,
	}[v]
}

// Verdict returns a verdict's badge.
func Verdict(v model.Verdict) text.Span { return text.Badge(VerdictTone(v), string(v)) }

// List returns the badge of the allow, the ask or the deny list, which is that of its verdict.
func List(l model.List) text.Span { return Verdict(model.Verdict(l)) }

// ScopeTone returns the tone of a scope.
func ScopeTone(s model.Scope) theme.Tone {
	switch s {
	case model.User:
		return theme.User
	case model.Project:
		return theme.Project
	case model.Local:
		return theme.Local
	case model.Managed:
		return theme.Managed
	}
	return theme.Faint
}

// Scope returns a scope's badge. The empty scope has no badge.
func Scope(s model.Scope) text.Span {
	if s == "" {
		return text.Span{}
	}
	return text.Badge(ScopeTone(s), string(s))
}

// Bar draws a value as a share of the largest one, in a limited number of cells. Any value above zero shows.
func Bar(value, most, cells int) string {
	halves := 0
	if value > 0 {
		halves = max(2*cells*value/max(most, value), 1)
	}
	return text.Repeat("━", halves/2) + text.Repeat("╸", halves%2)
}

// CallText writes a call briefly: a command needs no tool name, and a path no project or home folder.
func CallText(c model.Call, places model.Places) string {
	switch {
	case c.Tool == "Bash":
		return c.Subject()
	case strings.HasSuffix(model.MainField(c.Tool), "path"):
		return c.Tool + "(" + places.Short(c.Subject()) + ")"
	}
	return c.String()
}

// Age writes a length of time as "now", "5m", "3h" or "2d".
func Age(age time.Duration) string {
	if age < time.Minute {
		return "now"
	}
	number, unit, _ := strings.Cut(display.Span(age), " ")
	return number + unit[:1]
}

// KindTone returns the colour of a kind of call.
func KindTone(k kind.Kind) theme.Tone {
	switch {
	case k.IsProtection():
		return theme.Warn
	case k == kind.Outward:
		return theme.Accent
	}
	return theme.Faint
}

// MainKinds returns the kinds that say most about a call: its protections, or else the most serious of the others.
func MainKinds(report inspect.Report) []kind.Kind {
	kinds := report.Kinds()
	switch {
	case report.IsHarmful():
		return slices.DeleteFunc(kinds, func(k kind.Kind) bool { return !k.IsProtection() })
	case report.Has(kind.Outward):
		return []kind.Kind{kind.Outward}
	case report.Has(kind.Unknown):
		return []kind.Kind{kind.Unknown}
	case len(kinds) > 1:
		return slices.DeleteFunc(kinds, func(k kind.Kind) bool { return k == kind.Read })
	}
	return kinds
}

// Kinds writes kinds as "@git @files", in the tone of the last.
func Kinds(kinds []kind.Kind) (span text.Span) {
	for _, k := range kinds {
		span = text.In(KindTone(k), strings.TrimSpace(span.Text+" "+k.Entry()))
	}
	return span
}
