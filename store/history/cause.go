package history

import (
	"strings"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/denial"
)

var scopes = map[string]model.Scope{
	"userSettings": model.User, "projectSettings": model.Project, "localSettings": model.Local, "flagSettings": model.Flag,
	"policySettings": model.Managed, "cliArg": activity.CommandLineScope, "session": activity.SessionScope,
}

// record returns what the row of a result says of how its call came to run.
func (r *row) record(c *activity.Call) activity.Record {
	if r.decided("decision") != "accept" {
		return activity.Record{By: activity.Unknown}
	}
	scope := scopes[r.decided("ruleSource")]
	switch r.decided("source") {
	case "user_temporary":
		answer := map[string]activity.Answer{"once": activity.Once, "session": activity.ForSession}[r.decided("grantScope")]
		return activity.Record{By: activity.Person, Scope: scope, Prompt: r.promptReason(), Answer: answer}
	case "user_permanent":
		return activity.Record{By: activity.Person, Scope: scope, Prompt: r.promptReason(), Answer: activity.Always}
	case "hook":
		if r.decided("reasonCode") == "" {
			return activity.Record{By: activity.Hook}
		}
		return activity.Record{By: activity.Hook, Scope: scope, Prompt: r.promptReason()}
	case "config":
		switch r.decided("reasonType") {
		case "rule":
			return activity.Record{By: activity.Rule, Scope: scope}
		case "classifier":
			return activity.Record{By: activity.Classifier}
		case "mode":
			return activity.Record{By: modeOrReading(c)}
		case "subcommandResults":
			return activity.Record{By: activity.Unknown, Silence: activity.EachPartPassed}
		case "other", "":
			return activity.Record{By: activity.Unknown, Silence: activity.Free}
		}
	}
	return activity.Record{By: activity.Unknown}
}

// modeOrReading tells apart the two causes that are recorded as the mode. A read inside the workspace runs in every
// mode, and one outside it only in the modes that read anywhere.
func modeOrReading(c *activity.Call) activity.By {
	if model.ToolNamed(c.Tool).Kind != model.ToolReads {
		return activity.Mode
	}
	path := (&model.Places{Cwd: c.Cwd}).Expand(c.Subject())
	_, inside := model.Below(c.Start, path)
	if inside && c.Mode != model.ModeBypass || c.Mode != model.ModeBypass && c.Mode != model.ModeAuto && c.Mode != "" {
		return activity.ReadOnly
	}
	return activity.Mode
}

// promptReason says why the row's call asked.
func (r *row) promptReason() activity.Reason {
	code := r.decided("reasonCode")
	switch family, _, _ := strings.Cut(code, ":"); {
	case family == "rule":
		return activity.AskRule
	case family == "safetyCheck":
		return activity.SafetyCheck
	case family == "workingDir":
		return activity.Outside
	case family == "classifier":
		return activity.AutoPause
	case code == "bashMiss:too-complex":
		return activity.TooComplex
	case code == "bashMiss:no-rule-match":
		return activity.NoRule
	}
	return activity.Unstated
}

// refusedAtPrompt reports whether a denied event is the answer to a prompt.
func (e event) refusedAtPrompt() bool {
	return e.denial == denial.User || e.decided("reasonCode") == "hook:PermissionRequest"
}
