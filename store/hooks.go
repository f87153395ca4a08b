package store

import (
	"permtui/model"
	"permtui/store/hooks"
	"permtui/store/internal/journal"
)

// Hooks returns the status of permtui's hooks.
func (m *Machine) Hooks(settings *model.Settings) hooks.Status {
	return m.HookInstaller().Status(settings)
}

// HookInstaller returns the installer of permtui's hooks on this machine.
func (m *Machine) HookInstaller() hooks.Installer {
	return hooks.Installer{Places: m.places, StateDir: m.StateDir(), Program: m.program}
}

// copyProgram preserves a temporary build of permtui, if the edits point the hooks at it.
func (m *Machine) copyProgram(edits []model.Edit) error {
	if !m.HookInstaller().NeedsCopy(edits) {
		return nil
	}
	w, err := m.beginWrite()
	if err != nil {
		return err
	}
	defer w.end()
	if err := m.HookInstaller().Copy(); err != nil {
		return saveError(m.HookInstaller().CopyPath(), err)
	}
	return nil
}

// beforeInstall returns the user file as it was before the hooks were installed, if nothing else has changed it since.
// Otherwise it returns removed, the file with the hooks taken out. Only the journal knows whether the file, or an empty
// container in it, was there before them.
func (m *Machine) beforeInstall(d *draft, removed []byte) []byte {
	entries, err := m.entries()
	if err != nil || journal.Same(removed, d.before) {
		return removed
	}
	text := d.before
	for e := range entries {
		if e.InstallsHooks && e.Files[0].Path == d.path && journal.Same(e.Files[0].After, text) {
			text = e.Files[0].Before
			if len(m.HookInstaller().Handlers(new(model.ParseFile(d.scope, d.path, text)))) == 0 {
				return text
			}
		}
	}
	return removed
}
