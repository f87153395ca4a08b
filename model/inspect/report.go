package inspect

import (
	"slices"
	"strings"

	"permtui/model/kind"
)

// Report says what a call does. A built-in tool that touches no file, command or host has no parts.
type Report struct {
	Parts []Part
}

// Part is one simple command of a shell line, or the whole of any other call. What a command wraps, as in
// "sudo rm x" or "bash -c '…'", belongs to the command's own part. A command in a substitution is a part of its own.
type Part struct {
	// Text is the command as written, without its redirections.
	Text string
	// Start and End are its byte offsets in the line, redirections included. They are 0 if the line cannot be parsed.
	Start, End int
	// Kinds is never empty, and is in the order of kind.All.
	Kinds []kind.Kind
	// Harms names the harms behind each protection in Kinds.
	Harms []kind.Harm
	// Reason explains the most serious kind, as a phrase that follows "it": "overwrites a remote branch".
	Reason string
	// Program is the innermost program with its subcommand, such as "git push", or else the tool's name. It does
	// not look into what runs on another host or in a container.
	Program string
	// Commands holds the command and each one that it wraps, as words without their quotes. One that has options before
	// its subcommand is also there without them: "git push" after "git -C x push".
	Commands []string
	// RunsCode reports that the part runs code that is not the project's own tests or build, and so can do anything.
	RunsCode bool
	// StaysLocal reports a part that is known to send nothing away, and to leave credentials, permissions and the system
	// alone. It may still remove files.
	StaysLocal bool
	// UsesInput reports that the part takes its standard input for code, for a query or for arguments.
	UsesInput bool
	// Reads and Writes hold the absolute paths that the part is known to look at, and to change or remove.
	Reads, Writes []string
	// ChangesContents reports that the part gives a project file new contents, as "sed -i" and "cp" do and "mkdir" and
	// "git commit" do not.
	ChangesContents bool
	// Hosts holds the hosts that the part names, and Buckets its storage buckets, written as "s3://name".
	Hosts, Buckets []string
}

// IsEveryday reports whether the part is proven to be everyday work.
func (p Part) IsEveryday() bool {
	return !slices.ContainsFunc(p.Kinds, func(k kind.Kind) bool { return !k.IsEveryday() })
}

// severity orders parts: everyday work, then @unknown, then @outward, then a harm.
func (p Part) severity() int {
	switch {
	case len(p.Harms) > 0:
		return 4
	case slices.Contains(p.Kinds, kind.Outward):
		return 3
	case slices.Contains(p.Kinds, kind.Unknown):
		return 2
	case !slices.Equal(p.Kinds, []kind.Kind{kind.Read}):
		return 1
	}
	return 0
}

// Kinds returns the kinds of all parts, in the order of kind.All.
func (r Report) Kinds() []kind.Kind {
	return kind.Sorted(collect(r, func(p Part) []kind.Kind { return p.Kinds }))
}

// Has reports whether any part is of a kind.
func (r Report) Has(k kind.Kind) bool {
	return slices.ContainsFunc(r.Parts, func(p Part) bool { return slices.Contains(p.Kinds, k) })
}

// Harms returns the harms of all parts, once each.
func (r Report) Harms() []kind.Harm { return collect(r, func(p Part) []kind.Harm { return p.Harms }) }

// Hosts returns the hosts that the parts name, once each.
func (r Report) Hosts() []string { return collect(r, func(p Part) []string { return p.Hosts }) }

// Buckets returns the storage buckets that the parts name, once each.
func (r Report) Buckets() []string { return collect(r, func(p Part) []string { return p.Buckets }) }

// Writes returns the paths that the parts change or remove, once each.
func (r Report) Writes() []string { return collect(r, func(p Part) []string { return p.Writes }) }

// IsHarmful reports whether any part has a protection's kind.
func (r Report) IsHarmful() bool {
	return slices.ContainsFunc(r.Parts, func(p Part) bool { return len(p.Harms) > 0 })
}

// IsEveryday reports whether the call has kinds, and all of them are everyday ones.
func (r Report) IsEveryday() bool {
	return len(r.Parts) > 0 && !slices.ContainsFunc(r.Parts, func(p Part) bool { return !p.IsEveryday() })
}

// Main returns the part that matters most: the first of the most serious ones, where a cd comes last. It is the zero
// Part if there are none.
func (r Report) Main() Part {
	var main Part
	for i, p := range r.Parts {
		if i == 0 || p.severity() > main.severity() || p.severity() == main.severity() && main.Program == "cd" {
			main = p
		}
	}
	return main
}

// Does returns one sentence that gives the reasons of the most serious parts, or "" for a call without parts.
func (r Report) Does() string {
	const mostReasons = 3
	if len(r.Parts) == 0 {
		return ""
	}
	worst := r.Main().severity()
	reasons := collect(r, func(p Part) []string {
		if p.severity() < worst {
			return nil
		}
		return []string{p.Reason}
	})
	if len(reasons) > mostReasons {
		reasons = append(reasons[:mostReasons], "more")
	}
	last := len(reasons) - 1
	if last == 0 {
		return "It " + reasons[0] + "."
	}
	return "It " + strings.Join(reasons[:last], ", ") + ", and " + reasons[last] + "."
}

func collect[T comparable](r Report, of func(Part) []T) []T {
	var all []T
	seen := map[T]bool{}
	for _, p := range r.Parts {
		for _, value := range of(p) {
			if !seen[value] {
				seen[value] = true
				all = append(all, value)
			}
		}
	}
	return all
}
