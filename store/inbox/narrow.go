package inbox

import (
	"errors"
	"io/fs"
	"path/filepath"

	"permtui/store/internal/files"
	"permtui/store/state"
)

// narrowedFlag returns the file that exists while the user wants to see only the project on screen.
func (in *Inbox) narrowedFlag() string { return filepath.Join(in.ledger.dir(), "this-project-only") }

// Narrowed returns what SetNarrowed was last given, in any run.
func (in *Inbox) Narrowed() bool { return files.Exists(in.narrowedFlag()) }

// SetNarrowed remembers whether the inbox lists only the project on screen.
func (in *Inbox) SetNarrowed(narrowed bool) error {
	if !narrowed {
		if err := state.Remove(in.narrowedFlag()); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := state.Create(in.ledger.dir()); err != nil {
		return err
	}
	return state.WriteFile(in.narrowedFlag(), nil)
}
