package store

import (
	"bytes"
	"slices"

	"permtui/model"
	"permtui/model/jsontree"
	"permtui/model/secret"
	"permtui/store/internal/journal"
)

// RevokeNote is what the user must do once a secret is deleted.
const RevokeNote = "Revoke the secret: transcripts, backups and git may still hold it."

// FinalNote is what the user must read before a change that deletes a secret.
const FinalNote = "Deleting a secret is final: it leaves permtui's journal too, so undo cannot bring it back."

// deletedSecrets are the secrets that a change leaves in no entry of the files that it writes.
type deletedSecrets struct {
	values []string
	// rewritten gives the new text of each entry that lost its secret by an edit.
	rewritten map[string]string
	// stays reports that a removed entry's secret is also in an entry that the change keeps, and so is not in values.
	stays bool
}

// mayDeleteSecret is a quick test that lets most previews skip the full search for secrets.
func mayDeleteSecret(e model.Edit) bool {
	return e.Op == model.OpResetAutoMode ||
		(e.Op == model.OpRemove || e.Op == model.OpReplace) && secret.Mask(e.Text) != e.Text
}

func secretsOf(c model.Change, rewrites []journal.File) deletedSecrets {
	if !slices.ContainsFunc(c.Edits, mayDeleteSecret) {
		return deletedSecrets{}
	}
	return secretsDeletedBy(c.Edits, rewrites)
}

// addNote appends a warning to notes if another entry still holds a secret that the change removes.
func (s deletedSecrets) addNote(notes []string) []string {
	if s.stays {
		return append(
			slices.Clone(notes),
			"Another entry still holds the same secret. Delete that too, and revoke the secret.",
		)
	}
	return notes
}

func secretsDeletedBy(edits []model.Edit, rewrites []journal.File) deletedSecrets {
	before, after := map[string]bool{}, map[string]bool{}
	for _, f := range rewrites {
		_, old := listEntries(f.Before)
		root, now := listEntries(f.After)
		if root == nil {
			continue // Undoing a repair makes the file invalid again, and deletes nothing.
		}
		for _, e := range old {
			before[e.Text()] = true
		}
		for _, e := range now {
			after[e.Text()] = true
		}
	}
	s := deletedSecrets{rewritten: map[string]string{}}
	for text := range before {
		if !after[text] {
			s.values = append(s.values, secret.Find(text)...)
		}
	}
	for text := range after {
		if s.heldBy(text) {
			kept := secret.Find(text)
			s.stays = s.stays || before[text]
			s.values = slices.DeleteFunc(s.values, func(value string) bool { return slices.Contains(kept, value) })
		}
	}
	for _, e := range edits {
		if e.Op == model.OpReplace {
			s.rewritten[e.Text] = e.NewText
		}
	}
	return s
}

// listEntries parses a settings file, and returns the entries of all its lists. The root is nil if it is not JSON.
func listEntries(data []byte) (root *jsontree.Node, entries []*jsontree.Node) {
	root, err := jsontree.Parse(model.Text(data))
	if err != nil {
		return nil, nil
	}
	for _, l := range model.Lists() {
		entries = append(entries, root.Find(l.Path()...).Children()...)
	}
	return root, entries
}

func (s deletedSecrets) any() bool { return len(s.values) > 0 }

func (s deletedSecrets) within(text []byte) bool {
	return slices.ContainsFunc(s.values, func(value string) bool { return bytes.Contains(text, []byte(value)) })
}

// heldBy reports whether one of the values is detected as a secret in an entry's text, and is not just a substring of
// it.
func (s deletedSecrets) heldBy(text string) bool {
	return s.within([]byte(text)) &&
		slices.ContainsFunc(secret.Find(text), func(value string) bool { return slices.Contains(s.values, value) })
}

// forget takes the secrets out of every entry of the journal, and out of next, which is about to join it and may be
// nil. The entries then read as if the rules had never been there, so the older ones can still be undone.
func (s deletedSecrets) forget(j journal.Journal, next *journal.Entry) error {
	entries, err := j.Entries()
	if err != nil {
		return err
	}
	for e := range entries {
		if e.Err != nil {
			return e.Err
		}
		// A damaged entry is emptied, since there is no telling what it holds.
		if e.Damaged || s.scrub(&e) {
			if err := j.Write(e); err != nil {
				return err
			}
		}
	}
	if next != nil {
		s.scrub(next)
	}
	return nil
}

func (s deletedSecrets) scrub(e *journal.Entry) (changed bool) {
	e.Files = slices.Clone(e.Files)
	for i, f := range e.Files {
		before, okBefore := s.without(f.Before)
		after, okAfter := s.without(f.After)
		if !okBefore || !okAfter {
			before, e.Final = after, true
		}
		e.Files[i].Before, e.Files[i].After = before, after
		changed = changed || !journal.Same(before, f.Before) || !journal.Same(after, f.After)
	}
	return changed
}

// without returns a file's bytes without the entries that hold the secrets. It fails for a file that holds one and is
// not JSON, as before a repair.
func (s deletedSecrets) without(data []byte) ([]byte, bool) {
	// A JSON escape can hide a secret from a search of the bytes.
	text := model.Text(data)
	if !s.within(text) && !bytes.Contains(text, []byte(`\u`)) && !bytes.Contains(text, []byte(`\/`)) {
		return data, true
	}
	root, entries := listEntries(data)
	if root == nil {
		if s.within(model.Text(data)) {
			return nil, false
		}
		return data, true
	}
	entries = slices.DeleteFunc(entries, func(e *jsontree.Node) bool { return !s.heldBy(e.Text()) })
	if len(entries) == 0 {
		return data, true
	}
	for _, e := range entries {
		if text, ok := s.rewritten[e.Text()]; ok {
			e.Replace(jsontree.Quote(text))
		} else {
			e.Remove()
		}
	}
	return root.Bytes(), true
}
