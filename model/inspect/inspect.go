// Package inspect works out what a tool call does: the kinds of each of its parts, with a reason. It starts no
// program, looks at the disk only through model.Disk, and takes time in proportion to the call.
//
// Two rules pull in opposite directions. A part is everyday work only if every word of it is understood, so any doubt
// makes it @unknown. A harm counts however it is spelled or wrapped, so the search for harms goes on after a doubt,
// with the best guess at each word. What programs do is data, in model/internal/catalogue.
package inspect

import (
	"cmp"

	"mvdan.cc/sh/v3/syntax"

	"permtui/model"
)

// Env is where a call is made.
type Env struct {
	// Places needs Home, Cwd and ConfigDir. Cwd is the session's start folder.
	Places model.Places
	// Directories holds the working directories other than Places.Cwd, as absolute paths.
	Directories []string
	// Disk may be model.EmptyDisk, and paths are then judged by their text.
	Disk model.Disk
}

// Inspector judges calls that are made in one place. It may be used from several goroutines.
type Inspector struct{ machine *machine }

// New returns an Inspector. It follows the links in the working directories' paths once.
func New(env Env) *Inspector { return &Inspector{machine: newMachine(env)} }

// Call returns what one call does.
func Call(call model.Call, env Env) Report { return New(env).Call(call) }

// Call returns what a call does.
func (in *Inspector) Call(call model.Call) Report { return in.Parsed(call, nil) }

// Parsed is Call for a Bash line whose syntax tree is at hand. The tree may be nil.
func (in *Inspector) Parsed(call model.Call, tree *syntax.File) Report {
	s := in.scope(call.Cwd)
	s.tool(call, tree)
	return s.report()
}

// Line returns what a Bash line does in the start folder.
func (in *Inspector) Line(line string) Report {
	s := in.scope("")
	s.bash(line, nil)
	return s.report()
}

func (in *Inspector) scope(cwd string) *scope {
	cwd = cmp.Or(in.machine.fromNative(cwd), in.machine.start)
	return &scope{inspection: &inspection{}, machine: in.machine, cwds: []string{cwd}}
}

func (in *inspection) report() Report {
	var report Report
	for _, d := range in.drafts {
		report.Parts = append(report.Parts, d.finish())
	}
	return report
}

// inspection is what all the commands of one call share.
type inspection struct {
	drafts []*draft
	// byNode finds the part of a statement that is visited again, as the body of a loop is.
	byNode map[syntax.Node]*draft
	// files holds what earlier commands of the line wrote, and folders what they created, by path.
	files   map[string]stream
	folders map[string]bool
	// running holds the texts that are being walked as code, the outermost first.
	running []string
	budget
}

func (in *inspection) newDraft(text string, start, end int) *draft {
	d := &draft{Part: Part{Text: text, Start: start, End: end}}
	in.drafts = append(in.drafts, d)
	return d
}
