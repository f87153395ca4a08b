package history

import "permtui/model/denial"

// pause counts one conversation's steps towards auto mode's pause.
type pause struct {
	// inARow counts the classifier's blocks since a call was last allowed, and blocks counts them all.
	inARow, blocks int
}

// count takes a result, and reports whether the counts changed.
func (p *pause) count(e event) bool {
	switch {
	case e.denial == denial.Classifier:
		p.inARow++
		p.blocks++
		return true
	// A PreToolUse hook's allow, which a granted retry is, comes before auto mode sees the call.
	case e.kind == finished && p.inARow > 0 && (e.decided("source") != "hook" || e.decided("reasonCode") != ""):
		p.inARow = 0
		return true
	}
	return false
}
