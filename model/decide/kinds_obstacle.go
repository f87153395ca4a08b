package decide

import "permtui/model"

// WhyKindsCannotAllow says, as a clause, what in the settings keeps the kinds in Allow from allowing even the plainest
// command in default mode. It returns "" if nothing does. It does not check that the hook runs.
func (e *Engine) WhyKindsCannotAllow() string {
	return e.judgement(e.request(model.NewCall("Bash", "pwd")), model.ModeDefault).whyHookCannotAllow()
}
