package ops

import (
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/kind"
	"permtui/model/protect"
	"permtui/store/hooks"
)

// Feature is one of the three things that the setup switches on. Its text is its name within a sentence.
type Feature string

// The features.
const (
	// FewerPrompts is the everyday kinds in Allow.
	FewerPrompts Feature = "fewer prompts"
	// Guard is all the protections, as "protect --apply" adds them.
	Guard Feature = "a guard"
	// OneInbox is the hooks, as "hooks install" adds them.
	OneInbox Feature = "one inbox"
)

// Features returns the features in display order.
func Features() []Feature { return []Feature{FewerPrompts, Guard, OneInbox} }

// FeatureStatus says how much of a feature is set up, and whether the rest can be.
type FeatureStatus struct {
	Feature Feature
	// On reports that nothing of it is left to add, and Partly that some of it is there.
	On, Partly bool
	// Unavailable says why it cannot be switched on, if so.
	Unavailable string
	// Obstacle says why it would do nothing in this project, though it can be saved for the others.
	Obstacle string
	// PlainRules reports a guard that has to do without the hook.
	PlainRules bool
}

// CanAdd reports whether switching the feature on would change anything.
func (f FeatureStatus) CanAdd() bool { return !f.On && f.Unavailable == "" }

// Recommended reports whether the feature is selected to begin with. Allowing is always the user's own choice, and the
// missing part of a guard may be missing on purpose.
func (f FeatureStatus) Recommended() bool {
	return f.CanAdd() && f.Obstacle == "" && (f.Feature == OneInbox || f.Feature == Guard && !f.Partly)
}

// NeedsSetup reports whether to point the user to the setup: nothing is set up, the hooks could run, and the user has
// never opened it. It costs one stat, so it may run before the first frame.
func (p *Project) NeedsSetup(s *model.Settings, status hooks.Status) bool {
	return status.State == hooks.NotInstalled && !p.store.SetupSeen() && !protect.InUse(s)
}

// MarkSetupSeen makes NeedsSetup false from now on.
func (p *Project) MarkSetupSeen() error { return p.store.MarkSetupSeen() }

// SetupStatus returns the status of each of the Features.
func (p *Project) SetupStatus(s *model.Settings) []FeatureStatus {
	installed := p.store.Hooks(s)
	var all []FeatureStatus
	for _, feature := range Features() {
		status := FeatureStatus{Feature: feature}
		switch feature {
		case FewerPrompts:
			status.Partly = len(s.Kinds(model.Allow)) > 0
			if why := decide.New(s, p.Disk()).WhyKindsCannotAllow(); why != "" {
				status.Obstacle = "No kind allows anything while " + why + "."
			}
			if s.On(model.ManagedRulesOnly) {
				status.Unavailable = status.Obstacle
			}
		case Guard:
			status.Partly, status.PlainRules = protect.InUse(s), !protect.UsesHook(s, model.User)
		case OneInbox:
			status.Partly = installed.Working()
		}
		if installed.State == hooks.Disabled && !status.PlainRules {
			status.Obstacle = installed.Advice
			if !protect.UsesHook(s, model.User) {
				status.Unavailable = installed.Advice
			}
		}
		change, err := p.featureChange(s, feature)
		if err != nil {
			status.Unavailable = display.Sentence(err.Error())
		}
		status.On = status.Unavailable == "" && len(change.Edits) == 0
		all = append(all, status)
	}
	return all
}

// Setup returns the one change that switches features on in the user's settings.
func (p *Project) Setup(s *model.Settings, features ...Feature) (model.Change, error) {
	var all model.Change
	var names []string
	for _, feature := range features {
		before := s
		if feature == Guard {
			before = s.With(all) // Its notes depend on what Allow holds by then.
		}
		change, err := p.featureChange(before, feature)
		if err != nil {
			return model.Change{}, err
		}
		if len(change.Edits) > 0 {
			all.Edits, all.Notes = append(all.Edits, change.Edits...), append(all.Notes, change.Notes...)
			names = append(names, string(feature))
		}
	}
	all.Summary = "Set up " + display.List(names)
	return all, nil
}

// featureChange returns what is missing of a feature. It has no edits if the feature is on.
func (p *Project) featureChange(s *model.Settings, feature Feature) (model.Change, error) {
	switch feature {
	case FewerPrompts:
		return allowEveryday(s)
	case Guard:
		return protect.Apply(s, p.Disk(), kind.Protections(), model.User)
	}
	return p.completeHooks(s)
}

// allowEveryday leaves out a kind that the user has put in Ask or Deny. It adds one that is in Allow again if that
// repairs its hook.
func allowEveryday(s *model.Settings) (model.Change, error) {
	var missing []string
	for _, k := range kind.Everyday() {
		settled := func(e model.Entry) bool {
			return e.Text == k.Entry() && (e.List != model.Allow || e.Standing == model.Active || e.Standing == model.HooksOff)
		}
		if !slices.ContainsFunc(s.AllKinds(), settled) {
			missing = append(missing, k.Entry())
		}
	}
	if len(missing) == 0 {
		return model.Change{}, nil
	}
	return s.AddAll(model.Allow, missing, model.User)
}

func (p *Project) completeHooks(s *model.Settings) (model.Change, error) {
	status := p.store.Hooks(s)
	allThere := !slices.ContainsFunc(status.Each, func(h hooks.Hook) bool { return !h.Installed })
	if allThere && (status.Working() || status.State == hooks.Disabled) {
		return model.Change{}, nil
	}
	return p.InstallHooks(s)
}
