package tui

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
)

// order is a way to sort entries on screen. It never changes a file.
type order string

const (
	fileOrder   order = "as in the files"
	nameOrder   order = "by name"
	usesOrder   order = "by uses, the most first"
	recentOrder order = "by last use, the latest first"
)

// inOrder returns the positions of entries, sorted.
func (w *world) inOrder(entries []model.Entry, o order) []int {
	positions, ranks, names := make([]int, len(entries)), make([]int64, len(entries)), make([]string, len(entries))
	for i, e := range entries {
		positions[i] = i
		switch {
		case o == nameOrder:
			names[i] = strings.ToLower(e.Text)
		case o == usesOrder && w.uses != nil:
			ranks[i] = int64(w.uses.Of(e).Matches)
		case o == recentOrder && w.uses != nil:
			ranks[i] = w.uses.Of(e).Last.Unix()
		}
	}
	slices.SortFunc(positions, func(a, b int) int {
		return cmp.Or(cmp.Compare(ranks[b], ranks[a]), strings.Compare(names[a], names[b]), a-b)
	})
	return positions
}
