package model

import "slices"

// mergeSources is the value of ManagedSourcesBehavior with which all the administrators' sources apply.
const mergeSources = "merge"

// ManagedRole is the rank of a managed file's source among the managed sources.
type ManagedRole struct {
	// rank is 0 for the source that Claude Code selects, and counts up through the sources below it.
	rank int
	// userWritable marks a source that the user can write. It is never merged with another.
	userWritable bool
}

// RankManaged returns the files of all managed sources, from the lowest rank to the highest, and marks those that a
// higher source supersedes. It takes the administrators' sources, the highest first and each with its files in the
// order in which they apply, and then the source that the user can write.
// See https://code.claude.com/docs/en/managed-settings#how-claude-code-combines-managed-sources.
func RankManaged(admin [][]File, userWritable []File) []File {
	var all []File
	rank, merge := 0, false
	for i, source := range append(slices.Clip(admin), userWritable) {
		role := ManagedRole{rank: rank, userWritable: i == len(admin)}
		source = slices.Clone(source)
		for j := range source {
			f := &source[j]
			f.Role, f.Superseded = role, rank > 0 && f.Exists && (!merge || role.userWritable)
			for _, v := range f.Values {
				if rank == 0 && v.Key == ManagedSourcesBehavior {
					merge = v.Text == mergeSources
				}
			}
		}
		if slices.ContainsFunc(source, func(f File) bool { return f.HasKeys }) {
			rank++
		}
		all = append(source, all...)
	}
	return all
}

// lowerSourceSets reports whether a value counts although its file belongs to a source below the selected one.
func lowerSourceSets(f *File, v Value) bool {
	switch reach := v.Key.row().sources; {
	case f.Role.userWritable || reach == selectedSource || v.unlocks():
		return false
	case f.Superseded:
		return reach == everyAdminSource
	}
	return true
}

// unlocks reports the value that turns off a key which restricts.
func (v Value) unlocks() bool {
	return v.Key.row().strict != "" && !v.Key.Restricts(v.Text) && (v.Text == textTrue || v.Text == textFalse)
}

// keepLocks supersedes each managed value that would turn off a lock which a lower source sets.
func (s *Settings) keepLocks() {
	lowestLock := map[Key]int{}
	for i := range s.Files {
		f := &s.Files[i]
		for j := 0; f.Scope == Managed && j < len(f.Values); j++ {
			v := &f.Values[j]
			switch rank, locked := lowestLock[v.Key]; {
			case v.unlocks() && locked && rank == f.Role.rank: // Within one source, the later file wins.
				delete(lowestLock, v.Key)
			case v.unlocks() && locked:
				v.Standing = Superseded
			case !v.unlocks() && !locked && v.Standing == Active:
				lowestLock[v.Key] = f.Role.rank
			}
		}
	}
}

// joinsLockedList reports whether a superseded file still adds to a list, as it does to the sandbox's allowlists while
// the policy locks them.
func (s *Settings) joinsLockedList(f *File, l List) bool {
	lock := l.row().managedOnlyBy
	return !f.Role.userWritable && lock != "" && lock.row().sources == everyAdminSource && s.On(lock)
}
