// Package setup is the dialog that switches on fewer prompts, a guard and one inbox, as one change.
package setup

import (
	"slices"

	"permtui/model"
	"permtui/model/usage"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

type setup struct {
	*ui.View
	features []ops.FeatureStatus
	taken    map[ops.Feature]bool
	selected int
	scroll   text.Scroll

	checking ui.Task[[]ops.FeatureStatus]
	effects  ui.Task[ops.SetupEffects]
	// together is the combined effect of the features that are included.
	together ui.Task[usage.Impact]
	// checked is the settings that features describes, and replayed is the input that the effects were computed from.
	// Calls made while the dialog is open are left out, so that its figures do not change.
	checked  *model.Settings
	replayed basis
	past     ops.Past
}

type basis struct {
	settings *model.Settings
	mode     model.Mode
}

// Open opens the dialog.
func Open(v *ui.View) ui.Action {
	s := &setup{View: v, taken: map[ops.Feature]bool{}, checked: v.Settings}
	return ui.Await("Reading the settings…", s.check(), func(features []ops.FeatureStatus) ui.Action {
		s.features = features
		for _, f := range features {
			s.taken[f.Feature] = f.Recommended()
		}
		s.selected = max(slices.IndexFunc(features, ops.FeatureStatus.CanAdd), 0)
		return ui.Open{Dialog: s}
	})
}

func (s *setup) check() func(ui.Work) ([]ops.FeatureStatus, error) {
	settings := s.checked
	return func(w ui.Work) ([]ops.FeatureStatus, error) { return w.Ops.SetupStatus(settings), nil }
}

func (s *setup) Refresh() ui.Action {
	var steps ui.Steps
	if s.checked != s.Settings {
		s.checked = s.Settings
		steps = append(steps, s.checking.Start(s.check(), func() ui.Action {
			s.features = s.checking.Value
			return s.replayTaken()
		}))
	}
	now, past := basis{s.Settings, s.Start().Mode}, s.Past()
	if !s.ElsewhereRead || now == s.replayed {
		return steps
	}
	s.replayed, s.past = now, past
	return append(steps, s.effects.Start(func(w ui.Work) (ops.SetupEffects, error) {
		return w.Ops.SetupEffects(w, now.settings, past, now.mode)
	}, nil), s.replayTaken())
}

func (s *setup) hasHistory() bool { return s.past.Here.Total+s.past.Elsewhere.Total > 0 }

func (s *setup) replayTaken() ui.Action {
	s.together.Reset()
	from, past, taken := s.replayed, s.past, s.takenFeatures()
	changesVerdicts := slices.Contains(taken, ops.FewerPrompts) || slices.Contains(taken, ops.Guard)
	if !s.hasHistory() || !changesVerdicts {
		return nil
	}
	return s.together.Start(func(w ui.Work) (usage.Impact, error) {
		change, err := w.Ops.Setup(from.settings, taken...)
		if err != nil {
			return usage.Impact{}, err
		}
		return w.Ops.Replay(w, from.settings, change, past, from.mode)
	}, nil)
}

func (s *setup) anyLeft() bool { return slices.ContainsFunc(s.features, ops.FeatureStatus.CanAdd) }

func (s *setup) takenFeatures() (taken []ops.Feature) {
	for _, f := range s.features {
		if f.CanAdd() && s.taken[f.Feature] {
			taken = append(taken, f.Feature)
		}
	}
	return taken
}

func (s *setup) Bindings() []ui.Binding {
	f := s.features[s.selected]
	toggle := ui.Bind(keys.Toggle, "include", func() ui.Action {
		s.taken[f.Feature] = !s.taken[f.Feature]
		return s.replayTaken()
	})
	move := func(a keys.Action, by int) ui.Binding {
		return ui.Set(a, "select", func() { s.selected = max(min(s.selected+by, len(s.features)-1), 0) })
	}
	return []ui.Binding{
		toggle.LabelIf(s.taken[f.Feature], "leave out").Refuse(f.Unavailable).RefuseIf(f.On, wordsFor(f).howToRemove),
		ui.Bind(keys.Choose, "see the diff…", s.askToSave).
			RefuseIf(!s.anyLeft(), "There is nothing left to set up.").
			RefuseIf(len(s.takenFeatures()) == 0, "Include one first, with "+s.Keys.Key(keys.Toggle)+"."),
		move(keys.Up, -1), move(keys.Down, 1),
		ui.Give(keys.Back, "close", ui.Close{}),
	}
}

func (s *setup) askToSave() ui.Action {
	settings, taken := s.Settings, s.takenFeatures()
	build := func(w ui.Work) (model.Change, error) { return w.Ops.Setup(settings, taken...) }
	return ui.Await("Preparing the change…", build, func(change model.Change) ui.Action {
		return ui.Open{Dialog: dialog.AskToSave(s.View, change.Summary+"?", dialog.Ready(change), func(d *text.Doc) {
			d.Say(theme.Plain, "This is one change to your user settings, for every project. "+s.Keys.Key(keys.Undo)+
				" undoes it.")
		}, ui.Close{})}
	})
}
