package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/model/lint"
	"permtui/store/internal/files"
	"permtui/store/state"
)

const silencesVersion = 1

// silencesFile is the JSON form of silenced.json in the state folder.
type silencesFile struct {
	Version  int            `json:"version"`
	Silences []lint.Silence `json:"silences"`
}

func (m *Machine) silencesPath() string { return filepath.Join(m.StateDir(), "silenced.json") }

// Silences returns what the user has silenced, the oldest first. Silences hold in every project.
func (m *Machine) Silences() ([]lint.Silence, error) {
	path := m.silencesPath()
	data, err := files.Read(path, model.MaxFileBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if files.IsSystemError(err) {
		return nil, fmt.Errorf("permtui could not read %s: %w", path, err)
	}
	if err == nil {
		data, err = model.Decode(data)
	}
	var file silencesFile
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("%s: %w; fix the file, or delete it to show every finding again", path, err)
	case file.Version > silencesVersion:
		return nil, fmt.Errorf("%s is in format %d, and this permtui knows format %d; upgrade permtui",
			path, file.Version, silencesVersion)
	}
	return file.Silences, nil
}

// Silence records a silence, with any secret in its rule masked. One that is already there changes nothing.
func (m *Machine) Silence(x lint.Silence) error {
	if _, err := lint.ParseCode(string(x.Code)); err != nil {
		return err
	}
	return m.editSilences(func(all []lint.Silence) []lint.Silence {
		if slices.Contains(all, x.Masked()) {
			return all
		}
		return append(all, x.Masked())
	})
}

// Unsilence removes exactly that silence. One that is not there changes nothing.
func (m *Machine) Unsilence(x lint.Silence) error {
	return m.editSilences(func(all []lint.Silence) []lint.Silence {
		return slices.DeleteFunc(all, func(other lint.Silence) bool { return other.Masked() == x.Masked() })
	})
}

func (m *Machine) editSilences(edit func([]lint.Silence) []lint.Silence) error {
	ctx, cancel := context.WithTimeout(context.Background(), m.lockWait)
	defer cancel()
	var locks files.Locks
	defer locks.Release()
	if err := state.Create(m.StateDir()); err != nil {
		return err
	} else if err := locks.Exclusive(ctx, m.silencesPath()+".lock"); err != nil {
		return err
	}
	all, err := m.Silences()
	if err != nil {
		return err
	}
	data, err := json.MarshalIndent(silencesFile{Version: silencesVersion, Silences: edit(all)}, "", "  ")
	if err != nil {
		return err
	} else if len(data) >= model.MaxFileBytes {
		return fmt.Errorf("%s is full; silence a whole code instead", m.silencesPath())
	}
	return state.WriteFile(m.silencesPath(), append(data, '\n'))
}
