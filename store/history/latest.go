package history

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"permtui/model"
)

// Latest is how a session last ran. What its transcript does not say is empty.
type Latest struct {
	Mode model.Mode
	// Model is the id of the model that replied last, such as "claude-opus-4-5".
	Model string
}

// Latest describes the project's latest session that names a mode. It reads that one transcript, and of newer ones
// from other projects only the start.
func (s Source) Latest() Latest {
	files, _ := s.newestFirst() // Transcripts that cannot be listed say nothing.
	for _, file := range files {
		file.main.read(s.holds, func() consumer { return &Latest{} })
		for latest := range consumersOf[*Latest](file.session) {
			if latest.Mode != "" && file.main.start != "" {
				return *latest
			}
		}
	}
	return Latest{}
}

// LatestMode returns the mode of Latest.
func (s Source) LatestMode() model.Mode { return s.Latest().Mode }

func (l *Latest) wants() kinds { return modeSet | replied }

func (l *Latest) take(e event) bool {
	if e.kind == modeSet {
		mode, _ := model.ParseMode(e.mode) // A mode that is not known is empty.
		l.Mode = cmp.Or(mode, l.Mode)
	} else if name := gjson.Get(e.message, "model").Str; name != "" && name != "<synthetic>" && name != l.Model {
		l.Model = strings.Clone(name)
	}
	return true
}

// NewestVersion returns the highest version of Claude Code, such as "2.1.358", at the ends of the latest transcripts.
// It is empty if they name none.
func (s Source) NewestVersion() string {
	const endLength = 128 << 10
	var newest string
	files, _ := s.newestFirst() // Transcripts that cannot be listed say nothing.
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
	err = each(ctx, files, nil, func(file sessionFile) {
		eachLine(file.main.path, 0, func(line []byte) bool {
			file.main.start = strings.Clone(parseRow(line).cwd)
			return file.main.start == ""
		})
	})
	var starts []Start
	seen := map[string]bool{"": true}
	for _, file := range files {
		if path := file.main.start; !seen[path] && s.holds(path) {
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
