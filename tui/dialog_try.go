package tui

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// trial is a call and its decision in each mode.
type trial struct {
	call      model.Call
	decisions map[model.Mode]decide.Decision
	err       error
}

// try is the dialog that judges a call as it is typed.
type try struct {
	*world
	input completingField
	// mode is the one whose decision is explained.
	mode model.Mode
	// fresh returns the dialog's own engine, which looks at the disk anew, for the settings in judged.
	fresh   func() *decide.Engine
	judged  *model.Settings
	judging task[trial]
	scroll  text.Scroll
}

func newTry(w *world) *try {
	t := &try{world: w, mode: w.start().Mode}
	t.input.world, t.input.Placeholder = w, "a command, a path, a URL or a tool"
	return t
}

// judge returns a function that tries the typed call, and may run in the background.
func (t *try) judge() func() trial {
	s, st, typed := t.settings, t.store, t.input.Text()
	if t.judged != s {
		t.judged, t.fresh = s, sync.OnceValue(func() *decide.Engine { return decide.New(s, st.Disk()) })
	}
	engine := t.fresh
	return func() trial {
		call, err := decide.ParseCall(typed, s.Places)
		result := trial{call: call, err: err, decisions: map[model.Mode]decide.Decision{}}
		for _, m := range model.Modes() {
			if err == nil {
				result.decisions[m] = engine().Explain(call, m)
			}
		}
		return result
	}
}

func (t *try) refresh() tea.Cmd {
	if strings.TrimSpace(t.input.Text()) == "" {
		t.judging.reset()
		return nil
	}
	judge := t.judge()
	return t.judging.start(t.ctx, func(context.Context) trial { return judge() }, nil)
}

func (t *try) typing() bool { return true }

func (t *try) press(k tea.KeyMsg) intent {
	switch k.String() {
	case keys.Escape:
		return intent{close: true}
	case keys.Enter:
		judge := t.judge()
		return await("Judging…", func() (decide.Decision, error) {
			result := judge()
			return result.decisions[t.mode], result.err
		}, t.follow)
	case keys.Complete:
		return t.input.complete(t.refresh)
	case keys.NextScope:
		t.mode = next(model.Modes(), t.mode, 1)
		return intent{}
	}
	if t.input.Press(k) {
		return intent{cmd: t.refresh()}
	}
	scrollBy(&t.scroll, arrowAction(k))
	return intent{}
}

// follow goes to the deciding rule, or else starts the rule that would change the verdict.
func (t *try) follow(d decide.Decision) intent {
	switch {
	case d.Rule != nil:
		return intent{show: &target{entry: d.Rule}}
	case len(d.Fix) > 0:
		return intent{open: newEditor(t.world, model.Allow, d.Fix[0], t.options.DefaultScope)}
	}
	return tell("No rule decides this call, so there is none to go to.")
}

func (t *try) view(width, height int) (string, []string, string) {
	height = min(height, tallestForm)
	lines := t.input.View(t.theme, width, max(height/5, 1), field.NoMistake)
	if height > roomForTabs/2+2 {
		lines = append(lines, "")
	}
	if len(t.judging.value.decisions) > 0 {
		lines = append(lines, t.verdicts(width)...)
		lines = append(lines, text.Rule(t.theme, width, ""))
	}
	room := height - len(lines)
	body := t.scroll.Window(t.fitted(width, room, t.write), room)
	return "Try a call", append(lines, text.Fill(body, room)...), t.scroll.Hidden()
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
	name := "  " + t.theme.Paint(theme.Faint, text.Pad(string(m), nameWidth))
	if m == t.mode {
		name = t.theme.Paint(theme.Accent, "▸ "+text.Pad(string(m), nameWidth))
	}
	d := t.judging.value.decisions[m]
	if d.Mode != m {
		return name + t.theme.Paint(theme.Faint, "disabled")
	}
	word := string(d.Verdict)
	if !d.Certain && d.Verdict != model.VerdictClassifier {
		word += "?"
	}
	return name + t.theme.Paint(verdictTone(d.Verdict), word)
}

func (t *try) write(d *text.Doc) {
	result := t.judging.value
	switch {
	case !t.judging.ready:
		d.Say(theme.Plain, "See what Claude Code would do with a call, in all six modes, and why. Nothing is run.")
		d.Gap()
		for _, example := range []string{"git push origin main", "~/.ssh/config", "Edit(src/main.go)", "https://go.dev/doc", "mcp__github__create_issue"} {
			d.Say(theme.Faint, "  "+example)
		}
	case result.err != nil:
		d.Flag(theme.Bad, display.Sentence(result.err.Error()))
	default:
		t.explain(result.call, result.decisions[t.mode], d)
	}
}

func (t *try) explain(call model.Call, decision decide.Decision, d *text.Doc) {
	if call.Tool != "Bash" {
		d.Add(t.theme.Paint(theme.Faint, text.Cut("Judged as "+callText(call, t.settings.Places), d.Width)))
	}
	for _, s := range decision.Steps {
		label := text.Pad(string(s.Verdict), len(model.VerdictClassifier)+1)
		if s.Part != "" && s.Part != call.Subject() && s.Part != call.String() {
			d.Item(verdictTone(s.Verdict), label, theme.Strong, s.Part)
			label = text.Repeat(" ", len(label))
		}
		d.Item(verdictTone(s.Verdict), label, theme.Plain, s.Text)
		if s.Entry != nil {
			d.Item(theme.Plain, text.Repeat(" ", len(label)), theme.Faint, t.where(s.Entry.Origin))
		}
	}
	d.Gap()
	for _, miss := range decision.NearMisses {
		d.Flag(theme.Warn, miss.Text)
	}
	if len(decision.Fix) > 0 {
		d.Item(theme.Good, "+ ", theme.Plain, fmt.Sprintf("To let it run, allow %s.", strings.Join(decision.Fix, " and ")))
	}
	d.Flag(theme.Faint, decision.NoFix)
	for _, doubt := range decision.Doubts {
		d.Item(theme.Warn, "? ", theme.Plain, doubt)
	}
}

func (t *try) hints() []keys.Hint {
	var hints []keys.Hint
	switch d := t.judging.value.decisions[t.mode]; {
	case d.Rule != nil:
		hints = append(hints, keys.Hint{Key: keys.Enter, Label: "go to rule"})
	case len(d.Fix) > 0:
		hints = append(hints, keys.Hint{Key: keys.Enter, Label: "add the rule…"})
	}
	hints = append(hints, keys.Hint{Key: keys.NextScope, Label: "explain next mode"})
	if t.scroll.Hidden() != "" {
		hints = append(hints, keys.Hint{Key: "↑/↓", Label: "scroll"})
	}
	return append(hints, keys.Hint{Key: keys.Escape, Label: "back"})
}
