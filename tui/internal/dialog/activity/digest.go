package activity

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"permtui/model/activity"
	"permtui/model/display"
	"permtui/model/kind"
	"permtui/model/secret"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/look"
	"permtui/tui/internal/table"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// digestLine is the item behind one line of the digest. The line for all calls has no digest, and most lines have no
// call.
type digestLine struct {
	digest *activity.Digest
	call   activity.Row
}

// fact is one labelled line of a session's digest.
type fact struct {
	label string
	tone  theme.Tone
	spans []text.Span
	call  activity.Row
}

func (f fact) labelSpan() text.Span { return text.In(f.tone, fmt.Sprintf("%-9s", f.label)) }

func (d *dialog) setDigestRows() {
	var rows []table.Row[digestLine]
	for _, digest := range d.shown.digests {
		facts := d.facts(digest, d.shown.filter.Risky)
		if d.shown.filter.Risky {
			facts = slices.DeleteFunc(facts, func(f fact) bool {
				return f.call.Call == nil || !f.call.Report.IsHarmful()
			})
			if len(facts) == 0 {
				continue
			}
		}
		rows = append(rows, table.Row[digestLine]{
			Key: digest.ID, Item: digestLine{digest: digest}, Cells: []table.Cell{table.Of(d.heading(digest)...)},
		})
		for i, f := range facts {
			key := fmt.Sprint(digest.ID, "/", i)
			if f.call.Call != nil {
				key = callKey(f.call)
			}
			rows = append(rows, table.Row[digestLine]{
				Key: key, Item: digestLine{digest, f.call}, Indent: 2, Keywords: digest.Where.Project() + " " + digest.Name,
				Cells: []table.Cell{table.Of(append([]text.Span{f.labelSpan()}, f.spans...)...)},
			})
		}
	}
	if len(rows) > 0 {
		rows = append(rows, table.Command("The calls of all sessions", digestLine{}))
	}
	d.digest.SetRows(rows)
}

// heading names a session, and says when it last made a call and how long it was held up.
func (d *dialog) heading(digest *activity.Digest) []text.Span {
	spans := []text.Span{
		text.In(theme.Accent, digest.Where.Project()), text.In(theme.Strong, " · "+secret.Mask(digest.Label())),
	}
	if !digest.WaitingSince.IsZero() {
		spans = append(spans, text.In(theme.Warn, "  waiting now"))
	} else {
		spans = append(spans, text.In(theme.Faint, "  "+display.Ago(digest.Last, d.shown.time)))
	}
	if digest.Prompts > 0 {
		waited := " · waited " + length(digest.Waited) + " at " + display.Count(digest.Prompts, "prompt")
		spans = append(spans, text.In(theme.Faint, waited))
	}
	return spans
}

// length writes a length of time as "40s", "12m" or "2h 5m".
func length(d time.Duration) string {
	switch {
	case d < time.Minute:
		return fmt.Sprintf("%ds", d/time.Second)
	case d < time.Hour:
		return fmt.Sprintf("%dm", d/time.Minute)
	}
	return fmt.Sprintf("%dh %dm", d/time.Hour, d%time.Hour/time.Minute)
}

// facts returns the lines under a session's heading. Unless whole is set, a long list is cut.
func (d *dialog) facts(digest *activity.Digest, whole bool) []fact {
	const mostRequests, mostRisky, mostOthers = 2, 8, 4
	var facts []fact
	add := func(lines []fact, most int) {
		if !whole && len(lines) > most+1 {
			more := text.In(theme.Faint, fmt.Sprintf("and %d more", len(lines)-most))
			lines = append(lines[:most], fact{spans: []text.Span{more}})
		}
		facts = append(facts, lines...)
	}
	var requests []fact
	for _, r := range digest.Requests {
		words := strings.Join(strings.Fields(secret.Mask(r.Text)), " ")
		requests = append(requests, plainFact("Request", words))
	}
	add(requests, mostRequests)
	if digest.Calls > 0 {
		facts = append(facts, fact{label: "Ran", tone: theme.Faint, spans: countsByKind(digest)})
	}
	add(d.callFacts("Risky", theme.Warn, digest.Risky), mostRisky)
	add(d.callFacts("Outward", theme.Faint, digest.Outward), mostOthers)
	// The harmful blocks come first, so that a cut list does not hide them.
	blocked := d.callFacts("Blocked", theme.Bad, digest.Blocked)
	isHarmful := func(f fact) bool { return f.call.Report.IsHarmful() }
	harmful := slices.DeleteFunc(slices.Clone(blocked), func(f fact) bool { return !isHarmful(f) })
	add(append(harmful, slices.DeleteFunc(blocked, isHarmful)...), mostOthers)
	if len(digest.Files) > 0 {
		facts = append(facts, plainFact("Changed", d.files(digest)))
	}
	if len(digest.Hosts) > 0 {
		facts = append(facts, plainFact("Reached", secret.Mask(strings.Join(digest.Hosts, ", "))))
	}
	return facts
}

func plainFact(label, words string) fact {
	return fact{label: label, tone: theme.Faint, spans: []text.Span{text.In(theme.Plain, words)}}
}

// countsByKind writes "84 calls, 2 failed: 1 @git, 60 @read", with the most serious kinds first.
func countsByKind(digest *activity.Digest) []text.Span {
	spans := []text.Span{text.In(theme.Plain, display.Count(digest.Calls, "call"))}
	if digest.Failed > 0 {
		spans = append(spans, text.In(theme.Plain, ", "+display.Number(digest.Failed)+" failed"))
	}
	separator := ": "
	for _, k := range slices.Concat(kind.Protections(), []kind.Kind{kind.Outward, kind.Unknown}, kind.Everyday()) {
		if count := digest.Kinds[k]; count > 0 {
			number := text.In(theme.Plain, separator+display.Number(count)+" ")
			spans = append(spans, number, text.In(look.KindTone(k), k.Entry()))
			separator = ", "
		}
	}
	return spans
}

// callFacts lists calls, with repeats of the same call merged into one line.
func (d *dialog) callFacts(label string, tone theme.Tone, calls []activity.Row) []fact {
	var cells []table.Cell
	var firsts []activity.Row
	counts := map[string]int{}
	for _, r := range calls {
		cell := d.callCell(r)
		counts[cell.Text]++
		if counts[cell.Text] == 1 {
			cells, firsts = append(cells, cell), append(firsts, r)
		}
	}
	facts := make([]fact, len(cells))
	for i, cell := range cells {
		r := firsts[i]
		var spans []text.Span
		if r.Report.IsHarmful() {
			spans = append(spans, mainKinds(r), text.In(theme.Plain, " "))
		}
		if count := counts[cell.Text]; count > 1 {
			spans = append(spans, text.In(theme.Faint, fmt.Sprintf("%d× ", count)))
		}
		spans = append(spans, cell.Style(cell.Text)...)
		cause := "by " + r.Cause()
		if r.Denial != nil {
			cause = r.Denial.Kind.Label()
		}
		if r.Refused() {
			cause = r.Cause()
		}
		facts[i] = fact{label, tone, append(spans, text.In(theme.Faint, "  "+cause)), r}
	}
	return facts
}

// files names the changed files, first those outside the session's folder.
func (d *dialog) files(digest *activity.Digest) string {
	places := d.Settings.Places
	places.Cwd = cmp.Or(digest.Start, digest.Where.Root)
	var outside, inside []string
	for _, path := range digest.Files {
		if relative, below := places.System.Below(places.Cwd, path); below {
			inside = append(inside, relative)
		} else {
			outside = append(outside, places.Tilde(path))
		}
	}
	return display.Count(len(digest.Files), "file") + ": " + strings.Join(append(outside, inside...), ", ")
}

func (d *dialog) digestBindings() []ui.Binding {
	line, selected := d.digest.Selected()
	return d.digest.With(slices.Concat(
		[]ui.Binding{ui.Adjust(d, keys.Choose, "calls", func() { d.openCalls(line) }).If(selected)},
		d.scopeBindings(),
		[]ui.Binding{ui.Bind(keys.View, "in full", func() ui.Action { return d.page(line.digest) }).If(line.digest != nil)},
		d.draftBindings(line.call),
	)...)
}

// page shows a session's digest with nothing cut or left out.
func (d *dialog) page(digest *activity.Digest) ui.Action {
	heading, facts := d.heading(digest), d.facts(digest, true)
	if digest.LastWords != "" {
		facts = append(facts, plainFact("It said", secret.Mask(digest.LastWords)))
	}
	return ui.Page{Title: "In full", Write: func(doc *text.Doc) {
		doc.Spans(heading...)
		doc.Gap()
		for _, f := range facts {
			doc.Hang([]text.Span{f.labelSpan()}, f.spans...)
		}
	}}
}
