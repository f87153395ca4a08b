package decide

import "permtui/model"

// Outcome is Explain for many calls: it gives the verdict, its doubts, its rule and the one step that decided, and
// looks for no near miss or fix.
func (e *Engine) Outcome(call model.Call, mode model.Mode) Decision {
	j := e.judgement(e.request(call), mode)
	r := j.decide()
	step := j.step(r)
	d := Decision{Verdict: step.Verdict, Mode: j.mode, Steps: []Step{step}, Rule: step.Entry}
	j.addDoubts(&d, r)
	return d
}
