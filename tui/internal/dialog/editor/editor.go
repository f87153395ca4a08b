// Package editor is the dialog that adds or edits an entry, with the texts that explain each list.
package editor

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/store/ops"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Editor is the dialog that adds or edits an entry of any list.
type Editor struct {
	*ui.View
	// Then runs after a save. It may be nil.
	Then ui.Action
	list model.List
	// original is the entry being edited, or nil for a new one.
	original *model.Entry
	// orphaned reports that the original was removed elsewhere, which made this a new entry.
	orphaned bool
	scope    model.Scope
	input    *dialog.Input
	// mistake is why the text cannot be saved in any scope.
	mistake  error
	addition ui.Task[ops.Addition]
	// spellings reports that the save also adds entries for the other spellings of the call, which this rule misses.
	spellings bool
	preview   dialog.Preview
	scroll    text.Scroll
}

// New opens on a new entry, which may start as a draft. If the list is not read in that scope, it uses the user scope.
func New(v *ui.View, list model.List, draft string, scope model.Scope) *Editor {
	if !slices.Contains(v.Scopes(list.Scopes()), scope) {
		scope = model.User
	}
	e := &Editor{View: v, list: list, scope: scope, preview: dialog.Preview{View: v}}
	e.input = dialog.NewInput(v, placeholder(list))
	e.input.Paths, e.input.Off = list == model.Directory, list.IsAuto()
	e.input.Kinds = model.KindNames(list)
	e.input.Set(draft)
	return e
}

// Edit opens on an entry.
func Edit(v *ui.View, entry model.Entry) *Editor {
	e := New(v, entry.List, entry.Text, entry.Scope)
	e.original = &entry
	return e
}

// draft returns what is typed. Spaces around it are dropped, unless it is the untouched text of an entry.
func (e *Editor) draft() ops.Draft {
	typed := e.input.Text()
	if e.original == nil || typed != e.original.Text {
		typed = strings.TrimSpace(typed)
	}
	draft := ops.Draft{List: e.list, Text: typed, Scope: e.scope, Replaces: e.original, Spellings: e.spellings}
	if draft.IsKind() {
		draft.Scope = model.User
	}
	return draft
}

// scopes returns the scopes that the draft can be saved in.
func (e *Editor) scopes() []model.Scope {
	if e.draft().IsKind() {
		return []model.Scope{model.User}
	}
	return e.Scopes(e.list.Scopes())
}

// text returns the first entry that the draft stands for, or what is typed if that is ambiguous.
func (e *Editor) text() string {
	if entries, _, err := e.draft().Entries(); err == nil {
		return entries[0]
	}
	return e.input.Text()
}

// add returns the background work that turns the draft into a change.
func (e *Editor) add() func(ui.Work) (ops.Addition, error) {
	s, draft := e.Settings, e.draft()
	return func(w ui.Work) (ops.Addition, error) { return w.Ops.Add(s, draft) }
}

// Refresh implements ui.Part.
func (e *Editor) Refresh() ui.Action {
	if e.original != nil && e.Gone(*e.original) {
		e.original, e.orphaned = nil, true
	}
	completions := e.input.Refresh()
	_, _, unclear := e.draft().Entries()
	e.mistake = cmp.Or(unclear, model.CheckText(e.list, e.text()))
	if e.mistake != nil {
		e.addition.Reset()
		return ui.Steps{completions, e.preview.Show(model.Change{}, nil)}
	}
	return ui.Steps{completions, e.addition.Start(e.add(), func() ui.Action {
		return e.preview.Show(e.addition.Value.Change, e.addition.Err)
	})}
}

// Bindings implements ui.Part.
func (e *Editor) Bindings() []ui.Binding {
	scopes, scroll := e.scopes(), ui.Arrows(&e.scroll)
	return slices.Concat(
		[]ui.Binding{ui.Bind(keys.Submit, "save", e.submit), e.spellingsBinding()},
		e.input.Bindings(e.Refresh),
		[]ui.Binding{
			ui.Bind(keys.Cycle, "scope", func() ui.Action {
				e.scope = ui.Next(scopes, e.scope, 1)
				return e.Refresh()
			}).If(len(scopes) > 1),
			e.preview.Binding(),
			{Action: keys.Arrows, Label: scroll.Label, Do: func(k tea.KeyMsg) ui.Action {
				if e.input.MoveByLine(k) {
					return nil
				}
				return scroll.Do(k)
			}},
			ui.Give(keys.Cancel, "cancel", ui.Close{}),
		},
	)
}

func (e *Editor) submit() ui.Action {
	add := e.add()
	return ui.Job{Label: "Saving…", Run: func(w ui.Work) ui.Later {
		added, err := add(w)
		return func() ui.Action { return e.save(added.Change, err) }
	}}
}

func (e *Editor) save(change model.Change, refusal error) ui.Action {
	if refusal != nil {
		// The reason stands at the top of the dialog.
		e.scroll = text.Scroll{}
		return ui.Fail(errors.New("not saved"))
	}
	var remember ui.Action
	if e.original == nil && len(e.scopes()) > 1 {
		remember = ui.PreferScope(e.scope)
	}
	return ui.Save{Change: change, Then: ui.Steps{ui.Close{}, remember, e.Then}}
}

// Draw implements ui.Dialog.
func (e *Editor) Draw(width, height int) ui.Frame {
	title := "Add " + article(e.list.Noun())
	if e.original != nil {
		title = "Edit " + article(e.list.Noun())
	}
	offset := field.NoMistake
	if mistake, ok := errors.AsType[*model.RuleError](e.mistake); ok {
		offset = strings.Index(e.input.Text(), e.text()) + mistake.Offset
	}
	height = min(height, dialog.TallestForm)
	lines := e.input.View(e.Theme, width, height/3, offset)
	if offset == field.NoMistake || e.input.Text() == "" {
		lines = append(lines, "")
	}
	foot := dialog.ScopeLine(e.View, "Save in", e.scopes(), e.draft().Scope, width)
	room := height - len(lines) - len(foot)
	lines = append(lines, text.Fill(e.scroll.Window(e.Fitted(width, room, e.write), room), room)...)
	return ui.Frame{Title: title, Lines: append(lines, foot...), Note: e.scroll.Hidden()}
}

func (e *Editor) write(d *text.Doc) {
	mistake, isRuleError := errors.AsType[*model.RuleError](e.mistake)
	switch {
	case e.text() == "":
		d.Say(theme.Plain, e.list.Meaning())
		WriteExamples(d, e.list)
	case e.mistake != nil && len(kindsStartingWith(e.list, e.text())) > 0:
		writeKinds(d, kindsStartingWith(e.list, e.text()))
		return
	case isRuleError:
		d.Flag(theme.Bad, display.Sentence(mistake.Cause))
	case e.mistake != nil:
		d.Flag(theme.Bad, display.Sentence(e.mistake.Error()))
	case e.preview.Refusal != nil:
		e.preview.Write(d)
		return
	case e.draft().IsKind():
		kinds, _, _ := e.draft().Entries()
		for _, name := range kinds {
			d.Say(theme.Plain, model.KindMeaning(e.list, name))
		}
	default:
		d.Brief(theme.Plain, secret.Mask(MeaningBeside(e.View, e.addition.Value.Findings, e.list, e.text(), e.scope)))
	}
	e.input.WriteCompletions(d)
	if e.orphaned {
		d.Flag(theme.Warn, "Another program has removed the entry that you were editing. Saving adds this as a new one.")
	}
	if _, note, _ := e.draft().Entries(); note != "" {
		d.Flag(theme.Accent, note)
	}
	for _, f := range e.addition.Value.Findings {
		d.Flag(look.SeverityTone(f.Severity), f.Message)
	}
	e.writeMisses(d)
	e.preview.Write(d)
}
