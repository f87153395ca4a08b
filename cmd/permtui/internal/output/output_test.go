package output

import (
	"encoding/json"
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"permtui/model/display"
)

func capture(color bool) (*Printer, *strings.Builder) {
	var b strings.Builder
	return &Printer{w: &b, terminal: color, color: color}, &b
}

func equal(t *testing.T, got *strings.Builder, want string) {
	t.Helper()
	if got.String() != want {
		t.Errorf("got\n%q, want\n%q", got, want)
	}
}

func TestLineShowsItsArgumentsAndMasksSecrets(t *testing.T) {
	p, got := capture(false)
	p.Line("%s %s %s %s", "a\x1b[2J\nb", Bad("\u202ec"), errors.New("100%s"), "PASSWORD=hunter22")
	equal(t, got, `a\x1b[2J\nb \u202ec 100%s PASSWORD=[masked]`+"\n")
}

func TestColorSurroundsEscapedText(t *testing.T) {
	p, got := capture(true)
	p.Line("%s", Good("\x1b[m"))
	equal(t, got, "\x1b[32m"+`\x1b[m`+"\x1b[m\n")
}

func TestTableAlignsByWidthAndCutsNothing(t *testing.T) {
	p, got := capture(false)
	long := strings.Repeat("x", 60)
	p.Table(" ", [][]Text{
		{Plain("日本"), Plain(""), Plain("a")},
		{Plain("b"), Plain(""), Plain("c")},
		{Plain(long), Plain(""), Plain("d")},
		{Plain("e"), Plain(""), Plain("")},
	})
	equal(t, got, " 日本  a\n b     c\n "+long+"  d\n e\n")
}

func TestDiffOfAFileWithTabsAndCRLFIsClean(t *testing.T) {
	p, got := capture(false)
	p.Diff("@@ -1 +1 @@\n-\t\"a\"\r\n+\t\"\u202e\"\r\n")
	equal(t, got, "@@ -1 +1 @@\n-\t\"a\"\n+\t\"\\u202e\"\n")
}

func TestJSONHidesNothingAndRoundTrips(t *testing.T) {
	hostile := rapid.StringOf(
		rapid.OneOf(rapid.Rune(), rapid.SampledFrom([]rune("\x1b\x7f\u009b\u202e\U000e0041\\\"<\n"))),
	)
	rapid.Check(t, func(t *rapid.T) {
		want := map[string]string{hostile.Draw(t, "key"): hostile.Draw(t, "value")}
		p, text := capture(false)
		var got map[string]string
		if err := errors.Join(p.JSON(want), json.Unmarshal([]byte(text.String()), &got)); err != nil {
			t.Fatal(err)
		}
		if !reflect.DeepEqual(got, want) || display.Block(text.String()) != text.String() {
			t.Fatalf("%q became %q", want, text)
		}
	})
}

func TestProgressWaitsAndNeedsATerminal(t *testing.T) {
	for _, c := range []struct {
		terminal bool
		due      time.Duration
		want     string
	}{
		{true, -time.Second, "\rReading… 25%\r\x1b[K"},
		{true, time.Hour, ""},
		{false, -time.Second, ""},
	} {
		p, got := capture(c.terminal)
		progress := p.Progress("Reading")
		progress.next = time.Now().Add(c.due)
		progress.Update(1, 4)
		progress.Done()
		equal(t, got, c.want)
	}
}
