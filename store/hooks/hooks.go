// Package hooks installs permtui's hooks in the user's settings, stores the kinds with them, and says whether Claude
// Code runs them. What the hooks do when they run is in package inbox.
package hooks

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/store/internal/files"
)

// Installer makes the changes that point the hooks at the running permtui.
type Installer struct {
	// Places needs Home, and StateDir is permtui's state folder.
	Places   model.Places
	StateDir string
	// Program finds the running permtui.
	Program func() (Program, error)
}

// Install returns the change that adds the hooks to the user file, beside any others, or points them at this permtui.
// It keeps the kinds. If the hooks are installed already, saving it changes no settings.
func (in Installer) Install(settings *model.Settings) (model.Change, error) {
	if _, err := in.command(); err != nil {
		return model.Change{}, err
	}
	change, err := newChange(settings, "Install permtui's hooks in user settings", model.OpInstallHooks)
	if in.NeedsCopy(change.Edits) {
		change.Notes = append(change.Notes, fmt.Sprintf(
			"This permtui is a temporary build, so the hooks run a copy of it, %s. Each install renews the copy.",
			in.Places.Tilde(in.CopyPath())))
	}
	if reason := whyDisabled(settings); reason != "" {
		change.Notes = append(change.Notes, reason)
	}
	return change, err
}

// Uninstall returns the change that takes permtui's hooks, and so the kinds, out of the user file. Other hooks stay.
func (in Installer) Uninstall(settings *model.Settings) (model.Change, error) {
	change, err := newChange(settings, "Remove permtui's hooks from user settings", model.OpRemoveHooks)
	var lost []string
	for _, l := range slices.Backward(model.RuleLists()) {
		if names := settings.KindArgs().Names(l); len(names) > 0 {
			lost = append(lost, strings.Join(names, ", ")+" in "+l.Title())
		}
	}
	if len(lost) > 0 {
		change.Notes = append(change.Notes, "These kinds go with the hooks: "+strings.Join(lost, "; ")+".")
	}
	if in.Status(settings).Command == in.CopyPath() && files.Exists(in.CopyPath()) {
		change.Notes = append(change.Notes, fmt.Sprintf(
			"The copy of permtui that they ran stays, for undo. You can delete %s.", in.Places.Tilde(in.CopyPath())))
	}
	return change, err
}

func newChange(settings *model.Settings, summary string, op model.Op) (model.Change, error) {
	if user := settings.File(model.User); user.Invalid != nil {
		return model.Change{}, &model.InvalidFileError{File: *user}
	}
	return model.Change{Summary: summary, Edits: []model.Edit{{Op: op, Scope: model.User}}}, nil
}

// ownPrograms returns the executables that count as permtui in a file.
func (in Installer) ownPrograms(f *model.File) model.OwnPrograms {
	self, _ := in.command() // Without it, hooks are recognised by their program's name.
	return append(f.OwnPrograms(), self)
}

// Handlers returns permtui's own handlers in a file.
func (in Installer) Handlers(f *model.File) []model.Hook {
	own := in.ownPrograms(f)
	return slices.DeleteFunc(slices.Clone(f.Hooks), func(h model.Hook) bool { return !own.Runs(h) })
}
