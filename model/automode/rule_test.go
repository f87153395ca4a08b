package automode

import (
	"slices"
	"strings"
	"testing"

	"permtui/model"
)

// The forms of prefix are those tried on "claude auto-mode defaults --label", in 2.1.358.
func TestLabelledMatchesTheStartWithoutCaseOrAsterisks(t *testing.T) {
	const bold, plain = "**Home Ground**: Ours.", "Home Work: Mine."
	rules := &model.AutoRules{Environment: []string{bold, plain}}
	for prefix, want := range map[string][]string{
		"": {bold, plain}, "HOME": {bold, plain}, "**h*ome": {bold, plain},
		"home ground:": {bold}, "Home Work: Mi": {plain},
		"**": {}, " home": {}, "ground": {},
	} {
		if got := Labelled(rules, prefix); !slices.Equal(got.Environment, want) || got.Allow == nil {
			t.Errorf("%q: got %#v, want %q", prefix, got, want)
		}
	}
}

func TestARuleIsTakenApart(t *testing.T) {
	for text, want := range map[string][3]string{
		"Wipe [named+specifics — **must name:** the store (or table)]: Emptying a `store` (e.g. S3). Also more.": {
			"Wipe", "the store (or table)", "Emptying a store",
		},
		"**Buckets**: None configured":           {"Buckets", "", "None configured"},
		"**Buckets:** Ours, e.g. Big. And more.": {"Buckets", "", "Ours, e.g. Big"},
		"Odd [a note]: Text.":                    {"Odd", "", "[a note]: Text"},
		"Run `a. B` twice. Then stop.":           {"", "", "Run a. B twice"},
		"本番：消さない。":                               {"本番", "", "消さない。"},
		"":                                       {},
	} {
		rule := ParseRule(text)
		if got := [3]string{rule.Label, rule.MustName, rule.Gist()}; got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestParagraphsAreShortAndLoseNoWord(t *testing.T) {
	body := strings.Repeat("This is a sentence (with an aside. It goes on) of some length. ", 30) + "\n- An item. Its end."
	paragraphs := Rule{Body: body}.Paragraphs()
	var words []string
	for _, p := range paragraphs {
		if len(p.Text) > 300 || strings.Count(p.Text, "(") != strings.Count(p.Text, ")") {
			t.Errorf("a bad paragraph: %q", p.Text)
		}
		words = append(words, strings.Fields(p.Text)...)
	}
	if want := strings.Fields(strings.Replace(body, "- ", "", 1)); !slices.Equal(words, want) {
		t.Errorf("the words are %q", words)
	}
	if last := paragraphs[len(paragraphs)-1]; !last.Bullet || last.Text != "An item. Its end." {
		t.Errorf("the item is %+v", last)
	}
}
