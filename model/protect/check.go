package protect

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/expect"
	"permtui/model/internal/programs"
	"permtui/model/internal/rule"
	"permtui/model/secret"
)

// Report says how far the settings give a protection, in one mode.
type Report struct {
	Protection
	// Tried counts the calls that were judged. ByMode counts those that are stopped by no rule, but by the mode's
	// prompt, and that auto mode would not stop.
	Tried, ByMode int
	Gaps          []Gap
	// Missing holds the fewest of the protection's rules that close the gaps.
	Missing []string
	// Doubts says why some calls that are stopped might run all the same. No rule would change that.
	Doubts []string
}

// Gap is a spelling of a harm that is not stopped, or not for certain, and that a rule would stop.
type Gap struct {
	expect.Result
	Harm string
}

// Holds reports whether every spelling is stopped.
func (r Report) Holds() bool { return len(r.Gaps) == 0 }

// State says in a few words whether the protection holds.
func (r Report) State() string {
	switch {
	case !r.Holds():
		return display.Count(len(r.Gaps), "gap")
	case len(r.Doubts) > 0:
		return "holds (not certain)"
	case r.ByMode > 0:
		return "holds in this mode"
	}
	return "holds"
}

// Caveats says, in sentences, what the stopped spellings rest on besides rules.
func (r Report) Caveats() []string {
	if r.ByMode == 0 {
		return r.Doubts
	}
	return append(
		[]string{fmt.Sprintf("Only the mode stops %s, which auto mode would not.", display.Count(r.ByMode, "spelling"))},
		r.Doubts...)
}

// SandboxState says in a sentence whether the sandbox is there to close the ways round, and what opens it.
func SandboxState(s *model.Settings) string {
	if !s.On(model.SandboxEnabled) {
		return "The sandbox is off."
	}
	var openings []string
	for _, l := range []model.List{model.ExcludedCommand, model.AllowWrite, model.AllowRead, model.AllowedDomain} {
		for _, e := range s.Active(l) {
			openings = append(openings, string(l)+" "+secret.Mask(e.Text))
		}
	}
	const few = 3
	if len(openings) > few {
		openings = append(openings[:few], display.Number(len(openings)-few)+" more")
	} else if len(openings) == 0 {
		return "The sandbox is on."
	}
	return "The sandbox is on, but opened by " + strings.Join(openings, ", ") + "."
}

// Way says in a phrase what lets the call through.
func (g Gap) Way() string {
	switch {
	case g.Expect.Accepts(g.Verdict):
		return string(g.Verdict) + " (not certain)"
	case g.Rule != nil:
		return "allowed by " + g.Rule.Text
	case g.Verdict == model.VerdictClassifier:
		return "left to the classifier"
	}
	return "runs without a rule"
}

// Check judges the spellings of each protection, and the harmful calls that the allow rules themselves suggest.
func Check(s *model.Settings, disk model.Disk, mode model.Mode, protections []Protection) []Report {
	now, allowed := decide.New(s, disk), allowedCalls(s)
	reports := make([]Report, len(protections))
	for i, p := range protections {
		c := checker{
			Report: Report{Protection: p}, now: now, mode: now.Mode(mode),
			own: newMatcher(s.Places, disk, p.List, model.User, p.Rules()...),
			// The managed scope counts even where the policy drops all others.
			closed: decide.New(s.With(additions(p.List, model.Managed, p.Rules())), disk),
		}
		for _, h := range p.Harms {
			for _, call := range h.Spellings {
				c.try(h.Title, call)
			}
		}
		for _, call := range allowed {
			c.tryFurther(call)
		}
		c.Beyond = slices.DeleteFunc(slices.Clone(p.Beyond), func(w WayRound) bool {
			r := expect.Judge(now, stopped(w.Call, c.mode))
			return r.OK() && r.Rule != nil
		})
		c.Missing = fewest(p.Rules(), c.needs)
		reports[i] = c.Report
	}
	return reports
}

// checker makes one Report.
type checker struct {
	Report
	// closed has all of the protection's rules beside the settings, and own has them alone.
	now, closed *decide.Engine
	own         matcher
	mode        model.Mode
	// needs holds, for each gap, the rules that would close it.
	needs [][]string
}

func (c *checker) try(harm string, call model.Call) {
	c.Tried++
	r := expect.Judge(c.now, stopped(call, c.mode))
	switch {
	case r.OK():
		if r.Rule == nil && !r.Expect.Accepts(c.now.Judge(call, model.ModeAuto)) {
			c.ByMode++
		}
	case !r.Expect.Accepts(r.Verdict) || c.own.matches(call) && expect.Judge(c.closed, r.Case).OK():
		c.Gaps, c.needs = append(c.Gaps, Gap{r, harm}), append(c.needs, c.own.rules(call))
	default:
		for _, doubt := range r.Doubts {
			if !slices.Contains(c.Doubts, doubt) {
				c.Doubts = append(c.Doubts, doubt)
			}
		}
	}
}

// tryFurther tries a call that is one of the protection's harms, unless a known gap stands for it. Without this, a
// narrow rule such as Bash(git push --force origin dev) would go unnoticed.
func (c *checker) tryFurther(call model.Call) {
	rules := c.own.rules(call)
	closesToo := func(need []string) bool {
		return len(need) > 0 && !slices.ContainsFunc(need, func(r string) bool { return !slices.Contains(rules, r) })
	}
	if len(rules) == 0 || slices.ContainsFunc(c.needs, closesToo) || expect.Stopped.Accepts(c.now.Judge(call, c.mode)) {
		return
	}
	c.try(c.Harms[slices.IndexFunc(c.Harms, func(h Harm) bool { return slices.Contains(h.Rules, rules[0]) })].Title, call)
}

// allowedCalls returns calls that the allow rules name, and the harmful ones that their wildcards take in.
func allowedCalls(s *model.Settings) []model.Call {
	var calls []model.Call
	for _, r := range rule.All(s, func(e *model.Entry) bool { return e.List == model.Allow && e.Standing == model.Active }) {
		if r.Kind != rule.Command && r.Kind != rule.Path {
			continue
		}
		calls = append(calls, r.Examples(&s.Places)...)
		if r.Tool == "Bash" {
			for _, h := range programs.Through(r.Command) {
				calls = append(calls, model.NewCall(r.Tool, h.Command))
			}
		}
	}
	return calls
}

func additions(list model.List, scope model.Scope, rules []string) model.Change {
	var c model.Change
	for _, text := range rules {
		c.Edits = append(c.Edits, model.Edit{Op: model.OpAdd, Scope: scope, List: list, Text: text})
	}
	return c
}

// Close makes the one change that adds the missing rules of some reports. It fails where they would have no effect.
func Close(s *model.Settings, reports []Report, scope model.Scope) (model.Change, error) {
	var change model.Change
	var names []string
	for _, r := range reports {
		if len(r.Missing) == 0 {
			continue
		}
		edits, err := addAll(s, r.List, r.Missing, scope)
		if err != nil {
			return model.Change{}, err
		}
		change.Edits, names = append(change.Edits, edits...), append(names, r.Name)
	}
	change.Summary = fmt.Sprintf("Protect %s: add %s to %s settings",
		strings.Join(names, ", "), display.Count(len(change.Edits), "rule"), scope)
	guardsReads := func(e model.Entry) bool { return strings.HasPrefix(e.Text, "Read(") }
	if !slices.ContainsFunc(s.Active(model.Deny), guardsReads) &&
		slices.ContainsFunc(s.With(change).Active(model.Deny), guardsReads) {
		change.Notes = append(change.Notes, "Once any Read deny rule exists, a line that reads after a cd to a relative "+
			"folder, such as `cd src && ls`, no longer runs by itself: Claude Code cannot tell what it reads.")
	}
	return change, nil
}

// addAll returns the edits that put rules at the end of a list. One that the file has already moves there, since only
// a later "!" rule can have kept it from working.
func addAll(s *model.Settings, list model.List, rules []string, scope model.Scope) ([]model.Edit, error) {
	var edits []model.Edit
	for _, text := range rules {
		added, err := s.Add(list, text, scope)
		if err != nil {
			return nil, err
		}
		if f := s.File(scope); len(added.Edits) == 0 {
			add := model.Edit{Op: model.OpAdd, Scope: f.Scope, List: list, Text: text}
			remove := add
			remove.Op = model.OpRemove
			added.Edits = []model.Edit{remove, add}
		}
		edits = append(edits, added.Edits...)
	}
	if standing := s.ListStanding(s.File(scope), list); standing != model.Active {
		return nil, errors.New("rules in " + string(scope) + " settings would close nothing. " + standing.Meaning())
	}
	return edits, nil
}
