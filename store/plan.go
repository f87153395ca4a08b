package store

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/secret"
	"permtui/store/internal/diff"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
	"permtui/store/internal/journal"
)

// Plan is what a save or an undo does. Secrets in its texts are masked, but the texts are still untrusted.
type Plan struct {
	// ID is the journal entry that Save made, or that Undo takes back. It is 0 in the Plan of a change not yet saved.
	ID      int
	Summary string
	// Files is empty if nothing changes.
	Files []FileChange
	// Notes are consequences that the user should read.
	Notes []string
	// Stuck reports, in a plan to undo, that the change can no longer be undone. Notes says why. Undo then changes no
	// settings, fails with that reason, and marks the change as skipped, so that the next undo takes the one before.
	Stuck bool
	// Final reports that the change deletes a secret, which undo will not bring back. Until the change is saved, the first
	// of the Notes is FinalNote, which warns of that.
	Final bool
	// BreaksTests reports that a test of the project's test file would no longer pass. The Notes name each.
	BreaksTests bool
}

// FileChange is what a Plan does to one file.
type FileChange struct {
	Scope model.Scope
	Path  string
	// RealPath is Path with its symlinks resolved, when that differs.
	RealPath string
	// Outside reports that a symlink leads a project or local file out of the project. A note names the real path.
	Outside bool
	// Diff is a unified diff, with line feeds whatever the file's line ends.
	Diff string
}

// Plan works out what Save would do now, and writes nothing. It returns the errors that Save would.
func (p *Project) Plan(c model.Change) (Plan, error) {
	rewrites, err := p.rewriteChecked(c)
	if err != nil {
		return Plan{}, err
	}
	secrets := secretsOf(c, rewrites)
	plan := p.describe(p.entry(c, rewrites, secrets), secrets.addNote(c.Notes))
	if plan.Final {
		plan.Notes = slices.Insert(plan.Notes, 0, FinalNote+" "+RevokeNote)
	}
	return plan, nil
}

// describe makes the Plan of an entry, whose files are about to go from Before to After.
func (p *Project) describe(e journal.Entry, notes []string) Plan {
	plan := Plan{ID: e.ID, Summary: e.Summary, Notes: slices.Clone(notes), Final: e.Final}
	for _, f := range e.Files {
		change := fileChange(f)
		change.Outside = p.escapesProject(source{f.Scope, f.Path}, f.RealPath)
		plan.Files = append(plan.Files, change)
		plan.Notes = append(plan.Notes, p.fileNotes(f, change.Outside)...)
	}
	broken := p.brokenTests(e.Files)
	plan.Notes, plan.BreaksTests = append(broken, plan.Notes...), len(broken) > 0
	for i, note := range plan.Notes {
		plan.Notes[i] = secret.Mask(note)
	}
	return plan
}

func fileChange(f journal.File) FileChange {
	change := FileChange{Scope: f.Scope, Path: f.Path}
	if f.RealPath != f.Path {
		change.RealPath = f.RealPath
	}
	side := func(data []byte) (label, text string) {
		if data == nil {
			return "/dev/null", ""
		}
		return display.Line(f.Path), strings.ReplaceAll(string(model.Text(data)), "\r\n", "\n")
	}
	oldLabel, before := side(f.Before)
	newLabel, after := side(f.After)
	change.Diff = secret.Mask(diff.Unified(oldLabel, newLabel, before, after))
	return change
}

func (p *Project) fileNotes(f journal.File, outside bool) []string {
	var notes []string
	note := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	path := p.places.Tilde(f.Path)
	switch {
	case outside:
		note("A symlink leads %s out of the project: the file that changes is %s.", path, f.RealPath)
	case files.IsLink(f.Path) || f.RealPath != f.Path && files.IsLink(filepath.Dir(f.Path)):
		note("Through a symlink, the file that changes is %s.", f.RealPath)
	}
	switch {
	case f.Before == nil:
		note("%s is a new file.", path)
	case f.After == nil:
		note("%s is removed, since permtui created it.", path)
	case hasByteOrderMark(f.Before) && !hasByteOrderMark(f.After):
		note("The file has a byte-order mark, and is saved as plain UTF-8 without it.")
	}
	if exclude := excludeFile(f); exclude != "" {
		note("A line in %s makes git ignore it.", p.places.Tilde(exclude))
	}
	return notes
}

// localPattern keeps local files out of git, in every folder of a repository.
const localPattern = "**/.claude/" + localName

// excludeFile returns the file that needs localPattern because f creates a local file, or "".
func excludeFile(f journal.File) string {
	if f.Scope != model.Local || f.Before != nil {
		return ""
	}
	repo, ok := gitrepo.Find(folderOf(f.Path))
	if !ok {
		return ""
	}
	return repo.ExcludeFile(localPattern)
}
