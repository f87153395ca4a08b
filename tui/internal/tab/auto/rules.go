package auto

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/display"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// sectionRows returns the fold of one of the four lists.
func (t *tab) sectionRows(l model.List) []table.Row[item] {
	section := t.Settings.Section(l)
	var members []table.Row[item]
	var note []text.Span
	if l == model.Environment {
		members, note = t.formRows()
	} else {
		members = slices.Concat(t.customRows(t.Settings.Entries(l)), t.builtInRows(l))
		note = t.ruleCounts(section)
	}
	if ignored := len(t.Settings.Entries(l)) - len(t.Settings.Active(l)); ignored > 0 {
		note = append(note, text.In(theme.Warn, " · "+display.Number(ignored)+" ignored"))
	}
	head := inlineRow(string(l), item{is: sectionRow, list: l}, text.In(theme.Strong, l.Title()), labelWidth, note...)
	return table.Fold(head, members)
}

func (t *tab) ruleCounts(section model.Section) []text.Span {
	builtIn := text.In(theme.Faint, "built-in")
	if t.BuiltIn != nil {
		builtIn.Text = display.Number(len(t.BuiltIn.Of(section.List))) + " built-in"
	}
	if !section.BuiltIn() {
		builtIn = text.In(theme.Warn, builtIn.Text+" (off)")
	} else if t.BuiltIn == nil {
		builtIn.Text += " on"
	}
	rest := " · " + display.Number(len(section.Custom)) + " custom"
	rules, blocks, weak := slices.Clone(t.BuiltIn.Of(section.List)), 0, 0
	for _, e := range section.Custom {
		rules = append(rules, e.Text)
		if t.unreachable(e) != nil {
			weak++
		}
	}
	for _, rule := range slices.Compact(slices.Sorted(slices.Values(rules))) {
		blocks += len(t.blocks.Value.Of(rule))
	}
	if blocks > 0 {
		rest += " · " + display.Count(blocks, "block")
	}
	counts := []text.Span{builtIn, text.In(theme.Faint, rest)}
	if weak > 0 {
		counts = append(counts, text.In(theme.Warn, " · "+display.Number(weak)+" may fail"))
	}
	return counts
}

func (t *tab) customRows(all []model.Entry) []table.Row[item] {
	var rows []table.Row[item]
	for _, e := range all {
		if e.Text == model.DefaultsMarker && e.Standing == model.Active {
			continue
		}
		row := entries.Row(t.View, e, item{is: customRow, list: e.List, entry: &e})
		status := &row.Cells[2]
		if f := t.unreachable(e); f != nil && len(t.FindingsOf[row.Key]) == 0 {
			*status = table.Cell{Text: text.Sign(theme.Warn) + " " + f.Short, Tone: theme.Warn}
		}
		if blocks := len(t.blocks.Value.Of(e.Text)); blocks > 0 && status.Text != "" {
			*status = table.Of(text.In(theme.Warn, display.Count(blocks, "block")+" "), text.In(status.Tone, status.Text))
		} else if blocks > 0 {
			*status = table.Cell{Text: display.Count(blocks, "block"), Tone: theme.Warn}
		}
		rows = append(rows, row)
	}
	return rows
}

// nameWidth is the room for the label of a built-in rule or a slot.
const nameWidth = 28

// builtInRows returns a label and a gist for each built-in rule. Those that have blocked most come first.
func (t *tab) builtInRows(l model.List) []table.Row[item] {
	blocksOf := func(rule string) int { return len(t.blocks.Value.Of(rule)) }
	rules, on := slices.Clone(t.BuiltIn.Of(l)), t.Settings.Section(l).BuiltIn()
	slices.SortStableFunc(rules, func(a, b string) int { return blocksOf(b) - blocksOf(a) })
	rows := make([]table.Row[item], len(rules))
	for i, whole := range rules {
		rule := automode.ParseRule(whole)
		name, gist := text.In(theme.Plain, rule.Label), rule.Gist()
		if rule.Label == "" {
			name.Text, gist = gist, ""
		}
		var note []text.Span
		if !on {
			name.Tone, note = theme.Faint, append(note, text.In(theme.Warn, "off · "))
		}
		if blocks := blocksOf(whole); blocks > 0 {
			note = append(note, text.In(theme.Warn, display.Count(blocks, "block")+" · "))
		}
		key := ui.EntryKey(model.Entry{List: l, Text: whole})
		rows[i] = inlineRow(key, item{is: builtInRow, list: l, rule: whole}, name, nameWidth,
			append(note, text.In(theme.Faint, gist))...)
		rows[i].Keywords = "built-in " + display.Prose(whole)
	}
	return rows
}

func describeAdding(d *text.Doc) {
	d.Say(theme.Plain, "In auto mode a classifier judges calls by these rules, which are plain sentences. "+
		"They are saved in your user settings; guidance for one project belongs in its CLAUDE.md.")
	d.Gap()
	d.Say(theme.Faint, editor.ReadOnlyCaveat)
}

func (t *tab) describeSection(l model.List, d *text.Doc) {
	d.Say(theme.Plain, l.Meaning())
	if l == model.Environment {
		d.Say(theme.Plain, "The classifier treats any host or bucket that is not named here as untrusted.")
	}
	section := t.Settings.Section(l)
	held := slices.IndexFunc(section.Markers, func(e model.Entry) bool { return e.Scope != model.User })
	switch key := t.Keys.Key(keys.BuiltIn); {
	case !section.BuiltIn():
		d.Flag(theme.Warn, "The built-in rules are off: the custom ones replace them. Press "+key+" to switch them on.")
	case held >= 0:
		d.Say(theme.Plain, fmt.Sprintf("The built-in rules are on, and cannot be switched off here: the %s settings hold %q.",
			section.Markers[held].Scope, model.DefaultsMarker))
	case len(section.Custom) == 0:
		d.Say(theme.Plain, "The built-in rules are on. Your own rules will be added to them.")
	default:
		d.Say(theme.Plain, "The built-in rules are on, beside the custom ones. Press "+key+" to switch them off.")
	}
	if l.Restricts() {
		d.Gap()
		d.Say(theme.Faint, editor.ReadOnlyCaveat)
	}
}

func (t *tab) describeCustom(e model.Entry, d *text.Doc) {
	entries.Describe(t.View, e, d)
	if f := t.unreachable(e); f != nil {
		d.Flag(theme.Warn, f.Message+" Press "+t.Keys.Key(keys.Critique)+" for the fix.")
	}
	if blocks := t.blocks.Value.Of(e.Text); len(blocks) > 0 {
		d.Heading(display.Count(len(blocks), "block"))
		t.writeBlocks(blocks, d)
	}
}

// describeBuiltIn puts the latest blocks before the rule's text, which can run to many screens, and the rest after it.
func (t *tab) describeBuiltIn(it item, d *text.Doc) {
	const latest = 3
	rule, blocks := automode.ParseRule(it.rule), t.blocks.Value.Of(it.rule)
	about := "built-in " + it.list.Noun()
	if len(blocks) > 0 {
		about += " · " + display.Count(len(blocks), "block")
	}
	d.Spans(text.In(theme.Strong, rule.Label+"  "), text.In(theme.Faint, about))
	t.writeBlocks(blocks[:min(len(blocks), latest)], d)
	for _, p := range rule.Paragraphs() {
		var lead []text.Span
		if p.Bullet {
			lead = []text.Span{text.In(theme.Faint, "• ")}
		} else if p.InList {
			lead = []text.Span{text.In(theme.Faint, "  ")}
		}
		d.Gap()
		d.Hang(lead, look.Markdown(theme.Plain, p.Text)...)
	}
	d.Gap()
	if rule.MustName != "" {
		d.Say(theme.Accent, "It is overridden when your own request names "+rule.MustName+".")
	}
	d.Say(theme.Faint, "From Claude Code, and read-only. "+t.Keys.Key(keys.Override)+" overrides it.")
	if len(blocks) > latest {
		d.Heading("Earlier blocks")
		t.writeBlocks(blocks[latest:], d)
	}
}
