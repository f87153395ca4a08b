package model

import (
	"fmt"
	"slices"
	"strings"
)

// Key names a single-valued setting by its last name.
type Key string

// The keys that permtui edits.
const (
	DefaultMode         Key = "defaultMode"
	DisableAutoMode     Key = "disableAutoMode"
	DisableBypass       Key = "disableBypassPermissionsMode"
	AutoModeDuringPlan  Key = "useAutoModeDuringPlan"
	SkipDangerousPrompt Key = "skipDangerousModePermissionPrompt"
	ClassifyAllShell    Key = "classifyAllShell"
)

// The keys that permtui only reads. PolicyHelper's text is "true" when the key is present.
const (
	ManagedRulesOnly Key = "allowManagedPermissionRulesOnly"
	ManagedHooksOnly Key = "allowManagedHooksOnly"
	DisableAllHooks  Key = "disableAllHooks"
	SandboxEnabled   Key = "sandbox.enabled"
	PolicyHelper     Key = "policyHelper"
)

const (
	textTrue    = "true"
	textFalse   = "false"
	textDisable = "disable"
)

// Keys returns the keys that permtui edits, in display order.
func Keys() []Key {
	return []Key{DefaultMode, DisableAutoMode, DisableBypass, AutoModeDuringPlan, SkipDangerousPrompt, ClassifyAllShell}
}

func readKeys() []Key {
	return append(Keys(), ManagedRulesOnly, ManagedHooksOnly, DisableAllHooks, SandboxEnabled, PolicyHelper)
}

// ParseKey reads the last name, or the dotted path, of a key that permtui edits.
func ParseKey(name string) (Key, error) {
	var names []string
	for _, k := range Keys() {
		dotted := func(p []string) bool { return strings.Join(p, ".") == name }
		if name == string(k) || slices.ContainsFunc(k.Paths(), dotted) {
			return k, nil
		}
		names = append(names, string(k))
	}
	return "", fmt.Errorf("unknown key %q; use one of %s", name, strings.Join(names, ", "))
}

// Paths returns every place where Claude Code reads the key. A new value goes in the first.
func (k Key) Paths() [][]string {
	switch k {
	case DefaultMode, DisableBypass:
		return [][]string{{"permissions", string(k)}}
	case DisableAutoMode:
		return [][]string{{string(k)}, {"permissions", string(k)}}
	case ClassifyAllShell:
		return [][]string{{"autoMode", string(k)}}
	}
	return [][]string{strings.Split(string(k), ".")}
}

// IsBool reports whether the key's value is a JSON boolean. The others are strings.
func (k Key) IsBool() bool { return k != DefaultMode && k != DisableAutoMode && k != DisableBypass }

// Choices returns the values that the key takes. DefaultMode also takes "manual".
func (k Key) Choices() []string {
	switch {
	case k.IsBool():
		return []string{textTrue, textFalse}
	case k != DefaultMode:
		return []string{textDisable}
	}
	var names []string
	for _, m := range Modes() {
		names = append(names, string(m))
	}
	return names
}

func (k Key) accepts(value string) bool {
	return slices.Contains(k.Choices(), value) || k == DefaultMode && value == manualAlias
}

// IgnoredIn reports whether Claude Code disregards this value of the key in the scope.
func (k Key) IgnoredIn(s Scope, value string) bool {
	switch k {
	case DefaultMode:
		return (s == Project || s == Local) && (Mode(value) == ModeAuto || Mode(value) == ModeBypass)
	case AutoModeDuringPlan, SkipDangerousPrompt:
		return s == Project
	case ClassifyAllShell:
		return s == Project || s == Local
	case ManagedRulesOnly, ManagedHooksOnly, PolicyHelper:
		return s != Managed
	}
	return false
}

// sticky returns the value that wins from any scope, whatever a higher one says, if the key has one.
func (k Key) sticky() string {
	switch k {
	case AutoModeDuringPlan:
		return textFalse
	case ClassifyAllShell:
		return textTrue
	}
	return ""
}

// Unset returns what applies when no file sets the key, as it would be written. It is empty if nothing does.
func (k Key) Unset() string {
	switch {
	case k == AutoModeDuringPlan:
		return textTrue
	case k.IsBool():
		return textFalse
	}
	return ""
}

// Meaning says what a value of the key does. An empty value stands for the key's absence.
func (k Key) Meaning(value string) string {
	if value == "" {
		value = k.Unset()
	}
	either := func(on, off string) string {
		if value == textTrue || value == textDisable {
			return on
		}
		return off
	}
	switch k {
	case DisableAutoMode:
		return either("Auto mode cannot be used; such sessions start in default.", "Auto mode can be used.")
	case DisableBypass:
		return either("bypassPermissions cannot be used.", "bypassPermissions can be used.")
	case AutoModeDuringPlan:
		return either("In plan mode, the classifier decides commands.", "In plan mode, commands ask you.")
	case SkipDangerousPrompt:
		return either("bypassPermissions starts without its warning.", "bypassPermissions warns before it starts.")
	case ClassifyAllShell:
		return either("In auto mode every Bash and PowerShell allow rule is suspended. Each command then waits for the "+
			"classifier, may cost tokens, and can count toward the pause. Read-only commands stay free.",
			"In auto mode narrow shell allow rules skip the classifier.")
	}
	if mode, err := ParseMode(value); err == nil {
		return mode.Meaning()
	}
	return "Sessions start in auto on Pro, Max and Team plans, and in default otherwise."
}
