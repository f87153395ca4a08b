package tui

import (
	"context"
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// editor is the dialog that adds or edits an entry of any list.
type editor struct {
	*world
	list model.List
	// original is the entry being edited, or nil for a new one.
	original *model.Entry
	// orphaned reports that the original was removed elsewhere, which made this a new entry.
	orphaned bool
	scope    model.Scope
	input    completingField
	// mistake is why the text cannot be saved in any scope.
	mistake  error
	warnings task[[]lint.Finding]
	preview  preview
	scroll   text.Scroll
}

// newEditor opens on a new entry, which may start as a draft. The scope gives way if the list is not read there.
func newEditor(w *world, list model.List, draft string, scope model.Scope) *editor {
	if !slices.Contains(w.scopes(list.Scopes()), scope) {
		scope = model.User
	}
	e := &editor{world: w, list: list, scope: scope, preview: preview{world: w}}
	e.input.world, e.input.paths, e.input.off = w, list == model.Directory, list.IsAuto()
	e.input.Placeholder = placeholder(list)
	e.input.Set(draft)
	return e
}

func editEntry(w *world, entry model.Entry) intent {
	if entry.Scope.ReadOnly() {
		return refuseReadOnly(entry.Scope)
	}
	e := newEditor(w, entry.List, entry.Text, entry.Scope)
	e.original = &entry
	return intent{open: e}
}

func placeholder(l model.List) string {
	switch {
	case l.IsAuto():
		return "Label: a sentence, in any language"
	case l == model.Directory:
		return "a path, such as ~/code/library or ../docs"
	}
	return "Tool or Tool(specifier)"
}

// text returns what would be saved. Outer spaces are slips, unless the entry already has them.
func (e *editor) text() string {
	if typed := e.input.Text(); e.original != nil && typed == e.original.Text {
		return typed
	}
	return strings.TrimSpace(e.input.Text())
}

func (e *editor) change() (model.Change, error) {
	if e.original != nil {
		return e.settings.Replace(*e.original, e.text(), e.scope)
	}
	return e.settings.Add(e.list, e.text(), e.scope)
}

func (e *editor) refresh() tea.Cmd {
	if e.original != nil && e.gone(*e.original) {
		e.original, e.orphaned = nil, true
	}
	completions := e.input.refresh()
	if e.mistake = model.CheckText(e.list, e.text()); e.mistake != nil {
		e.warnings.reset()
		return tea.Batch(completions, e.preview.show(model.Change{}, nil))
	}
	s, st, list, draft, scope, original := e.settings, e.store, e.list, e.text(), e.scope, e.original
	warnings := e.warnings.start(e.ctx, func(context.Context) []lint.Finding {
		return lint.Draft(s, st.Disk(), list, draft, scope, original)
	}, nil)
	return tea.Batch(completions, warnings, e.preview.show(e.change()))
}

func (e *editor) typing() bool { return true }

func (e *editor) press(k tea.KeyMsg) intent {
	switch k.String() {
	case keys.Escape:
		return intent{close: true}
	case keys.Enter:
		change, err := e.change()
		if err != nil {
			// The reason stands at the top of the dialog.
			e.scroll = text.Scroll{}
			return fail(errors.New("not saved"))
		}
		return intent{close: true, save: &change}
	case keys.Complete:
		return e.input.complete(e.refresh)
	case keys.NextScope:
		e.scope = next(e.scopes(e.list.Scopes()), e.scope, 1)
		return intent{cmd: e.refresh()}
	}
	if e.input.Press(k) {
		return intent{cmd: e.refresh()}
	}
	if k.Type == tea.KeyRunes {
		return intent{}
	}
	if e.keys.Action(keys.InDialog, k) == keys.ChangedCall {
		return e.preview.changedCalls()
	}
	if !e.input.MoveByLine(k) {
		scrollBy(&e.scroll, arrowAction(k))
	}
	return intent{}
}

// arrowAction returns the action of a key that scrolls even while a text field is open.
func arrowAction(k tea.KeyMsg) keys.Action {
	return map[tea.KeyType]keys.Action{
		tea.KeyUp: keys.Up, tea.KeyDown: keys.Down, tea.KeyPgUp: keys.PageUp, tea.KeyPgDown: keys.PageDown,
	}[k.Type]
}

func (e *editor) view(width, height int) (string, []string, string) {
	title := "Add " + article(e.list.Noun())
	if e.original != nil {
		title = "Edit " + article(e.list.Noun())
	}
	offset := field.NoMistake
	if mistake, ok := errors.AsType[*model.RuleError](e.mistake); ok {
		offset = strings.Index(e.input.Text(), e.text()) + mistake.Offset
	}
	height = min(height, tallestForm)
	lines := e.input.View(e.theme, width, height/3, offset)
	if offset == field.NoMistake || e.input.Text() == "" {
		lines = append(lines, "")
	}
	foot := e.scopeLine("Save in", e.scopes(e.list.Scopes()), e.scope, width)
	room := height - len(lines) - len(foot)
	lines = append(lines, text.Fill(e.scroll.Window(e.fitted(width, room, e.write), room), room)...)
	return title, append(lines, foot...), e.scroll.Hidden()
}

func (e *editor) write(d *text.Doc) {
	mistake, isRuleError := errors.AsType[*model.RuleError](e.mistake)
	switch {
	case e.text() == "":
		d.Say(theme.Plain, e.list.Meaning())
		writeExamples(d, e.list)
	case isRuleError:
		d.Flag(theme.Bad, display.Sentence(mistake.Cause))
	case e.mistake != nil:
		d.Flag(theme.Bad, display.Sentence(e.mistake.Error()))
	case e.preview.refusal != nil:
		e.preview.write(d)
		return
	default:
		d.Brief(theme.Plain, display.Mask(e.meaningBeside(e.warnings.value, e.list, e.text(), e.scope)))
	}
	e.input.writeCompletions(d)
	if e.orphaned {
		d.Flag(theme.Warn, "Another program has removed the entry that you were editing. Saving adds this as a new one.")
	}
	if model.SeveralRules(e.list, e.text()) {
		d.Flag(theme.Bad, "This would be one rule with a line break in it, not one for each line. Add them one at a time.")
	}
	for _, f := range e.warnings.value {
		d.Flag(severityTone(f.Severity), f.Message)
	}
	e.preview.write(d)
}

func writeExamples(d *text.Doc, l model.List) {
	d.Gap()
	if l.IsAuto() {
		d.Say(theme.Faint, readOnlyCaveat)
		return
	}
	examples := map[model.List][][2]string{
		model.Allow: {{"Bash(npm run *)", "a command, with any arguments"}, {"Edit(src/**)", "the files in a folder"},
			{"WebFetch(domain:go.dev)", "one site"}, {"mcp__github", "an MCP server's tools"}},
		model.Ask: {{"Bash(git push *)", "a command, with any arguments"}, {"Edit(migrations/**)", "the files in a folder"},
			{"WebFetch", "every call of a tool"}},
		model.Deny: {{"Bash(terraform destroy *)", "a command, with any arguments"}, {"Read(.env)", "a file, at any depth"},
			{"Read(~/.ssh/**)", "a folder in your home"}, {"Read(//etc/**)", "an absolute path"}},
	}
	const ruleWidth = 27
	for _, example := range examples[l] {
		d.Add(d.Theme.Paint(theme.Faint, text.Clip(text.Pad(example[0], ruleWidth)+example[1], d.Width)))
	}
}

func (e *editor) hints() []keys.Hint {
	hints := []keys.Hint{{Key: keys.Enter, Label: "save"}}
	if len(e.input.candidates()) > 0 {
		hints = append(hints, keys.Hint{Key: keys.Complete, Label: "complete"})
	}
	if e.list.IsAuto() {
		hints = append(hints, keys.Hint{Key: "ctrl+j", Label: "new line"})
	} else {
		hints = append(hints, keys.Hint{Key: keys.NextScope, Label: "scope"})
	}
	hints = append(hints, e.preview.hints()...)
	if e.scroll.Hidden() != "" {
		hints = append(hints, keys.Hint{Key: "↑/↓", Label: "scroll"})
	}
	return append(hints, keys.Hint{Key: keys.Escape, Label: "cancel"})
}
