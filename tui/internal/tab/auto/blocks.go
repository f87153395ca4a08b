package auto

import (
	"fmt"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/tui/internal/dialog/autofix"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func groupKey(g automode.Group) string { return "\x00group " + g.Key() }

func (t *tab) groupRows() []table.Row[item] {
	const widestName, spacing = 32, 4
	groups := t.groups()
	if len(groups) == 0 {
		return nil
	}
	total, nameWidth := 0, 0
	for _, g := range groups {
		total += len(g.Blocks)
		nameWidth = max(nameWidth, min(text.Width(secret.Mask(g.Name)), widestName))
	}
	countWidth := len(display.Number(len(groups[0].Blocks)))
	rows := make([]table.Row[item], len(groups))
	for i, g := range groups {
		name := fmt.Sprintf("%*s× ", countWidth, display.Number(len(g.Blocks))) + text.Cut(secret.Mask(g.Name), widestName)
		rows[i] = inlineRow(groupKey(g), item{is: groupRow, group: &groups[i]},
			text.In(theme.Strong, name), countWidth+nameWidth+spacing, fixSpan(g.Fix))
	}
	// Few blocks are shown, so that the rules stay visible on a small screen.
	const fewestShown = 4
	if shownGroups := max(t.height/4, fewestShown); len(rows) > shownGroups {
		rest := rows[shownGroups-1:]
		more := table.Command(display.Number(len(rest))+" more", item{is: moreGroupsRow})
		more.Key = "\x00more groups"
		rows = slices.Concat(rows[:shownGroups-1], table.Fold(more, rest))
	}
	heading := display.Count(total, "block") + " in " + display.Span(automode.Window) + ", in all projects"
	return slices.Insert(rows, 0, table.Section[item](heading))
}

func fixSpan(fix automode.Fix) text.Span {
	switch fix.Remedy {
	case automode.Fixed:
		return text.In(theme.Good, "✓ "+fix.Summary)
	case automode.NoRemedy:
		return text.In(theme.Faint, "· "+fix.Summary)
	}
	return text.In(theme.Accent, "→ "+fix.Summary)
}

func (t *tab) describeGroup(g *automode.Group, d *text.Doc) {
	d.Say(theme.Plain, secret.Mask(g.Fix.Why))
	if rule := namedRule(g); rule != nil {
		d.Say(theme.Faint, fmt.Sprintf("A block names the %s %s. Press %s to go to it.",
			rule.List.Noun(), model.Label(rule.Text), t.Keys.Key(keys.Override)))
	}
	d.Gap()
	t.writeBlocks(g.Denials(), d)
}

// namedRule returns the rule of the latest block that names one, or nil.
func namedRule(g *automode.Group) *model.Entry {
	for _, b := range g.Blocks {
		if b.Rule != nil {
			return b.Rule
		}
	}
	return nil
}

func (t *tab) describeMoreGroups(d *text.Doc) {
	for _, it := range t.Members() {
		count := text.In(theme.Faint, display.Number(len(it.group.Blocks))+"× ")
		d.Row(count, text.In(theme.Plain, secret.Mask(it.group.Name)+"  "), fixSpan(it.group.Fix))
	}
}

const mostBlocksListed = 200

// writeBlocks lists the latest blocked calls, each with its age and project.
func (t *tab) writeBlocks(blocks []denial.Denial, d *text.Doc) {
	const widestProject = 16
	shown, projectWidth := blocks[:min(len(blocks), mostBlocksListed)], 0
	project := func(b denial.Denial) string { return text.Cut(filepath.Base(b.Start), widestProject) }
	for _, b := range shown {
		projectWidth = max(projectWidth, text.Width(project(b)))
	}
	for _, b := range shown {
		lead := fmt.Sprintf("%3s  %s  ", look.Age(t.Now().Sub(b.Time)), text.Pad(project(b), projectWidth))
		d.Row(append([]text.Span{text.In(theme.Faint, lead)}, autofix.CallSpans(t.View, b)...)...)
	}
	if rest := len(blocks) - len(shown); rest > 0 {
		d.Say(theme.Faint, "and "+display.Number(rest)+" more")
	}
}

func (t *tab) groupBindings(g *automode.Group) []ui.Binding {
	label := "fix"
	if g.Fix.Remedy == automode.Fixed {
		label = "try again"
	}
	// A save selects the entry that it wrote, but the user is working down the groups.
	stay := ui.Later(func() ui.Action {
		t.Select(groupKey(*g))
		return nil
	})
	rule := namedRule(g)
	return []ui.Binding{
		ui.Bind(keys.Edit, label, func() ui.Action { return autofix.Apply(t.View, g.Fix, g.Denials(), stay) }).
			RefuseIf(g.Fix.Remedy == automode.NoRemedy, "permtui offers no fix that gets around this block."),
		ui.Give(keys.Override, "go to rule", ui.Show{Entry: rule}).RefuseIf(rule == nil, "These blocks name no rule."),
	}
}
