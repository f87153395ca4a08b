package entries

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/tui/internal/ui"
)

// Order is a way to sort entries on screen. It never changes a file.
type Order string

// The orders.
const (
	FileOrder   Order = "as in the files"
	NameOrder   Order = "by name"
	UsesOrder   Order = "by uses, the most first"
	RecentOrder Order = "by last use, the latest first"
)

// InOrder returns the positions of entries, sorted.
func InOrder(v *ui.View, entries []model.Entry, o Order) []int {
	positions, ranks, names := make([]int, len(entries)), make([]int64, len(entries)), make([]string, len(entries))
	for i, e := range entries {
		positions[i] = i
		switch {
		case o == NameOrder:
			names[i] = strings.ToLower(e.Text)
		case o == UsesOrder && v.Uses != nil:
			ranks[i] = int64(v.Uses.Of(e).Matches)
		case o == RecentOrder && v.Uses != nil:
			ranks[i] = v.Uses.Of(e).Last.Unix()
		}
	}
	slices.SortFunc(positions, func(a, b int) int {
		return cmp.Or(cmp.Compare(ranks[b], ranks[a]), strings.Compare(names[a], names[b]), a-b)
	})
	return positions
}
