// Package output writes what the commands print. It escapes control characters, so that a terminal shows them and does
// not act on them, and what looks like a secret is masked everywhere but in JSON, so a command can hand it rules, paths
// and reasons as they are.
package output

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"permtui/model/display"
	"permtui/model/secret"
)

// Printer writes to one stream. It keeps the first error, and writes nothing after it.
type Printer struct {
	w        io.Writer
	terminal bool
	color    bool
	reveal   bool
	err      error
}

// New makes a Printer that uses colour if w is a terminal and NO_COLOR is not set.
func New(w io.Writer) *Printer {
	p := &Printer{w: w, terminal: IsTerminal(w)}
	p.color = p.terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	return p
}

// IsTerminal reports whether a reader or a writer is a terminal.
func IsTerminal(stream any) bool {
	f, isFile := stream.(*os.File)
	return isFile && term.IsTerminal(int(f.Fd()))
}

// IsTerminal reports whether the stream is a terminal.
func (p *Printer) IsTerminal() bool { return p.terminal }

// DisableColor makes the Printer write plain text from now on.
func (p *Printer) DisableColor() { p.color = false }

// Reveal says whether the Printer writes the secrets in its arguments from now on. At first it masks them.
func (p *Printer) Reveal(reveal bool) { p.reveal = reveal }

// Err returns the first error that writing met.
func (p *Printer) Err() error { return p.err }

// Line writes one line. The format is trusted and takes %s alone; the arguments are not trusted, and may be Text.
func (p *Printer) Line(format string, args ...any) { p.Prompt(format+"\n", args...) }

// Batch calls lines with the output buffered.
func (p *Printer) Batch(lines func()) {
	direct := p.w
	buffer := bufio.NewWriterSize(direct, 64<<10)
	p.w = buffer
	lines()
	p.w = direct
	if p.err == nil {
		p.err = buffer.Flush()
	}
}

// Prompt writes as Line does, but without the line end.
func (p *Printer) Prompt(format string, args ...any) {
	shown := make([]any, len(args))
	for i, arg := range args {
		text, styled := arg.(Text)
		if !styled {
			text = Plain(fmt.Sprint(arg))
		}
		shown[i] = p.render(text)
	}
	p.write(fmt.Sprintf(format, shown...))
}

// Table writes rows in columns, after an indent. A long cell is not cut: it moves the rest of its own row along.
func (p *Printer) Table(indent string, rows [][]Text) {
	const widest = 48
	var widths []int
	cells := make([][]string, len(rows))
	for r, row := range rows {
		for len(row) > 0 && row[len(row)-1].text == "" {
			row = row[:len(row)-1]
		}
		for c, text := range row {
			cells[r] = append(cells[r], p.render(text))
			if c == len(widths) {
				widths = append(widths, 0)
			}
			if width := ansi.StringWidth(cells[r][c]); width <= widest {
				widths[c] = max(widths[c], width)
			}
		}
	}
	var b strings.Builder
	for _, row := range cells {
		b.WriteString(indent)
		for c, cell := range row {
			b.WriteString(cell)
			if c < len(row)-1 && (cell != "" || widths[c] > 0) {
				b.WriteString(strings.Repeat(" ", max(widths[c]-ansi.StringWidth(cell), 0)+2))
			}
		}
		b.WriteByte('\n')
	}
	p.write(b.String())
}

// Diff writes a unified diff.
func (p *Printer) Diff(diff string) {
	for line := range strings.Lines(diff) {
		line = strings.TrimRight(line, "\r\n")
		style := Plain
		switch {
		case strings.HasPrefix(line, "--- "), strings.HasPrefix(line, "+++ "):
			style = Strong
		case strings.HasPrefix(line, "@@"):
			style = Faint
		case strings.HasPrefix(line, "+"):
			style = Good
		case strings.HasPrefix(line, "-"):
			style = Bad
		}
		// Tabs stay, since in a JSON file they can only be spacing.
		pieces := Map(strings.Split(secret.Mask(line), "\t"), func(piece string) string { return p.render(style(piece)) })
		p.write(strings.Join(pieces, "\t") + "\n")
	}
}

func (p *Printer) render(t Text) string {
	if !p.reveal {
		t.text = secret.Mask(t.text)
	}
	shown := display.Line(t.text)
	if !p.color || t.sgr == "" || shown == "" {
		return shown
	}
	return "\x1b[" + t.sgr + "m" + shown + "\x1b[m"
}

func (p *Printer) write(text string) {
	if p.err == nil {
		_, p.err = io.WriteString(p.w, text)
	}
}
