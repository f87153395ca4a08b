package store

import (
	"errors"
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/jsontree"
	"permtui/model/secret"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
)

// reversal is how a journal entry is taken back.
type reversal struct {
	// rewrites has the entry's last file first, so that a moved rule is added to one file before it leaves the other.
	rewrites []journal.File
	// skipped says, by path, why a file is not restored. The other files are restored anyway.
	skipped map[string]*stuckError
}

// reverse works out how to take an entry back. The error is a *stuckError if that will never be possible.
func (p *Project) reverse(entry journal.Entry) (reversal, error) {
	changed := func(f journal.File) bool { return !journal.Same(f.Before, f.After) }
	switch {
	case entry.Damaged:
		return reversal{}, &stuckError{fmt.Sprintf("entry %d in %s cannot be read, so what it changed is unknown",
			entry.ID, p.places.Tilde(string(p.journal())))}
	case entry.Final && !slices.ContainsFunc(entry.Files, changed):
		return reversal{}, &stuckError{"a deleted secret is not kept"}
	case len(entry.Files) == 1 && isTestFile(entry.Files[0].Path):
		rewrites, err := reverseTest(entry.Files[0])
		return reversal{rewrites: rewrites}, err
	}
	undo := reversal{skipped: map[string]*stuckError{}}
	var invalidFiles []*model.InvalidFileError
	for _, f := range slices.Backward(entry.Files) {
		rewrites, err := p.reverseFile(f)
		invalid, isInvalid := errors.AsType[*model.InvalidFileError](err)
		if stuck, ok := errors.AsType[*stuckError](err); ok {
			undo.skipped[f.Path] = stuck
		} else if isInvalid && f.Scope.InRepository() && !invalid.File.Unread {
			invalidFiles = append(invalidFiles, invalid)
			undo.skipped[f.Path] = &stuckError{
				fmt.Sprintf("%s is invalid (%s)", p.places.Tilde(f.Path), secret.Mask(invalid.File.Invalid.Error())),
			}
		} else if err != nil {
			return reversal{}, err
		}
		undo.rewrites = append(undo.rewrites, rewrites...)
	}
	first, rest := entry.Files[0], entry.Files[1:]
	restored := func(f journal.File) bool { return undo.skipped[f.Path] == nil }
	// An invalid file can be mended, so the undo waits for that, unless it would hold up another project.
	for _, invalid := range invalidFiles {
		if !slices.ContainsFunc(entry.Files, func(f journal.File) bool {
			return restored(f) && f.Scope.InRepository() && folderOf(f.Path) != folderOf(invalid.File.Path)
		}) {
			return reversal{}, invalid
		}
	}
	switch {
	case !slices.ContainsFunc(entry.Files, restored):
		return reversal{}, undo.skipped[first.Path]
	case len(rest) > 0 && !slices.ContainsFunc(rest, restored) && gainedEntries(first):
		reason := undo.skipped[rest[0].Path].reason
		return reversal{}, &stuckError{reason + ", so what was moved from there has nowhere to go back to"}
	}
	if at := slices.IndexFunc(undo.rewrites, sharesNewSecret); at >= 0 {
		return reversal{}, &stuckError{"it would write a secret back into the shared file " +
			p.places.Tilde(undo.rewrites[at].Path)}
	}
	return undo, nil
}

// reverseFile returns the rewrite that takes back what a change did to one file, or none if nothing of it is left.
func (p *Project) reverseFile(f journal.File) ([]journal.File, error) {
	d, err := p.openDraft(source{f.Scope, f.Path})
	path := p.places.Tilde(f.Path)
	switch {
	case err != nil:
		return nil, err
	case d.realPath != f.RealPath && p.escapesProject(d.source, d.realPath):
		return nil, &stuckError{fmt.Sprintf("a symlink now leads %s out of the project, to %s", path, d.realPath)}
	case d.file.Exists || f.Before == nil || f.After == nil && files.Exists(folderOf(f.Path)):
	case f.Scope != model.User && !files.Exists(folderOf(f.Path)):
		return nil, &stuckError{p.places.Tilde(folderOf(f.Path)) + " no longer exists"}
	default:
		return nil, &stuckError{path + " no longer exists"}
	}
	after, err := d.revert(f)
	if err == nil && !journal.Same(after, f.Before) {
		err = p.verify(d.source, after)
	}
	if err != nil {
		return nil, err
	}
	return d.appendRewrite(nil, after)
}

func gainedEntries(f journal.File) bool {
	count := func(data []byte) int { return len(model.ParseFile(f.Scope, f.Path, data).Entries) }
	return count(f.After) > count(f.Before)
}

// removedEntries names the entries that a change took out of a file, with their secrets masked.
func removedEntries(f journal.File) (names []string) {
	after := model.ParseFile(f.Scope, f.Path, f.After).Entries
	for _, e := range model.ParseFile(f.Scope, f.Path, f.Before).Entries {
		if !slices.ContainsFunc(after, func(kept model.Entry) bool { return kept.List == e.List && kept.Text == e.Text }) {
			names = append(names, "the "+e.List.Noun()+" "+secret.Mask(e.Text))
		}
	}
	return names
}

// revert returns the file's bytes without the change f.
func (d *draft) revert(f journal.File) ([]byte, error) {
	readable := d.before != nil || !d.file.Exists
	switch {
	case readable && (journal.Same(d.before, f.After) || journal.Same(d.before, f.Before)):
		return f.Before, nil
	case d.root == nil:
		return nil, &model.InvalidFileError{File: d.file}
	}
	before, errBefore := jsontree.Parse(model.Text(f.Before))
	after, errAfter := jsontree.Parse(model.Text(f.After))
	if errBefore != nil || errAfter != nil {
		return nil, &stuckError{d.path + " has been edited since its repair"}
	}
	if err := d.root.Revert(before, after); err != nil {
		return nil, &stuckError{fmt.Sprintf("in %s, %v", d.path, err)}
	}
	d.keepBuiltIn(before)
	return d.result()
}

// keepBuiltIn keeps "$defaults" in a section that got it with its first rule, and has other rules by now. Removing it
// would switch the built-in rules off, though they were on both before the change and after it.
func (d *draft) keepBuiltIn(before *jsontree.Node) {
	for _, l := range model.AutoLists() {
		marker := func(e model.Entry) bool { return e.List == l && e.Text == model.DefaultsMarker }
		list, wasEmpty := d.root.Find(l.Path()...), len(before.Find(l.Path()...).Children()) == 0
		lost := slices.ContainsFunc(d.file.Entries, marker) && list.Nth(model.DefaultsMarker, 0) == nil
		if wasEmpty && lost && len(list.Children()) > 0 {
			list.Insert(0, jsontree.Quote(model.DefaultsMarker))
		}
	}
}
