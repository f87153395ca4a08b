package history

import (
	"bytes"
	"path/filepath"
	"strings"

	"permtui/model"
)

// The command /cd moves a session's transcript to the folder of the new project, and adds a row that names the new
// directory. The earlier rows stay as they were. The whole session then belongs to the new project.

// movedTo returns the directory that a line says the session has moved to, or "".
func movedTo(line []byte) string {
	const longestRow = 16 << 10
	if len(line) > longestRow || !bytes.Contains(line, []byte(`"relocatedCwd"`)) {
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

// isFiledUnder reports whether the transcript lies in the folder for sessions that start in dir.
func (t *transcript) isFiledUnder(dir string) bool {
	return stem(filepath.Base(filepath.Dir(t.path))) == stem(model.FolderName(dir))
}

// projectDir returns the directory that says which project the transcript belongs to, given the first one that it
// names. It reads the file only if that has been moved.
func (t *transcript) projectDir(first string) string {
	if t.agent != "" || t.isFiledUnder(first) {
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
	return lastMove(t.path, t.cursor.info.Size()-1) != ""
}
