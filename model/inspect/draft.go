package inspect

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model/kind"
)

// draft is a Part while it is worked out.
type draft struct {
	Part
	// reasons holds the first reason that was given for each of Kinds, in the same order.
	reasons []string
	// doubted is the first reason why the part is not everyday work. It makes the part @unknown only if the part is
	// neither harmful nor outward.
	doubted string
	// isUnclear reports a doubt about more than where on this machine the part acts.
	isUnclear bool
}

// mostNames limits the paths, hosts and commands that one part lists.
const mostNames = 64

// add gives the part a kind. An empty reason stands for the kind's usual one.
func (d *draft) add(k kind.Kind, reason string) {
	if i := slices.Index(d.Kinds, k); i >= 0 {
		d.reasons[i] = cmp.Or(d.reasons[i], reason)
	} else {
		d.Kinds, d.reasons = append(d.Kinds, k), append(d.reasons, reason)
	}
}

// addHarm gives the part a harm. If there is a subject, such as a path, the reason names it.
func (d *draft) addHarm(h kind.Harm, subject string) {
	reason := h.Does()
	if subject != "" {
		reason += " (" + brief(subject) + ")"
	}
	d.add(h.Kind(), reason)
	if !slices.Contains(d.Harms, h) {
		d.Harms = append(d.Harms, h)
	}
}

// doubt notes that the part is not proven to be everyday work.
func (d *draft) doubt(reason string) { d.doubted, d.isUnclear = cmp.Or(d.doubted, reason), true }

// doubtPath notes a part that is understood, and is not everyday work because of the files that it acts on.
func (d *draft) doubtPath(reason string) { d.doubted = cmp.Or(d.doubted, reason) }

// doubtOption notes an option that may be a side door.
func (d *draft) doubtOption(option string) {
	name, _, _ := strings.Cut(option, "=")
	d.doubt("has the option " + brief(name) + ", which permtui does not know to be harmless")
}

// runsCode notes that the part runs code which is not the project's own, and so can do anything.
func (d *draft) runsCode(reason string) {
	d.add(kind.Unknown, reason)
	d.RunsCode = true
}

func (d *draft) finish() Part {
	isUnderstood := !d.isUnclear || slices.Contains(d.Kinds, kind.Git)
	d.StaysLocal = isUnderstood && !slices.ContainsFunc(d.Kinds, func(k kind.Kind) bool {
		return !slices.Contains([]kind.Kind{kind.Read, kind.Build, kind.Edit, kind.Git, kind.Files}, k)
	})
	if d.doubted != "" && d.IsEveryday() {
		d.add(kind.Unknown, d.doubted)
	}
	if len(d.Kinds) == 0 {
		d.add(kind.Read, "")
	}
	p := d.Part
	p.Kinds = kind.Sorted(d.Kinds)
	if !p.IsEveryday() {
		p.Kinds = slices.DeleteFunc(p.Kinds, kind.Kind.IsEveryday)
	} else if len(p.Kinds) > 1 && p.Kinds[0] == kind.Read {
		p.Kinds = p.Kinds[1:]
	}
	main := p.Kinds[0]
	if len(p.Harms) > 0 {
		main = p.Harms[0].Kind()
	}
	p.Reason = cmp.Or(d.reasons[slices.Index(d.Kinds, main)], main.Does())
	return p
}

// appendName adds a name to one of a part's lists, once.
func appendName(names []string, name string) []string {
	if name == "" || len(names) >= mostNames || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

// brief shortens a word of the call for a reason.
func brief(text string) string {
	const longest = 60
	text = strings.ReplaceAll(text, gap, "…")
	if line, _, _ := strings.Cut(text, "\n"); len(line) > longest || line != text {
		return strings.ToValidUTF8(line[:min(len(line), longest)], "") + "…"
	}
	return text
}
