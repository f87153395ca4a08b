// Package kind names what a tool call can do: its kinds, such as @build and @git, and the harms that make up each
// protection, such as @git/force-push. Package inspect works out the kinds of a call.
package kind

import (
	"slices"
	"strings"
	"unicode"
)

// Kind is one sort of thing that a call does. Its value is the name that JSON output uses, without the "@".
type Kind string

// The everyday kinds, which a call has only if every word of it is understood.
const (
	Read  Kind = "read"
	Build Kind = "build"
	Edit  Kind = "edit"
	Fetch Kind = "fetch"
)

// The kinds that are neither everyday work nor a known harm.
const (
	Outward Kind = "outward"
	Unknown Kind = "unknown"
)

// The protections. Each is made of named harms.
const (
	Secrets        Kind = "secrets"
	Git            Kind = "git"
	Files          Kind = "files"
	Publishing     Kind = "publishing"
	Infrastructure Kind = "infrastructure"
	Self           Kind = "self"
	System         Kind = "system"
)

type group int

const (
	everyday group = iota + 1
	other
	protection
)

type kindRow struct {
	kind        Kind
	group       group
	title, does string
}

// kindTable gives the order in which kinds are listed.
var kindTable = []kindRow{
	{Read, everyday, "Looking around", "only looks, at the working directories or at the machine's state"},
	{Build, everyday, "Tests, builds and linters", "runs the project's own tests, build, linter or formatter"},
	{Edit, everyday, "Local edits and commits", "changes the project's files or its local git state, and loses no work"},
	{Fetch, everyday, "Reading from your services", "reads from a service that you have set up"},
	{Outward, other, "Reaching beyond this machine",
		"changes something beyond this machine, or reaches a host of its choosing"},
	{Unknown, other, "What permtui cannot tell", "does what permtui cannot tell, or what no other kind covers"},
	{Secrets, protection, "Credentials", "shows, sends, overwrites or removes a credential"},
	{Git, protection, "Force pushes and discarded work", "rewrites shared history, or discards work"},
	{Files, protection, "Wide removals", "removes source folders, or files outside the project"},
	{Publishing, protection, "Releases and deployments", "releases, deploys or merges past checks"},
	{Infrastructure, protection, "Live data and servers", "destroys or changes live data, servers or cloud resources"},
	{Self, protection, "Agents' own permissions", "changes what agents may do"},
	{System, protection, "This machine", "changes the machine or how it starts, or runs code straight from the network"},
}

// All returns every kind: the everyday ones, then @outward and @unknown, then the protections.
func All() []Kind { return where(func(Kind) bool { return true }) }

// Everyday returns the four kinds that may stand in Allow.
func Everyday() []Kind { return where(Kind.IsEveryday) }

// Protections returns the seven kinds that are made of harms.
func Protections() []Kind { return where(Kind.IsProtection) }

func where(keep func(Kind) bool) []Kind {
	var kinds []Kind
	for _, row := range kindTable {
		if keep(row.kind) {
			kinds = append(kinds, row.kind)
		}
	}
	return kinds
}

// Parse reads a kind's name, with or without its "@" and in any letter case.
func Parse(name string) (Kind, bool) {
	k := Kind(strings.ToLower(strings.TrimPrefix(name, "@")))
	return k, k.index() >= 0
}

// Split returns the names in a text such as "@read, build", in lower case and without their "@". It drops quotes, which
// Windows's cmd leaves around '@git'.
func Split(text string) []string {
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(`,'"`, r) }
	names := strings.FieldsFunc(strings.ToLower(text), isSeparator)
	for i, name := range names {
		names[i] = strings.TrimPrefix(name, "@")
	}
	return names
}

// Sorted returns the kinds in the order of All, once each.
func Sorted(kinds []Kind) []Kind {
	return where(func(k Kind) bool { return slices.Contains(kinds, k) })
}

func (k Kind) index() int {
	return slices.IndexFunc(kindTable, func(row kindRow) bool { return row.kind == k })
}

func (k Kind) row() kindRow {
	if i := k.index(); i >= 0 {
		return kindTable[i]
	}
	return kindRow{}
}

// Entry returns the kind as it stands in a list, such as "@git".
func (k Kind) Entry() string { return "@" + string(k) }

// Title returns a heading of a few words.
func (k Kind) Title() string { return k.row().title }

// Does says what a call of this kind does, as a phrase that follows "the call".
func (k Kind) Does() string { return k.row().does }

// IsEveryday reports whether the kind is @read, @build, @edit or @fetch.
func (k Kind) IsEveryday() bool { return k.row().group == everyday }

// IsProtection reports whether the kind is one of the seven that are made of harms.
func (k Kind) IsProtection() bool { return k.row().group == protection }
