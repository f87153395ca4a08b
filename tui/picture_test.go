package tui

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"html"
	"image/color"
	"os"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"

	"permtui/store/demo"
	"permtui/tui/internal/app"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/uitest"
)

func TestDocsPictureComesFromTheDemo(t *testing.T) {
	const columns, rows = 100, 30
	u := uitest.New(t)
	control, terminal, err := pty.Open() // Only a terminal is given all the colours.
	if err != nil {
		t.Skip("no pseudo-terminal:", err)
	}
	defer control.Close()
	defer terminal.Close()
	for name, value := range map[string]string{"TERM": "xterm", "COLORTERM": "truecolor", "NO_COLOR": "", "CI": ""} {
		t.Setenv(name, value)
	}
	sandbox, err := demo.Start()
	u.Check(err)
	t.Cleanup(func() { u.Check(sandbox.Close()) })
	u.Config.Store, u.Config.Demo, u.Config.Theme, u.Config.Terminal = sandbox.Store(), true, theme.Dark, terminal
	u.Open("denied").Resize(columns, rows)
	// The pretend sessions' hooks start in the background.
	deadline := time.Now().Add(time.Minute)
	for strings.Contains(u.Screen(), "answer there") && time.Now().Before(deadline) {
		u.Send(app.Tick{})
	}
	u.Wait().Find("npm publish").Press("esc").Sees("DEMO", "5 waiting", "@publishing", "You asked", "blocked").Fits()
	svg := picture(u.App.View(), columns, rows, "#e6edf3", "#161b22")
	u.Check(xml.Unmarshal([]byte(svg), new(struct{})))
	if *update {
		u.Check(os.WriteFile("../docs/screen.svg", []byte(svg), 0o600))
	}
}

// picture draws a frame as SVG. Each run of text is pinned to its cells, so that the columns line up in any font.
func picture(frame string, columns, rows int, ink, paper string) string {
	const cellWidth, cellHeight, border = 9, 19, 14
	screen := vt.NewEmulator(columns, rows)
	_, _ = screen.WriteString(strings.ReplaceAll(frame, "\n", "\r\n"))
	var backs, words strings.Builder
	for y := range rows {
		for x, end := 0, 0; x < columns; x = end {
			style, run := screen.CellAt(x, y).Style, ""
			for ; end < columns && style.Equal(&screen.CellAt(end, y).Style); end++ {
				run += screen.CellAt(end, y).Content
			}
			front, back := cmp.Or(hex(style.Fg), ink), hex(style.Bg)
			if style.Attrs&uv.AttrReverse != 0 {
				front, back = cmp.Or(back, paper), front
			}
			if back != "" {
				fmt.Fprintf(&backs, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n",
					border+x*cellWidth, border+y*cellHeight, (end-x)*cellWidth, cellHeight, back)
			}
			if text := strings.TrimSpace(run); text != "" {
				weight := map[bool]string{true: ` font-weight="bold"`}[style.Attrs&uv.AttrBold != 0]
				fmt.Fprintf(&words, `<text x="%d" y="%d" textLength="%d" fill="%s"%s>%s</text>`+"\n",
					border+(x+strings.Index(run, text))*cellWidth, border+(y+1)*cellHeight-5,
					ansi.StringWidth(text)*cellWidth, front, weight, html.EscapeString(text))
			}
		}
	}
	return fmt.Sprintf(
		`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="15" xml:space="preserve"`+
			` font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace">`+"\n"+
			`<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n%s%s</svg>\n",
		columns*cellWidth+2*border,
		rows*cellHeight+2*border,
		paper,
		&backs,
		&words,
	)
}

func hex(c color.Color) string {
	if c == nil {
		return ""
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
