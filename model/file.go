package model

import (
	"fmt"
	"strings"
)

// Limits on what permtui reads.
const (
	MaxFileBytes = 16 << 20
	// maxFaults bounds each list of faults in a File.
	maxFaults    = 100
	MaxRuleBytes = 64 << 10
)

// Standing says whether Claude Code uses an entry or a value, and if not, why.
type Standing string

// The standings. Each but Active reads as a short label.
const (
	Active          Standing = ""
	AwaitingTrust   Standing = "waiting for trust"
	TrustUnknown    Standing = "perhaps waiting for trust"
	DroppedByPolicy Standing = "dropped by policy"
	IgnoredHere     Standing = "ignored in this scope"
	Superseded      Standing = "superseded"
	LockedOut       Standing = "locked out"
	Withheld        Standing = "withheld"
)

// Meaning explains a standing other than Active in a sentence.
func (s Standing) Meaning() string {
	switch s {
	case AwaitingTrust:
		return "Claude Code ignores this until you accept its trust dialog for this folder."
	case TrustUnknown:
		return "This may wait for Claude Code's trust dialog: permtui could not read a file that would tell."
	case DroppedByPolicy:
		return "Claude Code ignores this: the managed policy allows only its own rules (allowManagedPermissionRulesOnly)."
	case IgnoredHere:
		return "Claude Code ignores this in this scope, and does not say so."
	case LockedOut:
		return "Claude Code ignores this: the managed policy or --settings keeps this scope from loosening the sandbox."
	case Withheld:
		return "Claude Code ignores this: its managed file has a broken list that should restrict it."
	case Superseded:
		return "Claude Code ignores this: another managed source takes precedence."
	}
	return s.kindMeaning()
}

// Origin is the place in a settings file that something comes from.
type Origin struct {
	Scope Scope
	File  string
	Line  int
}

// Entry is one string of a list.
type Entry struct {
	Origin
	List List
	Text string
	// Nth counts the earlier entries of the same list and file that have the same text.
	Nth      int
	Standing Standing
	// IsKind marks a kind or a harm, such as "@git". It is stored with permtui's hook, and not under permissions.
	IsKind bool
}

// Value is a single-valued setting. A boolean's text is "true" or "false".
type Value struct {
	Origin
	Key Key
	// Name is set for a member of Env or EnabledPlugins.
	Name     string
	Text     string
	Standing Standing
}

// Hook is one handler of a hook event.
type Hook struct {
	Origin
	Event   string
	Matcher string
	Command string
	Args    []string
	// Timeout is in seconds, or 0.
	Timeout float64
	// Async reports that Claude Code does not wait for the handler, which then decides nothing.
	Async bool
	// If is the rule that a call must match for the handler to run, or "".
	If string
}

// Fault is a mistake in a settings file. Line and Column count from 1, and are 0 when it has no place.
type Fault struct { //nolint:errname // It is mostly a record in a File, and an error only from Decode.
	Line, Column int
	Cause        string
	// List is the list that the fault lies in, if any.
	List List
	// InEntry reports that the fault costs one entry of List, and not the whole list.
	InEntry bool
	// Effect says in a sentence what Claude Code does about a fault in File.Skipped.
	Effect string
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return f.Cause
	}
	return fmt.Sprintf("line %d, column %d: %s", f.Line, f.Column, f.Cause)
}

// File is one settings source, as Claude Code reads it.
type File struct {
	Scope Scope
	// Path is where Claude Code looks. For inline JSON, a registry value or a preferences domain it is a label.
	Path string
	// RealPath is Path with its symlinks resolved, when that differs.
	RealPath string
	Exists   bool
	// Invalid is set if the file is invalid, so that Claude Code ignores all of it, or if permtui could not read it. The
	// File then has no entries, values or hooks.
	Invalid *Fault
	// AlsoInvalid lists the further values that each make the file invalid.
	AlsoInvalid []Fault
	// Unread is set with Invalid when the cause is on permtui's side, such as a size limit or a system error: Claude Code
	// may still read the file.
	Unread bool
	// Repairable reports that each mistake in the invalid file has only one possible fix, so that Repair works.
	Repairable bool
	// Tracked reports that git tracks a local file, which then waits for trust as the project file does.
	Tracked bool
	// TrustUnread is set if permtui cannot tell whether the file waits for trust. It is the Places.Unread of the trust
	// record or of git's index.
	TrustUnread string
	// Superseded reports that a managed source of higher rank replaces this one. A few keys still count.
	Superseded bool
	// Role is set by RankManaged.
	Role ManagedRole
	// HasKeys reports that the file holds a key, which makes a managed source outrank lower ones.
	HasKeys bool
	// AutoModeLine is the line of the file's autoMode key, or 0.
	AutoModeLine int

	Entries []Entry
	Values  []Value
	Hooks   []Hook
	// HookProgram is HookMissing or HookOther if the hook that holds the file's kinds does not run this permtui.
	HookProgram Standing
	// Skipped lists what Claude Code skips while it reads the rest: rules that are not strings, bad values of the few keys
	// that cannot make a file invalid, and a managed file's bad values.
	Skipped []Fault
	// Withheld names the lists of a managed file that Claude Code drops because another one is broken.
	Withheld []List
	// Overridden lists the keys that hold permission settings and lose to a later key of the same name.
	Overridden []Fault
	// Strays lists the permission keys that are at the wrong level or misspelt, and so are not read.
	Strays []Stray
	// Unknown lists the other keys under permissions and sandbox, at any depth, that Claude Code does not have.
	Unknown []UnknownKey
	// Secrets lists the secrets outside Entries. Only project and local files, which can be committed, are searched.
	Secrets []SecretValue
}

// StopsClaude reports a fault in a managed file with which Claude Code refuses to start.
func (f *File) StopsClaude() bool {
	// Windows takes either separator, and no file of another system has a backslash in this name.
	isPolicyFile := strings.HasSuffix(f.Path, ".json") && Windows.Base(f.Path) != "remote-settings.json"
	return f.Scope == Managed && f.Invalid != nil && !f.Unread && f.Invalid.Line > 0 && isPolicyFile
}

// InvalidMeaning says in a sentence what happens to a file that has Invalid set.
func (f *File) InvalidMeaning() string {
	switch {
	case f.Unread:
		return "permtui leaves the file out, but Claude Code may read it."
	case f.StopsClaude():
		return "Claude Code does not start until an administrator fixes this managed file."
	}
	return "Claude Code ignores the whole file, deny rules included."
}

// UnknownKey is a key under permissions or sandbox that the Claude Code that permtui was checked against lacks.
type UnknownKey struct {
	Origin
	// Path is dotted, as in "sandbox.network.allowHosts".
	Path string
	// Nearest is the key of the same section that it may be a misspelling of, or "".
	Nearest string
}
