package store

import (
	"fmt"
	"slices"
	"time"

	"permtui/model"
	"permtui/model/secret"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
	"permtui/store/internal/journal"
)

// Save applies a change to the files as they are now, records it for undo, and returns what it did. It may wait 15
// seconds for a lock. If it fails, the settings are as they were, unless the error says otherwise.
func (p *Project) Save(c model.Change) (Plan, error) {
	// A change that is refused, or that changes nothing, must not even create the state folder.
	rewrites, err := p.rewriteChecked(c)
	if err == nil {
		err = p.copyProgram(c.Edits)
	}
	if err != nil {
		return Plan{}, err
	}
	if len(rewrites) == 0 {
		return p.describe(p.entry(c, nil, deletedSecrets{}), c.Notes), nil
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

// rewriteChecked returns the files that a change rewrites. Every preview and save goes through it. It refuses to write
// outside the project without consent, to put a secret in a shared file, and to save a fix if an entry that it relies
// on is gone.
func (p *Project) rewriteChecked(c model.Change) ([]journal.File, error) {
	rewrites, err := p.rewrite(c.Edits)
	for _, f := range rewrites {
		if p.escapesProject(source{f.Scope, f.Path}, f.RealPath) && !slices.Contains(c.Outside, f.RealPath) {
			return nil, &OutsideError{f.Path, f.RealPath}
		}
	}
	if err := p.checkSharedSecrets(c.Edits, rewrites); err != nil {
		return nil, err
	}
	if len(rewrites) == 0 || len(c.Needs) == 0 {
		return rewrites, err
	}
	if e := p.withFilesOf(c.Needs).Unmet(c); e != nil {
		return nil, fmt.Errorf("this fix relies on the %s %s, and %s has changed since it was checked; nothing was changed",
			e.List.Noun(), secret.Mask(e.Text), p.places.Tilde(e.File))
	}
	return rewrites, nil
}

// withFilesOf reads the project's settings, and the files of other projects that hold the entries.
func (p *Project) withFilesOf(entries []model.Entry) *model.Settings {
	s := p.Peek()
	all := s.Files
	for _, e := range entries {
		if e.Scope.InRepository() && !slices.ContainsFunc(all, func(f model.File) bool { return f.Path == e.File }) {
			all = append(all, p.own.read(source{e.Scope, e.File}))
		}
	}
	return model.NewSettings(s.Places, s.Trusted, all)
}

// record writes the files under a new journal entry.
func (p *Project) record(w *writer, c model.Change, rewrites []journal.File) (Plan, error) {
	secrets := secretsOf(c, rewrites)
	entry := p.entry(c, rewrites, secrets)
	plan := p.describe(entry, secrets.addNote(c.Notes))
	if len(rewrites) == 0 {
		return plan, nil
	}
	begin := func() error {
		if entry.Final {
			if err := secrets.forget(w.journal, &entry); err != nil {
				return err
			}
		}
		return w.journal.Begin(&entry)
	}
	if err := w.replace(rewrites, begin); err != nil {
		return Plan{}, err
	}
	_ = w.journal.Mark(&entry, journal.Done) // An entry that stays pending is judged by its files.
	w.journal.Trim()
	plan.ID, plan.Notes = entry.ID, append(plan.Notes, ignoreInGit(rewrites)...)
	if plan.Final {
		plan.Notes = append(plan.Notes, RevokeNote)
	}
	return plan, nil
}

func (p *Project) entry(c model.Change, rewrites []journal.File, secrets deletedSecrets) journal.Entry {
	return journal.Entry{
		Time: time.Now(), Summary: secret.Mask(c.Summary), Project: p.Root(), Start: p.places.Cwd, Files: rewrites,
		InstallsHooks: len(c.Edits) == 1 && c.Edits[0].Op == model.OpInstallHooks,
		Final:         secrets.any(),
	}
}

// ignoreInGit keeps a new local file out of commits, and returns a note if it cannot.
func ignoreInGit(rewrites []journal.File) (notes []string) {
	for _, f := range rewrites {
		if exclude := excludeFile(f); exclude != "" {
			if err := gitrepo.Exclude(exclude, localPattern); err != nil {
				notes = append(notes,
					fmt.Sprintf("That line could not be written (%v); add %s to .gitignore.", err, localPattern))
			}
		}
	}
	return notes
}

func saveError(path string, err error) error {
	return fmt.Errorf("cannot save %s: %w; nothing was changed", path, files.Cause(err))
}
