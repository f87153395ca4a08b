// Package plistjson turns a macOS property list into the JSON of a settings file. Only macOS builds import it.
package plistjson

import (
	"encoding/json"
	"fmt"

	"howett.net/plist"
)

// Convert reads a property list in any of its formats.
func Convert(data []byte) ([]byte, error) {
	var settings map[string]any
	if _, err := plist.Unmarshal(data, &settings); err != nil {
		return nil, fmt.Errorf("it is not a property list of settings: %w", err)
	}
	return json.Marshal(settings)
}
