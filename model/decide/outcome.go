package decide

import "permtui/model"

// Outcome is a faster Explain, for judging many calls. It returns the verdict, its doubts, its rule and the one step
// that decided, and does not look for near misses or fixes.
func (e *Engine) Outcome(call model.Call, mode model.Mode) Decision {
	j := e.judgement(e.request(call), mode)
	r := j.decide()
	step := j.step(r)
	d := Decision{Verdict: step.Verdict, Mode: j.mode, Steps: []Step{step}, Rule: step.Entry}
	j.addDoubts(&d, r)
	return d
}
