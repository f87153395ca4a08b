package tui

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/denial"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
)

// callView shows a denial in full. It takes the approval keys once the whole call has been on screen.
type callView struct {
	*pager
	tab *deniedTab
	// row follows the tab's, so that a later denial of the same call shows, and counts.
	row   denial.Row
	built time.Time
	// callLines counts the call's lines at the top of the page, and seen those shown so far without a gap.
	callLines, seen int
}

func (t *deniedTab) newCallView(r denial.Row) *callView {
	v := &callView{tab: t, row: r}
	v.pager = newPager(t.world, "The whole call", func(d *text.Doc) {
		call := t.doc(d.Width)
		t.writeCall(call, v.row)
		if len(call.Lines) != v.callLines {
			v.callLines, v.seen = len(call.Lines), 0
		}
		t.describe(v.row, d)
	})
	return v
}

func (v *callView) view(width, height int) (string, []string, string) {
	if !v.built.Equal(v.tab.built) {
		v.row, v.built, v.page = latest(v.tab.all, v.row), v.tab.built, nil
	}
	title, lines, note := v.pager.view(width, height)
	if v.scroll.Above() <= v.seen {
		v.seen = max(v.seen, v.scroll.Above()+len(lines))
	}
	return title, lines, note
}

func (v *callView) read() bool { return v.callLines > 0 && v.seen >= v.callLines }

func (v *callView) approvable() bool { return v.tab.ruling(v.row).Answer != denial.Refused }

func (v *callView) press(k tea.KeyMsg) intent {
	switch a := v.keys.Action(keys.InDenied, k); {
	case a == keys.Copy:
		return v.tab.actOn(v.row, a)
	case a != keys.Approve && a != keys.Retry || !v.approvable() || a == keys.Approve && v.row.Granted:
		return v.pager.press(k)
	case !v.read():
		v.scroll.By(v.seen - 1 - v.scroll.Above())
		return tell("Approving waits until you have seen the whole call.")
	default:
		return intent{close: true, then: func() intent { return v.tab.approve(v.row, a == keys.Retry) }}
	}
}

func (v *callView) hints() []keys.Hint {
	var hints []keys.Hint
	switch {
	case !v.approvable() || v.row.Granted:
	case v.read():
		hints = append(hints, v.keys.Hint(keys.Approve, "approve"), v.keys.Hint(keys.Retry, "retry"))
	default:
		hints = append(hints, v.keys.Hint(keys.Approve, "read on"))
	}
	return append(append(hints, v.keys.Hint(keys.Copy, "copy")), v.pager.hints()...)
}

// latest returns a row as it is among rows, or as it was if it is not there.
func latest(rows []denial.Row, r denial.Row) denial.Row {
	if i := slices.IndexFunc(rows, func(other denial.Row) bool { return other.Key == r.Key }); i >= 0 {
		return rows[i]
	}
	return r
}
