package auto

import (
	"cmp"

	"permtui/model"
	"permtui/model/automode"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/tui/internal/dialog/autofix"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func slotKey(slot automode.Slot) string { return "\x00slot " + slot.Label }

// formRows returns a row for each slot and then for each other entry, and the note beside the section's name.
func (t *tab) formRows() (rows []table.Row[item], note []text.Span) {
	form, filled := automode.NewForm(t.Settings, t.BuiltIn), 0
	for i, slot := range form.Slots {
		it := item{is: slotRow, list: model.Environment, slot: &form.Slots[i]}
		if len(slot.Entries) == 1 {
			it.entry = &slot.Entries[0]
		}
		if slot.Value() != "" {
			filled++
		}
		rows = append(rows, inlineRow(slotKey(slot), it, text.In(theme.Plain, slot.Label), nameWidth, t.slotValue(slot)...))
	}
	counts := display.Number(filled) + " of " + display.Count(len(form.Slots), "slot") + " filled in"
	if len(form.Others) > 0 {
		counts += " · " + display.Number(len(form.Others)) + " other"
	}
	note = []text.Span{text.In(theme.Faint, counts)}
	if !t.Settings.Section(model.Environment).BuiltIn() {
		note = append(note, text.In(theme.Warn, " · built-in (off)"))
	}
	return append(rows, t.customRows(form.Others)...), note
}

// slotValue returns the value in force: what people have filled in, or else the start of the default.
func (t *tab) slotValue(slot automode.Slot) []text.Span {
	if slot.Value() == "" {
		return []text.Span{text.In(theme.Faint, cmp.Or(automode.Rule{Body: slot.Fallback()}.Gist(), "not filled in"))}
	}
	var spans []text.Span
	for _, e := range slot.Entries {
		if findings := t.FindingsOf[ui.EntryKey(e)]; len(findings) > 0 && spans == nil {
			tone := look.SeverityTone(findings[0].Severity)
			spans = append(spans, text.In(tone, text.Sign(tone)+" "))
		}
	}
	spans = append(spans, text.In(theme.Good, secret.Mask(slot.Value())))
	for _, e := range slot.Entries {
		if e.Scope != model.User {
			return append(spans, text.In(theme.Plain, "  "), look.Scope(e.Scope))
		}
	}
	return spans
}

func (t *tab) describeSlot(slot automode.Slot, d *text.Doc) {
	d.Say(theme.Strong, slot.Label)
	d.Say(theme.Plain, slot.Purpose)
	d.Gap()
	autofix.WriteFallback(d, slot)
	for _, e := range slot.Entries {
		d.Gap()
		entries.Describe(t.View, e, d)
	}
}
