package store

import (
	"path/filepath"

	"permtui/store/internal/files"
	"permtui/store/state"
)

func (m *Machine) setupSeenPath() string { return filepath.Join(m.StateDir(), "setup-seen") }

// SetupSeen reports whether MarkSetupSeen has been called on this machine.
func (m *Machine) SetupSeen() bool { return files.Exists(m.setupSeenPath()) }

// MarkSetupSeen records that the user has opened the setup dialog.
func (m *Machine) MarkSetupSeen() error {
	if err := state.Create(m.StateDir()); err != nil {
		return err
	}
	return state.WriteFile(m.setupSeenPath(), nil)
}
