package history

import (
	"cmp"
	"os"
	"slices"
	"time"

	"permtui/model"
)

// LatestMode returns the permission mode that the project's latest session was last in. It is empty when no session
// says. It reads that one transcript, and of newer ones from other projects only the start.
func (s Source) LatestMode() model.Mode {
	type file struct {
		path     string
		modified time.Time
	}
	var files []file
	sessions, _ := s.sessions() // Transcripts that cannot be listed say nothing.
	for _, session := range sessions {
		if info, err := os.Stat(session.main.path); err == nil {
			files = append(files, file{session.main.path, info.ModTime()})
		}
	}
	slices.SortFunc(files, func(a, b file) int { return cmp.Or(b.modified.Compare(a.modified), cmp.Compare(a.path, b.path)) })
	for _, f := range files {
		if mode := s.lastMode(f.path); mode != "" {
			return mode
		}
	}
	return ""
}

func (s Source) lastMode(path string) model.Mode {
	var mode model.Mode
	placed, belongs := false, false
	new(cursor).follow(path, func(line []byte, _ span) bool {
		if placed && !mayHoldMode(line) {
			return true
		}
		r := parseRow(line)
		if !placed && r.cwd != "" {
			placed, belongs = true, s.holds(r.cwd)
		}
		if named, err := model.ParseMode(r.mode); err == nil {
			mode = named
		}
		return belongs || !placed
	})
	if !belongs {
		return ""
	}
	return mode
}
