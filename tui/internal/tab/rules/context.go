package rules

import (
	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/model/secret"
	"permtui/model/usage"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// ruleContext is what a large detail pane adds about the selected rule. It is worked out in the background.
type ruleContext struct {
	task ui.Task[surroundings]
	// key, settings and calls say what the task was started for.
	key      string
	settings *model.Settings
	calls    int
}

type surroundings struct {
	key string
	lint.Relations
	recent []model.PastCall
}

// Follow implements ui.Follower.
func (t *tab) Follow() ui.Action {
	const mostCalls, mostCompared = 8, 200
	e, _ := t.Selected()
	c, s, engine, past := &t.context, t.Settings, t.Engine, t.History
	if e == nil || e.IsKind || !t.showContext || engine == nil ||
		c.key == t.Key() && c.settings == s && c.calls == past.Total {
		return nil
	}
	c.key, c.settings, c.calls = t.Key(), s, past.Total
	return c.task.Start(func(w ui.Work) (surroundings, error) {
		recent := usage.Recent(w, engine, past, *e, mostCompared)
		var met []model.Entry
		for _, call := range recent {
			met = append(met, engine.Matches(call.Call)...)
		}
		related := lint.Related(s, w.Ops.Disk(), *e, met)
		return surroundings{ui.EntryKey(*e), related, recent[:min(len(recent), mostCalls)]}, nil
	}, func() ui.Action {
		t.Redescribe()
		return nil
	})
}

func (t *tab) writeContext(e model.Entry, d *text.Doc) {
	const mostRules = 6
	found := t.context.task.Value
	if found.key != ui.EntryKey(e) || !t.showContext {
		return
	}
	for i, c := range found.recent {
		if i == 0 {
			d.Heading("Recent calls")
		}
		age := text.In(theme.Faint, text.Pad(look.Age(t.Now().Sub(c.Last)), 5))
		d.Row(append([]text.Span{age}, look.Call(c.Tool)(secret.Mask(look.CallText(c.Call, t.Settings.Places)))...)...)
	}
	for _, group := range []struct {
		title string
		rules []model.Entry
	}{
		{"Loses to", found.LosesTo}, {"Wins over", found.WinsOver},
		{"Covers", found.Covers}, {"Covered by", found.CoveredBy},
	} {
		for i, other := range group.rules[:min(len(group.rules), mostRules)] {
			if i == 0 {
				d.Heading(group.title)
			}
			d.Row(
				append([]text.Span{look.List(other.List), text.In(theme.Plain, " ")}, look.Rule(secret.Mask(other.Text))...)...)
		}
		if rest := len(group.rules) - mostRules; rest > 0 {
			d.Say(theme.Faint, "and "+display.Number(rest)+" more")
		}
	}
}
