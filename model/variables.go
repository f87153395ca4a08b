package model

import (
	"slices"
	"strings"
)

// Variable names an environment variable of Claude Code that bears on permissions.
// See https://code.claude.com/docs/en/env-vars.
type Variable string

// The variables that permtui reads.
const (
	VarScrub        Variable = "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB"
	VarSafeMode     Variable = "CLAUDE_CODE_SAFE_MODE"
	VarBare         Variable = "CLAUDE_CODE_SIMPLE"
	VarRemovalTimer Variable = "CLAUDE_CODE_DISABLE_DANGEROUS_RM_TIMEOUT"
	VarModel        Variable = "ANTHROPIC_MODEL"
	varOpus         Variable = "ANTHROPIC_DEFAULT_OPUS_MODEL"
	varSonnet       Variable = "ANTHROPIC_DEFAULT_SONNET_MODEL"
	varHaiku        Variable = "ANTHROPIC_DEFAULT_HAIKU_MODEL"
)

var variables = [...]Variable{VarScrub, VarSafeMode, VarBare, VarRemovalTimer, VarModel, varOpus, varSonnet, varHaiku}

// Environ holds what each Variable is when Claude Code starts. In the zero Environ none is set.
type Environ struct{ texts [len(variables)]string }

// ReadEnviron takes each Variable from a function such as os.Getenv.
func ReadEnviron(getenv func(string) string) Environ {
	var e Environ
	for i, name := range variables {
		e.texts[i] = getenv(string(name))
	}
	return e
}

// Variable returns what a variable is in a session, or nil. A file's env key wins over the environment, whose value has
// no Origin. A repository's files can only choose the model.
func (s *Settings) Variable(name Variable) *Value {
	for _, v := range s.activeValues(Env) {
		if v.Name == string(name) && (!v.Scope.InRepository() || strings.HasSuffix(v.Name, "_MODEL")) {
			return &v
		}
	}
	if text := s.Places.Environ.texts[slices.Index(variables[:], name)]; text != "" {
		return &Value{Key: Env, Name: string(name), Text: text}
	}
	return nil
}

// Switch returns a variable if it is set to a word that means yes, and otherwise nil.
func (s *Settings) Switch(name Variable) *Value {
	v := s.Variable(name)
	if v == nil || !MeansOn(strings.TrimSpace(v.Text)) {
		return nil
	}
	return v
}

// MeansOn reports whether a variable's value is a word for yes, in any letter case.
func MeansOn(value string) bool {
	return slices.Contains([]string{"1", textTrue, "yes", "on"}, strings.ToLower(value))
}

// MeansOff reports whether a variable's value is a word for no. A value may mean neither.
func MeansOff(value string) bool {
	return slices.Contains([]string{"0", "false", "no", "off"}, strings.ToLower(value))
}

// Label names a value by its key, or by its own name if it is a member of one.
func (v *Value) Label() string {
	if v.Name != "" {
		return v.Name
	}
	return string(v.Key)
}

// Source says where a value is set: "user settings", or "the environment".
func (v *Value) Source() string {
	if v.Scope == "" {
		return "the environment"
	}
	return string(v.Scope) + " settings"
}

// HooksOff returns the setting or the variable that keeps the hooks in a scope's files from running, or nil.
func (s *Settings) HooksOff(scope Scope) *Value {
	if v := s.PluginHooksOff(scope); v != nil || scope == Managed {
		return v
	}
	return s.PluginOnly("hooks")
}

// PluginHooksOff returns the setting or the variable that keeps the hooks of a scope's plugins from running, or nil.
func (s *Settings) PluginHooksOff(scope Scope) *Value {
	switch all := s.Value(DisableAllHooks); {
	case scope != Managed && s.On(ManagedHooksOnly):
		return s.Value(ManagedHooksOnly)
	case s.On(DisableAllHooks) && (scope != Managed || all.Scope == Managed):
		return all
	case scope == Managed:
		return nil
	case s.Switch(VarSafeMode) != nil:
		return s.Switch(VarSafeMode)
	}
	return s.Switch(VarBare)
}
