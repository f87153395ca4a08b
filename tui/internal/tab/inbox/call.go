package inbox

import (
	"math"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/denial"
	"permtui/model/display"
	"permtui/model/prompt"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// Limits on the bytes of a call that are drawn. The pane is drawn again on every key press, so it takes little more
// than it can show.
const (
	inPane = 8 << 10
	inFull = math.MaxInt
)

// writeCall writes all that must be seen before a call is allowed: the warnings, the real targets of its paths, every
// field that an answer covers, and its folder. It reports whether that was within the limit.
func (t *tab) writeCall(d *text.Doc, it item, limit int) (whole bool) {
	t.writeWarnings(d, it)
	d.Gap()
	c := it.call()
	shown, whole := shorten(t.shown(t.details(it)), limit)
	switch {
	case c.Tool == "":
	case it.prompt != nil && it.prompt.Review.Queries != nil:
		t.writeQueries(d, it.prompt.Review.Queries)
	case prompt.KindOf(c) == prompt.Plan:
		if shown.Field("plan") == "" {
			d.Say(theme.Plain, "Claude wants to leave plan mode, and shows no plan here.")
		}
		writeMarkdown(d, shown.Field("plan"))
		writeFields(d, shown.Fields, "plan", "planFilePath")
	default:
		t.writeInput(d, c.Tool, shown)
	}
	if c.Cwd != "" && c.Cwd != t.Settings.Places.Cwd && prompt.KindOf(c) == prompt.Permission {
		d.Item(theme.Faint, "In: ", theme.Strong, t.Settings.Places.Tilde(c.Cwd))
	}
	return whole
}

func (t *tab) writeWarnings(d *text.Doc, it item) {
	review := t.denials.Reviews[it.key()]
	warnings, links := review.Warnings, review.Links
	if p := it.prompt; p != nil {
		d.Flag(theme.Bad, t.masked(p.Review.Forbidden))
		warnings, links = p.Review.Warnings, p.Review.Links
	}
	for _, warning := range warnings {
		d.Flag(theme.Bad, t.masked(warning))
	}
	for _, link := range links {
		d.Flag(theme.Warn, t.masked(link))
	}
}

// shorten cuts a call's texts to a total number of bytes, and reports whether they were within it.
func shorten(shown denial.CallText, limit int) (short denial.CallText, whole bool) {
	whole = true
	fit := func(raw string) string {
		if len(raw) > limit {
			raw, whole = strings.ToValidUTF8(raw[:limit], ""), false
		}
		limit -= len(raw)
		return raw
	}
	shown.Fields = slices.Clone(shown.Fields)
	for i, f := range shown.Fields {
		shown.Fields[i].Text = fit(f.Text)
	}
	shown.Diff.Unified = fit(shown.Diff.Unified)
	return shown, whole
}

// describesItself reports whether a tool's "description" field is only the model's own account of the call.
func describesItself(tool string) bool { return tool == "Bash" || tool == "PowerShell" }

func (t *tab) writeInput(d *text.Doc, tool string, shown denial.CallText) {
	mainField := model.MainField(tool)
	// The space keeps a line break at the end visible.
	subject := shown.Field(mainField) + " "
	switch {
	case subject == " ":
		d.Say(theme.Accent, tool)
	case tool == "Bash":
		d.Hang([]text.Span{text.In(theme.Accent, "Bash  ")}, look.Command(subject)...)
	default:
		d.Item(theme.Accent, text.Cut(tool, d.Width/2)+"  ", theme.Strong, t.Settings.Places.Tilde(subject))
	}
	if describesItself(tool) {
		writeFields(d, shown.Fields, mainField, "description")
	} else {
		writeFields(d, shown.Fields, mainField)
	}
	writeDiff(d, shown.Diff)
}

func writeFields(d *text.Doc, fields []model.Field, except ...string) {
	for _, f := range fields {
		label := display.Line(f.Name) + ": "
		switch {
		case f.Name != "" && slices.Contains(except, f.Name):
		case text.Width(label) > d.Width/3 || strings.Contains(f.Text, "\n"):
			d.Say(theme.Faint, f.Name+":")
			d.Item(theme.Line, "│ ", theme.Plain, f.Text)
		default:
			d.Item(theme.Faint, label, theme.Plain, f.Text+" ")
		}
	}
}

func (t *tab) writeQueries(d *text.Doc, queries []prompt.Query) {
	for _, q := range queries {
		d.Gap()
		d.Say(theme.Strong, t.masked(q.Text))
		for _, o := range q.Options {
			d.Hang([]text.Span{text.In(theme.Faint, "· ")},
				text.In(theme.Plain, t.masked(o.Label)+"  "), text.In(theme.Faint, t.masked(o.Description)))
		}
	}
}
