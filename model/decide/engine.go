// Package decide predicts what Claude Code does with a tool call, and explains why. It is checked against verdicts
// recorded from Claude Code, which are in testdata. docs/reference/verdicts.md gives the order of the decision.
package decide

import (
	"sync"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/internal/rule"
)

// Engine judges calls against one set of settings. It is safe for concurrent use.
type Engine struct {
	settings *model.Settings
	disk     model.Disk
	system   model.System

	allow, ask, deny *rule.Set
	kinds            kindLists
	// inactive compiles the rules that Claude Code does not use, which only explanations need.
	inactive func() []*rule.Set
	folders  *rule.Folders
	// restrictions and emptyEngine, which has no settings, are used to check a proposed allow rule.
	restrictions func() *restrictions
	emptyEngine  func() *Engine

	// inspector, pluginHooks and skills read the disk, so they are computed only when a call first needs them.
	inspector   func() *inspect.Inspector
	pluginHooks func() (hooks []model.Hook, unread string)
	skills      func() map[string]skill

	modes                 map[model.Mode]model.Mode
	planAuto, classifyAll bool
	limits                limits
	sandbox               sandbox
	own                   ownPaths
}

// New compiles the settings' rules.
func New(s *model.Settings, disk model.Disk) *Engine {
	active := rule.All(s, func(entry *model.Entry) bool { return entry.Standing == model.Active })
	e := &Engine{
		settings:    s,
		disk:        disk,
		system:      s.Places.System,
		allow:       rule.NewSet(model.Allow, active),
		ask:         rule.NewSet(model.Ask, active),
		deny:        rule.NewSet(model.Deny, active),
		kinds:       activeKinds(s),
		folders:     rule.NewFolders(s, disk),
		modes:       map[model.Mode]model.Mode{},
		planAuto:    s.On(model.AutoModeDuringPlan) && s.Disabling(model.ModeAuto) == nil,
		classifyAll: s.On(model.ClassifyAllShell),
		limits:      newLimits(s),
		sandbox:     newSandbox(s),
		own:         newOwnPaths(s),
		pluginHooks: sync.OnceValues(func() ([]model.Hook, string) { return pluginHooks(s, disk) }),
		skills:      sync.OnceValue(func() map[string]skill { return findSkills(s.Places, disk) }),
	}
	e.inactive = sync.OnceValue(func() []*rule.Set {
		rules := rule.All(s, func(entry *model.Entry) bool { return entry.Standing != model.Active })
		return []*rule.Set{rule.NewSet(model.Deny, rules), rule.NewSet(model.Ask, rules), rule.NewSet(model.Allow, rules)}
	})
	e.inspector = sync.OnceValue(func() *inspect.Inspector {
		return inspect.New(inspect.Env{Places: s.Places, Directories: e.folders.Workspace, Disk: disk})
	})
	e.restrictions = sync.OnceValue(func() *restrictions { return newRestrictions(s) })
	e.emptyEngine = sync.OnceValue(func() *Engine { return New(model.NewSettings(s.Places, true, nil), disk) })
	for _, asked := range append(model.Modes(), "") {
		e.modes[asked] = s.StartIn(asked).Mode
	}
	return e
}

// Mode returns the mode that a session really runs in when it asks for the given one, which the settings may disable.
// Pass the empty mode for the one that sessions start in.
func (e *Engine) Mode(asked model.Mode) model.Mode {
	if mode, ok := e.modes[asked]; ok {
		return mode
	}
	return asked
}

// Judge returns Claude Code's verdict on a call in a mode. It agrees with Explain, and is much faster.
func (e *Engine) Judge(call model.Call, mode model.Mode) model.Verdict {
	j := e.judgement(e.request(call), mode)
	return j.verdict(j.decide())
}

// Matches returns every active deny, ask and allow rule that matches the call or a part of it, once each, whichever
// of them decides.
func (e *Engine) Matches(call model.Call) []model.Entry {
	req := e.request(call)
	var entries []model.Entry
	for _, set := range []*rule.Set{e.deny, e.ask, e.allow} {
		for _, h := range e.allHits(set, req) {
			entries = append(entries, *h.rule.Entry)
		}
	}
	return entries
}

// with returns a copy of the engine with these allow rules added.
func (e *Engine) with(rules []string) *Engine {
	wider := *e
	added := make([]*rule.Rule, len(rules))
	for i, text := range rules {
		added[i] = rule.New(model.Allow, text, model.Local)
	}
	wider.allow = e.allow.With(added...)
	return &wider
}
