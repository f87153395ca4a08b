package store

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/store/internal/files"
)

// HookState says whether Claude Code runs permtui's hooks, and if not, why.
type HookState string

// The states.
const (
	HooksNotInstalled HookState = "not-installed"
	HooksInstalled    HookState = "installed"
	// HooksPartial is one hook without the other, or a hook that runs for some tools only.
	HooksPartial HookState = "partial"
	// HooksBinaryGone is a hook whose executable no longer exists.
	HooksBinaryGone HookState = "binary-gone"
	// HooksOtherBinary is hooks that work, but run another permtui than this one.
	HooksOtherBinary HookState = "other-binary"
	// HooksDisabled is a setting that keeps the user's hooks from running, whether or not they are installed.
	HooksDisabled HookState = "disabled"
	// HooksVoid is a user file that is void.
	HooksVoid HookState = "void"
)

// HookStatus describes permtui's hooks in the user's settings.
type HookStatus struct {
	State HookState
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
	// Installed reports that it is in the user's settings, for every tool.
	Installed bool
}

// AnswersPrompts reports whether an answer to a waiting prompt reaches Claude Code.
func (h HookStatus) AnswersPrompts() bool {
	return h.Working() &&
		slices.ContainsFunc(h.Each, func(hook Hook) bool { return hook.Name == "prompt" && hook.Installed })
}

// Working reports whether an approval reaches Claude Code.
func (h HookStatus) Working() bool { return h.State == HooksInstalled || h.State == HooksOtherBinary }

// Hooks returns the status of permtui's hooks. It looks at the disk for their executable.
func (m *Machine) Hooks(settings *model.Settings) HookStatus {
	user := settings.File(model.User)
	self, _ := m.hookCommand() // Without it, hooks are known by their name alone.
	hooks := ownHooks(user.Hooks, self)
	status := HookStatus{}
	if len(hooks) > 0 {
		status.Command = hooks[0].Command
	}
	partial, without := false, ""
	for _, spec := range hookSpecs() {
		installed := slices.ContainsFunc(
			hooks,
			func(h model.Hook) bool { return h.Event == spec.event && matchesAll(h.Matcher) },
		)
		status.Each = append(status.Each, Hook{spec.verb, spec.event, spec.purpose, installed})
		if partial = partial || !installed && !spec.optional; !installed && spec.optional {
			without += " The hook that " + spec.purpose + " is not installed. Add it with `permtui hooks install`."
		}
	}
	is := func(state HookState, label, format string, args ...any) HookStatus {
		status.State, status.Label, status.Advice = state, label, fmt.Sprintf(format, args...)
		return status
	}
	gone := slices.IndexFunc(hooks, func(h model.Hook) bool { return m.locate(h.Command) == "" })
	other := slices.IndexFunc(hooks, func(h model.Hook) bool { return !m.isThisProgram(h.Command) })
	switch blocker := hookBlocker(settings); {
	case user.Void != nil:
		return is(HooksVoid, "user settings are void", "Hooks live in %s. Mend it first: %v.",
			m.places.Tilde(user.Path), user.Void)
	case blocker != "":
		return is(HooksDisabled, "switched off", "%s", blocker)
	case len(hooks) == 0:
		return is(HooksNotInstalled, "not installed", "Answering prompts, approve and retry need hooks in your user settings. %s", howToInstall)
	case gone >= 0:
		status.Command = hooks[gone].Command
		return is(HooksBinaryGone, "binary gone", "The hooks run %s, which is missing. %s", status.Command, howToMend)
	case partial:
		return is(HooksPartial, "partly installed", "A hook is missing, or runs for some tools only. %s", howToMend)
	case other >= 0:
		return is(HooksOtherBinary, "installed, for another permtui",
			"The hooks work, and run %s. To have them run this permtui, install them again.%s", hooks[other].Command, without)
	}
	return is(HooksInstalled, "installed", "Approve and retry work. The hooks run %s.%s", status.Command, without)
}

const (
	howToInstall = "Add them with `permtui hooks install`."
	howToMend    = "Mend that with `permtui hooks install`."
)

// ownHooks returns permtui's handlers, each with its executable as the Command.
func ownHooks(hooks []model.Hook, self string) []model.Hook {
	var own []model.Hook
	paths := ownPaths(hooks, self)
	for _, h := range hooks {
		for _, spec := range hookSpecs() {
			if program := spec.program(h.Command, h.Args, paths); program != "" && h.Event == spec.event {
				h.Command = program
				own = append(own, h)
			}
		}
	}
	return own
}

// hookBlocker explains the setting that keeps the user's hooks from running. It is empty if there is none.
func hookBlocker(settings *model.Settings) string {
	by := settings.HooksOff(model.User)
	if by == nil {
		return ""
	}
	where := by.Source()
	if by.File != "" {
		where += " (" + settings.Places.Where(by.Origin) + ")"
	}
	return fmt.Sprintf("Claude Code runs none of your hooks while %s is set in %s. %s",
		by.Label(), where, cmp.Or(by.Scope.WhyReadOnly(), "Remove it to answer, approve and retry."))
}

// locate returns the executable that a hook's command starts, or "".
func (m *Machine) locate(command string) string {
	if rest, inHome := strings.CutPrefix(command, homePrefix); inHome {
		command = filepath.Join(m.places.Home, rest)
	} else if !files.Exists(command) {
		command = os.ExpandEnv(command)
	}
	if len(command) > 0 && command[0] == '~' {
		command = m.places.Expand(command)
	}
	path, _ := exec.LookPath(command)
	return path
}

// InstallHooks makes the change that adds the hooks to the user file, beside any others, or points them at this permtui.
// If they are so already, saving it changes no settings.
func (m *Machine) InstallHooks(settings *model.Settings) (model.Change, error) {
	command, err := m.hookCommand()
	if err != nil {
		return model.Change{}, err
	}
	change, err := hookChange(settings, "Install permtui's hooks in user settings", model.OpInstallHooks, command)
	if m.needsCopy(command) {
		change.Notes = append(change.Notes, fmt.Sprintf(
			"This permtui is a temporary build, so the hooks run a copy of it, %s. Each install renews the copy.",
			m.places.Tilde(command)))
	}
	if blocker := hookBlocker(settings); blocker != "" {
		change.Notes = append(change.Notes, blocker)
	}
	return change, err
}

// RemoveHooks makes the change that takes permtui's hooks out of the user file, and leaves all others.
func (m *Machine) RemoveHooks(settings *model.Settings) (model.Change, error) {
	self, _ := m.hookCommand() // Without it, hooks are known by their name alone.
	change, err := hookChange(settings, "Remove permtui's hooks from user settings", model.OpRemoveHooks, self)
	if m.Hooks(settings).Command == m.lastingCopy() && files.Exists(m.lastingCopy()) {
		change.Notes = []string{fmt.Sprintf("The copy of permtui that they ran stays, for undo. You can delete %s.",
			m.places.Tilde(m.lastingCopy()))}
	}
	return change, err
}

func hookChange(settings *model.Settings, summary string, op model.Op, command string) (model.Change, error) {
	if user := settings.File(model.User); user.Void != nil {
		return model.Change{}, &model.VoidError{File: *user}
	}
	return model.Change{Summary: summary, Edits: []model.Edit{{Op: op, Scope: model.User, Text: command}}}, nil
}
