// Package state locates and creates the folder in which permtui keeps its journal, grants and caches, and reads and
// writes the files in it. It imports only the standard library, since the hook that runs before every tool call uses
// it.
package state

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Version is the format of the state folder that this build reads and writes.
const Version = 1

const versionFile = "version"

// ConfigDir returns Claude Code's configuration folder as an absolute path: CLAUDE_CONFIG_DIR, or else ~/.claude.
func ConfigDir() (string, error) {
	if dir := os.Getenv("CLAUDE_CONFIG_DIR"); dir != "" {
		return filepath.Abs(dir)
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot find Claude Code's folder: %w; set it, or set CLAUDE_CONFIG_DIR", err)
	}
	return filepath.Abs(filepath.Join(home, ".claude"))
}

// Dir returns the state folder inside Claude Code's configuration folder. It does not create it.
func Dir(configDir string) string { return filepath.Join(configDir, "permtui") }

// Check returns an error if a newer permtui wrote the state folder. An absent folder passes.
func Check(dir string) error {
	path := filepath.Join(dir, versionFile)
	data, err := ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	version, err := strconv.Atoi(strings.TrimSpace(string(data)))
	switch {
	case err != nil:
		return fmt.Errorf("%s holds no format version; delete the file, and permtui writes it again", path)
	case version > Version:
		return fmt.Errorf("%s is in format %d, and this permtui knows format %d; upgrade permtui", dir, version, Version)
	}
	return nil
}

// Create makes the state folder ready for a write: private, ignored by git and marked with its format version.
// Call it before each write and never for a read. It fails as Check does.
func Create(dir string) error {
	if err := Check(dir); err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	for _, file := range [][2]string{{".gitignore", "*\n"}, {versionFile, strconv.Itoa(Version) + "\n"}} {
		path := filepath.Join(dir, file[0])
		if _, err := os.Lstat(path); err == nil {
			continue
		}
		if err := WriteFile(path, []byte(file[1])); err != nil {
			return err
		}
	}
	return nil
}
