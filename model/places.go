package model

import (
	"fmt"
	"runtime"
	"strings"
	"unicode/utf16"
)

// Places holds the absolute folders, and the environment, that give settings their meaning.
type Places struct {
	// System says how the paths are spelled and compared.
	System System
	Home   string
	// ConfigDir is Claude Code's configuration folder, normally ~/.claude.
	ConfigDir string
	// Cwd is the folder that a session starts in.
	Cwd string
	// Root is the git root above Cwd, reached through worktrees. Outside git it is Cwd.
	Root string
	// FlagDir is the folder of the --settings file. It is Cwd for inline JSON.
	FlagDir string
	// ManagedDir holds the managed files, and TempDir is Claude Code's own temporary folder, such as /tmp/claude-1000.
	// Either may be empty.
	ManagedDir, TempDir string
	Environ             Environ
}

// Anchor returns the folder that a path rule with one leading slash starts at in the scope.
func (p Places) Anchor(s Scope) string {
	switch s {
	case User:
		return p.ConfigDir
	case Flag:
		return p.FlagDir
	}
	return p.Cwd
}

// Expand makes a path absolute as Claude Code does for an additional directory: "~" is the home folder, and a
// relative path starts at Cwd.
func (p Places) Expand(path string) string {
	switch slashed := p.System.ToSlash(path); {
	case path == "~" || strings.HasPrefix(slashed, "~/"):
		return p.System.Join(p.Home, path[1:])
	case p.System.IsAbs(path):
		return p.System.Clean(path)
	case strings.HasPrefix(slashed, "/"): // On Windows, \data is on the current drive.
		drive, _ := p.System.cutVolume(p.Cwd)
		return p.System.Clean(drive + slashed)
	}
	return p.System.Join(p.Cwd, path)
}

// MemoryFolder returns the folder that a value of autoMemoryDirectory names. It returns "" for one that Claude Code
// rejects: a relative path, "~" alone, or the root.
func (p Places) MemoryFolder(value string) string {
	dir := p.Expand(value)
	belowHome := strings.HasPrefix(p.System.ToSlash(value), "~/") && !p.System.Contains(dir, p.Home)
	if p.System.IsRoot(dir) || !belowHome && !p.System.IsAbs(value) {
		return ""
	}
	return dir
}

// Tilde writes a path below the home folder with a leading "~", and with slashes on every system: that is how
// rules spell it, and the one form that PowerShell and Git Bash both take.
func (p Places) Tilde(path string) string {
	if rel, ok := p.System.Below(p.Home, path); ok && !p.System.IsRoot(p.Home) {
		return p.System.ToSlash(p.System.Join("~", rel))
	}
	return path
}

// Short writes a path as briefly as stays clear: from Cwd if it is inside, and otherwise as Tilde does.
func (p Places) Short(path string) string {
	_, inConfig := p.System.Below(p.ConfigDir, path)
	if rel, ok := p.System.Below(p.Cwd, path); ok && rel != "." && !inConfig && !p.System.IsRoot(p.Cwd) {
		return p.System.ToSlash(rel)
	}
	return p.Tilde(path)
}

// Where writes an origin as "~/.claude/settings.json:14".
func (p Places) Where(o Origin) string {
	if o.Line == 0 {
		return p.Tilde(o.File)
	}
	return fmt.Sprintf("%s:%d", p.Tilde(o.File), o.Line)
}

// Below is System.Below for the system that the program runs on. Code that has Places uses their System instead.
func Below(dir, path string) (rel string, ok bool) { return SystemOf(runtime.GOOS).Below(dir, path) }

// FolderName returns what Claude Code calls its own folders for the sessions that start in dir. It cuts a name of over
// 200 characters and adds a hash, which FolderName does not.
func FolderName(dir string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(dir)) {
		if 'a' <= unit && unit <= 'z' || 'A' <= unit && unit <= 'Z' || '0' <= unit && unit <= '9' {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	return string(name)
}

// Unread says, as a clause, that a read of a file failed on permtui's side.
func (p Places) Unread(path string, cause error) string {
	return "permtui could not read " + p.Tilde(path) + " (" + cause.Error() + ")"
}
