package automode

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/decide"
	"permtui/model/denial"
)

// Coverage says which calls the classifier sees.
type Coverage struct {
	// Calls counts those made in auto mode. Of them, Reached went to the classifier, which Blocked some, and ByRule ran
	// by an allow rule. The rest only read, edited the project, asked, or were denied by a rule.
	Calls, Reached, Blocked, ByRule int
	// Estimated counts the calls whose transcript does not say what decided. They are classified by today's settings.
	Estimated int
	// FromOtherModes reports that no call was made in auto mode, so that all of this is an estimate from other modes.
	FromOtherModes bool
	// Span is the time that the calls cover.
	Span time.Duration
	// ShellByRule counts the commands that reach the classifier only with classifyAllShell.
	ShellByRule int
	// Skipping holds the project's allow rules that decide before the classifier, the harmful ones first. Suspended
	// holds those that auto mode ignores.
	Skipping, Suspended []AllowRule
}

// AllowRule is an allow rule, as auto mode treats it.
type AllowRule struct {
	model.Entry
	// Calls counts the calls that it matched.
	Calls int
	// Harmful is an example of a harmful call that it lets run, or "". Happened reports that the example did run.
	Harmful  string
	Happened bool
	// Suspension says why auto mode ignores the rule, if it does.
	Suspension string
}

// Percent returns a count's share of all calls. It is 0 or 100 only where that is exact.
func (c Coverage) Percent(count int) int {
	if count == 0 || count == c.Calls {
		return 100 * min(count, 1)
	}
	return min(max(int(math.Round(100*float64(count)/float64(c.Calls))), 1), 99)
}

// WeeklyCost returns how many more calls a week classifyAllShell sends to the classifier. A history of less than a
// week counts as one week.
func (c Coverage) WeeklyCost() int {
	const week = 7 * 24 * time.Hour
	return int(math.Ceil(float64(c.ShellByRule) * (float64(week) / float64(max(c.Span, week)))))
}

// Meter measures coverage under one set of settings, and remembers its verdicts from one measurement to the next. It
// is not safe for concurrent use.
type Meter struct {
	*Projects
	switched map[string]switchedEngines
	verdicts map[model.CallID]*verdict
}

// NewMeter makes a Meter that has judged nothing yet.
func NewMeter(projects *Projects) *Meter {
	return &Meter{Projects: projects, switched: map[string]switchedEngines{}, verdicts: map[model.CallID]*verdict{}}
}

// switchedEngines judge the calls of one project with classifyAllShell off and on.
type switchedEngines struct{ off, on *decide.Engine }

func (m *Meter) switchedAt(start string) switchedEngines {
	if known, ok := m.switched[start]; ok {
		return known
	}
	p := m.at(start)
	with := func(value string) *decide.Engine {
		var change model.Change
		for _, f := range p.settings.Files {
			change.Edits = append(change.Edits,
				model.Edit{Op: model.OpSet, Scope: f.Scope, File: f.Path, Key: model.ClassifyAllShell, Text: value})
		}
		return decide.New(p.settings.With(change), m.Disk)
	}
	if p.settings.On(model.ClassifyAllShell) {
		m.switched[start] = switchedEngines{off: with("false"), on: p.engine}
	} else {
		m.switched[start] = switchedEngines{off: p.engine, on: with("true")}
	}
	return m.switched[start]
}

// verdict is the verdict of today's settings on a call in auto mode.
type verdict struct {
	reaches, byRule, shellByRule, harmful bool
	matches                               []ruleKey
}

// ruleKey identifies a rule in the settings of any project.
type ruleKey struct{ file, text string }

func (m *Meter) verdictOf(c *activity.Call) *verdict {
	id := model.NewCallID(c.Tool, string(c.Input), c.Cwd, c.Start)
	if m.verdicts[id] != nil {
		return m.verdicts[id]
	}
	engine, v := m.at(c.Start).engine, &verdict{}
	m.verdicts[id] = v
	for _, entry := range engine.Matches(c.Call) {
		if entry.List == model.Allow {
			v.matches = append(v.matches, ruleKey{entry.File, entry.Text})
		}
	}
	now := engine.Judge(c.Call, model.ModeAuto)
	v.reaches = now == model.VerdictClassifier
	if len(v.matches) == 0 {
		return v
	}
	v.byRule = now == model.VerdictAllow && engine.Outcome(c.Call, model.ModeAuto).Rule != nil
	v.harmful = v.byRule && engine.Inspect(c.Call).IsHarmful()
	switched := m.switchedAt(c.Start)
	v.shellByRule = switched.off.Judge(c.Call, model.ModeAuto) == model.VerdictAllow &&
		switched.on.Judge(c.Call, model.ModeAuto) == model.VerdictClassifier
	return v
}

// inAutoMode returns the calls that were made in auto mode. A call whose mode is not recorded, such as a subagent's,
// counts if the classifier decided anything in its session.
func inAutoMode(calls []*activity.Call) []*activity.Call {
	classified := map[string]bool{}
	for _, c := range calls {
		classified[c.Session] = classified[c.Session] || c.ReachedClassifier()
	}
	return slices.DeleteFunc(slices.Clone(calls), func(c *activity.Call) bool {
		return c.Mode != model.ModeAuto && !c.ReachedClassifier() && (c.Mode != "" || !classified[c.Session])
	})
}

// Measure counts the calls that ran or were denied. The only error is that of ctx.
func (m *Meter) Measure(ctx context.Context, all []*activity.Call, now time.Time) (*Coverage, error) {
	calls := inAutoMode(all)
	c := &Coverage{FromOtherModes: len(calls) == 0}
	if c.FromOtherModes {
		calls = all
	}
	c.Calls = len(calls)
	rules := m.allowRules()
	for _, call := range calls {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		c.Span = max(c.Span, now.Sub(call.Time()))
		if model.ToolNamed(call.Tool).Kind == model.ToolReads && !call.ReachedClassifier() {
			continue
		}
		v := m.verdictOf(call)
		c.count(call, v)
		for _, key := range v.matches {
			if rule := rules[key]; rule != nil && call.Ran() {
				rule.count(call, v)
			}
		}
	}
	c.sortRules(rules)
	return c, nil
}

func (c *Coverage) count(call *activity.Call, v *verdict) {
	reached, byRule := call.ReachedClassifier(), call.Ran() && call.By == activity.Rule
	unknown := call.Ran() && call.By == activity.Unknown
	switch {
	case c.FromOtherModes || unknown && call.Gap == activity.Unrecorded:
		reached, byRule = v.reaches, v.byRule
		c.Estimated++
	case unknown:
		byRule = v.byRule
	}
	if reached {
		c.Reached++
	}
	if call.Denial != nil && call.Denial.Kind == denial.Classifier {
		c.Blocked++
	}
	if byRule {
		c.ByRule++
	}
	if v.shellByRule {
		c.ShellByRule++
	}
}

func (r *AllowRule) count(call *activity.Call, v *verdict) {
	if r.Suspension == "" && !v.byRule {
		return // Another part of the line sent the call to the classifier.
	}
	r.Calls++
	if v.harmful && r.Suspension == "" && !r.Happened && len(v.matches) == 1 {
		r.Harmful, r.Happened = call.Subject(), true
	}
}

// allowRules returns the project's allow rules, but for those of the tools that only read. The classifier would not
// see such calls anyway.
func (m *Meter) allowRules() map[ruleKey]*AllowRule {
	engine, rules := m.at("").engine, map[ruleKey]*AllowRule{}
	for _, e := range m.Settings.Active(model.Allow) {
		parsed, err := model.ParseRule(model.Allow, e.Text)
		if err != nil || model.ToolNamed(parsed.Tool).Kind == model.ToolReads {
			continue
		}
		rule := &AllowRule{Entry: e, Suspension: engine.Suspended(e)}
		if rule.Suspension == "" {
			rule.Harmful = harmfulExample(engine, e)
		}
		rules[ruleKey{e.File, e.Text}] = rule
	}
	return rules
}

func harmfulExample(engine *decide.Engine, e model.Entry) string {
	if x := engine.Exposure(&e); x.IsLikely() && !x.Stopped && !x.Routine {
		return x.Call.Subject()
	}
	return ""
}

func (c *Coverage) sortRules(rules map[ruleKey]*AllowRule) {
	for _, rule := range rules {
		if rule.Suspension == "" {
			c.Skipping = append(c.Skipping, *rule)
		} else {
			c.Suspended = append(c.Suspended, *rule)
		}
	}
	rank := func(r AllowRule) int {
		switch {
		case r.Happened:
			return 0
		case r.Harmful != "":
			return 1
		}
		return 2
	}
	order := func(a, b AllowRule) int {
		return cmp.Or(rank(a)-rank(b), b.Calls-a.Calls, cmp.Compare(a.Text, b.Text), cmp.Compare(a.File, b.File))
	}
	slices.SortFunc(c.Skipping, order)
	slices.SortFunc(c.Suspended, order)
}
