// Package diff makes unified diffs that stay small and quick when a long file changes in many places.
package diff

import (
	"slices"
	"sort"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Unified returns the diff of two texts, which is empty if they are equal.
func Unified(oldLabel, newLabel, before, after string) string {
	text, _ := udiff.ToUnified(oldLabel, newLabel, before, edits(before, after), udiff.DefaultContextLines)
	return text // It fails only on edits that overlap or lie outside the text.
}

// edits compares the stretches between anchors, since udiff gives up after about a hundred differences and calls all
// the rest changed.
func edits(before, after string) []udiff.Edit {
	head, tail := commonLines(before, after)
	before, after = before[head:len(before)-tail], after[head:len(after)-tail]
	var all []udiff.Edit
	var from anchor
	for _, to := range append(anchors(before, after), anchor{before: len(before), after: len(after)}) {
		if a, b := before[from.before:to.before], after[from.after:to.after]; a != b {
			for _, e := range udiff.Lines(a, b) {
				offset := head + from.before
				all = append(all, udiff.Edit{Start: offset + e.Start, End: offset + e.End, New: e.New})
			}
		}
		from = to
	}
	return all
}

// commonLines returns the size of the whole lines that two texts start with, and of those that they end with.
func commonLines(a, b string) (head, tail int) {
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	head = strings.LastIndexByte(a[:head], '\n') + 1
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	_, lines, _ := strings.Cut(a[len(a)-tail:], "\n")
	return head, len(lines)
}

// anchor is the offset, in each text, of a line that both have exactly once.
type anchor struct{ before, after int }

// anchors returns the longest run of anchors that is in order in both texts, found by patience sorting.
func anchors(before, after string) []anchor {
	inBefore, inAfter := uniqueLines(before), uniqueLines(after)
	type link struct {
		anchor
		previous *link
	}
	var piles []*link
	for line := range strings.Lines(before) {
		a, b := inBefore[line], inAfter[line]
		if a <= 0 || b <= 0 {
			continue
		}
		next := &link{anchor: anchor{before: a - 1, after: b - 1}}
		at := sort.Search(len(piles), func(i int) bool { return piles[i].after > next.after })
		if at > 0 {
			next.previous = piles[at-1]
		}
		piles = slices.Replace(piles, at, min(at+1, len(piles)), next)
	}
	if len(piles) == 0 {
		return nil
	}
	var run []anchor
	for l := piles[len(piles)-1]; l != nil; l = l.previous {
		run = append(run, l.anchor)
	}
	slices.Reverse(run)
	return run
}

// uniqueLines maps each line to its offset plus one, or to -1 if it is repeated.
func uniqueLines(text string) map[string]int {
	lines, offset := map[string]int{}, 0
	for line := range strings.Lines(text) {
		if lines[line] == 0 {
			lines[line] = offset + 1
		} else {
			lines[line] = -1
		}
		offset += len(line)
	}
	return lines
}
