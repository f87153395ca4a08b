package store

import (
	"os/user"
	"path/filepath"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/plistjson"
)

// managedPreferences is where macOS writes the domains of configuration profiles, with a folder for each user's.
const managedPreferences = "/Library/Managed Preferences"

func systemPolicy() policy {
	p := policy{dir: "/Library/Application Support/ClaudeCode"}
	if me, err := user.Current(); err == nil {
		p.system = append(p.system, preferences(filepath.Join(managedPreferences, me.Username)))
	}
	p.system = append(p.system, preferences(managedPreferences))
	return p
}

func preferences(dir string) systemSource {
	path := filepath.Join(dir, "com.anthropic.claudecode.plist")
	return systemSource{label: path, read: func() ([]byte, error) {
		data, err := files.Read(path, model.MaxFileBytes)
		if err != nil {
			return nil, err
		}
		return plistjson.Convert(data)
	}}
}
