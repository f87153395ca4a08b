package store

// Home returns the home folder. It may be empty.
func (m *Machine) Home() string { return m.places.Home }

// ExtraSources returns the --managed-dir and the --settings that the machine was opened with, for a hook to read the
// same.
func (m *Machine) ExtraSources() (managedDir, settings string) {
	return m.options.ManagedDir, m.options.Settings
}
