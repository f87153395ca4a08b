package inbox

import (
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"permtui/model"
	"permtui/model/prompt"
	"permtui/store"
	"permtui/store/internal/files"
)

// ErrGone is the error of an answer to a prompt that no longer waits.
var ErrGone = errors.New("that prompt no longer waits; nothing was sent")

// Answer gives an answer to the hook of this very prompt. The user must have seen the prompt's Review, and confirmed
// its warnings. An allow is judged again first, by the settings and the disk as they are now. The prompt's State then
// tells what came of the answer.
func (in *Inbox) Answer(shown prompt.Prompt, a prompt.Answer) error {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	p, err := in.check(shown, a)
	if err != nil {
		return err
	}
	return in.send(p, a)
}

// SaveAndAllow is Answer for an allow that first saves a change, which adds allow rules or kinds.
func (in *Inbox) SaveAndAllow(shown prompt.Prompt, change model.Change) (store.Plan, error) {
	in.promptsMu.Lock()
	defer in.promptsMu.Unlock()
	a := prompt.Answer{Allow: true}
	p, err := in.check(shown, a)
	if err != nil {
		return store.Plan{}, err
	}
	a.Rules = in.unwatchedRules(p.Session, change)
	plan, err := in.home.Save(change) // The project on screen saves it, so that undo there takes it back.
	if err != nil {
		return plan, err
	}
	if err := in.send(p, a); err != nil {
		return plan, fmt.Errorf("the rule is saved, but %w", err)
	}
	return plan, nil
}

// unwatchedRules returns the rules of a change that a session will not notice, since it watches only the settings
// folders that existed when it started. It must be given those as session rules. The others would outlast an undo.
func (in *Inbox) unwatchedRules(s prompt.Session, change model.Change) []string {
	settings := in.cache.project(s.Cwd).settings
	if settings == nil || settings.On(model.ManagedRulesOnly) {
		return nil
	}
	var rules []string
	for _, edit := range change.Edits {
		if edit.List != model.Allow || edit.Op != model.OpAdd || !edit.Scope.InRepository() {
			continue
		}
		dir := filepath.Dir(settings.File(edit.Scope).Path)
		if !files.Exists(dir) {
			in.newFolders[dir] = time.Now()
		}
		if made, isNew := in.newFolders[dir]; isNew && !s.Started.After(made) {
			rules = append(rules, edit.Text)
		}
	}
	return rules
}

// check returns the prompt as it is now, or why the answer may not be given.
func (in *Inbox) check(shown prompt.Prompt, a prompt.Answer) (prompt.Prompt, error) {
	in.readSessions()
	p, waits := in.tracker.Find(shown.ID)
	switch {
	case !waits:
		return p, ErrGone
	case p.Obstacle() != "":
		return p, errors.New(p.Obstacle())
	case !a.Allow:
		return p, nil
	}
	return p, in.reviewPrompt(p, in.cache.project(p.Session.Cwd)).Permits(a, shown.Review)
}

func (in *Inbox) send(p prompt.Prompt, a prompt.Answer) error {
	// Without the record, Activity credits the answer to a hook. That is no reason to leave the session waiting.
	_ = in.source.RecordAnswer(p.Session.ID, p.CallID)
	if err := in.requests.answer(p.ID, a); err != nil {
		return err
	}
	in.tracker.Sent(p.ID, a, time.Now())
	in.answerPending.Store(true)
	return nil
}
