package inbox

import (
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/inspect"
	"permtui/model/prompt"
	"permtui/model/secret"
	"permtui/tui/internal/look"
	"permtui/tui/internal/ui"
)

func (t *tab) ring() ui.Action {
	if !t.Options.Bell {
		return nil
	}
	return ui.Send("\a")
}

func notifyOfPrompts(arrived []prompt.Prompt) ui.Action {
	p := arrived[0]
	return notification(p.Session.Where, "has "+p.Kind().Noun(), p.Review.Report, len(arrived)-1)
}

func (t *tab) notifyOfDenials(arrived []denial.Row) ui.Action {
	r := arrived[0]
	return notification(r.Where, "had a call blocked", t.denials.Reviews[r.Key].Report, len(arrived)-1)
}

// notification names a session and the kinds of its call. It never has the call, since a desktop shows it to others.
func notification(where denial.Where, event string, report inspect.Report, others int) ui.Action {
	text := secret.Mask(where.String()) + " " + event
	if kinds := look.Kinds(look.MainKinds(report)).Text; kinds != "" {
		text += " (" + kinds + ")"
	}
	if others > 0 {
		text += "; " + display.Number(others) + " more arrived"
	}
	return ui.Notify(text)
}
