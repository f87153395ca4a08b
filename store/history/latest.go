package history

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"permtui/model"
	"permtui/model/parallel"
)

// LatestMode returns the mode of the project's latest session that names one, or "". It reads that transcript, and
// only the first rows of newer ones from other projects.
func (s Source) LatestMode() model.Mode {
	files, _ := s.newestFirst() // Without transcripts the result is empty.
	for _, file := range files {
		file.main.read(s.HoldsCall, func() consumer { return &lastMode{} })
		for last := range consumersOf[*lastMode](file.session) {
			if last.mode != "" && file.main.start != "" {
				return last.mode
			}
		}
	}
	return ""
}

// lastMode is the consumer that keeps the mode which a transcript names last.
type lastMode struct{ mode model.Mode }

func (l *lastMode) wants() eventKinds { return modeSet }

func (l *lastMode) take(e event) bool {
	mode, _ := model.ParseMode(e.mode) // A mode that is not known is empty.
	before := l.mode
	l.mode = cmp.Or(mode, l.mode)
	return l.mode != before
}

// NewestVersion returns the highest version of Claude Code, such as "2.1.358", at the ends of the latest transcripts.
// It is empty if they name none.
func (s Source) NewestVersion() string {
	const endLength = 128 << 10
	var newest string
	files, _ := s.newestFirst() // Without transcripts the result is empty.
	for _, file := range files[:min(len(files), latestPerRefresh)] {
		eachLine(file.main.path, max(file.size-endLength, 0), func(line []byte) bool {
			if version := parseRow(line).version; version != "" && model.CompareVersions(version, newest) > 0 {
				newest = strings.Clone(version)
			}
			return true
		})
	}
	return newest
}

// Start is a folder that sessions have started in.
type Start struct {
	Path string
	// LastUsed is when the transcript of one of them was last written.
	LastUsed time.Time
}

// Starts returns the folders that the source's sessions started in, the last used first. It reads only the first rows
// of each transcript.
func (s Source) Starts(ctx context.Context) ([]Start, error) {
	files, err := s.newestFirst()
	if err != nil {
		return nil, err
	}
	err = parallel.Each(ctx, len(files), func(i int) {
		main := &files[i].main
		main.project = main.projectDir(firstDir(main.path))
	})
	var starts []Start
	seen := map[string]bool{"": true}
	for _, file := range files {
		if path := file.main.project; !seen[path] && s.Holds(path) {
			seen[path], starts = true, append(starts, Start{path, file.written})
		}
	}
	return starts, err
}

// sessionFile is an unread session, with the size and time of its main transcript.
type sessionFile struct {
	*session
	size    int64
	written time.Time
}

// newestFirst returns every session that may belong to the source.
func (s Source) newestFirst() ([]sessionFile, error) {
	paths, err := s.folders()
	var files []sessionFile
	for _, path := range paths {
		f := folder{path: path}
		f.refresh()
		for _, session := range f.sessions {
			if info, err := os.Stat(session.main.path); err == nil && info.Mode().IsRegular() {
				files = append(files, sessionFile{session, info.Size(), info.ModTime()})
			}
		}
	}
	slices.SortStableFunc(files, func(a, b sessionFile) int { return b.written.Compare(a.written) })
	return files, err
}
