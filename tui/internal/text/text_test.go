package text

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permtui/model/display"
	"permtui/tui/internal/theme"
)

func TestWrapFitsAndHidesNothing(t *testing.T) {
	pieces := []string{"a", "word", " ", "  ", "\n", "漢", "é", "e\u0301", "\x1b[1m", "--long-option-name", "\t"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		raw, width := "", 2+random.IntN(30)
		for range random.IntN(20) {
			raw += pieces[random.IntN(len(pieces))]
		}
		lines := Wrap(raw, width)
		for _, line := range lines {
			if Width(line) > width {
				t.Fatalf("%q is wider than %d", line, width)
			}
		}
		ink := func(s string) string { return strings.Join(strings.Fields(s), "") }
		if got, want := ink(strings.Join(lines, "")), ink(display.Block(raw)); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
}

func TestCut(t *testing.T) {
	for _, c := range []struct{ got, want string }{
		{Cut("abc", 3), "abc"},
		{Cut("abcd", 3), "ab…"},
		{Cut("漢字漢字", 6), "漢字…"},
		{Cut("a\nb", 9), `a\nb`},
		{Cut("abc", 0), ""},
		{CutLeft("~/code/shop", 6), "…/shop"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestDiffShowsChangesAndTheirNeighbours(t *testing.T) {
	long := strings.Repeat("x", 200)
	d := Doc{Theme: theme.New(theme.None, io.Discard), Width: 70}
	d.Diff(
		"--- a\n+++ a\n@@ -1,4 +1,4 @@\n far\n \tnear\n-old\n+new\n@@ -9 +9 @@\n-" +
			long + long + "\n+" + long + "NEW" + long + "\n",
	)
	context := strings.Repeat("x", 24)
	want := []string{
		"    near", "- old", "+ new", "  ⋮", "- …" + context + context + "…", "+ …" + context + "NEW" + context + "…",
	}
	if !slices.Equal(d.Lines, want) {
		t.Fatalf("got %q, want %q", d.Lines, want)
	}
}
