package workspace

import (
	"cmp"
	"slices"
	"strconv"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// fold puts rows under a head, whose summary says what is worth knowing without unfolding it.
func fold(title, summary string, tone theme.Tone, members []table.Row[item]) []table.Row[item] {
	head := row("\x00fold "+title, item{kind: foldRow, members: members}, title, "", summary, tone)
	head.Command = true
	return table.Fold(head, members)
}

func (t *tab) vetFold() []table.Row[item] {
	var rows []table.Row[item]
	bySeverity, worst := map[lint.Severity]int{}, theme.Faint
	for i := range t.vetted.Value {
		f := &t.vetted.Value[i]
		tone := look.SeverityTone(f.Severity)
		if tone != theme.Faint && worst != theme.Bad {
			worst = tone
		}
		bySeverity[f.Severity]++
		name, note := cmp.Or(f.Rule, t.Where(f.Origin)), text.Sign(tone)+" "+f.Short
		rows = append(rows, row("vet "+strconv.Itoa(i), item{kind: vetRow, finding: f}, name, "", note, tone))
	}
	if rows == nil {
		return nil
	}
	return fold("Once trusted, this repository…", text.Sign(worst)+" "+lint.Tally(bySeverity), worst, rows)
}

func (t *tab) modesFold() []table.Row[item] {
	mode := t.keyRow(model.DefaultMode).Cells[2]
	return fold(string(model.GroupModes), mode.Text, mode.Tone, t.keyRows(model.GroupModes))
}

func (t *tab) guardsFold() []table.Row[item] {
	protected, tone := t.protected.Summary()
	hooksTone := theme.Warn
	if t.Hooks.Working() {
		hooksTone = theme.Good
	}
	rows := []table.Row[item]{
		row("protections", item{kind: protectionsRow}, "Protections", "", protected, tone),
		row("hooks", item{kind: hooksRow}, "Hooks", "", t.Hooks.Label, hooksTone),
	}
	const title = "Protections and hooks"
	if hooksTone == theme.Warn {
		return fold(title, "! hooks "+t.Hooks.Label, hooksTone, rows)
	}
	return fold(title, protected, tone, rows)
}

func (t *tab) limitsFold() []table.Row[item] {
	rows, set := t.keyRows(model.GroupLimits), 0
	for _, r := range rows {
		if t.Settings.Value(r.Item.key) != nil {
			set++
		}
	}
	if set == 0 {
		return fold(string(model.GroupLimits), "none set", theme.Faint, rows)
	}
	return fold(string(model.GroupLimits), display.Number(set)+" set", theme.Plain, rows)
}

func (t *tab) sandboxFold() []table.Row[item] {
	var entries []table.Row[item]
	for _, l := range sandboxLists() {
		entries = append(entries, t.entryRows(l)...)
	}
	summary, tone := "off", theme.Faint
	if t.Settings.On(model.SandboxEnabled) {
		summary, tone = "on", theme.Plain
	}
	if len(entries) > 0 {
		summary += ", " + display.Count(len(entries), "entry")
	}
	add := table.Command("+ Add a command, path or domain…", item{kind: addRow})
	rows := slices.Concat(t.keyRows(model.GroupSandbox), entries, []table.Row[item]{add})
	return fold(string(model.GroupSandbox), summary, tone, rows)
}

func (t *tab) filesFold() []table.Row[item] {
	var rows []table.Row[item]
	var read, invalid, untrusted int
	for i := range t.Settings.Files {
		f := &t.Settings.Files[i]
		state, tone := t.fileState(f)
		rows = append(rows, row(f.Path, item{kind: fileRow, file: f}, t.Settings.Places.Short(f.Path), f.Scope, state, tone))
		switch tone {
		case theme.Bad:
			invalid++
		case theme.Warn:
			untrusted++
		case theme.Plain:
			read++
		}
	}
	summary, tone := display.Number(read)+" read", theme.Faint
	if invalid > 0 {
		summary, tone = "✗ "+display.Number(invalid)+" invalid", theme.Bad
	} else if untrusted > 0 {
		summary, tone = "! "+display.Number(untrusted)+" "+string(model.AwaitingTrust), theme.Warn
	}
	return fold("Settings files", summary, tone, rows)
}
