package model

import (
	"slices"
	"testing"
)

// The forms of prefix are those tried on "claude auto-mode defaults --label", in 2.1.358.
func TestLabelledMatchesTheStartWithoutCaseOrAsterisks(t *testing.T) {
	const bold, plain = "**Home Ground**: Ours.", "Home Work: Mine."
	rules := &AutoRules{Environment: []string{bold, plain}}
	for prefix, want := range map[string][]string{
		"": {bold, plain}, "HOME": {bold, plain}, "**h*ome": {bold, plain},
		"home ground:": {bold}, "Home Work: Mi": {plain},
		"**": {}, " home": {}, "ground": {},
	} {
		if got := rules.Labelled(prefix); !slices.Equal(got.Environment, want) || got.Allow == nil {
			t.Errorf("%q: got %#v, want %q", prefix, got, want)
		}
	}
}
