package history

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"permtui/store/internal/process"
)

// Live is what a Claude Code process says of its session.
type Live struct {
	process.ID
	Session string `json:"sessionId"`
	Status  string `json:"status"`
}

// Idle reports whether the session waits for its user's next message, or does not say.
func (l Live) Idle() bool { return l.Status == "idle" || l.Status == "" }

// Live returns the sessions that run, of every project, by their ids.
func (s Source) Live() map[string]Live {
	sessions := map[string]Live{}
	for _, live := range s.Claimed() {
		if live.Running() {
			sessions[live.Session] = live
		}
	}
	return sessions
}

// Claimed returns every session whose file says that it runs. The file outlives a crash.
func (s Source) Claimed() []Live {
	var claimed []Live
	dir := filepath.Join(s.ConfigDir, "sessions")
	entries, _ := os.ReadDir(dir) // Without the folder no session is known to run.
	for _, entry := range entries {
		// The folder's other files are not ours to open.
		if !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		if live, ok := readLive(filepath.Join(dir, entry.Name())); ok {
			claimed = append(claimed, live)
		}
	}
	return claimed
}

// SessionOf returns the id of the session that a running process is in now. It is empty when that is not known.
func (s Source) SessionOf(pid int) string {
	if live, ok := readLive(filepath.Join(s.ConfigDir, "sessions", strconv.Itoa(pid)+".json")); ok && live.Running() {
		return live.Session
	}
	return ""
}

func readLive(path string) (Live, bool) {
	const largest = 1 << 20
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
		return Live{}, false
	}
	var live Live
	data, err := os.ReadFile(path)
	return live, err == nil && json.Unmarshal(trimMark(data), &live) == nil && live.Session != ""
}
