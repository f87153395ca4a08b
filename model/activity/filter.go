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
	// Kinds holds names from ParseKinds, of which a call needs one. It is a string so that filters can be compared.
	Kinds string
	// Risky accepts only the calls that have a protection's kind.
	Risky bool
	// WithDenied accepts denied calls too, and not only those that ran.
	WithDenied bool
}

// ParseKinds reads the names of one or more kinds or harms, with or without their "@". It returns the bare names,
// separated by spaces.
func ParseKinds(text string) (string, error) {
	names := kind.Split(text)
	if len(names) == 0 {
		return "", unknownKind("")
	}
	for _, name := range names {
		_, isKind := kind.Parse(name)
		if _, isHarm := kind.ParseHarm(name); !isKind && !isHarm {
			return "", unknownKind(name)
		}
	}
	return strings.Join(names, " "), nil
}

func unknownKind(name string) error {
	var known []string
	for _, k := range kind.All() {
		known = append(known, string(k))
	}
	return fmt.Errorf("unknown kind %q; use %s, or a harm such as git/force-push", name, strings.Join(known, ", "))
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
		(f.Kinds == "" || slices.ContainsFunc(strings.Fields(f.Kinds), func(name string) bool {
			return r.Report.Has(kind.Kind(name)) || slices.Contains(r.Report.Harms(), kind.Harm(name))
		}))
}
