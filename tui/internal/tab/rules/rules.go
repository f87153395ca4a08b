// Package rules is the Allow, the Ask and the Deny tab.
package rules

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/dialog/cleanup"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/dialog/everywhere"
	"permtui/tui/internal/dialog/protections"
	"permtui/tui/internal/dialog/suggest"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// tab lists entries. The item of the row that adds one is nil.
type tab struct {
	*ui.View
	*table.Table[*model.Entry]
	list  model.List
	order entries.Order
	// count is the number of rules and kinds in the list.
	count int
	// all and their rows are in the order of the files.
	all  []model.Entry
	rows []table.Row[*model.Entry]
	// kinds holds the rows of the kinds, which stand above those of the rules.
	kinds []table.Row[*model.Entry]
	// showContext reports a screen with room for the selected rule's context.
	showContext bool
	context     ruleContext
}

// New makes the tab of a list.
func New(v *ui.View, l model.List) ui.Tab {
	t := &tab{View: v, list: l, order: entries.FileOrder}
	t.Table = table.New(
		v,
		table.Content[*model.Entry]{Columns: entries.Columns("Rule"), Banner: t.banner, Detail: t.describe},
	)
	return t
}

func (t *tab) Title() ui.Title {
	return ui.Title{Name: t.list.Title(), Short: t.list.Title(), Count: display.Number(t.count)}
}

func (t *tab) Refresh() ui.Action {
	var underKinds []model.Entry
	t.kinds, underKinds = t.kindRows()
	t.all = t.Settings.Entries(t.list)
	t.count = len(t.all) + len(t.Settings.Kinds(t.list))
	t.all = slices.DeleteFunc(t.all, func(e model.Entry) bool { return slices.Contains(underKinds, e) })
	t.rows = make([]table.Row[*model.Entry], len(t.all))
	for i, e := range t.all {
		t.rows[i] = entries.Row(t.View, e, &t.all[i])
	}
	entries.AddUsageBars(t.View, t.all, t.rows)
	t.arrange()
	return nil
}

func (t *tab) Draw(width, height int) ui.Frame {
	const roomyWidth, roomyHeight = 130, 30
	t.showContext = width >= roomyWidth || height >= roomyHeight
	return t.Table.Draw(width, height)
}

func (t *tab) arrange() {
	rows := make([]table.Row[*model.Entry], 0, len(t.rows)+1)
	rows = append(rows, table.Command[*model.Entry]("+ Add a new rule…", nil))
	rows = append(rows, t.kinds...)
	if len(t.kinds) > 0 && len(t.all) > 0 {
		rows = append(rows, table.Section[*model.Entry]("Rules"))
	}
	t.SetRows(append(rows, entries.Arrange(t.View, t.all, t.rows, t.order)...))
}

func (t *tab) Reveal(to ui.Show) bool { return to.Entry != nil && t.Select(ui.EntryKey(*to.Entry)) }

func (t *tab) Bindings() []ui.Binding {
	e, selected := t.Selected()
	onAddRow := selected && e == nil && t.Members() == nil
	add := func() ui.Action { return ui.Open{Dialog: editor.New(t.View, t.list, "", t.Options.DefaultScope)} }
	own := slices.Concat([]ui.Binding{ui.Bind(keys.Add, "add", add), ui.Bind(keys.Edit, "", add).If(onAddRow)},
		t.kindBindings(), entries.Bindings(t.View, t.Table, editable))
	own = append(own, ui.OpenFile(t.likelyFile()).If(e == nil))
	if t.list == model.Allow {
		own = append(own, ui.Bind(keys.Suggest, "suggest", func() ui.Action { return ui.Open{Dialog: suggest.New(t.View)} }),
			ui.Bind(keys.Tidy, "tidy", func() ui.Action { return cleanup.Open(t.View, e) }).If(len(t.all) > 0))
	}
	if t.list != model.Allow {
		own = append(own, protections.Open(t.View, keys.Protect, "protections"))
	}
	return t.With(append(own, ui.Bind(keys.Order, "order", t.reorder).If(len(t.all) > 1),
		ui.Bind(keys.EveryProject, "all projects", func() ui.Action {
			return ui.Open{Dialog: everywhere.Rules(t.View, t.list)}
		}))...)
}

// likelyFile returns the file to open while no rule is selected: an invalid one, or else the one that a new rule goes
// to.
func (t *tab) likelyFile() *model.File {
	if invalidFiles := t.Settings.InvalidFiles(); len(invalidFiles) > 0 {
		return &invalidFiles[0]
	}
	return t.Settings.File(t.Options.DefaultScope)
}

func (t *tab) reorder() ui.Action {
	t.order = ui.Next(
		[]entries.Order{entries.FileOrder, entries.NameOrder, entries.UsesOrder, entries.RecentOrder},
		t.order,
		1,
	)
	t.arrange()
	return ui.Tell("Ordered " + string(t.order) + ".")
}

func (t *tab) banner(d *text.Doc) {
	t.WriteInvalidFiles(d, t.list)
	if t.Settings.On(model.ManagedRulesOnly) {
		d.Flag(theme.Warn, "The managed policy allows only its own rules. Claude Code drops all others, deny rules too.")
	}
	entries.WritePolicyHelper(t.View, d)
	if t.Outside {
		d.Flag(theme.Accent, "This folder is not a project. Press "+t.Keys.Key(keys.Projects)+" to choose one of yours.")
	}
}

func (t *tab) describe(e *model.Entry, d *text.Doc) {
	if members := t.Members(); e == nil && members != nil {
		entries.DescribeFold(members, d)
		return
	}
	if e != nil && e.IsKind {
		t.describeKind(*e, d)
		return
	}
	if e != nil {
		entries.Describe(t.View, *e, d)
		t.writeContext(*e, d)
		return
	}
	d.Say(theme.Plain,
		t.list.Meaning()+" Deny rules win over ask rules, and ask rules over allow rules, whatever their scope.")
	how := fmt.Sprintf("Press %s to add one", t.Keys.Key(keys.Add))
	if t.list == model.Allow {
		how += fmt.Sprintf(", or %s for suggestions from your history", t.Keys.Key(keys.Suggest))
	}
	if t.list != model.Allow {
		how += fmt.Sprintf(", or %s for the protections", t.Keys.Key(keys.Protect))
	}
	if t.count > 0 {
		d.Say(theme.Faint, how+".")
		return
	}
	d.Gap()
	if len(t.Settings.InvalidFiles()) > 0 {
		d.Say(theme.Plain, fmt.Sprintf("No %ss can be read while the file above is invalid.", t.list.Noun()))
		return
	}
	d.Say(theme.Plain, fmt.Sprintf("No %ss yet. %s. For example:", t.list.Noun(), how))
	editor.WriteExamples(d, t.list)
}
