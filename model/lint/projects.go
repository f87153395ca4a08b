package lint

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
)

// fewestRepeats is how many projects must have a rule before Repeats reports it.
const fewestRepeats = 3

// Repeats returns a note for each rule that is in the local files of several projects. The user file is that of s.
// known holds the projects' own findings, silenced ones too: a rule that is at fault is not offered to all projects.
func Repeats(s *model.Settings, disk model.Disk, projects []*model.Settings, known ...[]Finding) []Finding {
	type key struct {
		list model.List
		text string
	}
	faulty := map[key]Code{}
	for _, list := range known {
		for _, f := range list {
			if f.Entry != nil && f.Code != Shadowed && (f.Severity != Note || f.Code == Broad || f.Code == Fragment) {
				faulty[key{f.List, f.Entry.Text}] = f.Code
			}
		}
	}
	engine := decide.New(model.NewSettings(s.Places, true, nil), disk)
	harm := func(e *model.Entry) *decide.Exposure {
		if e.List != model.Allow {
			return nil
		}
		return engine.Exposure(e)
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
		f.Projects = roots
		if code, ok := faulty[key{c.List, c.Text}]; ok {
			f.Message += fmt.Sprintf(" It is not offered to every project, since it has the finding %q.", code)
		} else if x := harm(c.Local[0].Entry); x.IsLikely() {
			f.Message += fmt.Sprintf(" It is not offered to every project, since it lets an agent %s.", x.Danger.Phrase())
		} else if concern := decide.Concern(c.Text); concern != "" && c.List == model.Allow {
			f.Message += " It is not offered to every project. " + concern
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
	shared, total := sharedFiles(lists), 0
	for _, list := range lists {
		total += len(list)
	}
	all, seen := make([]Finding, 0, total), map[key]bool{}
	isNew := func(f *Finding) bool {
		k := key{Origin: f.Origin, code: f.Code, list: f.List, short: f.Short}
		if f.Entry != nil {
			k.text, k.nth, k.short = f.Entry.Text, f.Entry.Nth, ""
		}
		known := seen[k]
		seen[k] = true
		return !known
	}
	for _, severity := range []Severity{Error, Warning, Note} {
		for _, list := range lists {
			for i := range list {
				if f := &list[i]; f.Severity == severity && (!shared[f.File] || isNew(f)) {
					all = append(all, *f)
				}
			}
		}
	}
	relyOnSurvivors(all)
	return all
}

// sharedFiles returns the files that have findings in more than one list.
func sharedFiles(lists [][]Finding) map[string]bool {
	shared, firstList := map[string]bool{}, map[string]int{}
	for n, list := range lists {
		for i := range list {
			if first, known := firstList[list[i].File]; !known {
				firstList[list[i].File] = n
			} else if first != n {
				shared[list[i].File] = true
			}
		}
	}
	return shared
}

// relyOnSurvivors keeps FixAll's promise across runs of CheckOwn, which do not see that a user rule is redundant too. A
// fix that relies on such a rule is changed to rely on the one that covers it.
func relyOnSurvivors(findings []Finding) {
	covers := map[model.Edit][]model.Entry{}
	for _, f := range findings {
		if f.Entry != nil && !f.Scope.InRepository() && f.Fix != nil && f.Fix.Safe && len(f.Fix.Change.Needs) > 0 {
			covers[f.Entry.Removal()] = f.Fix.Change.Needs
		}
	}
	for i, f := range findings {
		if f.Fix != nil && len(f.Fix.Change.Needs) == 1 {
			if cover, ok := covers[f.Fix.Change.Needs[0].Removal()]; ok {
				findings[i].Fix = new(*f.Fix)
				findings[i].Fix.Change.Needs = cover
			}
		}
	}
}
