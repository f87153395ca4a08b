package document

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"permtui/model/jsontree"
)

func placed(nodes []*jsontree.Node) []string {
	var texts []string
	for _, n := range nodes {
		texts = append(texts, fmt.Sprintf("%d %s", n.Line(), n.Scalar()))
	}
	return texts
}

func TestJSONKeepsLinesAndTheLastOfTwoKeys(t *testing.T) {
	root, err := JSON([]byte("\ufeff{\r\n\"a\": {\"b\": 1},\r\n\"a\": {\"c\": [true, null,\r\n\"x\"], \"b\": 2.50}}"))
	if err != nil {
		t.Fatal(err)
	}
	if got := root.String(); got != "{a: {b: 2.50, c: true  x}}" {
		t.Errorf("the tree is %s", got)
	}
	if line := root.Find("a", "c").All()[2].Line(); line != 4 {
		t.Errorf("x is on line %d, want 4", line)
	}
	if root.Find("a", "missing", "b").All() != nil {
		t.Error("an absent value has children")
	}
	if _, err := JSON([]byte("{\n\"a\": 1,}")); err == nil || !strings.HasPrefix(err.Error(), "line 2: ") {
		t.Errorf("a trailing comma gives %v", err)
	}
}

func TestAllowedToolsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string][]string{
		"---\nallowed-tools: Bash(git add:*), Read Grep\n---\n":                 {"2 Bash(git add:*)", "2 Read", "2 Grep"},
		"\ufeff---\r\nname: a --- b\r\nallowed-tools:\r\n  - Bash(a, b)\r\n---": {"4 Bash(a, b)"},
		"---\nargument-hint: [a] [b]\nallowed-tools: [Bash, Read]\n---\n":       {"3 Bash", "3 Read"},
		"---\nallowed-tools: Bash(echo a: b) Edit\n---\n":                       {"2 Bash(echo a: b)", "2 Edit"},
		"---\nx: &all {allowed-tools: Bash}\n<<: *all\n---\n":                   {"2 Bash"},
		"---\nallowed-tools: Read\nallowed-tools: Bash\n---\n":                  {"3 Bash"},
		"No front matter.\nallowed-tools: Bash\n":                               nil,
		"---\n---\nallowed-tools: Bash\n":                                       nil,
	} {
		root, err := FrontMatter([]byte(text))
		if got := placed(ToolRules(root.Find("allowed-tools"))); err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gives %q, %v; want %q", text, got, err, want)
		}
	}
}

func TestInlineCommands(t *testing.T) {
	got := placed(InlineCommands([]byte("!`one`\nKEY=!`no`, so !`two`\n```!\r\nthree\r\nfour\r\n```\n```sh\nno\n```")))
	if want := []string{"1 one", "2 two", "3 three\nfour"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestADocumentPastTheLimitsIsRefused(t *testing.T) {
	var aliases strings.Builder
	aliases.WriteString("---\na0: &a0 [x, x]\n")
	for i := range 40 {
		fmt.Fprintf(&aliases, "a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	for _, text := range []string{aliases.String() + "---", "---\na: &a [*a]\n---"} {
		if _, err := FrontMatter([]byte(text)); !errors.Is(err, ErrTooLarge) {
			t.Errorf("%.20q gives %v", text, err)
		}
	}
	if _, err := JSON([]byte(strings.Repeat("[", 300) + strings.Repeat("]", 300))); !errors.Is(err, ErrTooLarge) {
		t.Errorf("deep JSON gives %v", err)
	}
}

func FuzzDocuments(f *testing.F) {
	f.Add(`{"a": [1, {"b": null}]}`)
	f.Add("---\nallowed-tools: [a] Bash(x y)\nb: &b {c: d}\n<<: [*b]\n---\n!`ls`")
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = JSON([]byte(text))
		root, _ := FrontMatter([]byte(text))
		for _, n := range append(ToolRules(root.Find("allowed-tools")), InlineCommands([]byte(text))...) {
			if n.Line() < 1 {
				t.Errorf("%q is on line %d", n.Scalar(), n.Line())
			}
		}
	})
}
