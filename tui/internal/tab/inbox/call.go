package inbox

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/prompt"
	"permtui/model/secret"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// writeCall writes the whole call: every field that an answer covers, and its folder if that is not the project's.
func (t *tab) writeCall(d *text.Doc, it item) {
	c, diff := it.call(), ""
	if it.prompt != nil {
		diff = it.prompt.Diff
	}
	fields := c.Fields()
	if len(fields) == 0 || fields[0].Name != model.MainField(c.Tool) {
		d.Say(theme.Accent, c.Tool)
	} else if subject := t.masked(fields[0].Text) + " "; c.Tool == "Bash" {
		d.Hang([]text.Span{text.In(theme.Accent, "Bash  ")}, look.Command(subject)...)
		fields = fields[1:]
	} else {
		d.Item(theme.Accent, text.Cut(c.Tool, d.Width/2)+"  ", theme.Strong, t.Settings.Places.Tilde(subject))
		fields = fields[1:]
	}
	for _, f := range fields {
		switch label := display.Line(f.Name) + ": "; {
		case c.Tool == "Bash" && f.Name == "description":
			// The model's own account of the command is no part of the answer, and could mislead.
		case prompt.KindOf(c) == prompt.Question && f.Name == "questions" && writeQuestions(d, t.masked(f.Text)):
		case diff != "" && (f.Name == "content" || strings.HasSuffix(f.Name, "_string") || f.Text == "false"):
		case text.Width(label) > d.Width/3 || strings.Contains(f.Text, "\n"):
			d.Say(theme.Faint, f.Name+":")
			d.Item(theme.Line, "│ ", theme.Plain, t.masked(f.Text))
		default:
			d.Item(theme.Faint, label, theme.Plain, t.masked(f.Text)+" ")
		}
	}
	if !t.revealed {
		diff = secret.MaskDiff(diff)
	}
	d.WholeDiff(diff)
	if c.Cwd != "" && c.Cwd != t.Settings.Places.Cwd {
		d.Item(theme.Faint, "In: ", theme.Strong, t.Settings.Places.Tilde(c.Cwd))
	}
}

// writeQuestions writes what AskUserQuestion asks, and reports whether it could read that.
func writeQuestions(d *text.Doc, input string) bool {
	var questions []struct {
		Question string
		Options  []struct{ Label, Description string }
	}
	if json.Unmarshal([]byte(input), &questions) != nil || len(questions) == 0 || questions[0].Question == "" {
		return false
	}
	for _, q := range questions {
		d.Say(theme.Strong, q.Question)
		for _, o := range q.Options {
			d.Hang(
				[]text.Span{text.In(theme.Faint, "· ")},
				text.In(theme.Plain, o.Label+"  "),
				text.In(theme.Faint, o.Description),
			)
		}
	}
	return true
}

// onceSeen goes on if the whole call is on screen, and otherwise opens it.
func (t *tab) onceSeen(it item, then func() ui.Action) ui.Action {
	if refusal := t.unmaskFirst(it); refusal != nil {
		return refusal
	}
	if t.Shows(func(d *text.Doc) { t.writeCall(d, it) }) {
		return then()
	}
	return ui.Steps{
		ui.Open{Dialog: t.newCallView(it)},
		ui.Tell("The call does not fit below the list. Read it here first."),
	}
}

// unmaskFirst refuses a call whose mask may hide what it does. It does not lift the mask, since others may be watching.
func (t *tab) unmaskFirst(it item) ui.Action {
	if t.revealed ||
		!slices.ContainsFunc(it.call().Fields(), func(f model.Field) bool { return secret.MasksMeaning(f.Text) }) {
		return nil
	}
	return ui.Warn("The masked part may be more than a secret. Press " + t.Keys.Key(keys.Reveal) + " to read it first.")
}

// latest returns an item as it is now. A denial that has left the list stays as it was, and a prompt is marked as gone.
func (t *tab) latest(it item) item {
	if it.prompt == nil {
		if i := slices.IndexFunc(t.denials.Rows, func(r denial.Row) bool { return r.Key == it.key() }); i >= 0 {
			it.denial = t.denials.Rows[i]
		}
		return it
	}
	if i := slices.IndexFunc(t.prompts, func(p prompt.Prompt) bool { return p.Key == it.key() }); i >= 0 {
		return item{prompt: &t.prompts[i]}
	}
	gone := *it.prompt
	gone.State = prompt.Gone
	return item{prompt: &gone}
}

// callView shows a row in full. It takes the keys that let a call run once the whole call has been on screen.
type callView struct {
	*dialog.Pager
	tab *tab
	// item follows the tab's, so that a later denial of the same call shows, and counts.
	item  item
	built time.Time
	// call holds the call's lines at the top of the page, and seen counts those shown so far without a gap.
	call []string
	seen int
}

func (t *tab) newCallView(it item) *callView {
	v := &callView{tab: t, item: it}
	v.Pager = dialog.NewPager(t.View, "The whole call", func(d *text.Doc) {
		call := t.Doc(d.Width)
		if t.writeCall(call, v.item); !slices.Equal(call.Lines, v.call) {
			v.call, v.seen = call.Lines, 0
		}
		t.describe(v.item, d)
	})
	return v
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

func (v *callView) Bindings() []ui.Binding {
	read := len(v.call) > 0 && v.seen >= len(v.call)
	// afterReading makes a key page on until the whole call has been seen.
	afterReading := func(a keys.Action, label string, do func() ui.Action) ui.Binding {
		if !read && a == keys.Approve {
			label = "read on"
		} else if !read {
			label = ""
		}
		return ui.Bind(a, label, func() ui.Action {
			if refusal := v.tab.unmaskFirst(v.item); refusal != nil {
				return refusal
			}
			if !read {
				v.Scroll.By(v.seen - 1 - v.Scroll.Above())
				return ui.Tell("Approving waits until you have seen the whole call.")
			}
			return ui.CloseThen(do)
		})
	}
	var own []ui.Binding
	if t, r := v.tab, v.item.denial; v.item.prompt != nil {
		own = t.allowBindings(*v.item.prompt, afterReading)
		own = append(own, ui.Bind(keys.Refuse, "refuse", func() ui.Action {
			return ui.Steps{ui.Close{}, ui.Open{Dialog: t.newRefusal(*v.item.prompt)}}
		}).Refuse(v.item.prompt.Obstacle()))
	} else if t.ruling(r).Eligibility != denial.Refused {
		own = []ui.Binding{
			afterReading(keys.Approve, "approve", func() ui.Action { return t.approve(r, false) }).If(!r.Granted),
			afterReading(keys.Retry, "retry", func() ui.Action { return t.approve(r, true) }),
		}
	}
	reveal := v.tab.revealBinding(v.item)
	return slices.Concat(own, []ui.Binding{
		ui.Bind(keys.Reveal, reveal.Label, func() ui.Action { return ui.Steps{reveal.Do(tea.KeyMsg{}), v.Refresh()} }),
		copyBinding(v.item), ui.Give(keys.Approve, "", ui.Close{}), ui.Give(keys.View, "", ui.Close{}),
	}, ui.Scrolling(&v.Scroll))
}
