package store

import (
	"slices"

	"permtui/model"
	"permtui/store/internal/files"
)

// SettingsForHook is SettingsAt for the hook that runs before every tool call. It leaves out what no answer of the hook
// depends on: the MCP servers, which permtui the hook's entry runs, and the trust record, which can be many megabytes,
// unless the project has a file that needs trust.
func (m *Machine) SettingsForHook(folder string) *model.Settings {
	p := m.project(files.Resolve(folder))
	all := p.readFiles()
	s := model.NewSettings(p.places, false, all)
	if slices.ContainsFunc(all, func(f model.File) bool { return f.Exists && s.NeedsTrust(&f) }) && p.trusted() {
		return model.NewSettings(p.places, true, all)
	}
	return s
}
