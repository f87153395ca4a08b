package hooks

import (
	"cmp"
	"fmt"
	"slices"

	"permtui/model"
)

// State says whether Claude Code runs permtui's hooks, and if not, why.
type State string

// The states.
const (
	NotInstalled State = "not-installed"
	Installed    State = "installed"
	// Partial means that "hook pre" or "hook denied" is missing, or runs for some calls only. Without "hook prompt" the
	// hooks still count as installed, and Status.AnswersPrompts is false.
	Partial State = "partial"
	// BinaryGone means that a hook's executable no longer exists.
	BinaryGone State = "binary-gone"
	// OtherBinary means that the hooks run, but run another permtui than this one.
	OtherBinary State = "other-binary"
	// Disabled means that a setting keeps the user's hooks from running, whether or not they are installed.
	Disabled State = "disabled"
	// Invalid means that Claude Code ignores the user file, because it is invalid.
	Invalid State = "void"
)

// Status describes permtui's hooks in the user's settings.
type Status struct {
	State State
	// Label names the state in a few words.
	Label string
	// Advice says in a sentence or two what that means, and what to do.
	Advice string
	// Command is the executable that the hooks run. It is empty if the user file has none.
	Command string
	Each    []Hook
}

// Hook is one of permtui's hooks.
type Hook struct {
	// Name is the argument after "hook", and Event is when Claude Code runs it.
	Name, Event, Purpose string
	// Installed reports that it is in the user's settings, for every call.
	Installed bool
}

// AnswersPrompts reports whether an answer to a waiting prompt reaches Claude Code.
func (s Status) AnswersPrompts() bool {
	answers := func(h Hook) bool { return h.Event == model.EventPermissionRequest && h.Installed }
	return s.Working() && slices.ContainsFunc(s.Each, answers)
}

// Working reports whether an approval reaches Claude Code.
func (s Status) Working() bool { return s.State == Installed || s.State == OtherBinary }

const (
	howToInstall = "Add them with `permtui hooks install`."
	howToFix     = "Fix that with `permtui hooks install`."
)

// Status returns the status of permtui's hooks. It looks on the disk for their executable.
func (in Installer) Status(settings *model.Settings) Status {
	user := settings.File(model.User)
	handlers := in.Handlers(user)
	var programs []string
	for _, h := range handlers {
		program, _ := h.Words()
		programs = append(programs, program)
	}
	status := Status{Command: cmp.Or(programs...)}
	partial, missing := false, ""
	for _, spec := range specs {
		installed := slices.ContainsFunc(handlers, func(h model.Hook) bool {
			return h.Event == spec.event && h.DecidesEveryCall()
		})
		status.Each = append(status.Each, Hook{model.OwnHookName(spec.event), spec.event, spec.purpose, installed})
		if !installed && spec.optional {
			missing += " The hook that " + spec.purpose + " is not installed. Add it with `permtui hooks install`."
		} else if !installed {
			partial = true
		}
	}
	is := func(state State, label, format string, args ...any) Status {
		status.State, status.Label, status.Advice = state, label, fmt.Sprintf(format, args...)
		return status
	}
	gone := slices.IndexFunc(programs, func(program string) bool { return in.locate(program) == "" })
	other := slices.IndexFunc(programs, func(program string) bool { return !in.isThisProgram(program) })
	switch disabled := whyDisabled(settings); {
	case user.Invalid != nil:
		return is(Invalid, "user settings are invalid", "The hooks are stored in %s. Fix it first: %v.",
			in.Places.Tilde(user.Path), user.Invalid)
	case disabled != "":
		return is(Disabled, "switched off", "%s", disabled)
	case len(handlers) == 0:
		return is(NotInstalled, "not installed",
			"Answering prompts, approve and retry need hooks in your user settings. %s", howToInstall)
	case gone >= 0:
		status.Command = programs[gone]
		return is(BinaryGone, "binary gone", "The hooks run %s, which is missing. %s", status.Command, howToFix)
	case partial && settings.KindHook() != nil && settings.KindStanding() == model.Active:
		return is(Partial, "for kinds only",
			"Your kinds are enforced. Answering prompts, approve and retry need the other hooks. %s", howToInstall)
	case partial:
		return is(Partial, "partly installed", "A hook is missing, or runs for some calls only. %s", howToFix)
	case other >= 0 && settings.KindStanding() == model.HookOther:
		return is(OtherBinary, "installed, for another permtui",
			"The hooks run %s, which may not enforce your kinds. %s%s", programs[other], howToFix, missing)
	case other >= 0:
		return is(OtherBinary, "installed, for another permtui",
			"The hooks work, and run %s. To have them run this permtui, install them again.%s", programs[other], missing)
	}
	return is(Installed, "installed", "Approve and retry work. The hooks run %s.%s", status.Command, missing)
}

// ProgramStanding says whether the handler that holds a file's kinds runs this permtui. It is the file's HookProgram.
func (in Installer) ProgramStanding(f *model.File) model.Standing {
	for _, h := range f.Hooks {
		switch program, _ := h.Words(); {
		case len(h.KindArgs()) == 0:
		case in.locate(program) == "":
			return model.HookMissing
		case !in.isThisProgram(program):
			return model.HookOther
		}
	}
	return model.Active
}

// whyDisabled explains the setting that keeps the user's hooks from running. It is empty if there is none.
func whyDisabled(settings *model.Settings) string {
	by := settings.HooksOff(model.User)
	if by == nil {
		return ""
	}
	where := by.Source()
	if by.File != "" {
		where += " (" + settings.Places.Where(by.Origin) + ")"
	}
	return fmt.Sprintf("Claude Code runs none of your hooks while %s is set in %s. %s",
		by.Label(), where, cmp.Or(by.Scope.WhyReadOnly(), "Remove it to answer prompts, approve calls and use kinds."))
}
