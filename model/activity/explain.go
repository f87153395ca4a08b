package activity

import (
	"cmp"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/model/inspect"
	"permtui/model/internal/shell"
)

// Explainer works out what calls do and what probably let them run, each by the settings of its own project. It
// remembers its latest results, so take a new one when the settings change. It is not safe for concurrent use.
type Explainer struct {
	settingsOf func(start string) *model.Settings
	disk       model.Disk
	projects   map[string]*project
	known      map[explanationKey]*Explanation
}

// project is what the sessions of one start folder are judged by.
type project struct {
	where  denial.Where
	engine *decide.Engine
	// withoutKinds judges as Claude Code does when permtui's hook says nothing.
	withoutKinds *decide.Engine
}

type explanationKey struct {
	call   model.CallID
	record Record
	mode   model.Mode
	ran    bool
}

// NewExplainer returns an Explainer. settingsOf returns the settings of a start folder.
func NewExplainer(disk model.Disk, settingsOf func(start string) *model.Settings) *Explainer {
	return &Explainer{settingsOf, disk, map[string]*project{}, map[explanationKey]*Explanation{}}
}

// Explain returns a call with its explanation.
func (x *Explainer) Explain(c *Call) Row {
	const mostRemembered = 8192
	key := explanationKey{model.NewCallID(c.Tool, string(c.Input), c.Cwd, c.Start), c.Record, c.Mode, c.Ran()}
	if known := x.known[key]; known != nil {
		return Row{c, known}
	}
	if len(x.known) == mostRemembered {
		clear(x.known)
	}
	p := x.project(c.Start)
	explanation := &Explanation{Where: p.where, Report: p.engine.Inspect(c.Call)}
	if c.Ran() {
		explanation.Guess = p.guess(c, explanation.Report)
	}
	x.known[key] = explanation
	return Row{c, explanation}
}

// Inspect returns what a call does, in a session that started in a folder.
func (x *Explainer) Inspect(call model.Call, start string) inspect.Report {
	return x.project(start).engine.Inspect(call)
}

// Where names the project of the sessions that start in a folder.
func (x *Explainer) Where(start string) denial.Where { return x.project(start).where }

func (x *Explainer) project(start string) *project {
	if known := x.projects[start]; known != nil {
		return known
	}
	s := x.settingsOf(start)
	p := &project{where: denial.Where{Root: s.Places.Root}, engine: decide.New(s, x.disk)}
	if s.Places.Root == s.Places.Home { // A home folder that is a repository does not make all in it one project.
		p.where.Root = s.Places.Cwd
	} else if _, inside := s.Places.System.Below(s.Places.Root, s.Places.Cwd); !inside {
		p.where.Worktree = s.Places.System.Base(start)
	}
	p.withoutKinds = p.engine
	if s.KindHook() != nil {
		noHook := model.Change{Edits: []model.Edit{{Op: model.OpRemoveHooks, Scope: model.User}}}
		p.withoutKinds = decide.New(s.With(noHook), x.disk)
	}
	x.projects[start] = p
	return p
}

// guess returns the likely cause of a call that ran, or the likely rules behind its recorded cause.
func (p *project) guess(c *Call, does inspect.Report) Guess {
	mode := cmp.Or(c.Mode, model.ModeDefault)
	switch {
	case c.Prompt == AskRule:
		return p.matchingRules(c, c.By, model.Ask, c.Scope)
	case c.By == Rule:
		return p.matchingRules(c, Rule, model.Allow, c.Scope)
	case c.By == Hook && c.Prompt == "" && c.AllowedKinds == "" && !c.ByOtherHook:
		if answer := p.engine.KindAnswer(c.Call, mode); answer.Verdict == model.VerdictAllow {
			return Guess{By: Hook, Rules: answer.Names}
		}
	case c.By == Unknown && (c.Gap == Unrecorded || c.Gap == EachPartPassed):
		return p.guessCause(c, mode, does)
	}
	return Guess{}
}

func (p *project) guessCause(c *Call, mode model.Mode, does inspect.Report) Guess {
	d := p.withoutKinds.Outcome(c.Call, mode)
	switch {
	case d.Verdict == model.VerdictAllow && d.Rule != nil:
		return p.matchingRules(c, Rule, model.Allow, "")
	case d.Verdict == model.VerdictAllow && p.withoutKinds.Judge(c.Call, model.ModeDefault) != model.VerdictAllow:
		return Guess{By: Mode}
	case d.Verdict == model.VerdictAllow && onlyReads(c.Call) && len(does.Writes()) == 0:
		return Guess{By: ReadOnly}
	case c.Gap == EachPartPassed: // The record rules out the classifier and the person.
	case d.Verdict == model.VerdictClassifier:
		return Guess{By: Classifier}
	case d.Verdict == model.VerdictAsk && c.Mode != "":
		return Guess{By: Person}
	}
	return Guess{}
}

// matchingRules guesses a cause if rules of a list match the call. An empty scope stands for any.
func (p *project) matchingRules(c *Call, by By, list model.List, scope model.Scope) Guess {
	var rules []string
	for _, e := range p.withoutKinds.Matches(c.Call) {
		if e.List == list && (scope == "" || e.Scope == scope) && !slices.Contains(rules, e.Text) {
			rules = append(rules, e.Text)
		}
	}
	if rules == nil {
		return Guess{}
	}
	return Guess{By: by, Rules: rules}
}

// onlyReads reports whether a call uses only tools and commands that Claude Code lists as read-only.
func onlyReads(call model.Call) bool {
	if call.Tool != "Bash" {
		return model.ToolNamed(call.Tool).Kind == model.ToolReads
	}
	return !slices.ContainsFunc(shell.Parse(call.Subject()).Parts, changes)
}

// changes reports whether a part of a line may do more than read.
func changes(p shell.Part) bool { return len(p.Words) > 0 && p.Program() != "cd" && !p.ReadOnly() }
