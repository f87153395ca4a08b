package rule

import (
	"iter"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// gram is an n-gram: four consecutive bytes of lower-case text.
type gram uint32

// Index finds, among many rules, the few that may cover another. It indexes each rule by the rarest gram of its literal
// text, so that rules with a long common prefix still go in different buckets, whatever kind of pattern they have.
type Index struct {
	byGram map[gram][]*Rule
	// short holds the rules that have no literal as long as a gram.
	short []*Rule
}

// appendGrams appends each gram of text, ignoring case.
func appendGrams(grams []gram, text string) []gram {
	var g gram
	for i, b := range []byte(strings.ToLower(text)) {
		g = g<<8 | gram(b)
		if i >= 3 {
			grams = append(grams, g)
		}
	}
	return grams
}

// NewIndex builds an index of well-formed rules.
func NewIndex(rules []*Rule) *Index {
	grams, counts := make([][]gram, len(rules)), map[gram]int{}
	for i, r := range rules {
		for _, literal := range literals(r) {
			grams[i] = appendGrams(grams[i], literal)
		}
		for _, g := range grams[i] {
			counts[g]++
		}
	}
	index := &Index{byGram: map[gram][]*Rule{}}
	for i, r := range rules {
		if len(grams[i]) == 0 {
			index.short = append(index.short, r)
			continue
		}
		rarest := slices.MinFunc(grams[i], func(a, b gram) int { return counts[a] - counts[b] })
		index.byGram[rarest] = append(index.byGram[rarest], r)
	}
	return index
}

// Around yields, once each, the rules that may cover r: those whose literals may all occur in its text.
func (x *Index) Around(r *Rule, places *model.Places) iter.Seq[*Rule] {
	return func(yield func(*Rule) bool) {
		buckets, seen := [][]*Rule{x.short}, map[gram]bool{}
		for _, g := range appendGrams(nil, searchText(r, places)) {
			if bucket := x.byGram[g]; bucket != nil && !seen[g] {
				buckets, seen[g] = append(buckets, bucket), true
			}
		}
		for _, bucket := range buckets {
			for _, r := range bucket {
				if !yield(r) {
					return
				}
			}
		}
	}
}

// literals returns text that is in the search text of every rule that r covers.
func literals(r *Rule) []string {
	switch r.Kind {
	case Tool:
		return strings.Split(strings.TrimSuffix(r.Tool, "__*"), "*")
	case Command:
		if stem, ok := r.Command.Stem(); ok {
			return []string{stem}
		}
		return r.Command.Literals
	case Path:
		return strings.Split(pathWildcards().ReplaceAllString(strings.Join(r.Path.Segments, "*"), "*"), "*")
	case Domain:
		return strings.Split(r.Domain.Host, "*")
	}
	return []string{r.Specifier}
}

// searchText returns the text in which the literals of a rule that covers r are looked for.
func searchText(r *Rule, places *model.Places) string {
	switch r.Kind {
	case Command:
		text := strings.Join(r.Command.Literals, Anything)
		if squeezed := pattern.Squeeze(text); squeezed != text {
			text += Anything + squeezed
		}
		return r.Tool + Anything + text
	case Path:
		return "Read" + r.Tool + r.Start(places) + Anything + strings.Join(r.Path.Segments, Anything)
	}
	return r.Tool + Anything + r.Specifier
}
