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
	said := map[string]bool{}
	eachCommand(newRootCmd(&app{}), func(cmd *cobra.Command) { describe(&page, cmd, said) })
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o600); err != nil {
			t.Fatal(err)
		}
	} else if got != page.String() {
		t.Errorf("%s is stale; run: go test ./cmd/permtui/internal/cli -run Docs -update", path)
	}
}

// describe writes a command's help as Markdown, without the paragraphs that an earlier command has said.
func describe(page *strings.Builder, cmd *cobra.Command, said map[string]bool) {
	fmt.Fprintf(page, "\n## `%s`\n\n", strings.TrimSuffix(cmd.UseLine(), " [flags]"))
	if cmd.Long == "" {
		fmt.Fprintf(page, "%s.\n\n", cmd.Short)
	}
	indented := regexp.MustCompile(`(?m)(^ .*\n)+`)
	for paragraph := range strings.SplitSeq(cmd.Long, "\n\n") {
		if paragraph != "" && !said[paragraph] {
			said[paragraph] = true
			page.WriteString(indented.ReplaceAllString(paragraph+"\n", "```text\n$0```\n") + "\n")
		}
	}
	head := "| Flag | Effect |\n|---|---|\n"
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(f)
		fmt.Fprintf(page, "%s| `%s` | %s |\n", head, strings.TrimSpace("--"+f.Name+" "+value), usage)
		head = ""
	})
	if cmd.Example != "" {
		fmt.Fprintf(page, "\n```sh\n%s\n```\n", strings.TrimSpace(strings.ReplaceAll(cmd.Example, "\n  ", "\n")))
	}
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
