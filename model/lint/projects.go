package lint

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/display"
)

// fewestRepeats is the number of projects from which a rule counts as the user's habit.
const fewestRepeats = 3

// CheckOwn is Check for the project and local files alone, so that many projects do not each check the files that they
// share.
func CheckOwn(s *model.Settings, disk model.Disk) []Finding {
	if !slices.ContainsFunc(s.Own().Files, func(f model.File) bool { return f.Exists }) {
		return nil
	}
	return check(s, disk, model.Scope.PerProject)
}

// Repeats returns a note for each rule that is in the local files of several projects. The user file is that of s.
// known holds the projects' own findings, silenced ones too: a rule that is at fault is not offered to all projects.
func Repeats(s *model.Settings, projects []*model.Settings, known []Finding) []Finding {
	type key struct {
		list model.List
		text string
	}
	faulty := map[key]Code{}
	for _, f := range known {
		if f.Entry != nil && f.Code != Shadowed && (f.Severity != Note || f.Code == Broad || f.Code == Fragment) {
			faulty[key{f.List, f.Entry.Text}] = f.Code
		}
	}
	var findings []Finding
	for _, c := range model.FindCopies(projects) {
		roots := c.Projects()
		if len(roots) < fewestRepeats || !c.List.IsRule() {
			continue
		}
		count := display.Count(len(roots), "project")
		f := about(c.Local[0].Entry, Repeated, Note, "in "+count,
			fmt.Sprintf("This is in the local settings of %s: %s.", count, someOf(roots, s.Places)))
		if code, ok := faulty[key{c.List, c.Text}]; ok {
			f.Message += fmt.Sprintf(" It is not offered to every project, since it has the finding %q.", code)
		} else if change, err := s.MoveAll(c, projects); err != nil {
			f.Message += " " + display.Sentence(err.Error())
		} else {
			f.Message += " One rule in user settings would do."
			f.Fix = &Fix{Summary: change.Summary, Change: change}
		}
		findings = append(findings, f)
	}
	return Finish(findings)
}

// someOf names the first few folders.
func someOf(folders []string, places model.Places) string {
	const most = 5
	var names []string
	for _, folder := range folders[:min(len(folders), most)] {
		names = append(names, places.Tilde(folder))
	}
	if len(folders) > most {
		return strings.Join(names, ", ") + " and " + display.Count(len(folders)-most, "other")
	}
	return strings.Join(names, ", ")
}

// Join makes one list of the findings of several projects, errors first. A finding in a file that several of them read
// is in it once.
func Join(lists ...[]Finding) []Finding {
	type key struct {
		model.Origin
		code        Code
		list        model.List
		text, short string
		nth         int
	}
	var all []Finding
	seen := map[key]bool{}
	for _, list := range lists {
		for _, f := range list {
			k := key{Origin: f.Origin, code: f.Code, list: f.List, short: f.Short}
			if f.Entry != nil {
				k.text, k.nth, k.short = f.Entry.Text, f.Entry.Nth, ""
			}
			if !seen[k] {
				seen[k], all = true, append(all, f)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Finding) int { return a.Severity.rank() - b.Severity.rank() })
	return all
}
