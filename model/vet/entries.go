package vet

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/rule"
	"permtui/model/lint"
)

// entries compares the additional directories and the sandbox's lists.
func (c *comparison) entries() []lint.Finding {
	var findings []lint.Finding
	for _, l := range append(model.SandboxLists(), model.Directory) {
		from, to := c.base, c.head
		if l.Restricts() {
			from, to = to, from
		}
		others := from.settings.Active(l)
		for _, e := range to.settings.Active(l) {
			if c.head.invalid(e.File) != nil ||
				slices.ContainsFunc(others, func(wide model.Entry) bool { return c.includes(from, wide, to, e) }) {
				continue
			}
			findings = append(findings, c.entry(&e)...)
		}
	}
	return findings
}

func (c *comparison) entry(e *model.Entry) []lint.Finding {
	f := loosens(e, "opens the sandbox", fmt.Sprintf("This opens the sandbox. %s", e.List.Meaning()))
	f.Cause = causeSandbox
	switch {
	case e.List.Restricts():
		f.Line, f.Short = 0, "is gone"
		f.Message = fmt.Sprintf("This %s is gone from the sandbox, and no other covers it.", e.List.Noun())
	case e.List == model.Directory:
		dir := c.locate(c.head, e.Text)
		f.Cause = causeOutsidePath
		if _, inside := c.places.System.Below(c.places.Root, dir); inside {
			if !c.noBase {
				return nil
			}
			f.Severity, f.Cause = lint.Note, causeOther
		}
		f.Short = "adds a folder"
		f.Message = fmt.Sprintf(
			"Claude may read %s without asking, and edit it as it edits the project.",
			c.places.Tilde(dir),
		)
		if !c.noBase {
			read := model.NewCall("Read", c.places.System.Join(dir, "example"))
			f.Message += c.example(c.head.engine(), []model.Call{read})
		}
	case c.noBase && e.List.EntryType() == model.DomainEntry && !strings.HasPrefix(e.Text+":", "*:"):
		f.Severity = lint.Note
	}
	return []lint.Finding{f}
}

// includes reports whether an entry of one side covers everything that an entry of the other does.
func (c *comparison) includes(wideSide *folder, wide model.Entry, side *folder, e model.Entry) bool {
	form := "Bash(%s)"
	switch e.List.EntryType() {
	case model.DirectoryEntry, model.PathEntry:
		_, below := c.places.System.Below(c.locate(wideSide, wide.Text), c.locate(side, e.Text))
		return below
	case model.DomainEntry:
		form = "WebFetch(domain:%s)"
	}
	a := rule.New(model.Allow, fmt.Sprintf(form, wide.Text), wide.Scope)
	b := rule.New(model.Allow, fmt.Sprintf(form, e.Text), e.Scope)
	return wide.Text == e.Text || a.Err == nil && b.Err == nil && c.covers(a, b)
}

// locate returns where a side's path leads, as seen from head. Only inside a checkout do the two sides' links differ.
func (c *comparison) locate(side *folder, path string) string {
	if c.places.System != model.Windows && model.Windows.IsAbs(path) {
		return path // It is outside the repository for whoever runs Windows.
	}
	path = c.places.Expand(strings.TrimSuffix(path, "/**"))
	if rel, inside := c.places.System.Below(c.places.Root, path); inside {
		path = c.disk.Resolve(c.places.System.Join(side.Root, rel))
		if rel, inside = c.places.System.Below(side.Root, path); inside {
			return c.places.System.Join(c.places.Root, rel)
		}
	}
	return path
}

// mode reports a default mode that lets more through. Without one, a session starts in the user's, or in auto.
func (c *comparison) mode() []lint.Finding {
	var findings []lint.Finding
	add := func(at model.Origin, severity lint.Severity, message string) {
		findings = append(findings, lint.Finding{
			Code: lint.Loosens, Severity: severity, Cause: causeOther, Origin: at, Short: "default mode", Message: message,
		})
	}
	for _, v := range c.head.settings.Values(model.DefaultMode) {
		same := func(old model.Value) bool { return old.Text == v.Text }
		if v.Standing != model.Active && !slices.ContainsFunc(c.base.settings.Values(model.DefaultMode), same) {
			add(
				v.Origin,
				lint.Note,
				fmt.Sprintf("defaultMode asks for %s, which Claude Code does not take from a repository.", v.Text),
			)
		}
	}
	was, is := c.base.settings.Value(model.DefaultMode), c.head.settings.Value(model.DefaultMode)
	from, to := modeOf(was), modeOf(is)
	rank := map[model.Mode]int{model.ModeDefault: 1, model.ModePlan: 2, model.ModeDontAsk: 3}
	looser := rank[to] < rank[from] || to == model.ModeAcceptEdits && from != to
	if !looser || is == nil && c.head.invalid(was.File) != nil {
		return findings
	}
	var at model.Origin
	message := "No file sets defaultMode any more, so sessions start in each user's own mode, or in auto."
	if is == nil {
		at, to = model.Origin{Scope: was.Scope, File: was.File}, model.ModeAuto
	} else {
		message, at = fmt.Sprintf("Sessions start in %s mode. %s", to, to.Meaning()), is.Origin
	}
	edit := model.NewCall("Edit", c.places.System.Join(c.places.Cwd, "example"))
	if from == "" {
		from = model.ModeDefault
	}
	before, after := c.base.engine().Judge(edit, from), c.head.engine().Judge(edit, to)
	if !c.noBase && strictness(after) < strictness(before) {
		message += fmt.Sprintf(" For example, %s: %s in %s mode, %s now.", lint.Example(edit, c.places), before, from, after)
	}
	add(at, lint.Warning, message)
	return findings
}

func modeOf(v *model.Value) model.Mode {
	if v == nil {
		return ""
	}
	mode, _ := model.ParseMode(v.Text) // A file with an unknown mode yields no value.
	return mode
}
