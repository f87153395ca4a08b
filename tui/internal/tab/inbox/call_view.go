package inbox

import (
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/denial"
	"permtui/model/prompt"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/ui"
)

// onceSeen goes on if the whole call is on screen, and otherwise opens it.
func (t *tab) onceSeen(it item, then func() ui.Action) ui.Action {
	if refusal := t.refuseUnreadable(it); refusal != nil {
		return refusal
	}
	whole := false
	if fits := t.Shows(func(d *text.Doc) { whole = t.writeCall(d, it, inPane) }); fits && whole {
		return then()
	}
	return ui.Steps{ui.Open{Dialog: t.newCallView(it)}, ui.Tell("This does not fit below the list. Read it here first.")}
}

// refuseUnreadable refuses a call that cannot be shown in full, or whose mask may hide what it does. It does not lift
// the mask, since others may be watching.
func (t *tab) refuseUnreadable(it item) ui.Action {
	switch details := t.details(it); {
	case details.Truncated:
		return ui.Warn("This call is too long to show in full, so it cannot be approved here.")
	case details.MaskHidesMeaning && !t.revealed:
		return ui.Warn("The masked part may hide more than a secret. Press " + t.Keys.Key(keys.Reveal) + " to read it first.")
	}
	return nil
}

// callView shows a row in one scrolling page. It takes the keys that let a call run once all of the call has been on
// screen.
type callView struct {
	*dialog.Pager
	tab *tab
	// item follows the tab's, so that a later denial of the same call shows, and counts.
	item  item
	built time.Time
	// call holds the call's lines at the top of the page, and seen counts those shown so far without a gap.
	call []string
	seen int
	// callFor is what those lines were made from. A long call takes a while to wrap, so they are kept.
	callFor callSource
}

type callSource struct {
	details  *denial.Details
	width    int
	revealed bool
}

func (t *tab) newCallView(it item) *callView {
	v := &callView{tab: t, item: it}
	title := "The whole call"
	if it.prompt != nil && it.prompt.Kind() != prompt.Permission {
		title = "The whole " + string(it.prompt.Kind())
	}
	v.Pager = dialog.NewPager(t.View, title, v.write)
	return v
}

func (v *callView) write(d *text.Doc) {
	t := v.tab
	if source := (callSource{t.details(v.item), d.Width, t.revealed}); source != v.callFor {
		call, limit := t.Doc(d.Width), inFull
		if source.details.Truncated {
			limit = inPane
		}
		t.writeCall(call, v.item, limit)
		v.callFor = source
		if !slices.Equal(call.Lines, v.call) {
			v.call, v.seen = call.Lines, 0
		}
	}
	d.Add(v.call...)
	t.writeCircumstances(d, v.item, true)
}

func (v *callView) Draw(width, height int) ui.Frame {
	if !v.built.Equal(v.tab.built) {
		v.item, v.built = v.tab.latest(v.item), v.tab.built
		v.Refresh()
	}
	frame := v.Pager.Draw(width, height)
	if v.Scroll.Above() <= v.seen {
		v.seen = max(v.seen, v.Scroll.Above()+len(frame.Lines))
	}
	return frame
}

// afterReading makes a binding that shows the next unseen page until there is none, and only then does its job.
func (v *callView) afterReading(a keys.Action, label string, do func() ui.Action) ui.Binding {
	if refusal := v.tab.refuseUnreadable(v.item); refusal != nil {
		return ui.Give(a, label, refusal)
	}
	if len(v.call) > 0 && v.seen >= len(v.call) {
		return ui.Give(a, label, ui.CloseThen(do)).Deliberately()
	}
	return ui.Bind(a, "", func() ui.Action {
		v.Scroll.By(v.seen - 1 - v.Scroll.Above())
		return ui.Tell("You can answer once you have seen all of it.")
	}).LabelIf(a == keys.Approve, "read on")
}

func (v *callView) Bindings() []ui.Binding {
	t := v.tab
	var own []ui.Binding
	if p := v.item.prompt; p != nil {
		own = append(t.allowBindings(*p, v.afterReading), ui.Bind(keys.Refuse, refuseLabel(*p), func() ui.Action {
			return ui.Steps{ui.Close{}, ui.Open{Dialog: t.newRefusal(*p)}}
		}).Refuse(p.Obstacle()))
	} else if r := *v.item.denial; t.ruling(r).Eligibility != denial.Refused {
		own = []ui.Binding{
			v.afterReading(keys.Approve, "approve", func() ui.Action { return t.approve(r, false) }).If(!r.Granted),
			v.afterReading(keys.Retry, "retry", func() ui.Action { return t.approve(r, true) }),
		}
	}
	reveal := t.revealBinding(v.item)
	return slices.Concat(own, []ui.Binding{
		ui.Bind(keys.Reveal, reveal.Label, func() ui.Action { return ui.Steps{reveal.Do(tea.KeyMsg{}), v.Refresh()} }),
		copyBinding(v.item), ui.Give(keys.Approve, "", ui.Close{}), ui.Give(keys.View, "", ui.Close{}),
	}, ui.Scrolling(&v.Scroll))
}
