package inbox

import (
	"errors"
	"io"
	"os"
	"slices"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store"
)

const allowDecision = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"allow",` +
	`"permissionDecisionReason":"Approved once in permtui"}}`

// Pre is the PreToolUse hook. If a grant stands for the call in input, it consumes the grant and returns the decision
// to print. Otherwise the decision is empty, and Claude Code goes on as if there were no hook.
func Pre(configDir string, input io.Reader) (decision string, err error) {
	in, key, err := readInput(input, "PreToolUse")
	if err != nil {
		return "", err
	}
	err = ledger{configDir}.consume(key, in.CallID, func(rec denial.Record) bool {
		// Only the machine's settings can overrule a grant, so any folder serves as the project.
		p, err := store.Open(store.Options{
			ConfigDir: configDir, Project: configDir, ManagedDir: rec.Grounds.ManagedDir, Settings: rec.Grounds.SettingsFile,
		})
		return err != nil || overruled(rec, p.Load())
	})
	if errors.Is(err, errNoGrant) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	waiters{configDir}.release(key)
	return allowDecision, nil
}

// overruled reports whether a hard deny or managed rule against a grant has appeared since it was made. A grant that
// does not say what it was judged on stands while the files of such rules are older than it.
func overruled(rec denial.Record, s *model.Settings) bool {
	if rec.Grounds.Reasons != nil {
		return rec.Grounds.Overruled(s)
	}
	return slices.ContainsFunc(denial.BindingFiles(s), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.ModTime().After(rec.Decided)
	})
}
