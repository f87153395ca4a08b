package autofix

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/secret"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// inField is the Slot's cursor while no proposal is selected.
const inField = -1

// Slot is the dialog that fills in one slot of the environment. No proposal is used until the user picks it.
type Slot struct {
	*ui.View
	label string
	value field.Field
	// wanted is the destination that some calls were blocked from, which is listed first, and blocks counts those
	// calls. The action then runs after a save.
	wanted *automode.Destination
	blocks int
	then   ui.Action

	evidence ui.Task[[]automode.Proposal]
	offered  []automode.Proposal
	cursor   int

	preview      dialog.Preview
	list, scroll text.Scroll
}

// NewSlot opens on the user's value of the slot with a label.
func NewSlot(v *ui.View, label string) *Slot {
	s := &Slot{View: v, label: label, cursor: inField, preview: dialog.Preview{View: v}}
	slot := s.slot()
	s.value.Set(slot.OwnValue())
	s.value.Placeholder = "a few words, as for a new colleague"
	if slot.Example != "" {
		s.value.Placeholder = "such as " + slot.Example
	}
	return s
}

func (s *Slot) form() automode.Form { return automode.NewForm(s.Settings, s.BuiltIn) }

func (s *Slot) slot() automode.Slot {
	slot := s.form().Slot(s.label)
	slot.Label = s.label // The built-in rules may have arrived since, with other labels.
	return slot
}

func (s *Slot) change() (model.Change, error) { return s.slot().Fill(s.Settings, s.value.Text()) }

// Refresh implements ui.Part.
func (s *Slot) Refresh() ui.Action {
	steps := ui.Steps{s.preview.Show(s.change())}
	if s.evidence.Ready || s.evidence.Running || s.slot().DestinationType == 0 {
		return steps
	}
	s.listProposals()
	settings, now := s.Settings, s.Now()
	find := func(w ui.Work) ([]automode.Proposal, error) { return w.Ops.Proposals(w, settings, now) }
	return append(steps, s.evidence.Start(find, func() ui.Action {
		s.listProposals()
		return nil
	}))
}

// listProposals keeps the wanted destination first, so that the selection stays on it when the evidence arrives.
func (s *Slot) listProposals() {
	s.offered = s.form().ProposalsFor(s.slot(), s.evidence.Value)
	if s.wanted == nil {
		return
	}
	first := automode.Proposal{Destination: *s.wanted, Blocked: s.blocks}
	if i := slices.IndexFunc(s.offered, func(p automode.Proposal) bool { return p.Name == first.Name }); i >= 0 {
		first = s.offered[i]
		s.offered = slices.Delete(s.offered, i, i+1)
	}
	s.offered = slices.Insert(s.offered, 0, first)
}

func (s *Slot) taken(p automode.Proposal) bool { return p.NamedIn(s.value.Text()) }

func (s *Slot) toggle() ui.Action {
	s.value.Set(s.offered[s.cursor].Toggled(s.value.Text()))
	return s.Refresh()
}

// Bindings implements ui.Part.
func (s *Slot) Bindings() []ui.Binding {
	selected := s.cursor != inField
	untaken := selected && !s.taken(s.offered[s.cursor])
	arrows := ui.Arrows(&s.scroll)
	if len(s.offered) > 0 {
		arrows = ui.Binding{Action: keys.Arrows, Label: "proposals", Do: s.move}
	}
	return []ui.Binding{
		ui.Bind(keys.Submit, "take", s.toggle).If(untaken),
		ui.Bind(keys.Submit, "save", s.save),
		ui.Bind(keys.Complete, "leave out", s.toggle).If(selected && !untaken),
		ui.Bind(keys.Complete, "", s.toggle).If(untaken),
		arrows,
		{Action: keys.Text, Do: s.typeKey},
		ui.Give(keys.Cancel, "cancel", ui.Close{}),
	}
}

func (s *Slot) move(k tea.KeyMsg) ui.Action {
	if k.Type == tea.KeyPgUp || k.Type == tea.KeyPgDown {
		s.scroll.By(ui.ArrowDistance(k, s.scroll.Page()))
	} else {
		s.cursor = max(min(s.cursor+ui.ArrowDistance(k, 1), len(s.offered)-1), inField)
	}
	return nil
}

func (s *Slot) typeKey(k tea.KeyMsg) ui.Action {
	if s.cursor != inField && k.Type == tea.KeySpace {
		return s.toggle()
	}
	s.cursor = inField
	if !s.value.Press(k) {
		return nil
	}
	return s.Refresh()
}

func (s *Slot) save() ui.Action {
	change, err := s.change()
	switch {
	case err != nil:
		return ui.Fail(err)
	case len(change.Edits) > 0:
		return ui.Save{Change: change, Then: ui.Steps{ui.Close{}, s.then}}
	case s.wanted != nil:
		return ui.Tell("Nothing is chosen yet. If " + s.wanted.Name + " is yours, select it with ↓.")
	}
	return ui.Save{Change: change, Then: ui.Close{}}
}

// Draw implements ui.Dialog.
func (s *Slot) Draw(width, height int) ui.Frame {
	const mostProposals = 6
	height = min(height, dialog.TallestForm)
	lines := append(s.value.View(s.Theme, width, max(height/5, 1), field.NoMistake), "")
	if len(s.offered) > 0 {
		at := max(s.cursor, 0)
		shown := min(len(s.offered), mostProposals, max(height/4, 1))
		lines = append(lines, s.list.Around(s.proposalLines(width), shown, at, at+1)...)
		lines = append(lines, text.Rule(s.Theme, width, s.list.Hidden()))
	}
	room := max(height-len(lines), 0)
	lines = append(lines, text.Fill(s.scroll.Window(s.Fitted(width, room, s.write), room), room)...)
	frame := ui.Frame{Title: s.label, Lines: lines, Note: s.scroll.Hidden()}
	return frame.WorkingIf(s.evidence.Running, "Looking for proposals…")
}

func (s *Slot) proposalLines(width int) []string {
	longest := 0
	for _, p := range s.offered {
		longest = max(longest, min(text.Width(p.Name), width/2))
	}
	lines := make([]string, len(s.offered))
	for i, p := range s.offered {
		lead, box, tone, evidence := "  ", "[ ] ", theme.Plain, text.In(theme.Faint, p.Evidence())
		if i == s.cursor {
			lead, tone = "▸ ", theme.Accent
		}
		if s.taken(p) {
			box = "[x] "
		}
		if p.OnlyBlocked() {
			evidence = text.In(theme.Warn, "! "+p.Evidence())
		}
		lines[i] = text.Paint(s.Theme, []text.Span{text.In(tone, lead+box+text.Pad(p.Name, longest)+"  "), evidence}, width)
	}
	return lines
}

func (s *Slot) write(d *text.Doc) {
	slot, typed := s.slot(), s.value.Text()
	for i, p := range s.offered {
		if p.OnlyBlocked() && (i == s.cursor || s.taken(p)) {
			d.Flag(theme.Warn, "Only Claude has named "+p.Name+", and it can be misled. Add it only if it is yours.")
		} else if i == s.cursor && text.Width(p.Evidence()) > d.Width/3 { // Its row may be cut.
			d.Say(theme.Plain, p.Name+": "+p.Evidence()+".")
		}
	}
	if host := automode.SharedHostIn(typed); host != "" && slot.DestinationType != 0 {
		d.Flag(theme.Warn, "Anyone can use "+host+", so this trusts strangers too. Name only your own part of it.")
	}
	if secret.Mask(typed) != typed {
		d.Flag(theme.Bad, "This seems to hold a credential, which would be sent to the classifier with every call.")
	}
	if s.evidence.Err != nil {
		d.Flag(theme.Faint, "Some proposals may be missing: "+s.evidence.Err.Error())
	}
	if strings.TrimSpace(typed) == slot.OwnValue() {
		d.Say(theme.Plain, slot.Purpose)
		if len(s.offered) > 0 && s.cursor == inField {
			d.Say(theme.Accent, "Type a value, or select a proposal with ↓ and add it with enter.")
		}
		d.Gap()
		WriteFallback(d, slot)
	}
	s.preview.Write(d)
}

// WriteFallback says what applies to a slot that nobody has filled in.
func WriteFallback(d *text.Doc, slot automode.Slot) {
	if slot.Value() == "" && slot.Fallback() != "" {
		d.Hang([]text.Span{text.In(theme.Faint, "Now: ")}, look.Markdown(theme.Plain, slot.Fallback())...)
	}
}
