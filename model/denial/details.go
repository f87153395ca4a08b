package denial

import (
	"encoding/json"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/secret"
)

// MaxShownBytes bounds the text of one call that the inbox shows. It is more than a model writes in one reply.
const MaxShownBytes = 512 << 10

// Details is a call, decoded and masked once, so that a key press costs the same however long the call is.
type Details struct {
	// Masked is Plain with its secrets hidden.
	Plain, Masked CallText
	// HasSecret reports that the two differ, and MaskHidesMeaning that a hidden part may change what the call does.
	HasSecret, MaskHidesMeaning bool
	// Truncated reports that the call is longer than MaxShownBytes, and that only its start is here.
	Truncated bool
}

// CallText is the text of a call.
type CallText struct {
	// Brief is the call with only the start of its main field, for a row.
	Brief model.Call
	// Fields holds the input, without the fields that Diff shows.
	Fields []model.Field
	Diff   Diff
}

// Diff is what an edit changes.
type Diff struct {
	// Unified is empty for any other call.
	Unified string
	// OfFile reports that the diff is of the whole file, so that its line numbers are the file's.
	OfFile bool
}

// NewDetails prepares a call for display.
func NewDetails(call model.Call, diff Diff) *Details {
	d := &Details{Plain: CallText{Diff: diff}, Masked: CallText{Diff: diff}}
	room := MaxShownBytes
	fit := func(text string) string {
		if len(text) > room {
			text, d.Truncated = strings.ToValidUTF8(text[:room], ""), true
		}
		room -= len(text)
		return text
	}
	for _, f := range call.Fields() {
		inDiff := slices.Contains([]string{"content", "old_string", "new_string"}, f.Name) || f.Text == "false"
		if diff.Unified != "" && inDiff {
			continue
		}
		f.Text = fit(f.Text)
		masked := model.Field{Name: f.Name, Text: secret.MaskField(f.Name, f.Text)}
		d.Plain.Fields, d.Masked.Fields = append(d.Plain.Fields, f), append(d.Masked.Fields, masked)
		d.noteMask(f.Text, masked != f)
	}
	d.Plain.Diff.Unified = fit(diff.Unified)
	d.Masked.Diff.Unified = secret.MaskDiff(d.Plain.Diff.Unified)
	d.noteMask(withoutSigns(d.Plain.Diff.Unified), d.Masked.Diff != d.Plain.Diff)
	d.Plain.Brief, d.Masked.Brief = brief(call, d.Plain.Fields), brief(call, d.Masked.Fields)
	return d
}

func (d *Details) noteMask(plain string, differs bool) {
	if differs {
		d.HasSecret, d.MaskHidesMeaning = true, d.MaskHidesMeaning || secret.MasksMeaning(plain)
	}
}

func withoutSigns(unified string) string {
	var text strings.Builder
	for line := range strings.Lines(unified) {
		text.WriteString(line[min(1, len(line)-1):])
	}
	return text.String()
}

// brief shortens a call to the start of its main field, or of its other fields if it has none.
func brief(call model.Call, fields []model.Field) model.Call {
	const longest = 1000
	start := func(text string) string { return strings.ToValidUTF8(text[:min(len(text), longest)], "") }
	if len(fields) > 0 && fields[0].Name == model.MainField(call.Tool) {
		call.Input = model.NewCall(call.Tool, start(fields[0].Text)).Input
		return call
	}
	var pairs []string
	for _, f := range fields {
		pairs = append(pairs, f.Name+": "+start(f.Text))
	}
	// Call.Subject returns an input that is no JSON object as it stands.
	call.Input = json.RawMessage(start(strings.Join(pairs, ", ")))
	return call
}

// Field returns the text of a field, or "".
func (t CallText) Field(name string) string {
	if i := slices.IndexFunc(t.Fields, func(f model.Field) bool { return f.Name == name }); i >= 0 {
		return t.Fields[i].Text
	}
	return ""
}
