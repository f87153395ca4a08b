package pane

import (
	"fmt"
	"strings"

	"permtui/model/display"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

const (
	// sideBySideWidth is the width from which the detail stands beside the list.
	sideBySideWidth = 130
	widestDetail    = 90
	narrowestDetail = 10
	lowestDetail    = 4
	// roomyHeight is the height from which a detail has empty lines between its paragraphs.
	roomyHeight = 10
	gutter      = 2
)

// layout is what the pane's size and selection come to. It is kept until either changes.
type layout struct {
	banner, detail            []string
	filterLines               int
	listWidth, listHeight     int
	detailWidth, detailHeight int
	sideBySide                bool
}

func (p *Pane) arrange() *layout {
	if p.layout != nil {
		return p.layout
	}
	l := &layout{listWidth: p.width, detailWidth: p.width, sideBySide: p.width >= sideBySideWidth && len(p.rows) > 0}
	l.banner = p.banner()
	if p.typing || p.Filtered() {
		l.filterLines = 1
	}
	room := p.height - len(l.banner) - l.filterLines
	share := max(room*p.DetailShare/100, lowestDetail)
	switch {
	case len(p.rows) == 0:
		l.detailHeight = room
	case l.sideBySide:
		l.detailWidth = min(p.width*2/5, widestDetail)
		l.listWidth, l.listHeight, l.detailHeight = p.width-l.detailWidth-3, room, room
	default:
		// The detail also takes the lines that a short list leaves empty.
		l.detailHeight = min(max(share, room-2-len(p.shown)), room-2)
	}
	l.detail = p.describe(l)
	if len(p.rows) > 0 && !l.sideBySide {
		l.detailHeight = min(l.detailHeight, max(len(l.detail), share))
		l.listHeight = room - l.detailHeight - 1
	}
	p.layout = l
	p.detail.Window(l.detail, l.detailHeight)
	return l
}

func (p *Pane) banner() []string {
	d := text.Doc{Theme: p.theme, Width: p.width, Tight: true}
	p.content.Banner(&d)
	if most := max(p.height/3, 1); len(d.Lines) > most {
		d.Lines = d.Lines[:most]
		d.Lines[most-1] = text.Clip(d.Lines[most-1]+" …", p.width)
	}
	if len(d.Lines) > 0 && p.height > roomyHeight+len(d.Lines) {
		d.Add("")
	}
	return d.Lines
}

// describe writes the detail, with empty lines between paragraphs if they fit or it has to scroll anyway.
func (p *Pane) describe(l *layout) []string {
	if p.Item() == None && p.Filtered() && len(p.rows) > 0 {
		return text.Wrap(fmt.Sprintf("Nothing matches the filter. Press %s to clear it.", keys.Escape), l.detailWidth)
	}
	d := text.Doc{Theme: p.theme, Width: l.detailWidth}
	p.content.Describe(p.Item(), &d)
	if len(d.Lines) > l.detailHeight && (l.detailHeight < roomyHeight || len(d.Lines) < 2*l.detailHeight) {
		d = text.Doc{Theme: p.theme, Width: l.detailWidth, Tight: true}
		p.content.Describe(p.Item(), &d)
	}
	return d.Lines
}

// View draws the pane in exactly height lines.
func (p *Pane) View(width, height int) []string {
	if width != p.width || height != p.height {
		p.width, p.height, p.layout = width, height, nil
	}
	l := p.arrange()
	lines := append([]string(nil), l.banner...)
	if l.filterLines > 0 {
		lines = append(lines, p.filterLine(l.listWidth))
	}
	list, detail := p.list(l), p.detail.Window(l.detail, l.detailHeight)
	switch {
	case l.sideBySide:
		for i, line := range text.Fill(detail, len(list)) {
			lines = append(lines, text.Pad(list[i], l.listWidth)+p.theme.Paint(theme.Line, " │ ")+line)
		}
	case len(p.rows) == 0:
		lines = append(lines, detail...)
	default:
		lines = append(append(append(lines, list...), text.Rule(p.theme, width, p.place())), detail...)
	}
	return text.Fill(lines, height)
}

// Cut reports whether the detail goes on below what shows.
func (p *Pane) Cut() bool { return p.detail.Below() > 0 }

// Note says, for the line below the pane, what is out of sight and how to reach it.
func (p *Pane) Note() string {
	var notes []string
	if place := p.place(); place != "" && p.arrange().sideBySide {
		notes = append(notes, place)
	}
	if hidden := p.detail.Hidden(); hidden != "" {
		scroll := p.keys.Pair(keys.DetailDown, keys.DetailUp, "")
		notes = append(notes, fmt.Sprintf("%s · %s scroll · %s view", hidden, scroll.Key, p.keys.Key(keys.View)))
	}
	return strings.Join(notes, " · ")
}

// place says how many rows are marked, and where the selection is in a list that scrolls.
func (p *Pane) place() string {
	var parts []string
	if len(p.marks) > 0 {
		parts = append(parts, display.Number(len(p.marks))+" marked")
	}
	if len(p.shown) <= p.arrange().listHeight {
		return strings.Join(parts, "")
	}
	at, total := 0, 0
	for i, row := range p.shown {
		if r := &p.rows[row]; !r.Heading && !r.Command {
			total++
			if i <= p.cursor {
				at++
			}
		}
	}
	if at == 0 {
		return strings.Join(append(parts, display.Count(total, "row")), " · ")
	}
	return strings.Join(append(parts, display.Number(at)+" of "+display.Number(total)), " · ")
}

func (p *Pane) filterLine(width int) string {
	count := ""
	if p.Filtered() {
		count = p.theme.Paint(theme.Faint, " "+display.Count(len(p.shown), "match"))
	}
	label := p.theme.Paint(theme.Faint, "Filter ")
	if !p.typing {
		return text.Spread(label+text.Cut(p.filter.Text(), width), count, width)
	}
	room := width - text.Width(label) - text.Width(count)
	return text.Spread(label+p.filter.View(p.theme, room, 1, field.NoMistake)[0], count, width)
}

func (p *Pane) list(l *layout) []string {
	// One row of context keeps a heading in sight, and shows that the list goes on.
	margin := min(1, (l.listHeight-1)/2)
	p.top = max(min(p.top, p.cursor-margin), p.cursor+margin+1-l.listHeight)
	p.top = max(min(p.top, len(p.shown)-l.listHeight), 0)
	lines := make([]string, max(l.listHeight, 0))
	for i := range min(len(lines), len(p.shown)-p.top) {
		lines[i] = p.line(&p.rows[p.shown[p.top+i]], p.top+i == p.cursor, l.listWidth)
	}
	return lines
}

func (p *Pane) line(r *Row, selected bool, width int) string {
	if r.Heading {
		return p.theme.Paint(theme.Faint, text.Cut(r.Text, width))
	}
	lead, tone := "  ", r.Tone
	if selected {
		lead, tone = p.theme.Paint(theme.Accent, "▸ "), theme.Accent
	}
	if p.marks[r.Key] {
		lead += p.theme.Paint(theme.Accent, "● ")
	} else if len(p.marks) > 0 {
		lead += "  "
	}
	width -= text.Width(lead)
	lead += text.Repeat(" ", r.Indent)
	if r.Inline || r.Tag == "" && r.Note == "" {
		line := p.theme.Paint(tone, text.Cut(r.Text, width-r.Indent))
		return lead + line + p.theme.Paint(r.NoteTone, text.Cut(r.Note, width-r.Indent-text.Width(line)))
	}
	textWidth, tagWidth := p.columns(width)
	line := lead + p.theme.Paint(tone, text.Pad(text.Cut(r.Text, textWidth-r.Indent), textWidth-r.Indent+gutter))
	line += p.theme.Paint(theme.Faint, text.Pad(text.Cut(r.Tag, tagWidth), tagWidth))
	return line + p.theme.Paint(r.NoteTone, text.Cut(r.Note, width-textWidth-gutter-tagWidth))
}

// columns shares out a row's width. The note keeps up to a third, and gains what the texts do not need.
func (p *Pane) columns(width int) (textWidth, tagWidth int) {
	const narrowestText = 24
	if p.longest.tag > 0 {
		tagWidth = min(p.longest.tag, width/4) + gutter
	}
	room := width - gutter - tagWidth
	wanted := max(p.longest.text, min(narrowestText, room-p.longest.note))
	return min(wanted, room-min(p.longest.note, width/3)), tagWidth
}
