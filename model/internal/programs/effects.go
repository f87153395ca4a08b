package programs

import "strings"

// Effects is a set of things that a command does. The empty set is a command that only reads.
type Effects uint16

// The effects, from the mildest to the worst.
const (
	// Edits changes the project's files in a way that can be taken back.
	Edits Effects = 1 << iota
	// Builds builds, tests or formats the project, and so runs the project's own code.
	Builds
	// Fetches reads from a service that the user has set up.
	Fetches
	// Unknown marks a program, subcommand, script or variable that the catalogue does not hold.
	Unknown
	// Writes can overwrite any file that it is given.
	Writes
	// Suspect comes with Unknown, where a name such as "deploy" or "wipe" suggests harm.
	Suspect
	// System changes the machine outside the project: processes, services, packages, owners.
	System
	// Publishes changes something in a service or a database.
	Publishes
	// Secrets reads or changes credentials.
	Secrets
	// Sends can send data to any host.
	Sends
	// Destroys loses data or work.
	Destroys
	// Permissions changes what agents may do.
	Permissions
	// RunsCode runs code that its arguments give or name.
	RunsCode
	// RunsInput runs whatever is piped into it.
	RunsInput
)

// Sets of effects.
const (
	// Harmless is what everyday work on a project does.
	Harmless = Edits | Builds | Fetches
	// Grave is what no standing rule should leave to an agent unnoticed.
	Grave = Secrets | Sends | Destroys | Permissions | RunsCode | RunsInput
	// Risky is every effect that deserves a word of caution.
	Risky = Grave | Suspect | System | Publishes

	local = Edits | Builds | Writes | System | Destroys
)

// effectRow gives an effect's name in the catalogue, and what it does in words.
type effectRow struct {
	effect       Effects
	name, phrase string
}

// effects has the worst first.
var effects = []effectRow{
	{RunsInput, "input", "run any code"},
	{RunsCode, "runs", "run any code"},
	{Permissions, "permissions", "change what agents may do"},
	{Destroys, "destroys", "destroy data"},
	{Sends, "sends", "send data anywhere"},
	{Secrets, "secrets", "read secrets"},
	{Publishes, "publishes", "change things beyond this machine"},
	{System, "system", "change this machine"},
	{Suspect, "", "do harm, to judge by its name"},
	{Writes, "writes", "overwrite files"},
	{Unknown, "unknown", "do what permtui cannot tell"},
	{Fetches, "fetches", "read from a service"},
	{Builds, "builds", "build or test the project"},
	{Edits, "edits", "change the project's files"},
}

// Has reports whether any of the other effects is in the set.
func (e Effects) Has(other Effects) bool { return e&other != 0 }

// Harmless reports whether the command is known to do no more than everyday work.
func (e Effects) Harmless() bool { return e&^Harmless == 0 }

// Local reports whether the command is known to stay on this machine, and to leave secrets and permissions alone. It
// may still destroy data here.
func (e Effects) Local() bool { return e&^local == 0 }

// Phrase names the worst effect, to follow "an agent can".
func (e Effects) Phrase() string {
	for _, row := range effects {
		if e.Has(row.effect) {
			return row.phrase
		}
	}
	return "read"
}

// String lists the effects by their names in the catalogue.
func (e Effects) String() string {
	var names []string
	for _, row := range effects {
		if e.Has(row.effect) && row.name != "" {
			names = append(names, row.name)
		}
	}
	if e.Has(Suspect) {
		names = append(names, "suspect")
	} else if e == 0 {
		return "reads"
	}
	return strings.Join(names, " ")
}
