package store

import "golang.org/x/sys/windows/registry"

func systemPolicy() policy {
	return policy{
		system: []systemSource{registryValue("HKLM", registry.LOCAL_MACHINE)},
		dir:    `C:\Program Files\ClaudeCode`,
		user:   []systemSource{registryValue("HKCU", registry.CURRENT_USER)},
	}
}

func registryValue(hiveName string, hive registry.Key) systemSource {
	const path = `SOFTWARE\Policies\ClaudeCode`
	return systemSource{label: hiveName + `\` + path + `\Settings`, read: func() ([]byte, error) {
		key, err := registry.OpenKey(hive, path, registry.QUERY_VALUE)
		if err != nil {
			return nil, err
		}
		defer key.Close()
		text, _, err := key.GetStringValue("Settings")
		return []byte(text), err
	}}
}
