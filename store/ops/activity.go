package ops

import "permtui/model"

// SettingsAt returns the settings that a session started in an absolute folder would read now.
func (p *Project) SettingsAt(folder string) *model.Settings { return p.store.SettingsAt(folder) }
