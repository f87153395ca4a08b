package denial

import (
	"cmp"
	"slices"

	"permtui/model"
)

// Kind says what denied a call. Its value is the name that users and scripts see.
type Kind string

// The kinds of denial.
const (
	Classifier  Kind = "classifier"
	NoVerdict   Kind = "no-verdict"
	Rule        Kind = "rule"
	Mode        Kind = "mode"
	Hook        Kind = "hook"
	Unattended  Kind = "unattended"
	ReadBlock   Kind = "read-block"
	WriteBlock  Kind = "write-block"
	DenyInstead Kind = "deny-instead"
	// MustAsk is denyInsteadOfPrompting's denial of a call that asks whatever is allowed.
	MustAsk Kind = "must-ask"
	User    Kind = "user"
)

type kindFacts struct {
	kind          Kind
	label, remedy string
	// mode is one in which such a denial comes about. It is empty for the default mode.
	mode model.Mode
	// grant and allowRule say whether a one-time approval, and a new allow rule, can get the call past it.
	grant, allowRule bool
}

var kinds = []kindFacts{
	{kind: Classifier, label: "blocked by auto mode", mode: model.ModeAuto, grant: true, allowRule: true,
		remedy: "Approve this call once, or add a rule for calls like it."},
	{kind: NoVerdict, label: "no verdict from auto mode", mode: model.ModeAuto, grant: true, allowRule: true,
		remedy: "Auto mode could not judge this call. Approve it once, or let Claude try again later."},
	{kind: Rule, label: "denied by a rule",
		remedy: "An approval cannot override a deny rule. Change the rule to let this call run."},
	{kind: Mode, label: "denied in dontAsk mode", mode: model.ModeDontAsk, grant: true, allowRule: true,
		remedy: "dontAsk mode denies whatever would prompt. Approve this call once, or add an allow rule."},
	{kind: Hook, label: "blocked by a hook",
		remedy: "Another hook blocked this call, and an approval cannot override it. Change that hook to let it run."},
	{kind: Unattended, label: "nobody to ask", allowRule: true,
		remedy: "The session had nobody to ask. To let this call run next time, add an allow rule, " +
			"or change the ask rule if one matches."},
	{kind: ReadBlock, label: "read outside the workspace",
		remedy: "No rule or approval gets past blockReadsOutsideWorkingDirectories. " +
			"Add the folder in Workspace, or turn that setting off and restart the session."},
	{kind: WriteBlock, label: "write outside the workspace",
		remedy: "No rule or approval gets past blockWritesOutsideWorkingDirectories, which also guards settings files. " +
			"Add the folder in Workspace, or turn that setting off and restart the session."},
	{kind: DenyInstead, label: "denied in place of a prompt", grant: true, allowRule: true,
		remedy: "denyInsteadOfPrompting denies whatever would prompt. " +
			"Approve this call once, add an allow rule, or turn that setting off in Workspace."},
	{kind: MustAsk, label: "must ask, but prompts are off",
		remedy: "An ask rule or a safety check makes this call ask, and denyInsteadOfPrompting denies whatever would. " +
			"Change the ask rule, or turn that setting off in Workspace."},
	{kind: User, label: "rejected by you", allowRule: true,
		remedy: "You rejected this call at its prompt. Ask Claude to try again, and accept it there."},
}

func (k Kind) facts() kindFacts {
	if i := slices.IndexFunc(kinds, func(facts kindFacts) bool { return facts.kind == k }); i >= 0 {
		return kinds[i]
	}
	return kindFacts{}
}

// Label says what happened, as a short phrase.
func (k Kind) Label() string { return k.facts().label }

// Remedy says in a sentence or two what lets the call run. A Denial's own is more exact.
func (k Kind) Remedy() string { return k.facts().remedy }

// Approvable reports whether a grant can get a call past this kind of denial. Approval has the last word.
func (k Kind) Approvable() bool { return k.facts().grant }

// RuleHelps reports whether a new allow rule can get a call past this kind of denial.
func (k Kind) RuleHelps() bool { return k.facts().allowRule }

// Mode returns a permission mode in which a denial of this kind comes about, for judging its call again.
func (k Kind) Mode() model.Mode { return cmp.Or(k.facts().mode, model.ModeDefault) }
