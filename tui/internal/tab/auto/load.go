package auto

import (
	"permtui/model"
	"permtui/model/automode"
	"permtui/tui/internal/ui"
)

// readings holds what the history of all projects says. It is read only while the tab is in front.
type readings struct {
	blocks   ui.Task[*automode.Blocks]
	coverage ui.Task[*automode.Coverage]
	// stale reports that the view has changed since the last reading began. readUnder holds that reading's settings.
	stale     bool
	readUnder *model.Settings
}

// Follow implements ui.Follower. New calls wait for a reading to end, and new settings do not.
func (t *tab) Follow() ui.Action {
	running := t.blocks.Running || t.coverage.Running
	if !t.stale || t.Engine == nil || running && t.readUnder == t.Settings {
		return nil
	}
	t.stale, t.readUnder = false, t.Settings
	t.coverage.Stop()
	s, builtIn, now := t.Settings, t.BuiltIn, t.Now()
	findBlocks := func(w ui.Work) (*automode.Blocks, error) { return w.Ops.Blocks(w, s, builtIn, now) }
	measure := func(w ui.Work) (*automode.Coverage, error) { return w.Ops.Coverage(w, s, now) }
	show := func() ui.Action {
		t.makeRows()
		return nil
	}
	first := !t.blocks.Ready
	return t.blocks.Start(findBlocks, func() ui.Action {
		// The tab opens on the most frequent blocks, unless the user has moved on meanwhile.
		untouched := first && t.AtTop() && !t.Filtered()
		t.makeRows()
		if groups := t.groups(); untouched && len(groups) > 0 {
			t.Select(groupKey(groups[0]))
		}
		return t.coverage.Start(measure, show)
	})
}

func (t *tab) groups() []automode.Group {
	if t.blocks.Value == nil {
		return nil
	}
	return t.blocks.Value.Groups
}
