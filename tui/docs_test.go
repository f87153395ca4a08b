package tui

import (
	"flag"
	"fmt"
	"html"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"permtui/store/demo"
	"permtui/tui/internal/app"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
	"permtui/tui/internal/uitest"
)

var update = flag.Bool("update", false, "rewrite the key reference and the picture in docs")

const keysIntro = `# Keys

<!-- Generated from the key table: go test ./tui -run Docs -update -->

The footer shows the keys that work now, and ` + "`?`" + ` shows them all. To rebind one, give its action other keys in the
[configuration](configuration.md). A key without an action is fixed.
`

func TestDocsKeyReferenceIsCurrent(t *testing.T) {
	keyMap, err := keys.New(nil)
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	page.WriteString(keysIntro)
	for _, group := range keyMap.Reference() {
		fmt.Fprintf(&page, "\n## %s\n\n| Keys | What they do | Action |\n|---|---|---|\n", group.Title)
		for _, line := range group.Lines {
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", strings.ReplaceAll(line.Keys, ", ", "` `"), line.Help,
				ui.Either(line.Fixed, "", line.Action))
		}
	}
	const path = "../docs/reference/keys.md"
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(path)
	if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != page.String() {
		t.Fatalf("%s is stale (%v); run: go test ./tui -run Docs -update", path, err)
	}
}

func TestDocsPictureComesFromTheDemo(t *testing.T) {
	u := uitest.New(t)
	t.Setenv("CLICOLOR_FORCE", "1")
	t.Setenv("NO_COLOR", "")
	sandbox, err := demo.Start()
	u.Check(err)
	t.Cleanup(func() { u.Check(sandbox.Close()) })
	u.Config.Store, u.Config.Demo, u.Config.Theme = sandbox.Store(), true, theme.Dark
	u.Open("denied").Resize(100, 24)
	// The pretend sessions' hooks start in the background.
	for deadline := time.Now().Add(time.Minute); strings.Contains(u.Screen(), "answer there") && time.Now().Before(deadline); {
		u.Send(app.Tick{})
	}
	u.Wait().Find("npm publish").Press("esc down").Sees("DEMO", "3 waiting", "+ ", "blocked by auto mode").Fits()
	if *update {
		u.Check(os.WriteFile("../docs/screen.svg", []byte(picture(u.App.View(), u.Width)), 0o600))
	}
}

// picture draws a frame in the 16 basic colours as SVG. Each run of text is pinned to its cells, so that the columns
// line up in any font.
func picture(frame string, columns int) string {
	const cellWidth, cellHeight, border = 9, 19, 14
	fills := map[string]string{"31": "#f47067", "32": "#6bc46d", "33": "#e3b341", "36": "#6cb6ff", "90": "#8b949e"}
	lines := strings.Split(frame, "\n")
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-size="15" fill="#e6edf3"`+
		` font-family="ui-monospace,Menlo,Consolas,'DejaVu Sans Mono',monospace">`+"\n"+
		`<rect width="100%%" height="100%%" rx="8" fill="#161b22"/>`+"\n", columns*cellWidth+2*border, len(lines)*cellHeight+2*border)
	for row, line := range lines {
		column := 0
		for run := range strings.SplitSeq("0m"+line, "\x1b[") {
			codes, words, _ := strings.Cut(run, "m")
			style := ""
			for code := range strings.SplitSeq(codes, ";") {
				if fill := fills[code]; fill != "" {
					style += ` fill="` + fill + `"`
				} else if code == "1" || code == "7" {
					style += ` font-weight="bold"`
				}
			}
			if trimmed := strings.TrimSpace(words); trimmed != "" {
				fmt.Fprintf(&svg, `<text x="%d" y="%d" textLength="%d" xml:space="preserve"%s>%s</text>`+"\n",
					border+(column+strings.Index(words, trimmed))*cellWidth, border+(row+1)*cellHeight-5,
					ansi.StringWidth(trimmed)*cellWidth, style, html.EscapeString(trimmed))
			}
			column += ansi.StringWidth(words)
		}
	}
	return svg.String() + "</svg>\n"
}
