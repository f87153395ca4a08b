package inbox

import (
	"fmt"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/prompt"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// questions is the dialog that answers an AskUserQuestion call, one question after another.
type questions struct {
	tab     *tab
	prompt  prompt.Prompt
	replies []reply
	current int
	scroll  text.Scroll
}

// reply is the user's answer to one question, so far.
type reply struct {
	prompt.Query
	// cursor is the index of an option. One past the last is the row for the user's own words.
	cursor int
	ticked map[int]bool
	own    field.Field
}

func (r *reply) typing() bool { return r.cursor == len(r.Options) }

// text returns the reply as Claude Code takes it: labels and the user's own words, joined by commas.
func (r *reply) text() string {
	var parts []string
	for i, o := range r.Options {
		if r.ticked[i] {
			parts = append(parts, o.Label)
		}
	}
	if own := strings.TrimSpace(r.own.Text()); own != "" && (r.Multiple || r.typing()) {
		parts = append(parts, own)
	}
	if parts == nil && !r.typing() {
		return r.Options[r.cursor].Label
	}
	return strings.Join(parts, ", ")
}

func (t *tab) openQuestions(p prompt.Prompt) ui.Action {
	q := &questions{tab: t, prompt: p}
	for _, query := range p.Review.Queries {
		q.replies = append(q.replies, reply{
			Query: query, ticked: map[int]bool{}, own: field.Field{Placeholder: "type your own answer"},
		})
	}
	return ui.Open{Dialog: deliberate{q}}
}

func (q *questions) Refresh() ui.Action { return nil }

func (q *questions) Bindings() []ui.Binding {
	r := &q.replies[q.current]
	move := func(rows int) { r.cursor = max(min(r.cursor+rows, len(r.Options)), 0) }
	label := "next"
	if q.current == len(q.replies)-1 {
		label = "send"
	}
	if r.typing() {
		return []ui.Binding{
			ui.Bind(keys.Submit, label, q.next),
			{Action: keys.Arrows, Label: "select", Do: func(k tea.KeyMsg) ui.Action {
				move(ui.ArrowDistance(k, len(r.Options)))
				return nil
			}},
			typeInto(&r.own), ui.Give(keys.Cancel, "cancel", ui.Close{}),
		}
	}
	return []ui.Binding{
		ui.Set(keys.Up, "select", func() { move(-1) }), ui.Set(keys.Down, "select", func() { move(1) }),
		ui.Set(keys.TickOption, "tick", func() { r.ticked[r.cursor] = !r.ticked[r.cursor] }).If(r.Multiple),
		ui.Bind(keys.Choose, label, q.next),
		ui.Set(keys.PreviousQuestion, "previous", func() { q.current-- }).If(q.current > 0),
		{Action: keys.Number, Do: func(k tea.KeyMsg) ui.Action {
			if row := int(k.Runes[0] - '1'); row <= len(r.Options) {
				r.cursor = row
				r.ticked[row] = r.Multiple && !r.ticked[row]
			}
			return nil
		}},
		ui.Give(keys.Back, "cancel", ui.Close{}),
	}
}

// next goes on to the next question, and after the last sends the replies.
func (q *questions) next() ui.Action {
	if q.replies[q.current].text() == "" {
		return ui.Warn("Type an answer, or choose one above.")
	}
	if q.current < len(q.replies)-1 {
		q.current++
		q.scroll = text.Scroll{}
		return nil
	}
	answer := prompt.Answer{Allow: true, Replies: map[string]string{}}
	for i := range q.replies {
		answer.Replies[q.replies[i].Text] = q.replies[i].text()
	}
	return ui.Steps{ui.Close{}, q.tab.allow(q.prompt, answer)}
}

func (q *questions) Draw(width, height int) ui.Frame {
	t, r := q.tab, &q.replies[q.current]
	d := t.Doc(width)
	d.Say(theme.Faint, t.masked(q.prompt.Session.Where.String())+" asks:")
	d.Say(theme.Strong, t.masked(r.Text))
	d.Gap()
	from, to := 0, 0
	for i := range len(r.Options) + 1 {
		start := len(d.Lines)
		q.writeOption(d, r, i)
		if i == r.cursor {
			from, to = start, len(d.Lines)
		}
	}
	if r.cursor == 0 {
		from = 0 // The question stays in view.
	}
	title := "Question"
	if len(q.replies) > 1 {
		title = fmt.Sprintf("Question %d of %d", q.current+1, len(q.replies))
	}
	if r.Header != "" {
		title += ": " + t.masked(r.Header)
	}
	return ui.Frame{Title: title, Lines: q.scroll.Around(d.Lines, height, from, to), Note: q.scroll.Hidden()}
}

func (q *questions) writeOption(d *text.Doc, r *reply, i int) {
	t, isOwn := q.tab, i == len(r.Options)
	lead, tone := fmt.Sprintf("  %d  ", i+1), theme.Plain
	if i == r.cursor {
		lead, tone = "▸"+lead[1:], theme.Accent
	}
	if r.Multiple && (isOwn && r.own.Text() != "" || !isOwn && r.ticked[i]) {
		lead += "[x] "
	} else if r.Multiple {
		lead += "[ ] "
	}
	indent := text.Repeat(" ", text.Width(lead))
	switch {
	case !isOwn:
		d.Hang([]text.Span{text.In(tone, lead)}, text.In(tone, t.masked(r.Options[i].Label)))
		d.Item(tone, indent, theme.Faint, t.masked(r.Options[i].Description))
		if i == r.cursor {
			d.Item(theme.Line, indent+"│ ", theme.Plain, t.masked(r.Options[i].Preview))
		}
	case r.typing():
		const mostLines = 4
		for _, line := range r.own.View(t.Theme, d.Width-len(indent), mostLines, field.NoMistake) {
			d.Add(t.Theme.Paint(tone, lead) + line)
			lead = indent
		}
	case r.own.Text() != "":
		d.Item(tone, lead, tone, r.own.Text())
	default:
		d.Item(tone, lead, tone, "Something else…")
	}
}
