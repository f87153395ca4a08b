package store

import (
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/secret"
	"permtui/store/internal/gitrepo"
	"permtui/store/internal/journal"
)

// checkSharedSecrets refuses a change that puts a secret in a file which everyone with the repository can read.
func (p *Project) checkSharedSecrets(edits []model.Edit, rewrites []journal.File) error {
	// A preview is made on each key press, and few changes hold a secret.
	if !slices.ContainsFunc(edits, func(e model.Edit) bool { return len(secret.Find(e.Text+"\n"+e.NewText)) > 0 }) {
		return nil
	}
	for _, f := range rewrites {
		if sharesNewSecret(f) {
			return fmt.Errorf("this would write a token or password into %s, which is shared through the repository; "+
				"nothing was changed. Take the secret out, or keep it in your user settings", p.places.Tilde(f.Path))
		}
	}
	return nil
}

// sharesNewSecret reports whether a rewrite gives a shared file a secret that it did not hold. The shared files are the
// project's settings and tests, and a local file that git tracks, or may track.
func sharesNewSecret(f journal.File) bool {
	if !f.Scope.InRepository() {
		return false
	}
	had := secretsIn(f.Path, f.Before)
	if !slices.ContainsFunc(secretsIn(f.Path, f.After), func(s string) bool { return !slices.Contains(had, s) }) {
		return false
	}
	repo, inGit := gitrepo.Find(folderOf(f.Path))
	if f.Scope == model.Project || !inGit {
		return f.Scope == model.Project
	}
	tracked, err := repo.Tracks(f.Path)
	return tracked || err != nil
}

// secretsIn returns the secrets in the lists of a settings file, or anywhere in a file that is not JSON.
func secretsIn(path string, data []byte) []string {
	root, entries := listEntries(data)
	if root == nil || isTestFile(path) {
		return secret.Find(string(model.Text(data)))
	}
	var found []string
	for _, e := range entries {
		found = append(found, secret.Find(e.Text())...)
	}
	return found
}
