package tui

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"permtui/tui/internal/keys"
)

var update = flag.Bool("update", false, "rewrite the key reference and the picture in docs")

const keysIntro = `# Keys

<!-- Generated from the key table: go test ./tui -run Docs -update -->

The footer shows the keys that work now, and ` + "`?`" + ` shows them all. To rebind one, give its action
other keys in the [configuration](configuration.md). A key without an action is fixed.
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
			action := line.Action
			if line.Fixed {
				action = ""
			}
			fmt.Fprintf(&page, "| `%s` | %s | %s |\n", strings.ReplaceAll(line.Keys, ", ", "` `"), line.Help,
				action)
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
