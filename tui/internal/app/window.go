package app

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"permtui/model/display"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// window is an open dialog, and the place of its lines on the screen.
type window struct {
	ui.Dialog
	left, top, width, height int
}

// widestText is the widest that a dialog's paragraphs get, beyond which they are hard to read.
const widestText = 96

// fit draws a dialog, and grows its window to hold the result. Only a smaller screen makes it shrink.
func (w *window) fit(mostWidth, mostHeight int) ui.Frame {
	if sized, ok := w.Dialog.(ui.Sized); ok {
		width, height := sized.Size(mostWidth, mostHeight)
		w.width, w.height = min(max(w.width, width), mostWidth), min(max(w.height, height), mostHeight)
		return w.Draw(w.width, w.height)
	}
	const narrowest, titleMargins = 40, 4
	mostWidth = min(mostWidth, widestText)
	f := w.Draw(mostWidth, mostHeight)
	for len(f.Lines) > 0 && f.Lines[len(f.Lines)-1] == "" {
		f.Lines = f.Lines[:len(f.Lines)-1]
	}
	width := max(w.width, narrowest, text.Width(f.Title)+titleMargins, text.Width(f.Note)+titleMargins)
	for _, line := range slices.Concat(f.Lines, f.Foot) {
		width = max(width, text.Width(strings.TrimRight(ansi.Strip(line), " ")))
	}
	// A text field needs room to type in, and a box that nearly fills the screen looks better filling it.
	if takesText(w.Bindings()) || width > mostWidth*4/5 {
		width = mostWidth
	}
	w.width, w.height = width, min(max(w.height, len(f.Lines)+len(f.Foot)), mostHeight)
	return f
}

// drawWindow draws a dialog over the faded tab, in the lines from one row of the screen on.
func (a *App) drawWindow(w *window, row, width, height int) []string {
	f := w.fit(width-text.BoxWidth, height-text.BoxHeight)
	lines := append(text.Fill(f.Lines, w.height-len(f.Foot)), f.Foot...)
	boxWidth := w.width + text.BoxWidth
	box := text.Box(a.theme, boxWidth, f.Title, text.Fill(lines, w.height), a.bottomLine(f, boxWidth-2))
	// The top stays where it is while the dialog grows, for as long as there is room below.
	down, across := min(height/8, height-len(box)), (width-boxWidth)/2
	w.left, w.top = margin+across+text.BoxWidth/2, row+down+1
	background := make([]string, height)
	if across > 1 {
		background = append([]string{text.Rule(a.theme, width, "")}, a.tab().Draw(width, height-1).Lines...)
	} else {
		down, w.top = 0, row+1
	}
	return text.Overlay(a.theme, background, box, down, across)
}

// bottomLine draws the line below a tab or a dialog: what is being worked on, and what is out of sight.
func (a *App) bottomLine(f ui.Frame, width int) string {
	if f.Busy == "" {
		return text.Rule(a.theme, width, f.Note)
	}
	lead := text.Rule(a.theme, 1, "") + " " + a.working(f, width-3) + " "
	return lead + text.Rule(a.theme, width-text.Width(lead), f.Note)
}

func (a *App) working(f ui.Frame, width int) string {
	const barWidth = 12
	a.busy = true
	progress := ""
	if f.Total > 0 {
		progress = " " + a.theme.Progress(float64(f.Done)/float64(f.Total), min(barWidth, width/5)) +
			a.theme.Paint(theme.Faint, " "+display.Number(f.Done)+" of "+display.Number(f.Total))
	}
	label := text.Cut(f.Busy, width-2-text.Width(progress))
	return text.Clip(a.spinner.View()+" "+a.theme.Paint(theme.Faint, label)+progress, width)
}
