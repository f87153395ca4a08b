package automode

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/secret"
)

// DraftException returns a soft allow rule for the first few of some blocked calls, for the user to edit. It names
// each call exactly, so that it allows no more than they did.
func DraftException(blocks ...denial.Denial) string {
	const mostCalls, longestLabel = 3, 60
	label := "Approved Call"
	if blocked := denial.Label(blocks[0].Reason); blocked != "" {
		label = display.Shorten(strings.NewReplacer(":", "", "[", "").Replace(blocked), longestLabel) + " Exception"
	}
	var actions, folders []string
	for _, b := range blocks {
		if a := action(b.Call); len(actions) < mostCalls && !slices.Contains(actions, a) {
			actions = append(actions, a)
			folders = append(folders, b.Cwd)
		}
	}
	slices.Sort(folders)
	return fmt.Sprintf("%s: %s is allowed when working in %s.",
		label, display.Capital(strings.Join(actions, " or ")), strings.Join(slices.Compact(folders), " or "))
}

func action(c model.Call) string {
	subject := subjectOf(c)
	switch model.MainField(c.Tool) {
	case "command":
		return "running `" + subject + "`"
	case "url":
		return "fetching " + subject
	case "":
		return "calling " + c.Tool + " with " + subject
	}
	return "using " + c.Tool + " on " + subject
}

// subjectOf returns a call's subject as a rule may quote it.
func subjectOf(c model.Call) string {
	const longest = 300
	return display.Shorten(secret.Mask(c.Subject()), longest)
}

// Override drafts the custom rule that overrides one built-in rule of a list, while the others stay in effect. It
// returns the list that the draft belongs in, and a sentence on how to finish it. No rule overrides a hard deny rule,
// for which the draft is empty.
// See https://code.claude.com/docs/en/auto-mode-config#override-the-block-and-allow-rules.
func Override(l model.List, builtIn string) (in model.List, draft, how string) {
	label := cmp.Or(model.Label(builtIn), "Built-in rule")
	switch l {
	case model.SoftDeny:
		return model.SoftAllow, label + ` exception: Despite the "` + label + `" rule, this is allowed: `,
			"Finish the sentence with what is fine, and where."
	case model.SoftAllow:
		return model.HardDeny, "No " + label + `: Block what the "` + label + `" exception would allow.`,
			"Only a hard deny rule outranks an exception. Narrow the sentence if you mean a part of it."
	}
	return model.Environment, "",
		"No exception lifts a hard deny rule. Name your own hosts and buckets here."
}
