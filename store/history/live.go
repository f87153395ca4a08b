package history

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"permtui/model/prompt"
	"permtui/store/internal/files"
	"permtui/store/internal/process"
)

// Live is the content of the file in which a running Claude Code describes its session.
type Live struct {
	process.ID
	Session    string `json:"sessionId"`
	Name       string `json:"name,omitempty"`
	Cwd        string `json:"cwd,omitempty"`
	Entrypoint string `json:"entrypoint,omitempty"`
	Pane       string `json:"tmux,omitempty"`
	Status     string `json:"status"`
	// StatusTime is when the status last changed, in milliseconds since 1970.
	StatusTime int64  `json:"statusUpdatedAt,omitempty"`
	WaitingFor string `json:"waitingFor,omitempty"`
	// Path is the file.
	Path string `json:"-"`
}

// Idle reports whether the session waits for its user's next message, or gives no status.
func (l Live) Idle() bool { return l.Status == "idle" || l.Status == "" }

// Describe returns the session in permtui's terms. A status that is not known counts as busy.
func (l Live) Describe() prompt.Session {
	s := prompt.Session{
		ID: l.Session, Name: l.Name, Cwd: l.Cwd, Status: prompt.Busy, Pane: l.Pane, Entrypoint: l.Entrypoint, PID: l.PID,
		Started: time.UnixMilli(l.StartedAt),
	}
	if l.StatusTime > 0 {
		s.Since = time.UnixMilli(l.StatusTime)
	}
	switch {
	case l.Idle():
		s.Status = prompt.Idle
	case l.Status == "waiting":
		s.Status = prompt.Waiting
		s.Asks = map[string]prompt.Kind{
			"permission prompt": prompt.Permission, "input needed": prompt.Question,
			"sandbox request": prompt.Sandbox, "worker request": prompt.Worker,
		}[l.WaitingFor]
	}
	return s
}

// Live returns the sessions that run, of every project, by their ids.
func (s Source) Live() map[string]Live {
	sessions := map[string]Live{}
	for _, live := range s.Running() {
		sessions[live.Session] = live
	}
	return sessions
}

// Running returns the sessions that run, of every project, in the order of their folders. A session that was resumed
// in a second process is there twice.
func (s Source) Running() []Live {
	running := slices.DeleteFunc(s.Claimed(), func(l Live) bool { return !l.Running() })
	slices.SortFunc(running, func(a, b Live) int { return cmp.Or(cmp.Compare(a.Cwd, b.Cwd), cmp.Compare(a.PID, b.PID)) })
	return running
}

// LiveDir returns the folder of the sessions' files.
func (s Source) LiveDir() string { return filepath.Join(s.ConfigDir, "sessions") }

// LivePath returns the file in which a process describes its session.
func (s Source) LivePath(pid int) string {
	return filepath.Join(s.LiveDir(), strconv.Itoa(pid)+".json")
}

// Claimed returns every session whose file says that it runs. The file outlives a crash.
func (s Source) Claimed() []Live {
	var claimed []Live
	entries, _ := os.ReadDir(s.LiveDir()) // Without the folder no session is known to run.
	for _, entry := range entries {
		// The folder's other files are Claude Code's keys and sockets.
		if !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		if live, ok := readLive(filepath.Join(s.LiveDir(), entry.Name())); ok {
			claimed = append(claimed, live)
		}
	}
	return claimed
}

// LiveIn returns the session that a process is in now, if it runs and has a session file.
func (s Source) LiveIn(pid int) (Live, bool) {
	if live, ok := readLive(s.LivePath(pid)); ok && live.Running() {
		return live, true
	}
	return Live{}, false
}

// Reread returns what the same file says now.
func (l Live) Reread() (Live, bool) { return readLive(l.Path) }

// readLive ignores a field of an unexpected type. Claude Code rewrites the file in place, so a new file that is not
// valid JSON is half written, and is read again.
func readLive(path string) (Live, bool) {
	const largest, longestWrite = 1 << 20, 500 * time.Millisecond
	for {
		live := Live{Path: path}
		data, err := files.Read(path, largest)
		if err != nil {
			return live, false
		}
		if _, halfWritten := errors.AsType[*json.SyntaxError](json.Unmarshal(trimBOM(data), &live)); !halfWritten {
			return live, live.Session != ""
		}
		if info, err := os.Stat(path); err != nil || time.Since(info.ModTime()).Abs() > longestWrite {
			return live, false
		}
		time.Sleep(2 * time.Millisecond)
	}
}
