package tui

import (
	"fmt"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/pane"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// rulesTab is the Allow, the Ask or the Deny tab.
type rulesTab struct {
	*world
	list  model.List
	pane  *pane.Pane
	order order
	// entries and their rows are in the order of the files.
	entries []model.Entry
	rows    []pane.Row
}

func newRulesTab(w *world, l model.List) *rulesTab {
	t := &rulesTab{world: w, list: l, order: fileOrder}
	t.pane = pane.New(w.theme, w.keys, t)
	return t
}

func (t *rulesTab) title() (long, short, count string) {
	return t.list.Title(), t.list.Title(), display.Number(len(t.entries))
}

func (t *rulesTab) place() keys.Place { return keys.InRules }
func (t *rulesTab) body() *pane.Pane  { return t.pane }

func (t *rulesTab) rebuild() {
	t.entries = t.settings.Entries(t.list)
	t.rows = make([]pane.Row, len(t.entries))
	for i, e := range t.entries {
		t.rows[i] = t.entryRow(e, i)
	}
	t.arrange()
}

func (t *rulesTab) arrange() {
	rows := make([]pane.Row, 0, len(t.rows)+1)
	rows = append(rows, pane.Row{Key: "add", Item: len(t.entries), Text: "+ Add a new rule…", Command: true})
	for _, i := range t.inOrder(t.entries, t.order) {
		rows = append(rows, t.rows[i])
	}
	t.pane.SetRows(rows)
}

func (t *rulesTab) entryAt(item int) *model.Entry {
	if item < 0 || item >= len(t.entries) {
		return nil
	}
	return &t.entries[item]
}

func (t *rulesTab) reveal(to target) bool {
	return to.entry != nil && t.pane.Select(entryKey(*to.entry))
}

func (t *rulesTab) Banner(d *text.Doc) {
	t.writeVoids(d, t.list)
	if t.settings.On(model.ManagedRulesOnly) {
		d.Flag(theme.Warn, "The managed policy allows only its own rules. Claude Code drops all others, deny rules too.")
	}
	if t.settings.On(model.PolicyHelper) {
		d.Flag(theme.Warn, policyHelperCaveat)
	}
}

const policyHelperCaveat = "A policyHelper program can replace the managed policy. permtui does not run it, so " +
	"this view may be incomplete."

func (t *rulesTab) Describe(item int, d *text.Doc) {
	if e := t.entryAt(item); e != nil {
		t.describeEntry(*e, d)
		return
	}
	d.Say(theme.Plain,
		t.list.Meaning()+" Deny rules win over ask rules, and ask rules over allow rules, whatever their scope.")
	how := fmt.Sprintf("Press %s to add one", t.keys.Key(keys.Add))
	if t.list == model.Allow {
		how += fmt.Sprintf(", or %s for suggestions from your history", t.keys.Key(keys.Suggest))
	}
	if len(t.entries) > 0 {
		d.Say(theme.Faint, how+".")
		return
	}
	d.Gap()
	if len(t.settings.Voids()) > 0 {
		d.Say(theme.Plain, fmt.Sprintf("No %ss can be read while the file above is void.", t.list.Noun()))
		return
	}
	d.Say(theme.Plain, fmt.Sprintf("No %ss yet. %s. For example:", t.list.Noun(), how))
	writeExamples(d, t.list)
}

func (t *rulesTab) act(a keys.Action) intent {
	switch {
	case a == keys.Add || a == keys.Edit && t.pane.Item() == len(t.entries):
		return intent{open: newEditor(t.world, t.list, "", t.options.DefaultScope)}
	case a == keys.Order:
		t.order = next([]order{fileOrder, nameOrder, usesOrder, recentOrder}, t.order, 1)
		t.arrange()
		return tell("Ordered " + string(t.order) + ".")
	case a == keys.Suggest && t.list == model.Allow:
		return intent{open: newSuggestions(t.world)}
	case a == keys.View:
		return viewInFull(t.world, t.pane, t)
	}
	return t.actOnEntries(a, t.pane, t.entryAt)
}

func (t *rulesTab) hints() []keys.Hint {
	selected := t.entryAt(t.pane.Item())
	hints := t.entryHints(t.pane, selected)
	if selected != nil {
		k := t.keys
		hints = append(hints, k.Hint(keys.Filter, "filter"), k.Hint(keys.Try, "try"), k.Hint(keys.Undo, "undo"))
	}
	if t.list == model.Allow {
		hints = append(hints, t.keys.Hint(keys.Suggest, "suggest"))
	}
	if len(t.entries) > 1 {
		hints = append(hints, t.keys.Hint(keys.Order, "order"))
	}
	return hints
}
