package history

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/parallel"
)

// The command /cd moves a session's transcript to the folder of the new project, and adds a row that names the new
// directory. The earlier rows stay as they were. Source.HoldsCall says which project shows which calls.

// longestMoveRow bounds the length of that row.
const longestMoveRow = 16 << 10

// movedTo returns the directory that a line says the session has moved to, or "".
func movedTo(line []byte) string {
	if len(line) > longestMoveRow || !bytes.Contains(line, []byte(`"relocatedCwd"`)) {
		return ""
	}
	return strings.Clone(parseRow(line).movedTo)
}

// lastMove returns the last directory that a transcript moves to after an offset, or "".
func lastMove(path string, offset int64) (dir string) {
	eachLine(path, offset, func(line []byte) bool {
		if to := movedTo(line); to != "" {
			dir = to
		}
		return true
	})
	return dir
}

// firstDir returns the first directory that a transcript names, or "".
func firstDir(path string) (dir string) {
	eachLine(path, 0, func(line []byte) bool {
		dir = strings.Clone(parseRow(line).cwd)
		return dir == ""
	})
	return dir
}

// foldersMovedTo returns the folders of other projects that have a session which started in the source's project. own
// holds the project's own folders. It reads the first rows of every other transcript.
func (s Source) foldersMovedTo(own []string) []string {
	if s.inverted || len(s.Roots) == 0 {
		return nil
	}
	others, _ := Source{ConfigDir: s.ConfigDir}.folders() // Listing the project's own has reported any error.
	parallel.All(len(others), func(i int) {
		f := folder{path: others[i]}
		if !slices.Contains(own, f.path) {
			f.refresh()
		}
		if !slices.ContainsFunc(f.sessions, func(other *session) bool { return s.Holds(firstDir(other.main.path)) }) {
			others[i] = ""
		}
	})
	return slices.DeleteFunc(others, func(path string) bool { return path == "" })
}

// isFiledUnder reports whether the transcript lies in the folder for sessions that start in dir.
func (t *transcript) isFiledUnder(dir string) bool {
	return stem(filepath.Base(filepath.Dir(t.path))) == stem(model.FolderName(dir))
}

// projectDir returns the directory that says which project the transcript belongs to, given the first one that it
// names. It reads the file only if that has been moved.
func (t *transcript) projectDir(first string) string {
	if t.agent != "" || first == "" || t.isFiledUnder(first) {
		return first
	}
	if last := lastMove(t.path, 0); last != "" {
		return last
	}
	return first
}

// hasJustMoved reports whether the row for a move has been added since the moved file was first read.
func (t *transcript) hasJustMoved() bool {
	if t.agent != "" || t.project == "" || t.isFiledUnder(t.project) {
		return false
	}
	// The row may have been half written at the last read. The reading of a foreign file stops near its start.
	return lastMove(t.path, max(t.cursor.offset-1, t.cursor.info.Size()-longestMoveRow, 0)) != ""
}
