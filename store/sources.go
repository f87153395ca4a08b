package store

import "permtui/store/internal/files"

// IsHome reports whether a folder is the home folder, by any of its names.
func (m *Machine) IsHome(folder string) bool { return files.Same(folder, m.places.Home) }

// ExtraSources returns the --managed-dir and the --settings that the machine was opened with, for a hook to read the
// same.
func (m *Machine) ExtraSources() (managedDir, settings string) {
	return m.options.ManagedDir, m.options.Settings
}
