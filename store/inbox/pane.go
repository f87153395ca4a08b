package inbox

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"permtui/model/prompt"
	"permtui/store/internal/process"
)

var paneID = regexp.MustCompile(`%\d+$`)

// GoTo brings a session's pane to the front of the tmux that permtui runs in, and reports whether it could.
func GoTo(ctx context.Context, s prompt.Session) bool {
	pane := paneID.FindString(s.Pane)
	if pane == "" || os.Getenv("TMUX") == "" {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	tmux := func(args ...string) (string, error) {
		out, err := exec.CommandContext(ctx, "tmux", args...).Output()
		return strings.TrimSpace(string(out)), err
	}
	// A session's file does not name its server, and every server numbers its panes from zero.
	found, err := tmux("display-message", "-p", "-t", pane, "#{pid} #{session_name}:#{window_id}.#{pane_id}")
	server, place, _ := strings.Cut(found, " ")
	same := place == s.Pane
	if own := process.Above(s.PID, "tmux"); own != 0 {
		same = server == strconv.Itoa(own) && strings.HasSuffix(place, pane)
	}
	if err != nil || !same {
		return false
	}
	if _, err := tmux("select-window", "-t", pane, ";", "select-pane", "-t", pane); err != nil {
		return false
	}
	_, _ = tmux("switch-client", "-t", pane) // It fails only where no client is attached.
	return true
}
