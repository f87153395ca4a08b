package ops

import (
	"slices"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/decide"
	"permtui/model/prompt"
	"permtui/store"
	"permtui/store/inbox"
)

// Inbox returns a new inbox, which lists and answers prompts and denials.
func (p *Project) Inbox() *inbox.Inbox { return inbox.New(p.store) }

// SessionProject is the project that a session started in, which need not be the one on screen.
type SessionProject struct {
	Settings *model.Settings
	// Engine judges by those settings, on the disk as it was when the project was opened.
	Engine *decide.Engine
	own    *Project
	// home is the project on screen.
	home *Project
}

// SessionProject reads the settings of the sessions that start in a folder.
func (p *Project) SessionProject(start string) (SessionProject, error) {
	st, err := p.store.Open(start)
	if err != nil {
		return SessionProject{}, err
	}
	settings := st.Peek()
	return SessionProject{Settings: settings, Engine: decide.New(settings, st.Disk()), own: New(st), home: p}, nil
}

// Candidates returns the rules and kinds that could be saved for a prompt, each with the number of recent prompts in
// its project that it would have spared. recent has the newest call first.
func (sp SessionProject) Candidates(p prompt.Prompt, recent []*activity.Call) []prompt.Candidate {
	const mostJudged = 1000
	var allowed []model.Call
	for _, c := range recent {
		if _, below := model.Below(sp.own.store.Root(), c.Start); below && c.Approved() && len(allowed) < mostJudged {
			allowed = append(allowed, c.Call)
		}
	}
	return prompt.Candidates(p, sp.Settings, sp.own.Disk(), allowed)
}

// AllowRule is the addition of allow rules or kinds in a session's project.
type AllowRule struct {
	Addition
	// Plan has the diff, and the notes on the permission tests that the change breaks.
	Plan store.Plan
}

// PlanAllow works out the saving of allow rules or kinds, and writes nothing. It runs the permission tests of the
// session's project, and for a user rule also those of the project on screen.
func (sp SessionProject) PlanAllow(text string, scope model.Scope) (AllowRule, error) {
	added, err := sp.own.Add(sp.own.store.Peek(), Draft{List: model.Allow, Text: text, Scope: scope})
	if err != nil {
		return AllowRule{}, err
	}
	rule := AllowRule{Addition: added}
	rule.Plan, rule.Change, err = sp.own.store.PlanOutside(added.Change)
	if err != nil || scope != model.User || sp.own.store == sp.home.store {
		return rule, err
	}
	atHome, err := sp.home.store.Plan(rule.Change)
	for _, note := range atHome.Notes {
		if !slices.Contains(rule.Plan.Notes, note) {
			rule.Plan.Notes = append(rule.Plan.Notes, note)
		}
	}
	rule.Plan.BreaksTests = rule.Plan.BreaksTests || atHome.BreaksTests
	return rule, err
}

// WouldAllow reports whether a call would run unasked once the rule is saved.
func (sp SessionProject) WouldAllow(rule AllowRule, call model.Call, mode model.Mode) bool {
	return decide.New(sp.Settings.With(rule.Change), sp.own.Disk()).Judge(call, mode) == model.VerdictAllow
}
