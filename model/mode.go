package model

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"permtui/model/internal/wordlist"
)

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

// ParseMode reads a mode's name, in any style of spelling. "manual" is ModeDefault.
func ParseMode(name string) (Mode, error) {
	if wordlist.Fold(name) == manualAlias {
		return ModeDefault, nil
	}
	for _, m := range Modes() {
		if wordlist.Fold(name) == wordlist.Fold(string(m)) {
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
	// Source is the setting or the variable that chose the mode. It is nil when the mode is assumed or asked for.
	Source *Value
	// Why names the source or the assumption, as a phrase such as "set in user settings". It is empty for a mode that
	// is asked for.
	Why string
	// Assumed reports that nothing sets the mode, so that a session may begin in another.
	Assumed bool
}

// StartMode returns the mode that a new session begins in. Where no file sets one it assumes latest, the mode of the
// project's latest session, and ModeAuto if that is empty.
func (s *Settings) StartMode(latest Mode) Start {
	start := Start{Mode: ModeAuto, Why: "assumed, since no file sets a mode", Assumed: true}
	if v := s.Value(DefaultMode); v != nil {
		mode, _ := ParseMode(v.Text) // A file with an unknown mode yields no value.
		start = Start{Mode: mode, Source: v, Why: "set in " + v.Source()}
	} else if ignored := s.ignoredBypass(); ignored != nil {
		start = Start{Mode: ModeDefault, Source: ignored, Why: "since bypassPermissions cannot be set in " + ignored.Source()}
	} else if latest != "" && (latest != ModeBypass || s.Disabling(latest) == nil) {
		start = Start{Mode: latest, Why: "assumed from the latest session, since no file sets a mode", Assumed: true}
	}
	if by := s.Disabling(start.Mode); by != nil {
		return Start{Mode: ModeDefault, Source: by, Why: s.WhyNot(start.Mode)}
	}
	return start
}

// ignoredBypass returns a project or local file's defaultMode of bypassPermissions, or nil. Claude Code ignores that
// value, and then starts in default mode rather than auto.
func (s *Settings) ignoredBypass() *Value {
	for _, v := range s.Values(DefaultMode) {
		if v.Standing == IgnoredHere && Mode(v.Text) == ModeBypass {
			return &v
		}
	}
	return nil
}

// StartIn returns the mode that a session begins in when it asks for one, as with --permission-mode. The empty mode
// asks for none.
func (s *Settings) StartIn(asked Mode) Start {
	by := s.Disabling(asked)
	switch {
	case asked == "":
		return s.StartMode("")
	case by == nil:
		return Start{Mode: asked}
	case by.Key == DisableBypass:
		start := s.StartMode("")
		start.Why = s.WhyNot(asked)
		return start
	}
	return Start{Mode: ModeDefault, Source: by, Why: s.WhyNot(asked)}
}

// WhyNot says in a phrase why a session cannot begin in the mode. It is empty if it can.
func (s *Settings) WhyNot(m Mode) string {
	by := s.Disabling(m)
	switch {
	case by == nil:
		return ""
	case by.Name == string(VarScrub):
		return fmt.Sprintf("%s in %s forces default mode", by.Name, by.Source())
	case by.Key == Model || by.Key == Env:
		return fmt.Sprintf("the model %s, set in %s, has no auto mode", by.Text, by.Source())
	}
	return fmt.Sprintf("%s is disabled in %s", m, by.Source())
}

// Disabling returns the setting or the variable that keeps a session from beginning in a mode, or nil.
func (s *Settings) Disabling(m Mode) *Value {
	if scrub := s.Switch(VarScrub); scrub != nil && m != ModeDefault && m != "" {
		return scrub
	}
	switch m {
	case ModeAuto:
		return cmp.Or(s.Value(DisableAutoMode), s.modelWithoutAuto())
	case ModeBypass:
		return s.Value(DisableBypass)
	}
	return nil
}

// modelWithoutAuto returns the value that names the session's model, if that is older than version 4.6.
// See https://code.claude.com/docs/en/permission-modes#eliminate-prompts-with-auto-mode.
func (s *Settings) modelWithoutAuto() *Value {
	v := cmp.Or(s.Variable(VarModel), s.Value(Model))
	if v == nil {
		return nil
	}
	switch alias, _, _ := strings.Cut(strings.ToLower(v.Text), "["); alias {
	case "opus":
		v = cmp.Or(s.Variable(varOpus), v)
	case "sonnet":
		v = cmp.Or(s.Variable(varSonnet), v)
	case "haiku":
		v = cmp.Or(s.Variable(varHaiku), v)
	}
	// The version comes before or after the family's name, and a date may follow: claude-3-5-haiku-20241022.
	_, id, _ := strings.Cut(strings.ToLower(v.Text), "claude-")
	var version []int
	for field := range strings.FieldsFuncSeq(id, func(r rune) bool { return strings.ContainsRune("-@[", r) }) {
		if n, err := strconv.Atoi(field); err == nil && n < 100 {
			version = append(version, n)
		}
	}
	version = append(version, 0)
	if len(version) > 1 && (version[0] < 4 || version[0] == 4 && version[1] < 6) {
		return v
	}
	return nil
}
