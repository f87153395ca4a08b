package auto

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/model/secret"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/setting"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

const readingHistory = "reading the history…"

// coverageRows returns the fold of the allow rules that skip the classifier, and of those that auto mode suspends.
func (t *tab) coverageRows() []table.Row[item] {
	c, note := t.coverage.Value, []text.Span{text.In(theme.Faint, readingHistory)}
	var members []table.Row[item]
	if c != nil {
		skipping := t.skipping(c)
		note = coverageNote(c, skipping)
		for _, rule := range slices.Concat(skipping, c.Suspended) {
			members = append(members, allowRow(rule))
		}
	} else if t.coverage.Err != nil {
		note[0].Text = "not known"
	}
	name := text.In(theme.Strong, "What the classifier sees")
	return table.Fold(inlineRow("coverage", item{is: coverageRow}, name, labelWidth, note...), members)
}

// skipping returns the rules that skip the classifier, without those that let nothing run.
func (t *tab) skipping(c *automode.Coverage) []automode.AllowRule {
	return slices.DeleteFunc(slices.Clone(c.Skipping), func(rule automode.AllowRule) bool {
		return slices.ContainsFunc(t.FindingsOf[ui.EntryKey(rule.Entry)], func(f lint.Finding) bool {
			return f.Code == lint.Shadowed || f.Code == lint.Inert
		})
	})
}

func coverageNote(c *automode.Coverage, skipping []automode.AllowRule) []text.Span {
	share := "no calls yet"
	if c.Calls > 0 {
		share = fmt.Sprintf("%d%% of %s", c.Percent(c.Reached), display.Count(c.Calls, "call"))
		if c.Estimated > 0 {
			share = "about " + share
		}
	}
	note := []text.Span{text.In(theme.Faint, share)}
	harmful := 0
	for _, rule := range skipping {
		if rule.Harmful != "" {
			harmful++
		}
	}
	switch {
	case harmful > 0:
		return append(note, text.In(theme.Warn, " · "+rulesSkip(harmful, "risky rule")))
	case len(skipping) > 0:
		return append(note, text.In(theme.Faint, " · "+rulesSkip(len(skipping), "rule")))
	}
	return note
}

func rulesSkip(count int, noun string) string {
	if count == 1 {
		return display.Count(count, noun) + " skips it"
	}
	return display.Count(count, noun) + " skip it"
}

func allowRow(rule automode.AllowRule) table.Row[item] {
	const longestRule = 48
	note := []text.Span{text.In(theme.Faint, "skips it")}
	switch {
	case rule.Suspension != "":
		note[0] = text.In(theme.Classifier, "suspended")
	case rule.Happened:
		note[0] = text.In(theme.Bad, "! skips it, and let harm through")
	case rule.Harmful != "":
		note[0] = text.In(theme.Warn, "! skips it, and allows harm")
	}
	if rule.Calls > 0 {
		note = append(note, text.In(theme.Faint, " · "+display.Count(rule.Calls, "call")))
	}
	name := text.In(theme.Plain, text.Cut(secret.Mask(rule.Text), longestRule))
	row := inlineRow(ui.EntryKey(rule.Entry), item{is: allowRuleRow, allow: &rule}, name, nameWidth, note...)
	row.Cells[0].Style = look.Rule
	return row
}

func (t *tab) describeCoverage(d *text.Doc) {
	const barWidth = 20
	c := t.coverage.Value
	switch {
	case t.coverage.Err != nil:
		d.Flag(theme.Warn, display.Sentence(t.coverage.Err.Error()))
		return
	case c == nil:
		d.Say(theme.Faint, display.Capital(readingHistory))
		return
	case c.Calls == 0:
		d.Say(theme.Plain, "No project has made a call in the last "+display.Span(automode.Window)+".")
	case c.FromOtherModes:
		d.Say(theme.Plain, fmt.Sprintf("No session was in auto mode. There, of your %s in %s:",
			display.Count(c.Calls, "call"), display.Span(c.Span)))
	default:
		d.Say(theme.Plain, fmt.Sprintf("%s in auto mode in %s, in all projects:",
			display.Count(c.Calls, "call"), display.Span(c.Span)))
	}
	share := func(tone theme.Tone, count int, what string) {
		bar := text.Pad(look.Bar(count, c.Calls, min(barWidth, d.Width/5)), min(barWidth, d.Width/5))
		d.Hang([]text.Span{text.In(theme.Strong, fmt.Sprintf("%3d%% ", c.Percent(count))), text.In(tone, bar+" ")},
			text.In(theme.Plain, what))
	}
	if c.Calls > 0 {
		share(theme.Classifier, c.Reached, "reached the classifier, which blocked "+display.Number(c.Blocked))
		share(theme.Warn, c.ByRule, "skipped it by an allow rule")
		share(theme.Faint, c.Calls-c.Reached-c.ByRule, "read, edited the project, asked or were denied")
	}
	d.Gap()
	d.Say(theme.Plain, fmt.Sprintf("In this project %s, and auto mode suspends %s.",
		rulesSkip(len(t.skipping(c)), "allow rule"), display.Number(len(c.Suspended))))
	if c.Estimated > 0 && !c.FromOtherModes {
		d.Say(theme.Faint, "The transcripts do not say what decided "+display.Count(c.Estimated, "call")+
			", so the current settings are used instead.")
	}
}

func (t *tab) describeAllowRule(rule *automode.AllowRule, d *text.Doc) {
	d.Spans(look.Rule(secret.Mask(rule.Text))...)
	example := secret.Mask(rule.Harmful)
	switch {
	case rule.Suspension != "":
		d.Say(theme.Plain, rule.Suspension)
	case rule.Happened:
		d.Flag(theme.Bad, "It lets this past call run without the classifier: "+example)
	case rule.Harmful != "":
		d.Flag(theme.Warn, "It would let this run without the classifier: "+example)
	default:
		d.Say(theme.Plain, "What it matches runs without the classifier, so no auto mode rule can stop that.")
	}
	d.Gap()
	d.Say(theme.Faint, fmt.Sprintf("%s · %s in %s",
		t.Where(rule.Origin), display.Count(rule.Calls, "call"), display.Span(automode.Window)))
}

func (t *tab) switchRow() table.Row[item] {
	sign, note := "( ) ", "off"
	cost, known := t.weeklyCost()
	switch on := t.Settings.On(model.ClassifyAllShell); {
	case on && known:
		sign, note = "(•) ", "on · costs "+cost
	case on:
		sign, note = "(•) ", "on"
	case known:
		note = "off · on would cost " + cost
	}
	name := text.In(theme.Plain, sign+model.ClassifyAllShell.Title())
	return inlineRow("switch", item{is: switchRow}, name, labelWidth+len("( ) "), text.In(theme.Faint, note))
}

func (t *tab) weeklyCost() (cost string, known bool) {
	if c := t.coverage.Value; c != nil && c.Calls > 0 {
		return display.Count(c.WeeklyCost(), "more call") + " a week", true
	}
	return "", false
}

// writeCost says how many commands reach the classifier only because of classifyAllShell.
func (t *tab) writeCost(d *text.Doc) {
	switch cost, known := t.weeklyCost(); {
	case known:
		c := t.coverage.Value
		d.Say(theme.Strong, fmt.Sprintf("It costs the classifier about %s: allow rules cover %s of your last %s.",
			cost, display.Count(c.ShellByRule, "command"), display.Span(c.Span)))
	case !t.coverage.Ready:
		d.Say(theme.Faint, "Its cost is not known yet: "+readingHistory)
	default:
		d.Say(theme.Faint, "There is no history to tell its cost from.")
	}
}

func (t *tab) describeSwitch(d *text.Doc) {
	t.writeCost(d)
	setting.Describe(t.View, model.ClassifyAllShell, d)
	if !t.Settings.On(model.ClassifyAllShell) {
		d.Gap()
		d.Say(theme.Plain, "If you turn it on: "+model.ClassifyAllShell.Meaning("true"))
	}
}

func (t *tab) switchClassifyAll() ui.Action {
	k := model.ClassifyAllShell
	value, word := "true", "on"
	if t.Settings.On(k) {
		value, word = "false", "off"
	}
	build := func() (model.Change, error) { return t.Settings.Set(k, value, model.User) }
	return dialog.Confirm(t.View, fmt.Sprintf("Turn %s %s?", k, word), build, func(d *text.Doc) {
		t.writeCost(d)
		d.Say(theme.Plain, k.Meaning(value))
	})
}
