package auto

import (
	"permtui/model"
	"permtui/model/automode"
	"permtui/model/lint"
	"permtui/tui/internal/ui"
)

// historyData holds what the tab has computed from the past calls of all projects. It is loaded only while the tab is
// in front.
type historyData struct {
	blocks   ui.Task[*automode.Blocks]
	coverage ui.Task[*automode.Coverage]
	// critique needs no history. It is shown on the rules that cannot work.
	critique ui.Task[[]lint.Finding]
	// stale reports that the view has changed since the last load began. loadedWith holds the settings of that load.
	stale      bool
	loadedWith *model.Settings
}

// Follow implements ui.Follower. New settings restart a running load, while new calls wait for it to end.
func (t *tab) Follow() ui.Action {
	running := t.blocks.Running || t.coverage.Running
	if !t.stale || t.Engine == nil || running && t.loadedWith == t.Settings {
		return nil
	}
	var critique ui.Action
	if t.loadedWith != t.Settings {
		critique = t.startCritique()
	}
	t.stale, t.loadedWith = false, t.Settings
	t.coverage.Stop()
	s, builtIn, now := t.Settings, t.BuiltIn, t.Now()
	findBlocks := func(w ui.Work) (*automode.Blocks, error) { return w.Ops.Blocks(w, s, builtIn, now) }
	measure := func(w ui.Work) (*automode.Coverage, error) { return w.Ops.Coverage(w, s, now) }
	first := !t.blocks.Ready
	return ui.Steps{critique, t.blocks.Start(findBlocks, func() ui.Action {
		// The tab opens on the most frequent blocks, unless the user has moved on meanwhile.
		untouched := first && t.AtTop() && !t.Filtered()
		t.makeRows()
		if groups := t.groups(); untouched && len(groups) > 0 {
			t.Select(groupKey(groups[0]))
		}
		return t.coverage.Start(measure, func() ui.Action {
			t.makeRows()
			return nil
		})
	})}
}

func (t *tab) startCritique() ui.Action {
	s, builtIn := t.Settings, t.BuiltIn
	check := func(ui.Work) ([]lint.Finding, error) { return lint.Critique(s, builtIn), nil }
	return t.critique.Start(check, func() ui.Action {
		t.makeRows()
		return nil
	})
}

// unreachable returns the finding that a rule names calls which the classifier is not asked about, or nil.
func (t *tab) unreachable(e model.Entry) *lint.Finding {
	for i, f := range t.critique.Value {
		if f.Code == lint.Unreachable && ui.EntryKey(*f.Entry) == ui.EntryKey(e) {
			return &t.critique.Value[i]
		}
	}
	return nil
}

func (t *tab) groups() []automode.Group {
	if t.blocks.Value == nil {
		return nil
	}
	return t.blocks.Value.Groups
}
