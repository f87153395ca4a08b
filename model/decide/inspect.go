package decide

import (
	"permtui/model"
	"permtui/model/inspect"
)

// Inspect returns what a call does in the engine's project.
func (e *Engine) Inspect(call model.Call) inspect.Report { return e.inspector().Call(call) }
