package tui

import (
	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// question is a dialog that takes yes or no. It starts on No.
type question struct {
	*world
	title string
	// write explains what is at stake. It may be nil.
	write func(d *text.Doc)
	// build makes the change that yes saves, if it saves one, and preview shows it.
	build   builder
	preview *preview
	yes, no func() intent
	onYes   bool
	scroll  text.Scroll
}

func ask(w *world, title string, write func(d *text.Doc), yes func() intent) *question {
	return &question{world: w, title: title, write: write, yes: yes, no: func() intent { return intent{close: true} }}
}

// builder makes a change from the settings as they are when it is called.
type builder func() (model.Change, error)

// ready is the builder of a change that does not depend on the settings.
func ready(c model.Change) builder { return func() (model.Change, error) { return c, nil } }

// askToSave makes the question that shows a change's diff, and saves it on yes. then, if not nil, follows the save.
func askToSave(w *world, title string, build builder, write func(d *text.Doc), then func() intent) *question {
	q := ask(w, title, write, func() intent {
		change, err := build()
		if err != nil {
			return fail(err)
		}
		return intent{close: true, save: &change, then: then}
	})
	q.build, q.preview = build, &preview{world: w}
	return q
}

// confirm opens askToSave's question, or says why there is no change to make.
func confirm(w *world, title string, build builder, write func(d *text.Doc)) intent {
	if _, err := build(); err != nil {
		return fail(err)
	}
	return intent{open: askToSave(w, title, build, write, nil)}
}

func (q *question) refresh() tea.Cmd {
	if q.preview == nil {
		return nil
	}
	return q.preview.show(q.build())
}

func (q *question) typing() bool { return false }

func (q *question) press(k tea.KeyMsg) intent {
	switch name, action := k.String(), q.keys.Action(keys.InDialog, k); {
	case name == keys.Yes || name == "Y" || action == keys.Choose && q.onYes:
		return q.yes()
	case name == keys.No || name == "N" || action == keys.Choose:
		return q.no()
	case action == keys.Back:
		return intent{close: true}
	case k.Type == tea.KeyLeft || k.Type == tea.KeyRight || k.Type == tea.KeyTab || k.Type == tea.KeyShiftTab:
		q.onYes = !q.onYes
	case action == keys.ChangedCall && q.preview != nil:
		return q.preview.changedCalls()
	default:
		scrollBy(&q.scroll, action)
	}
	return intent{}
}

func (q *question) view(width, height int) (string, []string, string) {
	body := q.fitted(width, height-2, func(d *text.Doc) {
		if q.write != nil {
			q.write(d)
		}
		if q.preview != nil {
			d.Gap()
			q.preview.write(d)
		}
	})
	lines := append([]string(nil), q.scroll.Window(body, height-2)...)
	return q.title, append(lines, "", q.answer("No", !q.onYes)+"   "+q.answer("Yes", q.onYes)), q.scroll.Hidden()
}

func (q *question) answer(label string, chosen bool) string {
	if chosen {
		return q.theme.Paint(theme.Accent, "▸ "+label)
	}
	return "  " + label
}

func (q *question) hints() []keys.Hint {
	hints := []keys.Hint{{Key: keys.Yes, Label: "yes"}, {Key: keys.No, Label: "no"}, {Key: "←/→", Label: "choose"}}
	if q.preview != nil {
		hints = append(hints, q.preview.hints()...)
	}
	if q.scroll.Hidden() != "" {
		hints = append(hints, q.keys.Pair(keys.Up, keys.Down, "scroll"))
	}
	return append(hints, q.keys.Hint(keys.Back, "cancel"))
}
