package powershell_test

import (
	"strings"
	"testing"

	"permtui/model/internal/powershell"
)

func TestParse(t *testing.T) {
	for _, c := range []struct{ line, commands, opaque string }{
		{"dir src | select Name; git log 2>&1", "dir src ‖ select Name ‖ git log 2>&1", ""},
		{"make 'a; b' \"c | d\" # e; f", `make 'a; b' "c | d"`, ""},
		{"make `\r\n  all > $null\r\ndir", "make `\r\n  all > $null ‖ dir", ""},
		{"git commit -m @'\n$a; (b\n'@", "git commit -m @'\n$a; (b\n'@", ""},
		{"$a=git status", "git status", "a variable"},
		{`echo "at $(date)"`, `date ‖ echo "at $(date)"`, "a nested command or expression"},
		{"if (a) { b } else { c }", "a ‖ b ‖ c", "the keyword if"},
		{"foreach ($f in dir) { return del $f }", "dir ‖ del $f", "the keyword foreach"},
		{"dir | % { del x }", "dir ‖ del x ‖ % { del x }", "a script block"},
		{"& 'my tool' a", "& 'my tool' a", "a call operator"},
		{"a && b", "a ‖ b", "&& or ||"},
		{"a 'b", "a 'b", "a syntax error"},
		{"a ) b", "a ‖ b", "a syntax error"},
	} {
		line := powershell.Parse(c.line)
		var texts []string
		for _, command := range line.Commands {
			texts = append(texts, command.Text)
		}
		if got := strings.Join(texts, " ‖ "); got != c.commands || line.Opaque != c.opaque {
			t.Errorf("%q: got %q and %q, want %q and %q", c.line, got, line.Opaque, c.commands, c.opaque)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"a, > | & `", "git -C", "${a", "@\"\n$(", "& ,", "$a = , =", strings.Repeat("({", 110)} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, c := range powershell.Parse(text).Commands {
			if !strings.Contains(text, c.Text) || len(c.DenyForms()) == 0 || c.ReadOnly() && c.Files().Writes {
				t.Errorf("%q: got %+v", text, c)
			}
		}
	})
}
