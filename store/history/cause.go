package history

import (
	"runtime"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/model/kind"
)

var scopes = map[string]model.Scope{
	"userSettings": model.User, "projectSettings": model.Project, "localSettings": model.Local,
	"flagSettings": model.Flag, "policySettings": model.Managed,
	"cliArg": activity.CommandLineScope, "session": activity.SessionScope,
}

var grantScopes = map[string]activity.Duration{"once": activity.Once, "session": activity.ForSession}

// promptHook is the reason code of a call whose prompt a hook refused.
const promptHook = "hook:PermissionRequest"

// outcome says how the call of a finished or denied event ended.
func (e event) outcome(hasStarted bool) activity.Outcome {
	switch {
	case e.kind == denied:
		return activity.Denied
	case !e.failed():
		return activity.Succeeded
	case e.decision == "" && !hasStarted && strings.HasPrefix(e.text(), errorOpen):
		return activity.Invalid
	}
	return activity.Failed
}

// record returns what the row of a result says of how its call came to run.
func (e event) record(c *activity.Call) activity.Record {
	record := activity.Record{By: activity.Unknown}
	switch {
	case e.kind == denied && e.refusedAtPrompt():
		record.Prompt = e.promptReason()
	case e.kind == finished && e.decided("decision") == "accept":
		record = e.acceptance(c)
	}
	record.ByHook = e.decided("source") == "hook"
	return record
}

// hookAllow reads a row that holds the output of a PreToolUse hook. If that allows a call, it returns the call's id,
// and the hook's reason if the hook is permtui's.
func (r *row) hookAllow() (id, ownReason string) {
	run := gjson.Parse(r.attachment)
	output := gjson.Get(run.Get("stdout").Str, "hookSpecificOutput")
	if output.Get("permissionDecision").Str != "allow" {
		return "", ""
	}
	reason := output.Get("permissionDecisionReason").Str
	ownArgs := " hook " + model.OwnHookName(model.EventPreToolUse)
	if !strings.Contains(reason, "permtui") || !strings.Contains(run.Get("command").Str, ownArgs) {
		reason = ""
	}
	return run.Get("toolUseID").Str, reason
}

// kindsIn returns the everyday kinds that a hook's reason names, as in "@read, @build".
func kindsIn(reason string) string {
	var names []string
	for _, k := range kind.Everyday() {
		if strings.Contains(reason, k.Entry()) {
			names = append(names, k.Entry())
		}
	}
	return shared(strings.Join(names, ", "))
}

// acceptance reads a permission decision that let a call run.
func (r *row) acceptance(c *activity.Call) activity.Record {
	scope := scopes[r.decided("ruleSource")]
	switch r.decided("source") {
	case "user_temporary":
		lasts := grantScopes[r.decided("grantScope")]
		return activity.Record{By: activity.Person, Scope: scope, Prompt: r.promptReason(), Lasts: lasts}
	case "user_permanent":
		return activity.Record{By: activity.Person, Scope: scope, Prompt: r.promptReason(), Lasts: activity.Always}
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
			return activity.Record{By: activity.Unknown, Gap: activity.EachPartPassed}
		case "other", "":
			return activity.Record{By: activity.Unknown, Gap: activity.NotNeeded}
		}
	}
	return activity.Record{By: activity.Unknown}
}

// modeOrReading tells a mode from a plain read. The transcript records both as "mode".
// A read inside the workspace runs in every mode, and one outside it only in the modes that read anywhere.
func modeOrReading(c *activity.Call) activity.By {
	if model.ToolNamed(c.Tool).Kind != model.ToolReads {
		return activity.Mode
	}
	places := model.Places{System: model.SystemOf(runtime.GOOS), Cwd: c.Cwd}
	_, inside := places.System.Below(c.Start, places.Expand(c.Subject()))
	if inside && c.Mode != model.ModeBypass || c.Mode != model.ModeBypass && c.Mode != model.ModeAuto && c.Mode != "" {
		return activity.ReadOnly
	}
	return activity.Mode
}

// promptReason says why the row's call asked.
func (r *row) promptReason() activity.Reason {
	code := r.decided("reasonCode")
	family, _, _ := strings.Cut(code, ":")
	switch {
	case code == "hook:PreToolUse":
		return activity.HookAsked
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
	return e.denial == denial.User || e.decided("reasonCode") == promptHook
}
