package activity

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/kind"
)

// Filter chooses calls. An empty field accepts any call, and letter case does not count.
type Filter struct {
	// Session is the start of a session's id, or its whole name.
	Session, Tool string
	// By is the recorded cause. Person also accepts the calls that the person probably allowed.
	By By
	// Kind is a name that ParseKind has returned.
	Kind string
	// Risky accepts only the calls that have a protection's kind.
	Risky bool
	// WithDenied accepts denied calls too, and not only those that ran.
	WithDenied bool
}

// ParseKind reads the name of a kind or of a harm, with or without its "@".
func ParseKind(name string) (string, error) {
	name = strings.TrimSpace(name)
	if k, ok := kind.Parse(name); ok {
		return string(k), nil
	}
	if harm, ok := kind.ParseHarm(name); ok {
		return string(harm), nil
	}
	var names []string
	for _, k := range kind.All() {
		names = append(names, string(k))
	}
	return "", fmt.Errorf("unknown kind %q; use %s, or a harm such as git/force-push", name, strings.Join(names, ", "))
}

// MayAccept reports whether a call passes the tests that need no Explanation.
func (f Filter) MayAccept(c *Call) bool {
	idStart := c.Session[:min(len(f.Session), len(c.Session))]
	return (c.Ran() || f.WithDenied && f.By == "") &&
		(f.By == "" || f.By == c.By || f.By == Person && c.By == Unknown) &&
		(f.Tool == "" || strings.EqualFold(model.CurrentName(f.Tool), model.CurrentName(c.Tool))) &&
		(strings.EqualFold(f.Session, idStart) || strings.EqualFold(f.Session, c.SessionName))
}

// Accepts reports whether a call passes the filter.
func (f Filter) Accepts(r Row) bool {
	return f.MayAccept(r.Call) &&
		(f.By == "" || f.By == r.By || f.By == r.Guess.By) &&
		(!f.Risky || r.Report.IsHarmful()) &&
		(f.Kind == "" || r.Report.Has(kind.Kind(f.Kind)) || slices.Contains(r.Report.Harms(), kind.Harm(f.Kind)))
}
