package history

import "permtui/model/denial"

// pause counts one conversation's classifier blocks, enough of which make auto mode pause and prompt.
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
	// Auto mode never sees a call that a PreToolUse hook allows, so a granted retry does not reset the count.
	case e.kind == finished && p.inARow > 0 && (e.decided("source") != "hook" || e.decided("reasonCode") != ""):
		p.inARow = 0
		return true
	}
	return false
}
