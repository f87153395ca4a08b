// Package model describes Claude Code's permission settings: the files, their entries, how they combine, and the
// changes that can be made to them. It and its subpackages are pure: they touch no file, environment or terminal.
package model

import (
	"fmt"
	"slices"

	"permtui/model/internal/wordlist"
)

// Scope names the type of settings file that an entry comes from.
type Scope string

// The scopes, from the lowest precedence to the highest.
const (
	User    Scope = "user"
	Project Scope = "project"
	Local   Scope = "local"
	Flag    Scope = "flag"
	Managed Scope = "managed"
)

// Sets of scopes, for the tables of lists and keys.
var (
	projectScope     = []Scope{Project}
	repositoryScopes = []Scope{Project, Local}
	allButFlag       = []Scope{User, Project, Local, Managed}
	allButManaged    = []Scope{User, Project, Local, Flag}
)

// WritableScopes returns the scopes that permtui edits.
func WritableScopes() []Scope { return []Scope{User, Project, Local} }

// ParseScope reads the name of a writable scope.
func ParseScope(name string) (Scope, error) {
	switch s := Scope(wordlist.Fold(name)); s {
	case User, Project, Local:
		return s, nil
	case Flag, Managed:
		return "", fmt.Errorf("the %s scope is read-only; use user, project or local", s)
	}
	return "", fmt.Errorf("unknown scope %q; use user, project or local", name)
}

// ReadOnly reports whether permtui refuses to write the scope.
func (s Scope) ReadOnly() bool { return s == Flag || s == Managed }

// InRepository reports whether the scope's file lies in the project, where a repository can supply it.
func (s Scope) InRepository() bool { return s == Project || s == Local }

// Rank orders scopes by precedence, the lowest first.
func (s Scope) Rank() int { return slices.Index([]Scope{User, Project, Local, Flag, Managed}, s) }

// Reach says whom the scope's settings affect, as in "you, in every project".
func (s Scope) Reach() string {
	switch s {
	case User:
		return "you, in every project"
	case Project:
		return "everyone on this project"
	case Local:
		return "you, in this project"
	case Flag:
		return "sessions started with --settings"
	}
	return "everyone in your organisation"
}

// WhyReadOnly says who set a read-only entry and why it stays. It is empty for a writable scope.
func (s Scope) WhyReadOnly() string {
	switch s {
	case Flag:
		return "Given with --settings, which permtui only reads. Change it where Claude Code is started."
	case Managed:
		return "Set by your organisation's managed policy. Only an administrator can change it."
	}
	return ""
}
