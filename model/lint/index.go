package lint

import (
	"iter"
	"slices"
	"strings"
)

// gram is four bytes of lower-case text.
type gram uint32

// gramIndex finds the rules whose literal text may occur in a string. It files each rule under the rarest gram of its
// literals, so that rules with a long start in common still land apart, whatever kind of pattern they have.
type gramIndex struct {
	byGram map[gram][]*rule
	// short holds the rules that have no literal as long as a gram.
	short []*rule
}

// appendGrams appends each gram of text, ignoring case.
func appendGrams(grams []gram, text string) []gram {
	var g gram
	for i, b := range []byte(strings.ToLower(text)) {
		if g = g<<8 | gram(b); i >= 3 {
			grams = append(grams, g)
		}
	}
	return grams
}

func newGramIndex(rules []*rule, literals func(*rule) []string) *gramIndex {
	grams, counts := make([][]gram, len(rules)), map[gram]int{}
	for i, r := range rules {
		for _, literal := range literals(r) {
			grams[i] = appendGrams(grams[i], literal)
		}
		for _, g := range grams[i] {
			counts[g]++
		}
	}
	index := &gramIndex{byGram: map[gram][]*rule{}}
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

// within yields, once each, the rules whose literals may all occur in text.
func (x *gramIndex) within(text string) iter.Seq[*rule] {
	return func(yield func(*rule) bool) {
		buckets, seen := [][]*rule{x.short}, map[gram]bool{}
		for _, g := range appendGrams(nil, text) {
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
