package shell_test

import (
	"strings"
	"testing"

	"permtui/model/internal/shell"
)

func TestParts(t *testing.T) {
	for line, want := range map[string]string{
		"a 1 && b > f; c | d":         "a 1 ‖ b ‖ c ‖ d",
		`echo "x $(date)" # note`:     `date ‖ echo "x $(date)"`,
		"if a; then b; else c; fi":    "a ‖ b ‖ c",
		"cat <<'E'\nrm -rf x\nE":      "cat",
		"a 'b; c' \"d && e\"":         `a 'b; c' "d && e"`,
		"for f in a b; do x $f; done": "x $f",
		"a 'never closed; b":          "a 'never closed ‖ b",
	} {
		var got []string
		for _, p := range shell.Parse(line).Parts {
			got = append(got, p.Text)
		}
		if strings.Join(got, " ‖ ") != want {
			t.Errorf("%q: got %q, want %s", line, got, want)
		}
	}
}

func TestWhatMakesALineOpaque(t *testing.T) {
	for line, opaque := range map[string]bool{
		"a | b": false, "echo $HOME": false, `a "x $(b)"`: false, "a \\\n b": false,
		"a $X": true, "(a)": true, "a &": true, "a {b,c}": true, "eval a": true, "find . -delete": true, "a \\\n | b": true,
	} {
		if got := shell.Parse(line).Opaque; (got != "") != opaque {
			t.Errorf("%q: got %q", line, got)
		}
	}
}

func TestReadOnlyCommands(t *testing.T) {
	for command, want := range map[string]bool{
		"ls -la": true, "git log --oneline": true, "timeout 5 cat a": true, "sed -n 1,5p a": true, "CI=1 ls": true,
		"sort -o a b": false, "git -C a log": false, "/bin/ls": false, "FOO=1 ls": false, "rg --pre x a": false,
		"make": false,
	} {
		if got := shell.Parse(command).Parts[0].ReadOnly(); got != want {
			t.Errorf("%s: got %v", command, got)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a | b > c", "x=$(a <<'E'\nb\nE\n)", "time env -i sudo", "for a in $b; do (c &); done"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		line := shell.Parse(text)
		if line.Invalid && line.Opaque == "" {
			t.Errorf("%q has a syntax error, and is not opaque", text)
		}
		for _, p := range line.Parts {
			_, _, _, _ = p.DenyForms(), p.Files(), p.ReadOnly(), p.ExclusionForms()
			_, _ = p.HidesReads(), p.Assignment()
		}
	})
}
