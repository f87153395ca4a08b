package catalogue

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestDataHasNoMistakes(t *testing.T) {
	for _, err := range Check() {
		t.Error(err)
	}
}

func TestReadmeDescribesEveryRole(t *testing.T) {
	readme, err := os.ReadFile("data/README.md")
	if err != nil {
		t.Fatal(err)
	}
	for role := range strings.FieldsSeq(singleRoles + " " + restRoles) {
		if !strings.Contains(string(readme), "`"+role+"`") {
			t.Errorf("data/README.md does not describe the role %s", role)
		}
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for rows, want := range map[string]string{
		"\tsafe: x":           "safe is no effect",
		"\tgit/nothing: x":    "no harm named git/nothing",
		"\tread: <thing>":     "<thing> is no role",
		"\tread: [-a":         "a [ has no ]",
		"\tread: <path> more": "follows an operand",
	} {
		if _, err := parseProgram("test", rows); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", rows, err, want)
		}
	}
}

func TestMatch(t *testing.T) {
	program, err := parseProgram("test", `
	options: -C=<dir> -q
	git/force-push: push -f|--force
	outward: push [any] <remote>?
	read: log [-n= -NUM -p] <path>...
	wraps: run [-v] <command>`)
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"push origin -qf":          "git/force-push; remote=origin",
		"--strange x push --force": "git/force-push unlisted --strange;",
		"-C src log -pn5 a b":      "dir=src text=5 path=a path=b",
		"log -3 --output=x":        "word=x unlisted --output",
		"log -- -f":                "path=-f",
		"run -v rm -rf x":          "command=rm",
		"status push -f":           "",
	} {
		args := strings.Fields(line)
		var matches []string
		for _, m := range program.Match(args) {
			text := string(m.Form.Harm)
			for _, v := range m.Values {
				text += fmt.Sprintf(" %s=%s", v.Role, args[v.Index][v.Offset:])
			}
			if m.Unlisted != "" && m.Unlisted != "-f" {
				text += " unlisted " + m.Unlisted
			}
			matches = append(matches, strings.TrimSpace(text))
		}
		if got := strings.TrimSpace(strings.Join(matches, "; ")); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
}
