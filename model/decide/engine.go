// Package decide predicts what Claude Code does with a tool call, and explains why. It is checked against verdicts
// recorded from Claude Code, which are in testdata; docs/reference/verdicts.md gives the order of the decision and the method.
package decide

import (
	"path/filepath"
	"slices"
	"sync"

	"permtui/model"
)

// Engine judges calls against one set of settings. It is safe for concurrent use.
type Engine struct {
	settings *model.Settings
	disk     model.Disk

	allow, ask, deny *ruleSet
	// dormant compiles the rules that Claude Code does not use, which only explanations need.
	dormant func() []*ruleSet
	// workspace holds the working directory and the additional ones, as given and as resolved.
	workspace []string
	// anchors holds the folders that path rules start at, as given and as resolved.
	anchors map[string][]string

	modes                 map[model.Mode]model.Mode
	planAuto, classifyAll bool
}

// New compiles the settings' rules.
func New(s *model.Settings, disk model.Disk) *Engine {
	e := &Engine{
		settings:    s,
		disk:        disk,
		allow:       newRuleSet(model.Allow),
		ask:         newRuleSet(model.Ask),
		deny:        newRuleSet(model.Deny),
		anchors:     map[string][]string{},
		modes:       map[model.Mode]model.Mode{"": s.StartMode("").Mode},
		planAuto:    s.On(model.AutoModeDuringPlan) && s.Disabling(model.ModeAuto) == nil,
		classifyAll: s.On(model.ClassifyAllShell),
	}
	fill(s, true, e.allow, e.ask, e.deny)
	e.dormant = sync.OnceValue(func() []*ruleSet {
		sets := []*ruleSet{newRuleSet(model.Deny), newRuleSet(model.Ask), newRuleSet(model.Allow)}
		fill(s, false, sets...)
		return sets
	})
	for _, dir := range []string{s.Places.Cwd, s.Places.Home, s.Places.ConfigDir, s.Places.FlagDir} {
		if dir != "" {
			e.anchors[dir] = e.spellings(dir)
		}
	}
	e.workspace = slices.Clone(e.anchors[s.Places.Cwd])
	for _, entry := range s.Active(model.Directory) {
		if dir := s.Places.Expand(entry.Text); disk.IsDir(dir) {
			e.workspace = append(e.workspace, e.spellings(dir)...)
		}
	}
	if s.Disabling(model.ModeAuto) != nil {
		e.modes[model.ModeAuto] = model.ModeDefault
	}
	if s.Disabling(model.ModeBypass) != nil {
		e.modes[model.ModeBypass] = e.modes[""]
	}
	return e
}

// spellings returns a path, and what it resolves to if that differs.
func (e *Engine) spellings(path string) []string {
	path = filepath.Clean(path)
	if resolved := e.disk.Resolve(path); resolved != path {
		return []string{path, resolved}
	}
	return []string{path}
}

// Mode returns the mode that a session runs in when it asks for the given one, which the settings may disable. The
// empty mode is the one that sessions start in.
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
	for _, set := range []*ruleSet{e.deny, e.ask, e.allow} {
		for _, h := range e.allHits(set, req) {
			entries = append(entries, *h.rule.entry)
		}
	}
	return entries
}

// with returns an engine that has more allow rules.
func (e *Engine) with(rules []string) *Engine {
	wider := *e
	wider.allow = e.allow.clone()
	for _, text := range rules {
		wider.allow.add(&model.Entry{Origin: model.Origin{Scope: model.Local}, List: model.Allow, Text: text})
	}
	return &wider
}
