package cli

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"go.yaml.in/yaml/v3"

	"permtui/model/lint"
)

var update = flag.Bool("update", false, "rewrite the command reference in docs")

const (
	repository    = "../../../.."
	generatedMark = "<!-- The rest is generated from the help: go test ./cmd/permtui/internal/cli -run Docs -update -->\n"
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestDocsCommandReferenceIsCurrent(t *testing.T) {
	const path = repository + "/docs/reference/commands.md"
	got := readPage(t, path)
	intro, _, _ := strings.Cut(got, generatedMark)
	var page strings.Builder
	page.WriteString(intro + generatedMark)
	page.WriteString("\n| Command | What it does | Flags |\n|---|---|---|\n")
	eachCommand(newRootCmd(&app{}), func(cmd *cobra.Command) { page.WriteString(commandRow(cmd)) })
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if got != page.String() {
		t.Errorf("%s is stale; run: go test ./cmd/permtui/internal/cli -run Docs -update", path)
	}
}

// commandRow returns a command's row in the reference: its usage, its summary and its own flags.
func commandRow(cmd *cobra.Command) string {
	var flags []string
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) { flags = append(flags, "`--"+f.Name+"`") })
	usage := strings.ReplaceAll(strings.TrimSuffix(cmd.UseLine(), " [flags]"), "|", `\|`)
	return fmt.Sprintf("| `%s` | %s | %s |\n", usage, cmd.Short, strings.Join(flags, " "))
}

func TestDocsLinksLeadSomewhereAndExamplesParse(t *testing.T) {
	pages := []string{repository + "/README.md"}
	for _, glob := range []string{"/docs/*.md", "/docs/*/*.md"} {
		found, _ := filepath.Glob(repository + glob)
		pages = append(pages, found...)
	}
	links, headings := regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`), regexp.MustCompile(`(?m)^#+ (.*)`)
	for _, page := range pages {
		text := readPage(t, page)
		for _, link := range links.FindAllStringSubmatch(text, -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			_, err := os.Stat(target)
			found := err == nil && link[2] == ""
			if err == nil && !found {
				for _, h := range headings.FindAllStringSubmatch(readPage(t, target), -1) {
					found = found || strings.NewReplacer(" ", "-", "`", "", "'", "", ",", "").Replace(strings.ToLower(h[1])) == link[2]
				}
			}
			if !found {
				t.Errorf("%s: %s leads nowhere", page, link[0])
			}
		}
		for _, example := range regexp.MustCompile(`(?m)^(?:\$ )?(permtui [^\n>]*)`).FindAllStringSubmatch(fenced(text), -1) {
			if err := parseExample(example[1]); err != nil {
				t.Errorf("%s: %s: %v", page, example[1], err)
			}
		}
	}
}

func TestDocsThatTheREADMELinksToAreInTheReleaseArchives(t *testing.T) {
	var release struct{ Archives []struct{ Files []yaml.Node } }
	if err := yaml.Unmarshal([]byte(readPage(t, repository+"/.goreleaser.yaml")), &release); err != nil {
		t.Fatal(err)
	}
	readme := readPage(t, repository+"/README.md")
	for _, link := range regexp.MustCompile(`\]\(([^):#]+)[)#]`).FindAllStringSubmatch(readme, -1) {
		holds := func(file yaml.Node) bool { return strings.HasPrefix(link[1]+"/", file.Value+"/") }
		if !slices.ContainsFunc(release.Archives[0].Files, holds) {
			t.Errorf("the archives lack %s", link[1])
		}
	}
}

// fenced returns the lines of a page's code blocks.
func fenced(page string) (code string) {
	for i, part := range strings.Split(page, "```") {
		if i%2 == 1 {
			code += part
		}
	}
	return code
}

func TestDocsNameEveryFinding(t *testing.T) {
	page := readPage(t, repository+"/docs/reference/findings.md")
	for _, code := range lint.Codes() {
		if !strings.Contains(page, "| `"+string(code)+"` |") {
			t.Errorf("findings.md has no row for %s", code)
		}
	}
}
