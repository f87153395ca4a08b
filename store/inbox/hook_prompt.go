package inbox

import (
	"context"
	"crypto/rand"
	"io"
	"os"
	"time"

	"permtui/model/prompt"
	"permtui/store/internal/process"
)

// A session's file can lag behind its hook, by fileLag as a rule. Where no prompt is open, Claude Code waits for the
// hook: under "claude -p", and for a background subagent. A terminal's main conversation never does, so its hook can
// allow for a busy machine.
const fileLag, longestFileLag = 500 * time.Millisecond, 1500 * time.Millisecond

// Prompt is the PermissionRequest hook. While the session shows its own prompt, it offers the same to the inbox, and
// returns the decision to print if the user answers there. In every other case the decision is empty.
func Prompt(ctx context.Context, configDir string, input io.Reader) (decision string, err error) {
	parent, began := process.Of(os.Getppid()), time.Now()
	in, _, err := readInput(input, "PermissionRequest")
	if err != nil {
		return "", err
	}
	host, found := findHost(configDir, in.Session, parent)
	if !found {
		return "", nil
	}
	// The input has no id, and two prompts can be alike.
	me := request{Hook: process.Of(os.Getpid()), Session: in.Session, Host: host.PID, Request: prompt.Request{
		ID: rand.Text(), Call: in.call(), Mode: in.Mode, Subagent: in.Agent, Since: began,
		Suggests: len(in.Suggestions) > 0, Forced: in.Suggestions == nil,
	}}
	files, wait := requests{configDir}, host.begin(ctx)
	defer wait.end()
	defer files.leave(me.ID)
	longestLag := fileLag
	if in.Agent == "" && host.Entrypoint == "cli" {
		longestLag = longestFileLag
	}
	for _, lag := range []time.Duration{fileLag, longestLag} {
		defer time.AfterFunc(lag, wait.watcher.Wake).Stop()
	}
	// The hook watches its own file and not the folder, where every other prompt's arrival would wake it.
	var ownFile []string
	settled, since := false, int64(0)
	for ; wait.continues(ownFile...); wait.sleep() {
		asks, age := wait.Describe().Asks.HasHook(), time.Since(began)
		switch {
		// A Yes in the session sends no signal, and shows only in its file.
		case settled && (!asks || wait.StatusTime != since), !asks && age >= longestLag:
			return "", nil
		case !asks:
			continue
		case ownFile == nil:
			if err := files.enter(me); err != nil {
				return "", err
			}
			ownFile = []string{files.path(me.ID, asking)}
			wait.watcher.Wake() // The next round starts to watch it.
		}
		// At first the file may still show the prompt before this one.
		settled, since = age >= fileLag, wait.StatusTime
		if answer, given := files.answerTo(me.ID); given {
			return answer.HookOutput(me.Call)
		}
	}
	return "", nil
}
