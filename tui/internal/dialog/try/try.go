// Package try is the dialog that judges a call as it is typed.
package try

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/dialog/editor"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// trial is a call and its decision in each mode.
type trial struct {
	call      model.Call
	harmful   bool
	decisions map[model.Mode]decide.Decision
}

// try is the dialog that judges a call as it is typed.
type try struct {
	*ui.View
	input *dialog.Input
	// mode is the one whose decision is explained.
	mode model.Mode
	// engine is the dialog's own, so that it sees the disk as it is now. The first run builds it from the settings in
	// judged.
	engine  *atomic.Pointer[decide.Engine]
	judged  *model.Settings
	judging ui.Task[trial]
	scroll  text.Scroll
}

// New makes the dialog.
func New(v *ui.View) ui.Dialog {
	return &try{View: v, mode: v.Start().Mode, input: dialog.NewInput(v, "a command, a path, a URL or a tool")}
}

// judge returns the work of trying the typed call.
func (t *try) judge() func(ui.Work) (trial, error) {
	s, typed := t.Settings, t.input.Text()
	if t.judged != s {
		t.judged, t.engine = s, new(atomic.Pointer[decide.Engine])
	}
	engine := t.engine
	return func(w ui.Work) (trial, error) {
		call, err := decide.ParseCall(typed, s.Places)
		if err != nil {
			return trial{}, err
		}
		if engine.Load() == nil {
			engine.Store(decide.New(s, w.Ops.Disk()))
		}
		result := trial{call: call, decisions: map[model.Mode]decide.Decision{}}
		does := engine.Load().Inspect(call)
		result.harmful = does.IsHarmful()
		for _, m := range model.Modes() {
			d := engine.Load().Explain(call, m)
			d.AddKinds(does)
			result.decisions[m] = d
		}
		return result, nil
	}
}

func (t *try) Refresh() ui.Action {
	if strings.TrimSpace(t.input.Text()) == "" {
		t.judging.Reset()
		return nil
	}
	return t.judging.Start(t.judge(), nil)
}

func (t *try) Bindings() []ui.Binding {
	label := ""
	if d := t.judging.Value.decisions[t.mode]; d.Rule != nil {
		label = "go to rule"
	} else if len(d.Fix) > 0 {
		label = "add the rule…"
	}
	return slices.Concat([]ui.Binding{
		ui.Bind(keys.Submit, label, func() ui.Action { return ui.Await("Judging…", t.judge(), t.follow) }),
		ui.Set(keys.Cycle, "mode", func() { t.mode = ui.Next(model.Modes(), t.mode, 1) }),
	}, t.guardBindings(), []ui.Binding{ui.Arrows(&t.scroll)}, t.input.Bindings(t.Refresh))
}

// follow goes to the deciding rule, or else starts the rule that would change the verdict.
func (t *try) follow(result trial) ui.Action {
	switch d := result.decisions[t.mode]; {
	case d.Rule != nil:
		return ui.Show{Entry: d.Rule}
	case len(d.Fix) > 0:
		return ui.Open{Dialog: editor.New(t.View, model.Allow, d.Fix[0], t.Options.DefaultScope)}
	}
	return ui.Tell("No rule decides this call, so there is none to go to.")
}

func (t *try) Draw(width, height int) ui.Frame {
	const roomyHeight = 12
	height = min(height, dialog.TallestForm)
	lines := t.input.View(t.Theme, width, max(height/5, 1), field.NoMistake)
	if height > roomyHeight {
		lines = append(lines, "")
	}
	if len(t.judging.Value.decisions) > 0 {
		lines = append(lines, t.verdicts(width)...)
		lines = append(lines, text.Rule(t.Theme, width, ""))
	}
	room := height - len(lines)
	body := t.scroll.Window(t.Fitted(width, room, t.write), room)
	return ui.Frame{Title: "Try a call", Lines: append(lines, text.Fill(body, room)...), Note: t.scroll.Hidden()}
}

// verdicts draws the six modes in as many columns as fit. A question mark says that a verdict is not certain.
func (t *try) verdicts(width int) []string {
	const verdictWidth = len("classifier?") + 1
	modes := model.Modes()
	for columns := 3; ; columns-- {
		lines := make([]string, len(modes)/columns)
		for column := range slices.Chunk(modes, len(lines)) {
			nameWidth := len(slices.MaxFunc(column, func(a, b model.Mode) int { return len(a) - len(b) })) + 1
			for i, m := range column {
				lines[i] += text.Pad(t.verdict(m, nameWidth), 2+nameWidth+verdictWidth)
			}
		}
		if text.Width(lines[0]) <= width+2 || columns == 1 {
			for i := range lines {
				lines[i] = strings.TrimRight(lines[i], " ")
			}
			return lines
		}
	}
}

func (t *try) verdict(m model.Mode, nameWidth int) string {
	name := "  " + t.Theme.Paint(theme.Faint, text.Pad(string(m), nameWidth))
	if m == t.mode {
		name = t.Theme.Paint(theme.Accent, "▸ "+text.Pad(string(m), nameWidth))
	}
	d := t.judging.Value.decisions[m]
	if d.Mode != m {
		return name + t.Theme.Paint(theme.Faint, "disabled")
	}
	word := string(d.Verdict)
	if !d.Certain && d.Verdict != model.VerdictClassifier {
		word += "?"
	}
	return name + t.Theme.Paint(look.VerdictTone(d.Verdict), word)
}

func (t *try) write(d *text.Doc) {
	result := t.judging.Value
	switch {
	case !t.judging.Ready:
		d.Say(theme.Plain, "See what Claude Code would do with a call, in all six modes, and why. Nothing is run.")
		d.Gap()
		for _, example := range []string{
			"git push origin main", "~/.ssh/config", "Edit(src/main.go)", "https://go.dev/doc", "mcp__github__create_issue",
		} {
			d.Say(theme.Faint, "  "+example)
		}
	case t.judging.Err != nil:
		d.Flag(theme.Bad, display.Sentence(t.judging.Err.Error()))
	default:
		t.explain(result.call, result.decisions[t.mode], d)
	}
}

func (t *try) explain(call model.Call, decision decide.Decision, d *text.Doc) {
	if call.Tool != "Bash" {
		d.Add(t.Theme.Paint(theme.Faint, text.Cut("Judged as "+look.CallText(call, t.Settings.Places), d.Width)))
	}
	for _, s := range decision.Steps {
		label := text.Pad(string(s.Verdict), len(model.VerdictClassifier)+1)
		if s.Part != "" && s.Part != call.Subject() && s.Part != call.String() {
			d.Item(look.VerdictTone(s.Verdict), label, theme.Strong, s.Part)
			label = text.Repeat(" ", len(label))
		}
		indent := text.Repeat(" ", len(label))
		for _, p := range s.Does {
			kinds, reason := s.Describe(p)
			d.Item(look.VerdictTone(s.Verdict), label, look.KindTone(p.Kinds[len(p.Kinds)-1]), kinds+"  "+reason)
			label = indent
		}
		d.Item(look.VerdictTone(s.Verdict), label, theme.Plain, s.Text)
		if s.Entry != nil {
			d.Item(theme.Plain, indent, theme.Faint, t.Where(s.Entry.Origin))
		}
	}
	d.Gap()
	for _, miss := range decision.NearMisses {
		d.Flag(theme.Warn, miss.Text)
	}
	if len(decision.Fix) > 0 {
		d.Item(theme.Good, "+ ", theme.Plain, fmt.Sprintf("To let it run, allow %s.", strings.Join(decision.Fix, " and ")))
	}
	d.Flag(theme.Warn, decision.Caution)
	d.Flag(theme.Faint, decision.NoFix)
	for _, doubt := range decision.Doubts {
		d.Item(theme.Warn, "? ", theme.Plain, doubt)
	}
}
