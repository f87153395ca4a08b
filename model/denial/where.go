package denial

import "path/filepath" //nolint:depguard // It only shortens a path of this machine for display.

// Where names a session as its user knows it. Its text is untrusted.
type Where struct {
	// Root is the project's folder, and Worktree the name of the linked worktree that the session is in, if any.
	Root, Worktree string
	// Name is the session's own. It may be empty.
	Name string
	// Here reports that the session belongs to the project on screen.
	Here bool
}

// Project writes the project as "api (tax-fix)".
func (w Where) Project() string {
	if w.Worktree == "" {
		return filepath.Base(w.Root)
	}
	return filepath.Base(w.Root) + " (" + w.Worktree + ")"
}

// String writes it as "api (tax-fix) · release notes".
func (w Where) String() string {
	if w.Name == "" {
		return w.Project()
	}
	return w.Project() + " · " + w.Name
}
