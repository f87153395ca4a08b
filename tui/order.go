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
	fileOrder  order = "as in the files"
	nameOrder  order = "by name"
	usesOrder  order = "by uses, the most first"
	recentUsed order = "by last use, the latest first"
)

func (w *world) sorted(entries []model.Entry, o order) []model.Entry {
	type ranked struct {
		entry *model.Entry
		rank  int64
		name  string
	}
	if o == fileOrder {
		return entries
	}
	all := make([]ranked, len(entries))
	for i := range entries {
		all[i].entry = &entries[i]
		switch {
		case o == nameOrder:
			all[i].name = strings.ToLower(entries[i].Text)
		case w.uses == nil:
		case o == usesOrder:
			all[i].rank = int64(w.uses.Of(entries[i]).Matches)
		default:
			all[i].rank = w.uses.Of(entries[i]).Last.Unix()
		}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Or(cmp.Compare(b.rank, a.rank), cmp.Compare(a.name, b.name)) })
	sorted := make([]model.Entry, len(all))
	for i, r := range all {
		sorted[i] = *r.entry
	}
	return sorted
}
