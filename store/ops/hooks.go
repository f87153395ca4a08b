package ops

import "permtui/model"

// InstallHooks returns the change that adds permtui's hooks to the user's settings.
func (p *Project) InstallHooks(s *model.Settings) (model.Change, error) {
	return p.store.HookInstaller().Install(s)
}

// RemoveHooks returns the change that removes permtui's hooks.
func (p *Project) RemoveHooks(s *model.Settings) (model.Change, error) {
	return p.store.HookInstaller().Uninstall(s)
}
