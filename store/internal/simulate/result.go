package simulate

// Result is how a call ends. The zero Result is a call that ran, with no record of what let it.
type Result struct {
	Text   string
	Failed bool
	// DenialKind is empty for a call that ran. The other fields are those of the row's permissionDecision.
	DenialKind                                 string
	Source, ReasonType, ReasonCode, RuleSource string
}

// The results of calls that ran.
var (
	// RanByCommandCheck is a shell command that a wildcard rule, the list of read-only commands or acceptEdits let run.
	RanByCommandCheck = Result{Source: "config", ReasonType: "subcommandResults"}
	// RanByMode is also a read inside the working folder.
	RanByMode       = Result{Source: "config", ReasonType: "mode"}
	RanByClassifier = Result{Source: "config", ReasonType: "classifier"}
	RanByPerson     = Result{Source: "user_temporary", ReasonCode: "bashMiss:no-rule-match"}
	// RanByGrant is a PreToolUse hook's allow, and RanByPromptHook that of a PermissionRequest hook.
	RanByGrant      = Result{Source: "hook", ReasonType: "hook"}
	RanByPromptHook = Result{Source: "hook", ReasonType: "hook", ReasonCode: "bashMiss:no-rule-match"}
)

// The results of calls that were denied.
var (
	NoVerdict = denied("automode-unavailable", "config", "classifier:auto-mode:unavailable",
		"The auto mode classifier gave no verdict (error).")
	DeniedByMode = denied("permission-rule", "config", "mode:dontAsk", "Claude Code is running in don't ask mode.")
	Rejected     = denied("user-rejected", "user_reject", "", "The user doesn't want to proceed with this tool use.")
)

// RanByRule is a call that an allow rule let run. source is Claude Code's name for a scope, such as "userSettings".
func RanByRule(source string) Result {
	return Result{Source: "config", ReasonType: "rule", RuleSource: source}
}

// Blocked is a call that the classifier blocked.
func Blocked(reason string) Result {
	return denied("automode-blocked", "config", "classifier:auto-mode",
		"Permission for this action was denied by the Claude Code auto mode classifier. Reason: "+reason+
			". If you have other tasks, continue with them.")
}

// DeniedByRule is a call that a deny rule stopped.
func DeniedByRule(source string) Result {
	return denied("permission-rule", "config", "rule:"+source, "Permission to use this tool has been denied.")
}

// DeniedByHook is a call that a hook of an event, such as "PreToolUse", stopped.
func DeniedByHook(event, text string) Result {
	return denied("permission-rule", "hook", "hook:"+event, text)
}

func denied(kind, source, code, text string) Result {
	return Result{Text: text, Failed: true, DenialKind: kind, Source: source, ReasonCode: code}
}

func (r Result) fields() object {
	fields, decision := object{}, object{"decision": "accept"}
	if r.DenialKind != "" {
		fields["toolDenialKind"], decision["decision"] = r.DenialKind, "reject"
	}
	for name, value := range map[string]string{
		"source": r.Source, "reasonType": r.ReasonType, "reasonCode": r.ReasonCode, "ruleSource": r.RuleSource,
	} {
		if value != "" {
			decision[name], fields["permissionDecision"] = value, decision
		}
	}
	return fields
}
