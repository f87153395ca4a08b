package store

import (
	"fmt"
	"time"

	"permtui/model"
	"permtui/model/display"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
	"permtui/store/internal/journal"
)

// Save applies a change to the files as they are now, records it for undo, and returns what it did. It may wait 15
// seconds for a lock. If it fails, the settings are as they were, unless the error says otherwise.
func (p *Project) Save(c model.Change) (Plan, error) {
	// A change that is refused, or that changes nothing, must not so much as create the state folder.
	rewrites, err := p.rewriteChecked(c)
	if err == nil {
		err = p.copyProgram(c.Edits)
	}
	if err != nil {
		return Plan{}, err
	}
	if len(rewrites) == 0 {
		return p.describe(p.entry(c, nil), c.Notes), nil
	}
	w, err := p.beginWrite()
	if err != nil {
		return Plan{}, err
	}
	defer w.end()
	if rewrites, err = w.lockAll(rewrites, func() ([]journal.File, error) { return p.rewriteChecked(c) }); err != nil {
		return Plan{}, err
	}
	for _, f := range rewrites {
		if err := p.verify(source{f.Scope, f.Path}, f.After); err != nil {
			return Plan{}, err
		}
	}
	return p.record(w, c, rewrites)
}

// rewriteChecked is rewrite, unless an entry that the change needs has gone from the settings.
func (p *Project) rewriteChecked(c model.Change) ([]journal.File, error) {
	rewrites, err := p.rewrite(c.Edits)
	if len(rewrites) == 0 || len(c.Needs) == 0 {
		return rewrites, err
	}
	if e := p.read().Unmet(c); e != nil {
		return nil, fmt.Errorf("this fix relies on the %s %s, and %s has changed since it was checked; nothing was changed",
			e.List.Noun(), display.Mask(e.Text), p.places.Tilde(e.File))
	}
	return rewrites, nil
}

// record writes the files under a new journal entry.
func (p *Project) record(w *writer, c model.Change, rewrites []journal.File) (Plan, error) {
	entry := p.entry(c, rewrites)
	plan := p.describe(entry, c.Notes)
	if len(rewrites) == 0 {
		return plan, nil
	}
	if err := w.replace(rewrites, func() error { return w.journal.Begin(&entry) }); err != nil {
		return Plan{}, err
	}
	_ = w.journal.Mark(&entry, journal.Done) // An entry that stays pending is judged by its files.
	w.journal.Trim()
	plan.ID, plan.Notes = entry.ID, append(plan.Notes, ignoreInGit(rewrites)...)
	return plan, nil
}

func (p *Project) entry(c model.Change, rewrites []journal.File) journal.Entry {
	return journal.Entry{
		Time: time.Now(), Summary: display.Mask(c.Summary), Project: p.projectFolder(), Files: rewrites,
		InstallsHooks: len(c.Edits) == 1 && c.Edits[0].Op == model.OpInstallHooks,
	}
}

// projectFolder returns the folder that project and local files should stay inside. A home folder that is a git
// repository does not make everything in it one project.
func (p *Project) projectFolder() string {
	if files.Same(p.places.Root, p.places.Home) {
		return p.places.Cwd
	}
	return p.places.Root
}

// ignoreInGit keeps a new local file out of commits, and returns a note if it cannot.
func ignoreInGit(rewrites []journal.File) (notes []string) {
	for _, f := range rewrites {
		if exclude := excludeFile(f); exclude != "" {
			if err := gitrepo.Exclude(exclude, localPattern); err != nil {
				notes = append(notes, fmt.Sprintf("That line could not be written (%v); add %s to .gitignore.", err, localPattern))
			}
		}
	}
	return notes
}

func saveError(path string, err error) error {
	return fmt.Errorf("cannot save %s: %w; nothing was changed", path, files.Cause(err))
}
