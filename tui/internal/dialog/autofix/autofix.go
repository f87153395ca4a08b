// Package autofix holds the dialogs that fix the cause of auto mode's blocks: the one that fills in a slot of the
// environment, and the offer to have the blocked calls tried again afterwards.
package autofix

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/denial"
	"permtui/model/secret"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Apply opens the dialog that makes a fix. After the save it runs the action saved, which may be nil, and offers to
// have the waiting sessions try again. blocks has the newest first.
func Apply(v *ui.View, fix automode.Fix, blocks []denial.Denial, saved ui.Action) ui.Action {
	retry := ui.Steps{saved, OfferRetry(v, blocks, nil)}
	switch fix.Remedy {
	case automode.FillSlot:
		slot := NewSlot(v, fix.Slot)
		slot.wanted, slot.blocks, slot.then = &fix.Destination, len(blocks), retry
		return ui.Open{Dialog: slot}
	case automode.AddException:
		e := editor.New(v, model.SoftAllow, fix.Entries[0], model.User)
		e.Then = retry
		return ui.Open{Dialog: e}
	case automode.AskInstead:
		add := func() (model.Change, error) { return v.Settings.AddAll(model.Ask, fix.Entries, model.User) }
		write := func(d *text.Doc) { d.Say(theme.Plain, fix.Why) }
		return ui.Open{Dialog: dialog.AskToSave(v, "Ask before "+strings.Join(fix.Entries, " and ")+"?", add, write, retry)}
	case automode.Fixed:
		return OfferRetry(v, blocks, ui.Tell("No session is waiting to retry these calls. Tell Claude to try again."))
	}
	return ui.Warn(fix.Why)
}

// OfferRetry asks whether the sessions that are waiting after these blocks should each retry their latest call, without
// a grant. If no session is waiting, it runs the action otherwise. blocks has the newest first.
func OfferRetry(v *ui.View, blocks []denial.Denial, otherwise ui.Action) ui.Action {
	findWaiting := func(w ui.Work) (waiting []denial.Denial, _ error) {
		inbox := w.Ops.Inbox()
		for _, b := range blocks {
			sameSession := func(other denial.Denial) bool { return other.Session == b.Session }
			if !slices.ContainsFunc(waiting, sameSession) && inbox.Waits(b) {
				waiting = append(waiting, b)
			}
		}
		return waiting, nil
	}
	return ui.Await("Looking for the session…", findWaiting, func(waiting []denial.Denial) ui.Action {
		if len(waiting) == 0 {
			return otherwise
		}
		write := func(d *text.Doc) {
			for _, b := range waiting {
				d.Row(CallSpans(v, b)...)
			}
			d.Gap()
			d.Say(theme.Plain, "Nothing is approved: the new settings decide. Recently denied shows whether it worked.")
		}
		yes := ui.Steps{ui.Close{}, Retry(waiting, nil)}
		return ui.Open{Dialog: dialog.Ask(v, "Have Claude try again?", write, yes)}
	})
}

// Retry asks the sessions of some blocks to make their calls again, with no grant. then may be nil.
func Retry(blocks []denial.Denial, then ui.Action) ui.Action {
	wake := func(w ui.Work) (woken int, _ error) {
		inbox := w.Ops.Inbox()
		for _, b := range blocks {
			ok, err := inbox.Recheck(b)
			if err != nil {
				return woken, err
			}
			if ok {
				woken++
			}
		}
		return woken, nil
	}
	return ui.Await("Waking the session…", wake, func(woken int) ui.Action {
		report := ui.Done("Claude is told that it may try again. Nothing is approved.")
		if woken == 0 {
			report = ui.Warn("The session cannot be woken, so tell Claude to try again.")
		}
		return ui.Steps{report, then}
	})
}

// CallSpans writes a blocked call for one line, with its secrets masked.
func CallSpans(v *ui.View, b denial.Denial) []text.Span {
	// The cut comes after the masking, which needs to see all of a secret.
	const longestRead, longestShown = 4000, 400
	places := v.Settings.Places
	places.Cwd = b.Start
	call := look.CallText(b.Call, places)
	call = secret.Mask(call[:min(len(call), longestRead)])
	return look.Call(b.Call.Tool)(call[:min(len(call), longestShown)])
}
