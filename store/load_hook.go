package store

import (
	"slices"

	"permtui/model"
	"permtui/store/internal/files"
)

// SettingsForHook is SettingsAt for a hook. It leaves out what no hook's answer depends on: the MCP servers, which
// permtui the hook's entry runs, and the trust record, which can be many megabytes, unless the project has a file that
// needs trust.
func (m *Machine) SettingsForHook(folder string) *model.Settings {
	p := m.project(files.Resolve(folder))
	all := p.readFiles()
	if slices.ContainsFunc(all, dependsOnTrust) {
		return p.withTrust(all)
	}
	return model.NewSettings(p.places, false, all)
}
