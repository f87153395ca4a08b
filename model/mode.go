package model

import "fmt"

// Mode is one of Claude Code's permission modes.
type Mode string

// The six modes.
const (
	ModeDefault     Mode = "default"
	ModeAcceptEdits Mode = "acceptEdits"
	ModePlan        Mode = "plan"
	ModeAuto        Mode = "auto"
	ModeDontAsk     Mode = "dontAsk"
	ModeBypass      Mode = "bypassPermissions"
)

// manualAlias is Claude Code's other name for ModeDefault.
const manualAlias = "manual"

// Modes returns the six modes, in display order.
func Modes() []Mode {
	return []Mode{ModeDefault, ModeAcceptEdits, ModePlan, ModeAuto, ModeDontAsk, ModeBypass}
}

// ParseMode reads a mode's name. "manual" is ModeDefault.
func ParseMode(name string) (Mode, error) {
	if name == manualAlias {
		return ModeDefault, nil
	}
	for _, m := range Modes() {
		if name == string(m) {
			return m, nil
		}
	}
	return "", fmt.Errorf(
		"unknown mode %q; use default (or manual), acceptEdits, plan, auto, dontAsk or bypassPermissions", name)
}

// Meaning says in a sentence what the mode does with a call that no rule decides.
func (m Mode) Meaning() string {
	switch m {
	case ModeAcceptEdits:
		return "Edits files in the workspace freely; asks about other commands."
	case ModePlan:
		return "Reads and plans; asks before any edit."
	case ModeAuto:
		return "A classifier decides in your place, by the auto mode rules."
	case ModeDontAsk:
		return "Never asks: whatever would prompt is denied."
	case ModeBypass:
		return "Runs everything but deny rules, ask rules and critical removals."
	}
	return "Asks before edits and commands. Also called manual."
}

// Start is the mode that a session begins in, and how that is known.
type Start struct {
	Mode Mode
	// Source is the setting that chose the mode. It is nil when the mode is assumed.
	Source *Value
	// Why names the source or the assumption, as a phrase such as "set in user settings".
	Why string
}

// StartMode returns the mode that a new session begins in. Where no file sets one it assumes latest, the mode of the
// project's latest session, and ModeDefault if that is empty.
func (s *Settings) StartMode(latest Mode) Start {
	start := Start{Mode: ModeDefault, Why: "assumed, since no file sets a mode"}
	if v := s.Value(DefaultMode); v != nil {
		mode, _ := ParseMode(v.Text) // A file with an unknown mode yields no value.
		start = Start{Mode: mode, Source: v, Why: fmt.Sprintf("set in %s settings", v.Scope)}
	} else if latest != "" {
		start = Start{Mode: latest, Why: "assumed from the latest session, since no file sets a mode"}
	}
	if by := s.Disabling(start.Mode); by != nil {
		why := fmt.Sprintf("%s is disabled in %s settings", start.Mode, by.Scope)
		return Start{Mode: ModeDefault, Source: by, Why: why}
	}
	return start
}

// Disabling returns the setting that makes a mode unavailable, or nil.
func (s *Settings) Disabling(m Mode) *Value {
	switch m {
	case ModeAuto:
		return s.Value(DisableAutoMode)
	case ModeBypass:
		return s.Value(DisableBypass)
	}
	return nil
}
