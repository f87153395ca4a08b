package inbox

import (
	"slices"
	"time"

	"permtui/model/prompt"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/ui"
)

const (
	// After the selection has moved by itself, the keys that answer are ignored until the new row has been on screen for
	// this long. A prompt gets more time, since the user may not have expected it.
	denialGuard, promptGuard = 200 * time.Millisecond, 400 * time.Millisecond
	// holdAfterLoss is how long nothing is selected for the user after the selected prompt was answered elsewhere.
	holdAfterLoss = 2 * time.Second
	// choiceLasts is how long a row counts as just selected by the user.
	choiceLasts = time.Minute
)

// selection keeps a key press from reaching a row that the user has not chosen.
type selection struct {
	// waiting holds the keys of the listed prompts that wait, the oldest first.
	waiting           []string
	hasRows, onlyIdle bool

	// guardLeft is how much longer the selected row had to be on screen at guardCounted.
	guardLeft    time.Duration
	guardCounted time.Time
	inView       bool

	// selectedKey is the selected row's key when it was last looked at. A different one means that the user has moved.
	selectedKey string
	// chosenAt is when the user last moved. A prompt's arrival resets it.
	chosenAt time.Time
	// answeredKeys holds the prompts that the user has just answered.
	answeredKeys []string
	// lostAt is when the selected prompt was answered elsewhere, and waitingAtLoss holds the prompts that waited then.
	lostAt        time.Time
	waitingAtLoss []string
}

// SetInView implements ui.Timed.
func (t *tab) SetInView(inView bool) {
	t.countGuard()
	t.inView = inView
	t.noteChoice()
}

// countGuard takes the time on screen off the guard.
func (t *tab) countGuard() {
	if t.inView {
		t.guardLeft = max(t.guardLeft-t.Now().Sub(t.guardCounted), 0)
	}
	t.guardCounted = t.Now()
}

func (t *tab) guard(length time.Duration) {
	t.countGuard()
	t.guardLeft = max(t.guardLeft, length)
}

// noteChoice records a move that the user has made since the last call.
func (t *tab) noteChoice() {
	if t.Key() != t.selectedKey {
		t.selectedKey, t.chosenAt = t.Key(), t.Now()
	}
}

// guarded makes a binding that does nothing until the selected row has been on screen long enough to be read.
func (t *tab) guarded(a keys.Action, label string, do func() ui.Action) ui.Binding {
	return ui.Bind(a, label, func() ui.Action {
		t.countGuard()
		if t.guardLeft > 0 {
			return ui.Tell("The selection has just changed. Check the call, then press again.")
		}
		return do()
	}).Deliberately()
}

// guardedDenial is guarded for a key that decides a denial. While a prompt waits, the key is probably meant for that,
// so it selects the prompt unless the user has just selected the denial.
func (t *tab) guardedDenial(a keys.Action, label string, do func() ui.Action) ui.Binding {
	return t.guarded(a, label, func() ui.Action {
		t.noteChoice()
		if len(t.waiting) == 0 || t.Now().Sub(t.chosenAt) < choiceLasts {
			return do()
		}
		t.Select(t.waiting[0])
		t.selectedKey = t.Key()
		t.guard(promptGuard)
		return ui.Steps{ui.DropKeys{}, ui.Warn("A prompt is waiting, and is now selected. Nothing was approved.")}
	})
}

// rebuild makes the rows again, and decides which is selected.
func (t *tab) rebuild() {
	t.noteChoice()
	before, _ := t.Selected()
	waitedBefore := t.waiting
	t.makeRows()
	arrived := slices.ContainsFunc(t.waiting, func(key string) bool { return !slices.Contains(waitedBefore, key) })
	if before.prompt != nil {
		t.selectAfterPrompt(*before.prompt, waitedBefore)
	} else {
		t.selectAfterOther(before, arrived)
	}
	if arrived {
		t.chosenAt = time.Time{}
	}
	now, _ := t.Selected()
	t.selectedKey = t.Key()
	switch {
	case now.looksLike(before):
	case now.prompt != nil:
		t.chosenAt = time.Time{}
		t.guard(promptGuard)
	default:
		t.chosenAt = time.Time{}
		t.guard(denialGuard)
	}
}

// selectAfterPrompt decides the selection when a prompt had it. After an answer it goes down the list, past the
// prompts that the user has skipped, and from the end to the first.
func (t *tab) selectAfterPrompt(p prompt.Prompt, waitedBefore []string) {
	answeredHere := slices.Contains(t.answeredKeys, p.Key) || p.State != prompt.Open
	switch {
	case slices.Contains(t.waiting, p.Key):
	case !answeredHere && p.ID != "" && t.hasRows:
		// The user may be about to answer it. That key must not reach the row that takes its place.
		t.lostAt, t.waitingAtLoss = t.Now(), t.waiting
		t.Deselect()
	case len(t.waiting) > 0:
		skipped := waitedBefore[:max(slices.Index(waitedBefore, p.Key), 0)]
		next := slices.IndexFunc(t.waiting, func(key string) bool { return !slices.Contains(skipped, key) })
		t.Select(t.waiting[max(next, 0)])
	}
}

// selectAfterOther decides the selection when a denial, an idle session or nothing had it.
func (t *tab) selectAfterOther(before item, arrived bool) {
	if before.key() == "" {
		isNew := func(key string) bool { return !slices.Contains(t.waitingAtLoss, key) }
		switch next := slices.IndexFunc(t.waiting, isNew); {
		case t.Now().Sub(t.lostAt) < holdAfterLoss:
		case next >= 0:
			t.Select(t.waiting[next])
		case len(t.waiting) == 0:
			t.Reselect()
		}
		return
	}
	// The user may be reading an open denial, so that keeps the selection while it is on screen.
	beingRead := before.denial != nil && !before.denial.Handled() && t.Key() == before.key() &&
		t.Front == ui.Tab(t) && t.promptsRead
	switch {
	case len(t.waiting) > 0 && (arrived && !beingRead || t.Key() != before.key()):
		t.Select(t.waiting[0])
	case len(t.waiting) == 0 && before.idle != nil && len(t.listed) > 0 && t.Now().Sub(t.chosenAt) >= choiceLasts:
		t.Select(t.listed[0].Key)
	}
}
