package diff

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestUnified(t *testing.T) {
	got := Unified("old", "new", "1\n2\n3\n4\n5\n6\n", "1\n2\n3\n4\nfive\n6\n")
	if want := "--- old\n+++ new\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-5\n+five\n 6\n"; got != want {
		t.Errorf("got\n%s", got)
	}
	if got := Unified("old", "new", "same", "same"); got != "" {
		t.Errorf("equal texts give %q", got)
	}
}

func TestManyScatteredChangesShowOnlyThemselves(t *testing.T) {
	var before, after strings.Builder
	for i := range 6000 {
		fmt.Fprintln(&before, "rule", i)
		if i%6 != 0 {
			fmt.Fprintln(&after, "rule", i)
		}
	}
	fmt.Fprintln(&after, "rule", 0)
	got := Unified("old", "new", before.String(), after.String())
	if removed, added := strings.Count(got, "\n-rule"), strings.Count(got, "\n+rule"); removed != 1000 || added != 1 {
		t.Errorf("%d lines removed and %d added, want 1000 and 1", removed, added)
	}
}

func TestEditsTurnOneTextIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	text := func() string {
		b := make([]byte, random.IntN(20))
		for i := range b {
			b[i] = "ab\xe9\n\n"[random.IntN(5)]
		}
		return string(b)
	}
	for range 5000 {
		before, after := text(), text()
		if got, err := udiff.Apply(before, edits(before, after)); got != after || err != nil {
			t.Fatalf("%q to %q gave %q, %v", before, after, got, err)
		}
	}
}
