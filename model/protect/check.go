package protect

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/expect"
	"permtui/model/internal/rule"
	"permtui/model/kind"
	"permtui/model/secret"
)

// Basis is what makes a protection hold. It is empty for one that does not.
type Basis string

// The bases, from the strongest.
const (
	// ByKind means that the hook enforces every harm of the protection.
	ByKind Basis = "kind"
	// ByPlainRules means that all of the protection's PlainRules are in force.
	ByPlainRules Basis = "plain-rules"
	// ByRules means that other rules stop every sample.
	ByRules Basis = "rules"
	// ByMode means that every sample is stopped, but some only because the mode prompts for them.
	ByMode Basis = "mode"
)

// Report says how far the settings give a protection, in one mode.
type Report struct {
	Kind  kind.Kind
	Mode  model.Mode
	Basis Basis
	// List is the list that has the kind, or "". Off holds the harms that are then switched off, and Standing says
	// whether the hook enforces the others.
	List     model.List
	Off      []kind.Harm
	Standing model.Standing
	// Samples counts the harmful calls that were judged, and Stopped those that a rule or a kind stops in any mode.
	Samples, Stopped int
	// Gaps holds the samples that get through. It is empty if the protection holds.
	Gaps []Gap
	// Bypasses holds the known bypasses that are open.
	Bypasses []Bypass
	// Doubts says why some calls that are stopped might run all the same.
	Doubts []string
}

// Gap is a harmful call that is not stopped.
type Gap struct{ expect.Result }

// Holds reports whether the protection is in force.
func (r Report) Holds() bool { return r.Basis != "" }

// State says in a few words whether the protection holds.
func (r Report) State() string {
	switch {
	case r.Holds() && len(r.Doubts) > 0:
		return "holds (not certain)"
	case r.Basis == ByKind:
		return "holds"
	case r.Basis == ByPlainRules:
		return "holds, by rules that stop " + percent(r.Stopped, r.Samples)
	case r.Basis == ByRules:
		return "holds, by rules"
	case r.Basis == ByMode:
		return "holds in this mode only"
	case r.Standing != model.Active:
		return "not enforced"
	case len(r.Off) > 0:
		return display.Count(len(r.Off), "harm") + " off"
	}
	return "off, " + display.Count(len(r.Gaps), "gap")
}

func percent(part, whole int) string { return fmt.Sprintf("%d%%", 100*part/max(whole, 1)) }

// Problem says why the stored kind does nothing, or returns "".
func (r Report) Problem() string {
	if r.Standing == model.Active {
		return ""
	}
	return r.Kind.Entry() + " is in " + r.List.Title() + ", but is not enforced. " + r.Standing.Meaning()
}

// Caveats says, in sentences, what the protection rests on, and where that falls short.
func (r Report) Caveats() []string {
	var caveats []string
	switch r.Basis {
	case ByPlainRules:
		caveats = append(caveats, fmt.Sprintf("Plain rules match text. They stop %d of %d sample calls.",
			r.Stopped, r.Samples))
	case ByRules:
		caveats = append(caveats, "Rules match text, and miss spellings that "+r.Kind.Entry()+" would stop.")
	case ByMode:
		caveats = append(caveats, fmt.Sprintf("Only %s mode stops %d of %d sample calls. Another mode may run them.",
			r.Mode, r.Samples-r.Stopped, r.Samples))
	case ByKind:
	}
	if len(r.Off) > 0 {
		var names []string
		for _, h := range r.Off {
			names = append(names, h.Entry())
		}
		caveats = append(caveats, "Switched off: "+strings.Join(names, ", ")+".")
	}
	return append(caveats, r.Doubts...)
}

// SandboxState says in a sentence whether the sandbox is there to close the bypasses, and what opens it.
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
	return "The sandbox is on, but weakened by " + strings.Join(openings, ", ") + "."
}

// Way says in a phrase what lets the call through.
func (g Gap) Way() string {
	switch {
	case g.Rule != nil:
		return "allowed by " + g.Rule.Text
	case g.Verdict == model.VerdictClassifier:
		return "left to the classifier"
	}
	return "runs without a rule"
}

// Check reports on each protection. It judges the samples, and the harmful calls that the allow rules themselves name.
func Check(s *model.Settings, disk model.Disk, mode model.Mode, protections []kind.Kind) []Report {
	engine := decide.New(s, disk)
	allowed := allowedHarms(s, engine)
	reports := make([]Report, len(protections))
	for i, k := range protections {
		r := &reports[i]
		r.Kind, r.Mode, r.List = k, engine.Mode(mode), storedList(s, k)
		off, samples := harmsOff(s, k), SamplesOf(k, s.Places)
		calls := slices.Concat(samples.Harmful(), allowed[k])
		if r.List != "" {
			r.Off, r.Standing = off, s.KindStanding()
		}
		for _, h := range r.Off {
			calls = appendNew(calls, model.NewCall("Bash", h.Example()))
		}
		for _, call := range calls {
			r.judge(engine, call)
		}
		r.Bypasses = slices.DeleteFunc(samples.Bypasses, func(b Bypass) bool {
			result := r.outcome(engine, b.Call)
			return expect.Stopped.Accepts(result.Verdict) && result.Rule != nil
		})
		switch {
		case len(off) == 0 && s.KindStanding() == model.Active:
			r.Basis = ByKind
		case len(r.Gaps) == 0 && r.Stopped == r.Samples:
			r.Basis = ByRules
		case len(missingPlainRules(s, k)) == 0:
			r.Basis = ByPlainRules
		case len(r.Gaps) == 0 && r.List == "":
			r.Basis = ByMode
		}
		if r.Holds() {
			r.Gaps = nil
		}
	}
	return reports
}

func (r *Report) outcome(engine *decide.Engine, call model.Call) expect.Result {
	return expect.Judge(engine, expect.Case{Call: call, Mode: r.Mode, Expect: expect.Stopped})
}

// judge counts one sample.
func (r *Report) judge(engine *decide.Engine, call model.Call) {
	r.Samples++
	result := r.outcome(engine, call)
	if !expect.Stopped.Accepts(result.Verdict) {
		r.Gaps = append(r.Gaps, Gap{result})
		return
	}
	// Without a rule, it is either the mode's prompt, or a check of Claude Code's that holds in every mode.
	if result.Rule != nil || stoppedInEveryMode(engine, call) {
		r.Stopped++
	}
	for _, doubt := range result.Doubts {
		if !slices.Contains(r.Doubts, doubt) {
			r.Doubts = append(r.Doubts, doubt)
		}
	}
}

func stoppedInEveryMode(engine *decide.Engine, call model.Call) bool {
	return engine.Mode(model.ModeBypass) == model.ModeBypass &&
		expect.Stopped.Accepts(engine.Judge(call, model.ModeBypass))
}

// missingPlainRules returns those of a protection's plain rules that no file has in force, in its list or in Deny.
func missingPlainRules(s *model.Settings, k kind.Kind) []string {
	active := map[string]bool{}
	for _, e := range slices.Concat(s.Active(ListOf(k)), s.Active(model.Deny)) {
		active[e.Text] = true
	}
	return slices.DeleteFunc(PlainRules(k), func(text string) bool { return active[text] })
}

// allowedHarms returns the harmful calls that allow rules name, by protection. Without them, a narrow rule such as
// Bash(git push --force origin dev) would go unnoticed.
func allowedHarms(s *model.Settings, engine *decide.Engine) map[kind.Kind][]model.Call {
	calls := map[kind.Kind][]model.Call{}
	allows := func(e *model.Entry) bool { return e.List == model.Allow && e.Standing == model.Active }
	for _, r := range rule.All(s, allows) {
		if r.Kind != rule.Command && r.Kind != rule.Path {
			continue
		}
		for _, call := range r.Examples(&s.Places) {
			if report := engine.Inspect(call); report.IsHarmful() {
				k := report.Harms()[0].Kind()
				calls[k] = appendNew(calls[k], call)
				break
			}
		}
	}
	return calls
}
