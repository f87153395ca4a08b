package automode

import (
	"time"

	"permtui/model"
	"permtui/model/decide"
)

// Window is how far back blocks are grouped and calls are counted. Claude Code keeps transcripts that long by default.
const Window = 30 * 24 * time.Hour

// Projects gives each past call the settings of its own project. It is not safe for concurrent use.
type Projects struct {
	// Settings are those of the project on screen.
	Settings *model.Settings
	Disk     model.Disk
	// SettingsAt returns the settings of another start folder.
	SettingsAt func(start string) *model.Settings

	opened map[string]project
}

type project struct {
	settings *model.Settings
	engine   *decide.Engine
}

// at returns the project of the sessions that start in a folder. Without a folder it is the one on screen.
func (p *Projects) at(start string) project {
	if known, ok := p.opened[start]; ok {
		return known
	}
	settings := p.Settings
	if start != "" && start != settings.Places.Cwd {
		settings = p.SettingsAt(start)
	}
	if p.opened == nil {
		p.opened = map[string]project{}
	}
	p.opened[start] = project{settings, decide.New(settings, p.Disk)}
	return p.opened[start]
}
