package model

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Key names a setting that is not a list: by its last name, or under the sandbox by its dotted path.
type Key string

// The keys that permtui edits.
const (
	DefaultMode              Key = "defaultMode"
	DisableAutoMode          Key = "disableAutoMode"
	DisableBypass            Key = "disableBypassPermissionsMode"
	AutoModeDuringPlan       Key = "useAutoModeDuringPlan"
	SkipDangerousPrompt      Key = "skipDangerousModePermissionPrompt"
	ClassifyAllShell         Key = "classifyAllShell"
	BlockReads               Key = "blockReadsOutsideWorkingDirectories"
	BlockWrites              Key = "blockWritesOutsideWorkingDirectories"
	DenyInsteadOfPrompting   Key = "denyInsteadOfPrompting"
	SandboxEnabled           Key = "sandbox.enabled"
	SandboxAutoAllow         Key = "sandbox.autoAllowBashIfSandboxed"
	SandboxAllowUnsandboxed  Key = "sandbox.allowUnsandboxedCommands"
	SandboxFailIfUnavailable Key = "sandbox.failIfUnavailable"
)

// The keys that permtui only reads.
const (
	ManagedRulesOnly       Key = "allowManagedPermissionRulesOnly"
	ManagedHooksOnly       Key = "allowManagedHooksOnly"
	ManagedExclusionsOnly  Key = "sandbox.allowManagedExcludedCommandsOnly"
	ManagedDomainsOnly     Key = "sandbox.network.allowManagedDomainsOnly"
	ManagedReadPathsOnly   Key = "sandbox.filesystem.allowManagedReadPathsOnly"
	ManagedSourcesBehavior Key = "managedSourcesBehavior"
	BlockFileToolReads     Key = "blockFileToolReadsOutsideWorkingDirectories"
	WebFetchSkipAsk        Key = "webFetchAllowRulesSkipAsk"
	SandboxFilesystemOff   Key = "sandbox.filesystem.disabled"
	SandboxCredentials     Key = "sandbox.credentials.preset"
	DisableAllHooks        Key = "disableAllHooks"
	Model                  Key = "model"
	AutoMemoryDirectory    Key = "autoMemoryDirectory"
	PlansDirectory         Key = "plansDirectory"
	// PolicyHelper has the text "true" when the key is present.
	PolicyHelper Key = "policyHelper"
	// StrictPluginOnly is read through Settings.PluginOnly.
	StrictPluginOnly Key = "strictPluginOnlyCustomization"
	// Env and EnabledPlugins have a Value for each name. Read them through Settings.Member and Settings.Members.
	Env            Key = "env"
	EnabledPlugins Key = "enabledPlugins"
)

const (
	textTrue    = "true"
	textFalse   = "false"
	textDisable = "disable"
)

// KeyGroup is the heading under which a key is shown.
type KeyGroup string

// The groups. A key that permtui only reads has none.
const (
	GroupModes   KeyGroup = "Modes"
	GroupAuto    KeyGroup = "Auto mode"
	GroupLimits  KeyGroup = "Limits"
	GroupSandbox KeyGroup = "Sandbox"
)

func (k Key) row() *keyRow {
	for i := range keyTable {
		if keyTable[i].key == k {
			return &keyTable[i]
		}
	}
	return &keyRow{}
}

// AllKeys returns every key that permtui reads.
func AllKeys() []Key {
	keys := make([]Key, len(keyTable))
	for i := range keyTable {
		keys[i] = keyTable[i].key
	}
	return keys
}

// Keys returns the keys that permtui edits, in display order.
func Keys() []Key { return slices.DeleteFunc(AllKeys(), func(k Key) bool { return k.Group() == "" }) }

// ParseKey reads the last name, or the dotted path, of a key that permtui edits, in any style of spelling.
func ParseKey(name string) (Key, error) {
	return parseName("key", name, Keys(), func(k Key) []string {
		names := []string{k.Title()}
		for _, path := range k.Paths() {
			names = append(names, strings.Join(path, "."), path[len(path)-1])
		}
		return names
	})
}

// Paths returns every place where Claude Code reads the key. A new value goes in the first.
func (k Key) Paths() [][]string {
	var paths [][]string
	for path := range strings.FieldsSeq(cmp.Or(k.row().paths, string(k))) {
		paths = append(paths, strings.Split(path, "."))
	}
	return paths
}

// Group returns the heading under which the key is shown.
func (k Key) Group() KeyGroup { return k.row().group }

func oneOf(choices []string) string {
	if len(choices) == 1 {
		return strconv.Quote(choices[0])
	}
	return strings.Join(choices[:len(choices)-1], ", ") + " or " + choices[len(choices)-1]
}

// Title names the key in plain words, such as "Default mode".
func (k Key) Title() string { return k.row().title }

// IsBool reports whether the key's value is a JSON boolean. The others that permtui edits are strings.
func (k Key) IsBool() bool { return k.row().kind == valueBool }

// Choices returns the values that the key takes, if they are few. DefaultMode also takes "manual".
func (k Key) Choices() []string {
	switch k.row().kind {
	case valueBool:
		return []string{textTrue, textFalse}
	case valueDisable:
		return []string{textDisable}
	case valueMode:
		var names []string
		for _, m := range Modes() {
			names = append(names, string(m))
		}
		return names
	}
	return nil
}

func (k Key) accepts(value string) bool {
	return slices.Contains(k.Choices(), value) || k == DefaultMode && value == manualAlias
}

// IgnoredIn reports whether Claude Code disregards this value of the key in the scope.
func (k Key) IgnoredIn(s Scope, value string) bool {
	row := k.row()
	return slices.Contains(row.ignoredIn, s) && (row.ignoredValues == nil || slices.Contains(row.ignoredValues, value))
}

// Restricts reports whether this value of the key blocks something, so that removing it loosens the settings.
func (k Key) Restricts(value string) bool { return value != "" && value == k.row().strict }

// Unset returns what applies when no file sets the key, as it would be written. It is empty if nothing does.
func (k Key) Unset() string {
	if k.IsBool() {
		return cmp.Or(k.row().unset, textFalse)
	}
	return k.row().unset
}

// Meaning says what a value of the key does. An empty value stands for the key's absence.
func (k Key) Meaning(value string) string {
	row, value := k.row(), cmp.Or(value, k.Unset())
	if mode, err := ParseMode(value); err == nil && row.kind == valueMode {
		return mode.Meaning()
	}
	if value == textTrue || value == textDisable || row.off == "" {
		return row.on
	}
	return row.off
}
