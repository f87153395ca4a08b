package automode

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/model/display"
)

// Proposal is a value for a slot, with the evidence that it belongs to the user.
type Proposal struct {
	Destination
	// Projects holds the projects with a git remote there, and Files the configuration files that name it.
	Projects, Files []string
	// Approved counts the calls to it that the user approved, and Blocked those that auto mode blocked.
	Approved, Blocked int
}

// OnlyBlocked reports that nothing but a blocked call names the destination. The agent chose it, and may have been
// tricked into that, so it must never be selected for the user.
func (p Proposal) OnlyBlocked() bool { return len(p.Projects)+len(p.Files)+p.Approved == 0 }

// Evidence says in a phrase where the destination was found.
func (p Proposal) Evidence() string {
	if p.OnlyBlocked() {
		return "known only from " + display.Count(p.Blocked, "blocked call")
	}
	var parts []string
	if len(p.Projects) > 0 {
		parts = append(parts, "git remote of "+firstFew(p.Projects))
	}
	if len(p.Files) > 0 {
		parts = append(parts, "set in "+firstFew(p.Files))
	}
	if p.Approved > 0 {
		parts = append(parts, "you approved "+display.Count(p.Approved, "call"))
	}
	if p.Blocked > 0 {
		parts = append(parts, display.Count(p.Blocked, "block"))
	}
	return strings.Join(parts, " · ")
}

func firstFew(names []string) string {
	const shown = 2
	if len(names) <= shown {
		return strings.Join(names, " and ")
	}
	return strings.Join(names[:shown], ", ") + " and " + display.Number(len(names)-shown) + " more"
}

// Evidence collects what is known about destinations. The zero value is ready to use.
type Evidence struct{ found map[Destination]*Proposal }

func (e *Evidence) about(d Destination) *Proposal {
	if e.found == nil {
		e.found = map[Destination]*Proposal{}
	}
	if e.found[d] == nil {
		e.found[d] = &Proposal{Destination: d}
	}
	return e.found[d]
}

// AddRemote notes the URL of a project's git remote.
func (e *Evidence) AddRemote(project, url string) {
	// Git takes an address without a colon before its first slash as a path on this machine, such as backup.git.
	if first, _, _ := strings.Cut(url, "/"); !strings.Contains(first, ":") {
		return
	}
	if d, ok := destinationAt(url, Repositories); ok && !slices.Contains(e.about(d).Projects, project) {
		e.about(d).Projects = append(e.about(d).Projects, project)
	}
}

// AddCalls notes the destinations of the calls that the user approved, and of those that auto mode blocked.
func (e *Evidence) AddCalls(projects *Projects, calls []*activity.Call) {
	known := map[model.CallID][]Destination{}
	for _, c := range calls {
		blocked := c.Denial != nil && c.Denial.Kind == denial.Classifier
		if !blocked && !c.Approved() {
			continue
		}
		id := model.NewCallID(c.Tool, string(c.Input), c.Cwd, c.Start)
		if _, inspected := known[id]; !inspected {
			known[id] = DestinationsOf(projects.at(c.Start).engine.Inspect(c.Call))
		}
		for _, d := range known[id] {
			if blocked {
				e.about(d).Blocked++
			} else {
				e.about(d).Approved++
			}
		}
	}
}

// Proposals returns the destinations that are not shared hosts, those with the best evidence first.
func (e *Evidence) Proposals() []Proposal {
	var proposals []Proposal
	for d, p := range e.found {
		if !d.Shared {
			proposals = append(proposals, *p)
		}
	}
	slices.SortFunc(proposals, func(a, b Proposal) int {
		return cmp.Or(len(b.Projects)+len(b.Files)-len(a.Projects)-len(a.Files), b.Approved-a.Approved,
			b.Blocked-a.Blocked, cmp.Compare(a.Name, b.Name), int(a.Type-b.Type))
	})
	return proposals
}

// ProposalsFor returns the proposals that belong in a slot, and that the form does not trust yet.
func (f Form) ProposalsFor(slot Slot, all []Proposal) []Proposal {
	return slices.DeleteFunc(slices.Clone(all), func(p Proposal) bool {
		return p.Type != slot.DestinationType || f.Trusts(p.Destination)
	})
}
