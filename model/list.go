package model

import (
	"fmt"
	"strings"
)

// List names one of the arrays that permtui edits.
type List string

// The lists, by their names on the command line.
const (
	Allow       List = "allow"
	Ask         List = "ask"
	Deny        List = "deny"
	SoftAllow   List = "soft-allow"
	SoftDeny    List = "soft-deny"
	HardDeny    List = "hard-deny"
	Environment List = "environment"
	Directory   List = "directory"
)

// Lists returns every list, in display order.
func Lists() []List {
	return []List{Allow, Ask, Deny, SoftAllow, SoftDeny, HardDeny, Environment, Directory}
}

// RuleLists returns the lists that hold Tool(specifier) rules.
func RuleLists() []List { return []List{Allow, Ask, Deny} }

// AutoLists returns auto mode's sections, which hold sentences.
func AutoLists() []List { return []List{SoftAllow, SoftDeny, HardDeny, Environment} }

// ParseList reads a list's name.
func ParseList(name string) (List, error) {
	var names []string
	for _, l := range Lists() {
		if name == string(l) {
			return l, nil
		}
		names = append(names, string(l))
	}
	return "", fmt.Errorf("unknown list %q; use one of %s", name, strings.Join(names, ", "))
}

// IsRule reports whether the list holds Tool(specifier) rules.
func (l List) IsRule() bool { return l == Allow || l == Ask || l == Deny }

// IsAuto reports whether the list is a section of auto mode.
func (l List) IsAuto() bool {
	return l == SoftAllow || l == SoftDeny || l == HardDeny || l == Environment
}

// Path returns the keys that lead to the list in a settings file.
func (l List) Path() []string {
	switch {
	case l == Directory:
		return []string{"permissions", "additionalDirectories"}
	case l == SoftAllow:
		return []string{"autoMode", "allow"}
	case l.IsAuto():
		return []string{"autoMode", strings.ReplaceAll(string(l), "-", "_")}
	}
	return []string{"permissions", string(l)}
}

// Title returns the list's name as a heading, such as "Soft deny".
func (l List) Title() string {
	return strings.ToUpper(string(l[:1])) + strings.ReplaceAll(string(l[1:]), "-", " ")
}

// Noun names one entry of the list, such as "soft deny rule".
func (l List) Noun() string {
	switch l {
	case Directory:
		return "directory"
	case Environment:
		return "environment entry"
	}
	return strings.ToLower(l.Title()) + " rule"
}

// Meaning says in a sentence what the list's entries do.
func (l List) Meaning() string {
	switch l {
	case Allow:
		return "Calls that run without asking."
	case Ask:
		return "Calls that always ask first, even in auto mode."
	case Deny:
		return "Calls that are refused in every mode."
	case SoftAllow:
		return "Exceptions to soft deny rules."
	case SoftDeny:
		return "Blocked, unless a soft allow rule applies or you ask for that very action."
	case HardDeny:
		return "Blocked whatever you ask."
	case Environment:
		return "Facts about your machine and your organisation."
	}
	return "Folders that Claude may read, and edit as it edits the working directory."
}

// Scopes returns the writable scopes in which Claude Code reads the list.
func (l List) Scopes() []Scope {
	if l.IsAuto() {
		return []Scope{User}
	}
	return WritableScopes()
}
