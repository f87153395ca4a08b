package inbox

import (
	"slices"
	"time"

	"permtui/model/denial"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/ui"
)

// callView shows a denial in full. It takes the approval keys once the whole call has been on screen.
type callView struct {
	*dialog.Pager
	tab *tab
	// row follows the tab's, so that a later denial of the same call shows, and counts.
	row   denial.Row
	built time.Time
	// callLines counts the call's lines at the top of the page, and seen those shown so far without a gap.
	callLines, seen int
}

func (t *tab) newCallView(r denial.Row) *callView {
	v := &callView{tab: t, row: r}
	v.Pager = dialog.NewPager(t.View, "The whole call", func(d *text.Doc) {
		call := t.Doc(d.Width)
		t.writeCall(call, v.row)
		if len(call.Lines) != v.callLines {
			v.callLines, v.seen = len(call.Lines), 0
		}
		t.describe(v.row, d)
	})
	return v
}

func (v *callView) Draw(width, height int) ui.Frame {
	if !v.built.Equal(v.tab.built) {
		v.row, v.built = latest(v.tab.all, v.row), v.tab.built
		v.Refresh()
	}
	frame := v.Pager.Draw(width, height)
	if v.Scroll.Above() <= v.seen {
		v.seen = max(v.seen, v.Scroll.Above()+len(frame.Lines))
	}
	return frame
}

func (v *callView) read() bool { return v.callLines > 0 && v.seen >= v.callLines }

func (v *callView) Bindings() []ui.Binding {
	approvable := v.tab.ruling(v.row).Answer != denial.Refused
	approving := func(a keys.Action, label, unread string) ui.Binding {
		return ui.Bind(a, ui.Either(v.read(), label, unread), func() ui.Action {
			if !v.read() {
				v.Scroll.By(v.seen - 1 - v.Scroll.Above())
				return ui.Tell("Approving waits until you have seen the whole call.")
			}
			return ui.CloseThen(func() ui.Action { return v.tab.approve(v.row, a == keys.Retry) })
		}).If(approvable)
	}
	return append([]ui.Binding{
		approving(keys.Approve, "approve", "read on").If(!v.row.Granted), approving(keys.Retry, "retry", ""), copyBinding(v.row),
		ui.Give(keys.Approve, "", ui.Close{}), ui.Give(keys.View, "", ui.Close{}),
	}, ui.Scrolling(&v.Scroll)...)
}

// latest returns a row as it is among rows, or as it was if it is not there.
func latest(rows []denial.Row, r denial.Row) denial.Row {
	if i := slices.IndexFunc(rows, func(other denial.Row) bool { return other.Key == r.Key }); i >= 0 {
		return rows[i]
	}
	return r
}
