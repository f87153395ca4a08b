package inbox

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model/prompt"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// refusal is the dialog that refuses a prompt or sends a plan back, with an optional message for the model.
type refusal struct {
	tab     *tab
	prompt  prompt.Prompt
	message field.Field
}

func (t *tab) newRefusal(p prompt.Prompt) *refusal {
	return &refusal{tab: t, prompt: p, message: field.Field{Placeholder: "what Claude should do instead, or nothing"}}
}

func refuseLabel(p prompt.Prompt) string {
	if p.Kind() == prompt.Plan {
		return "send back"
	}
	return "refuse"
}

func (r *refusal) Refresh() ui.Action { return nil }

func (r *refusal) Bindings() []ui.Binding {
	return []ui.Binding{
		ui.Bind(keys.Submit, refuseLabel(r.prompt), func() ui.Action {
			return ui.Steps{ui.Close{}, r.tab.send(prompt.Answer{Message: r.message.Text()}, r.prompt)}
		}),
		typeInto(&r.message),
		ui.Give(keys.Cancel, "cancel", ui.Close{}),
	}
}

func typeInto(f *field.Field) ui.Binding {
	return ui.Binding{Action: keys.Text, Do: func(k tea.KeyMsg) ui.Action {
		f.Press(k)
		return nil
	}}
}

func (r *refusal) Draw(width, height int) ui.Frame {
	title := "Refuse this call"
	switch r.prompt.Kind() {
	case prompt.Plan:
		title = "Send this plan back"
	case prompt.Question:
		title = "Refuse to answer"
	}
	d := r.tab.Doc(width)
	r.tab.writeBrief(d, item{prompt: &r.prompt})
	d.Gap()
	d.Say(theme.Faint, "Claude reads your message, and goes on.")
	message := r.message.View(r.tab.Theme, width, max(height-len(d.Lines), 1), field.NoMistake)
	return ui.Frame{Title: title, Lines: slices.Concat(d.Lines, message)}
}
