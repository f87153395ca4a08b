// Package lint finds what is wrong with permission settings, and says how to fix it.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/internal/wordlist"
	"permtui/model/secret"
)

// Code names a type of finding.
type Code string

// The codes of Check.
const (
	InvalidFile       Code = "invalid-file"
	UnknownKey        Code = "unknown-key"
	Malformed         Code = "malformed"
	UnknownTool       Code = "unknown-tool"
	UnknownServer     Code = "unknown-server"
	Inert             Code = "inert"
	SingleSlash       Code = "single-slash"
	MisplacedWildcard Code = "misplaced-wildcard"
	MissesTarget      Code = "misses-target"
	Shadowed          Code = "shadowed"
	Redundant         Code = "redundant"
	Fragment          Code = "fragment"
	Secret            Code = "secret"
	Broad             Code = "broad"
	Suspended         Code = "suspended"
	IgnoredHere       Code = "ignored-here"
	MissingDirectory  Code = "missing-directory"
	DefaultsDropped   Code = "defaults-dropped"
	DeadKind          Code = "dead-kind"
)

// Repeated is the code of Repeats.
const Repeated Code = "repeated"

// The codes that Critique adds.
const (
	MissingLabel Code = "missing-label"
	SoftNever    Code = "soft-never"
	Unreachable  Code = "unreachable"
	ToolPattern  Code = "tool-pattern"
)

// The codes that package vet adds.
const (
	RunsCode Code = "runs-code"
	Loosens  Code = "loosens"
)

var codes = []struct {
	code    Code
	meaning string
}{
	{InvalidFile, "Claude Code ignores a whole file, or a key with a bad value."},
	{UnknownKey, "A key that should set permissions is not one of Claude Code's."},
	{Malformed, "Claude Code skips an entry that it cannot read."},
	{UnknownTool, "A rule names a tool that Claude Code does not have."},
	{UnknownServer, "A rule names an MCP server that is neither configured nor in the history."},
	{Inert, "A rule can never match, or a hook never runs."},
	{SingleSlash, "A path is relative to a different folder than it seems to be."},
	{MisplacedWildcard, "A wildcard does not work in that position."},
	{MissesTarget, "A deny or ask rule misses the call that it was written for."},
	{Shadowed, "A deny or ask rule always wins over this one."},
	{Redundant, "An entry is a duplicate, or a broader rule covers it."},
	{Fragment, "A rule is a piece of a shell command."},
	{Secret, "A password or a token seems to be exposed."},
	{Broad, "An entry lets an agent run any code, send data anywhere, or do harm that a protection covers."},
	{Suspended, "Auto mode ignores an allow rule."},
	{IgnoredHere, "A setting is in the wrong scope or place, waits for trust, or is dropped by policy."},
	{MissingDirectory, "An additional directory does not exist."},
	{DefaultsDropped, "An auto mode list replaces the built-in rules."},
	{DeadKind, "permtui's hook does not enforce a kind."},
	{Repeated, "A rule is in the local settings of three or more projects."},
	{MissingLabel, "An auto mode rule has no label."},
	{SoftNever, `A soft deny rule promises "never".`},
	{Unreachable, "An auto mode rule is about a command that runs without the classifier's approval."},
	{ToolPattern, "An auto mode rule is a tool pattern, where a sentence belongs."},
	{RunsCode, "A repository runs a command once it is trusted."},
	{Loosens, "A repository allows something, or no longer stops it."},
}

// Codes returns every code.
func Codes() []Code {
	all := make([]Code, len(codes))
	for i, c := range codes {
		all[i] = c.code
	}
	return all
}

// Meaning says in a line what the code's findings are about.
func (c Code) Meaning() string {
	if i := slices.Index(Codes(), c); i >= 0 {
		return codes[i].meaning
	}
	return ""
}

// ParseCode reads a code's name.
func ParseCode(name string) (Code, error) {
	var names []string
	for _, c := range Codes() {
		if wordlist.Fold(name) == wordlist.Fold(string(c)) {
			return c, nil
		}
		names = append(names, string(c))
	}
	return "", fmt.Errorf("unknown code %q; use one of %s", name, strings.Join(names, ", "))
}

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	// Error is for what silently removes protection or leaks a secret.
	Error Severity = "error"
	// Warning is for what does not do what its author meant.
	Warning Severity = "warning"
	// Note is for what works as it is.
	Note Severity = "note"
)

func (s Severity) rank() int { return slices.Index([]Severity{Error, Warning, Note}, s) }

// Tally puts the numbers of findings in words, as in "2 errors, 1 note". It is empty if there are none.
func Tally(counts map[Severity]int) string {
	var parts []string
	for _, s := range []Severity{Error, Warning, Note} {
		if n := counts[s]; n > 0 {
			parts = append(parts, display.Count(n, string(s)))
		}
	}
	return strings.Join(parts, ", ")
}

// Finding is one thing that is wrong. Secrets are masked in Rule, Short, Message and the fix's summaries, but these
// still quote untrusted text.
type Finding struct {
	Code     Code
	Severity Severity
	model.Origin
	// List is empty for a finding about a file or a key.
	List model.List
	// Rule is the text of Entry.
	Rule string
	// Entry is the entry concerned, with no secret masked, and is not to be modified. It is nil for a finding about a
	// file, a key or a whole list.
	Entry *model.Entry
	// Short is a few words for a row, such as "covered by Bash(make *)".
	Short string
	// Message gives the cause and the consequence, in sentences.
	Message string
	// ExplainsFlaw reports that Message explains a mistake in the rule's own text: the cause that meaning.Split gives.
	ExplainsFlaw bool
	// Projects holds those that repeat the rule, in a finding of Repeats.
	Projects []string
	// Cause orders and groups the findings of package vet. Folded holds the members of a finding that Fold has made.
	Cause  Cause
	Folded []Finding
	// Fix is nil where no fix is certain, and in read-only scopes.
	Fix *Fix
}

// Fix is a change that resolves a finding.
type Fix struct {
	Summary string
	Change  model.Change
	// Safe reports that the fix changes no verdict on a call that can run, in any mode or project, so that it may be
	// applied without asking.
	Safe bool
}

// about starts a finding about an entry.
func about(e *model.Entry, code Code, severity Severity, short, message string) Finding {
	return Finding{Code: code, Severity: severity, Origin: e.Origin, List: e.List, Rule: e.Text, Entry: e,
		Short: short, Message: message}
}

func (f Finding) fixedBy(fix *Fix) Finding {
	if !f.Scope.ReadOnly() {
		f.Fix = fix
	}
	return f
}

// manualFix turns a change into a fix that needs the user's consent. It returns nil for an error or an empty change.
func manualFix(change model.Change, err error) *Fix {
	if err != nil || len(change.Edits) == 0 {
		return nil
	}
	return &Fix{Summary: change.Summary, Change: change}
}

// deletion returns the fix that deletes an entry. It does not go through Settings.Remove, which takes time in
// proportion to all the rules.
func deletion(e *model.Entry, safe bool) *Fix {
	return &Fix{Summary: "Delete it", Safe: safe, Change: model.Change{
		Summary: fmt.Sprintf("Delete %s %s from %s settings", e.List.Noun(), e.Text, e.Scope),
		Edits:   []model.Edit{e.Removal()},
	}}
}

// relyingOn makes a fix depend on the entry that does the job of what it deletes.
func (f *Fix) relyingOn(e *model.Entry) *Fix {
	f.Change.Needs = []model.Entry{*e}
	return f
}

// Finish masks secrets, and sorts the findings: errors first, then by the rank of their cause, then by place.
func Finish(findings []Finding) []Finding { return finish(findings, secret.Mask) }

func finish(findings []Finding, mask func(string) string) []Finding {
	for i := range findings {
		f := &findings[i]
		f.Rule, f.Short, f.Message = mask(f.Rule), mask(f.Short), mask(f.Message)
		// A fix that rewrites an entry with a secret could be shown only masked, which is not what it would save.
		if f.Fix != nil && slices.ContainsFunc(f.Fix.Change.Edits, writesSecret) {
			f.Fix = nil
		}
		if f.Fix != nil {
			f.Fix.Summary, f.Fix.Change.Summary = mask(f.Fix.Summary), mask(f.Fix.Change.Summary)
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int {
		if order := cmp.Or(a.Severity.rank()-b.Severity.rank(), a.Cause.Rank-b.Cause.Rank); order != 0 {
			return order
		}
		if a.File == b.File {
			return a.Line - b.Line
		}
		return cmp.Or(a.Scope.Rank()-b.Scope.Rank(), strings.Compare(a.File, b.File))
	})
	return findings
}

func writesSecret(e model.Edit) bool {
	text := e.Text
	if e.Op == model.OpReplace {
		text = e.NewText
	}
	return e.Op != model.OpRemove && secret.Mask(text) != text
}

func errorIf(losesProtection bool) Severity {
	if losesProtection {
		return Error
	}
	return Warning
}

// ByCode groups findings that are in Finish's order by their severity and code, the worst first.
func ByCode(findings []Finding) [][]Finding {
	var groups [][]Finding
	for _, f := range findings {
		at := slices.IndexFunc(groups, func(g []Finding) bool { return g[0].Code == f.Code && g[0].Severity == f.Severity })
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], f)
	}
	slices.SortStableFunc(groups, func(a, b []Finding) int {
		return cmp.Or(
			a[0].Severity.rank()-b[0].Severity.rank(),
			slices.Index(Codes(), a[0].Code)-slices.Index(Codes(), b[0].Code),
		)
	})
	return groups
}
