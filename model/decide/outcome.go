package decide

import "permtui/model"

// Outcome is Explain for many calls: it gives the verdict, its doubts, its rule and the one step that decided, and
// looks for no near miss or fix.
func (e *Engine) Outcome(call model.Call, mode model.Mode) Decision {
	j := e.judgement(e.request(call), mode)
	r := j.decide()
	step, doubts := j.step(r), j.doubts(r)
	return Decision{
		Verdict: step.Verdict, Mode: j.mode, Certain: len(doubts) == 0, Doubts: doubts, Steps: []Step{step}, Rule: step.Entry,
	}
}

// ClassifierDoubt is the doubt that every classifier verdict has.
const ClassifierDoubt = "Auto mode's classifier is a model, and permtui cannot tell its answer."

// FreeDoubt is the doubt about a command or an edit that auto mode runs without a rule.
const FreeDoubt = "No rule allows all of this, so auto mode's check can still block it."
