package app

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"permtui/model"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/activity"
	"permtui/tui/internal/dialog/everywhere"
	"permtui/tui/internal/dialog/problems"
	"permtui/tui/internal/dialog/try"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/tab/auto"
	"permtui/tui/internal/tab/inbox"
	"permtui/tui/internal/tab/rules"
	"permtui/tui/internal/tab/workspace"
	"permtui/tui/internal/ui"
)

type tabRow struct {
	// names holds the tab's name on the command line, and then the others that are understood.
	names string
	open  func(*ui.View, ui.Work) ui.Tab
}

// tabs lists the tabs in their order.
func tabs() []tabRow {
	list := func(l model.List) func(*ui.View, ui.Work) ui.Tab {
		return func(v *ui.View, _ ui.Work) ui.Tab { return rules.New(v, l) }
	}
	return []tabRow{
		{"denied recentlydenied recent denials", inbox.New},
		{"allow", list(model.Allow)},
		{"ask", list(model.Ask)},
		{"deny", list(model.Deny)},
		{"auto automode", func(v *ui.View, _ ui.Work) ui.Tab { return auto.New(v) }},
		{"workspace", func(v *ui.View, _ ui.Work) ui.Tab { return workspace.New(v) }},
	}
}

// TabNames returns the tabs' names on the command line, in their order.
func TabNames() []string {
	var names []string
	for _, t := range tabs() {
		names = append(names, strings.Fields(t.names)[0])
	}
	return names
}

// TabIndex finds a tab by its name, its title or its number. Without any, that is Allow.
func TabIndex(name string) (int, error) {
	short := cmp.Or(strings.NewReplacer("-", "", "_", "", " ", "").Replace(strings.ToLower(name)), "allow")
	for i, t := range tabs() {
		if slices.Contains(strings.Fields(t.names), short) || short == strconv.Itoa(i+1) {
			return i, nil
		}
	}
	return 0, fmt.Errorf("unknown tab %q; use one of %s", name, strings.Join(TabNames(), ", "))
}

// openers returns the keys that open a dialog from any tab.
func openers(v *ui.View) []ui.Binding {
	open := func(a keys.Action, label string, dialog func(*ui.View) ui.Dialog) ui.Binding {
		return ui.Bind(a, label, func() ui.Action { return ui.Open{Dialog: dialog(v)} })
	}
	return []ui.Binding{
		open(keys.Try, "try", try.New),
		ui.Give(keys.Undo, "undo", dialog.AskToUndo(v)),
		open(keys.Problems, "problems", problems.New),
		open(keys.Projects, "projects", everywhere.Projects),
		open(keys.Activity, "activity", activity.New),
	}
}
