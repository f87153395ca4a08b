package inbox

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"permtui/store/internal/process"
)

// Denied is the PermissionDenied hook. It waits until the user retries the call in input, and returns the message that
// wakes the session. The message is empty if the wait ends otherwise: the session or ctx ended, the denial was
// dismissed, or the call was made again.
func Denied(ctx context.Context, configDir string, input io.Reader) (message string, err error) {
	parent := process.Of(os.Getppid())
	in, key, err := readInput(input, "PermissionDenied")
	if err != nil {
		return "", err
	}
	host, found := findHost(configDir, in.Session, parent)
	if !found {
		return "", nil
	}
	files, me := waiters{configDir}, waiter{ID: process.Of(os.Getpid()), Denial: in.CallID}
	me.AutoMode = autoModeDigestIn(configDir)
	if err := files.enter(key, me); err != nil {
		return "", err
	}
	defer files.leave(key, me)
	wait := host.begin(ctx)
	defer wait.end()
	for wait.continues(files.dir()) {
		if files.read(key, waiting) != me {
			if files.read(key, woken) == me {
				return wakeMessage(in), nil
			}
			if files.read(key, rechecking) == me {
				return recheckMessage(ctx, in), nil
			}
			break
		}
		wait.sleep()
	}
	return "", nil
}

func wakeMessage(in hookInput) string {
	return retryMessage(in, "a one-time allowance now exists for %s")
}

// retryMessage is read by the model as a hook's output. It states a fact, and does not speak for the user. fact is a
// format that takes the call's name.
func retryMessage(in hookInput, fact string) string {
	const longestQuote = 4 << 10
	whose := "the blocked call " + in.CallID
	if in.Agent != "" {
		whose += " of subagent " + in.Agent
	}
	message := fmt.Sprintf("permtui: "+fact+". If the task still needs it, "+
		"you may retry it unchanged, from the same folder: %s", whose, in.Tool)
	if len(in.Input) <= longestQuote {
		// JSON allows line ends only as spacing.
		message += " " + strings.NewReplacer("\n", "", "\r", "").Replace(string(in.Input))
	}
	return message
}
