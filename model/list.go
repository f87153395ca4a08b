package model

import (
	"slices"
	"strings"
)

// List names an array of strings in the settings, as the command line does.
type List string

// The lists that permtui edits.
const (
	Allow           List = "allow"
	Ask             List = "ask"
	Deny            List = "deny"
	SoftAllow       List = "soft-allow"
	SoftDeny        List = "soft-deny"
	HardDeny        List = "hard-deny"
	Environment     List = "environment"
	Directory       List = "directory"
	ExcludedCommand List = "excluded-command"
	AllowWrite      List = "allow-write"
	DenyWrite       List = "deny-write"
	DenyRead        List = "deny-read"
	AllowRead       List = "allow-read"
	AllowedDomain   List = "allowed-domain"
	DeniedDomain    List = "denied-domain"
)

// The lists that Claude Code reads only from --settings, so that permtui only reads them.
const (
	ReadExemptPath    List = "read-exempt-path"
	ExcludedDirectory List = "excluded-directory"
	DirectoryAsGiven  List = "directory-as-given"
)

// EntryType says what the entries of a list are.
type EntryType int

// The types of entry.
const (
	RuleEntry      EntryType = iota + 1 // Tool or Tool(specifier)
	SentenceEntry                       // prose for auto mode's classifier
	DirectoryEntry                      // a folder of the workspace
	CommandEntry                        // a Bash pattern without Bash( )
	PathEntry
	DomainEntry
)

func (l List) row() *listRow {
	for i := range listTable {
		if listTable[i].list == l {
			return &listTable[i]
		}
	}
	return &listRow{}
}

func listsWhere(keep func(List) bool) []List {
	var lists []List
	for i := range listTable {
		if keep(listTable[i].list) {
			lists = append(lists, listTable[i].list)
		}
	}
	return lists
}

// AllLists returns every list that permtui reads, in display order.
func AllLists() []List { return listsWhere(func(List) bool { return true }) }

// Lists returns the lists that permtui edits, in display order.
func Lists() []List { return listsWhere(func(l List) bool { return len(l.Scopes()) > 0 }) }

// RuleLists returns the lists that hold Tool(specifier) rules.
func RuleLists() []List { return listsWhere(List.IsRule) }

// AutoLists returns auto mode's sections, which hold sentences.
func AutoLists() []List { return listsWhere(List.IsAuto) }

// SandboxLists returns the lists of the sandbox.
func SandboxLists() []List { return listsWhere(List.IsSandbox) }

// ParseList reads a list's name, or its key in a settings file, in any style of spelling.
func ParseList(name string) (List, error) {
	return parseName("list", name, Lists(), func(l List) []string {
		return []string{l.row().path, l.Path()[len(l.Path())-1], l.Title()}
	})
}

// EntryType says what the list's entries are.
func (l List) EntryType() EntryType { return l.row().kind }

// IsRule reports whether the list holds Tool(specifier) rules.
func (l List) IsRule() bool { return l.EntryType() == RuleEntry }

// IsAuto reports whether the list is a section of auto mode.
func (l List) IsAuto() bool { return l.EntryType() == SentenceEntry }

// IsSandbox reports whether the list belongs to the sandbox.
func (l List) IsSandbox() bool { return strings.HasPrefix(l.row().path, "sandbox.") }

// Restricts reports whether the list's entries block something, so that removing one loosens the settings.
func (l List) Restricts() bool { return l.row().restricts }

// Path returns the keys that lead to the list in a settings file.
func (l List) Path() []string { return strings.Split(l.row().path, ".") }

// Title returns the list's name as a heading, such as "Soft deny".
func (l List) Title() string { return l.row().title }

// Noun names one entry of the list, such as "soft deny rule".
func (l List) Noun() string { return l.row().noun }

// Meaning says in a sentence what the list's entries do.
func (l List) Meaning() string { return l.row().meaning }

// IgnoredIn reports whether Claude Code disregards the list in the scope.
func (l List) IgnoredIn(s Scope) bool { return slices.Contains(l.row().ignoredIn, s) }

// Scopes returns the writable scopes in which Claude Code reads the list.
func (l List) Scopes() []Scope { return slices.DeleteFunc(WritableScopes(), l.IgnoredIn) }
