package inbox

import (
	"slices"
	"time"

	"permtui/model/prompt"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

const (
	// approvalGuard is how long the keys that answer are ignored after the selection or the tab has changed by itself, and
	// promptGuard the same when it has come to a prompt, which the user may not have expected.
	approvalGuard, promptGuard = 200 * time.Millisecond, 400 * time.Millisecond
	// lookAgain is how long nothing is selected for the user after the selected prompt was answered elsewhere.
	lookAgain = 2 * time.Second
)

// selection keeps a key press from reaching a row that the user has not chosen.
type selection struct {
	guardedUntil time.Time
	// lost is when the selected prompt last went away unanswered.
	lost time.Time
	// waited holds the keys of the prompts that waited at the last rebuild.
	waited  []string
	hasRows bool
	// promptsRead reports that the first reading of the prompts has been shown.
	promptsRead bool
}

func (t *tab) guard(length time.Duration) {
	if until := t.Now().Add(length); until.After(t.guardedUntil) {
		t.guardedUntil = until
	}
}

// guarded makes a binding that waits until the selected row has stood still. A key that is held down keeps it waiting.
func (t *tab) guarded(a keys.Action, label string, do func() ui.Action) ui.Binding {
	return ui.Bind(a, label, func() ui.Action {
		if t.Now().Before(t.guardedUntil) {
			t.guard(approvalGuard / 2)
			return ui.Tell("The selection has just changed. Check the call, then press again.")
		}
		return do()
	})
}

// rebuild makes the rows again, and sees to the selection.
func (t *tab) rebuild() {
	before, selected := t.Selected()
	t.makeRows()
	now, _ := t.Selected()
	var waiting []string
	for _, p := range t.prompts {
		if p.Waits() {
			waiting = append(waiting, p.Key)
		}
	}
	arrived := slices.IndexFunc(waiting, func(key string) bool { return !slices.Contains(t.waited, key) })
	answered := before.prompt != nil && !before.prompt.Waits()
	switch t.waited = waiting; {
	case before.prompt != nil && !answered && now.key() != before.key():
		t.lost = t.Now()
		t.Deselect()
	case t.lost.Add(lookAgain).After(t.Now()):
	case !selected && len(waiting) == 0 && !t.hasRows:
		t.Reselect()
	case len(waiting) == 0:
	case before.prompt != nil && (now.key() != before.key() || !now.prompt.Waits() && now.prompt.State != prompt.Sent):
		t.Select(waiting[0]) // The user has answered, and goes on to the next.
	case arrived >= 0 && (!selected || before.prompt == nil && (t.Front != ui.Tab(t) || !t.promptsRead)):
		t.Select(waiting[0])
	}
	if now, _ = t.Selected(); now.key() != before.key() || string(now.call().Input) != string(before.call().Input) {
		if now.prompt != nil {
			t.guard(promptGuard)
		} else {
			t.guard(approvalGuard)
		}
	}
}
