package store

import (
	"os"
	"time"

	"permtui/model"
	"permtui/store/internal/files"
)

// IsHome reports whether a folder is the home folder, by any of its names.
func (m *Machine) IsHome(folder string) bool { return files.Same(folder, m.places.Home) }

// ExtraSources returns the --managed-dir and the --settings that the machine was opened with, for a hook to read the
// same.
func (m *Machine) ExtraSources() (managedDir, settings string) {
	return m.options.ManagedDir, m.options.Settings
}

// AutoModeSaved returns when the user's file was last written, and the latest such time of the other files that the
// classifier reads. Only files with auto mode settings count; without one, the time is zero.
func AutoModeSaved(s *model.Settings) (user, others time.Time) {
	for _, f := range s.Files {
		if f.AutoModeLine == 0 || f.Scope.InRepository() {
			continue
		}
		switch info, err := os.Stat(f.Path); {
		case err != nil:
		case f.Scope == model.User:
			user = info.ModTime()
		case info.ModTime().After(others):
			others = info.ModTime()
		}
	}
	return user, others
}
