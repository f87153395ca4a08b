// Package history reads what Claude Code records of its sessions: the transcripts, and the files of the sessions that
// run. Neither format is documented, so all knowledge of them is here, and whatever is not understood is skipped.
package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
)

// Source chooses the sessions to read.
type Source struct {
	// ConfigDir is Claude Code's configuration folder.
	ConfigDir string
	// Roots holds the project's folders: a session belongs to it if it started in or below one. With none, every
	// session does.
	Roots []string
	// inverted makes the source hold just the sessions that do not belong to the project.
	inverted bool
}

// Elsewhere returns the source of all other sessions.
func (s Source) Elsewhere() Source {
	s.inverted = !s.inverted
	return s
}

// Progress is told how many sessions of a scan are done. It may be nil, and is called from several goroutines.
type Progress func(done, total int)

// Skipped counts what a scan had to leave out.
type Skipped struct {
	// Lines counts the lines over the size limit, and Files the transcripts that could not be read.
	Lines, Files int
}

// String says what was left out, in a sentence. It is empty if nothing was.
func (s Skipped) String() string {
	var parts []string
	if s.Lines > 0 {
		parts = append(parts, fmt.Sprintf("%s over %d MiB", display.Count(s.Lines, "transcript line"), maxLineBytes>>20))
	}
	if s.Files > 0 {
		parts = append(parts, display.Count(s.Files, "transcript")+" that could not be read")
	}
	if parts == nil {
		return ""
	}
	return "Skipped " + strings.Join(parts, " and ") + "."
}

func (s Source) projects() string { return filepath.Join(s.ConfigDir, "projects") }

// folders returns the folders that may hold the project's sessions. A name only narrows the search, since two paths
// can share one.
func (s Source) folders() ([]string, error) {
	entries, err := os.ReadDir(s.projects())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read Claude Code's transcripts: %w", err)
	}
	var paths []string
	for _, entry := range entries {
		name := stem(entry.Name())
		below := func(root string) bool { return strings.HasPrefix(name, stem(model.FolderName(root))) }
		if s.inverted || len(s.Roots) == 0 || slices.ContainsFunc(s.Roots, below) {
			paths = append(paths, filepath.Join(s.projects(), entry.Name()))
		}
	}
	return paths, nil
}

// stem normalises the name of a project's folder for comparison. Claude Code cuts long names, and systems differ in
// letter case and in how many characters an accented letter takes.
func stem(name string) string {
	const safeLength = 150
	return strings.ToLower(strings.ReplaceAll(name[:min(len(name), safeLength)], "-", ""))
}

// Holds reports whether a session that started in cwd is one of the source's.
func (s Source) Holds(cwd string) bool { return s.inverted != s.inRoots(cwd) }

// HoldsCall reports whether the source has the calls that a session made when its start folder was start, given that
// it is latest now. The two differ only after /cd: earlier calls stay in the old project, and show in the new one too.
func (s Source) HoldsCall(start, latest string) bool {
	return s.inverted != (s.inRoots(start) || latest != start && s.inRoots(latest))
}

func (s Source) inRoots(dir string) bool {
	return len(s.Roots) == 0 || slices.ContainsFunc(s.Roots, func(root string) bool {
		_, below := model.Below(root, dir)
		return below
	})
}
