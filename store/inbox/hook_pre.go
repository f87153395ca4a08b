package inbox

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/denial"
	"permtui/store"
	"permtui/store/history"
	"permtui/store/inbox/pending"
)

// PreHook is the PreToolUse hook. It enforces the kinds in the lists, and lets an approved call through once.
type PreHook struct {
	ConfigDir string
	// Kinds holds the arguments of the hook's entry.
	Kinds model.KindArgs
	// ManagedDir and Settings are the values of --managed-dir and --settings, if the entry has them.
	ManagedDir, Settings string
	// SkipGrants leaves the grants alone.
	SkipGrants bool
}

// Answer returns the decision to print for the call in input. If it is empty, Claude Code goes on as if there were no
// hook. A kind in Ask or Deny comes before a grant, which then stays unused. It holds whenever the call itself
// can be read, while nothing is allowed if the rest of the input, or the settings, cannot.
func (h PreHook) Answer(input io.Reader) (decision string, err error) {
	in, key, err := readInput(input, model.EventPreToolUse)
	if in.Tool == "" || in.Event != "" && in.Event != model.EventPreToolUse {
		return "", err
	}
	answer, settingsErr := h.kindAnswer(in)
	stopped := answer.Verdict != "" && answer.Verdict != model.VerdictAllow
	if err = errors.Join(err, settingsErr); err != nil && !stopped {
		return "", err
	}
	if !stopped && !h.SkipGrants && pending.Flagged(h.ConfigDir) {
		if err = h.useGrant(in, key); err == nil {
			return preDecision(model.VerdictAllow, "Approved once in permtui"), nil
		}
	}
	switch {
	case answer.Verdict != "":
		return preDecision(answer.Verdict, answer.Reason()), nil
	case errors.Is(err, errNoGrant):
		return "", nil
	}
	return "", err
}

func preDecision(verdict model.Verdict, reason string) string {
	quoted, _ := json.Marshal(reason) // A string always has a JSON form.
	return `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"` + string(verdict) +
		`","permissionDecisionReason":` + string(quoted) + `}}`
}

// kindAnswer judges the call with the engine that "permtui why" uses, so the two cannot disagree. If the
// --settings file is gone, the answer is made without it, and comes with the error.
func (h PreHook) kindAnswer(in hookInput) (decide.KindAnswer, error) {
	if len(h.Kinds) == 0 {
		return decide.KindAnswer{}, nil
	}
	machine, err := store.NewMachine(store.Options{ManagedDir: h.ManagedDir, Settings: h.Settings})
	if err != nil {
		if h.Settings == "" {
			return decide.KindAnswer{}, err
		}
		h.Settings = ""
		answer, _ := h.kindAnswer(in) // The first error stands for both.
		return answer, err
	}
	settings := machine.SettingsForHook(sessionFolder(in, os.Getenv("CLAUDE_PROJECT_DIR")))
	return decide.New(settings, machine.Disk()).HookAnswer(h.Kinds, in.call(), in.Mode), nil
}

// sessionFolder returns the folder whose settings a session runs under. The input's own folder follows each cd of the
// shell, and started stays the same even after /cd. Only the transcript moves with the session, into a folder that is
// named after the new one.
func sessionFolder(in hookInput, started string) string {
	name := filepath.Base(filepath.Dir(in.Transcript))
	if started != "" && model.FolderName(started) == name {
		return started
	}
	for dir := in.Cwd; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if model.FolderName(dir) == name {
			return dir
		}
	}
	if _, inside := model.Below(started, in.Cwd); started != "" && (inside || in.Cwd == "") {
		return started
	}
	return in.Cwd
}

// useGrant consumes the grant for a call. The error is errNoGrant if none stands.
func (h PreHook) useGrant(in hookInput, key string) error {
	err := ledger{h.ConfigDir}.consume(key, in.CallID, func(rec denial.Record) bool {
		// Only the machine's settings can overrule a grant, so any folder serves as the project.
		p, err := store.Open(store.Options{
			ConfigDir: h.ConfigDir, Project: h.ConfigDir,
			ManagedDir: rec.Grounds.ManagedDir, Settings: rec.Grounds.SettingsFile,
		})
		return err != nil || overruled(rec, p.Load())
	})
	if err != nil {
		return err
	}
	waiters{h.ConfigDir}.release(key)
	// Without this record, Activity only loses the name of who allowed the call.
	_ = history.Source{ConfigDir: h.ConfigDir}.RecordAnswer(in.Session, in.CallID)
	return nil
}

// overruled reports whether a hard deny or managed rule against a grant has appeared since it was made. A grant that
// does not say what it was judged on stands while the files of such rules are older than it.
func overruled(rec denial.Record, s *model.Settings) bool {
	if rec.Grounds.Reasons != nil {
		return rec.Grounds.Overruled(s)
	}
	return slices.ContainsFunc(denial.UnconditionalRuleFiles(s), func(path string) bool {
		info, err := os.Stat(path)
		return err != nil || info.ModTime().After(rec.Decided)
	})
}
