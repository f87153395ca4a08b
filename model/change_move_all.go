package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permtui/model/display"
)

// Own returns the settings with only the project and local files.
func (s *Settings) Own() *Settings {
	own := &Settings{Places: s.Places, Trusted: s.Trusted}
	for _, f := range s.Files {
		if f.Scope.InRepository() {
			own.Files = append(own.Files, f)
		}
	}
	return own
}

// Shared returns the settings with only the files that every project reads.
func (s *Settings) Shared() *Settings {
	files := slices.DeleteFunc(slices.Clone(s.Files), func(f File) bool { return f.Scope.InRepository() })
	shared := NewSettings(s.Places, s.Trusted, files)
	shared.Servers = s.Servers
	return shared
}

// Copies lists where one entry appears in the files of many projects.
type Copies struct {
	List List
	Text string
	// Local holds the copies in the user's own local files: not in those that a repository supplies.
	Local []Copy
	// kept counts the copies in files that a repository supplies.
	kept int
	// holders are the roots of the projects in which some copy is in effect, a shared one too.
	holders []string
}

// Copy is an entry, and the project that it was read in.
type Copy struct {
	*Entry
	In *Settings
}

// FindCopies groups the entries of the projects' own files by list and text, in the order of their first copies. A file
// that several checkouts read counts once.
func FindCopies(projects []*Settings) []*Copies {
	type key struct {
		list List
		text string
	}
	var all []*Copies
	byKey, seen := map[key]*Copies{}, map[string]bool{}
	for _, s := range projects {
		for _, f := range s.Files {
			_, inside := s.Places.System.Below(s.Places.Root, cmp.Or(f.RealPath, s.Places.Root))
			first := !seen[cmp.Or(f.RealPath, f.Path)]
			seen[cmp.Or(f.RealPath, f.Path)] = true
			for i, e := range f.Entries {
				c := byKey[key{e.List, e.Text}]
				if c == nil {
					c = &Copies{List: e.List, Text: e.Text}
					byKey[key{e.List, e.Text}], all = c, append(all, c)
				}
				if first && f.Scope == Local && !f.Tracked && inside {
					c.Local = append(c.Local, Copy{&f.Entries[i], s})
				} else if first {
					c.kept++
				}
				if e.Standing == Active {
					c.holders = append(c.holders, s.Places.Root)
				}
			}
		}
	}
	return all
}

// Projects returns the projects that have a local copy. A repository counts once, however many checkouts it has.
func (c *Copies) Projects() []string {
	roots := make([]string, 0, len(c.Local))
	for _, local := range c.Local {
		roots = append(roots, local.In.Places.Root)
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}

// MoveAll makes the change that puts an entry in the user file and removes its local copies, from the projects in which
// FindCopies found them. It refuses a path rule that would not keep its meaning.
func (s *Settings) MoveAll(c *Copies, projects []*Settings) (Change, error) {
	if len(c.Local) == 0 {
		return Change{}, fmt.Errorf("no project has the %s %s in local settings of your own", c.List.Noun(), c.Text)
	}
	text, err := c.userText(s)
	if err != nil {
		return Change{}, err
	}
	if err := s.checkTarget(c.List, text, User); err != nil {
		return Change{}, err
	}
	change, err := s.ensure(s.File(User), c.List, text)
	if err != nil {
		return Change{}, err
	}
	entries := make([]Entry, len(c.Local))
	for i, local := range c.Local {
		entries[i] = *local.Entry
	}
	change.Edits = append(change.Edits, Removals(entries)...)
	change.Summary = fmt.Sprintf("Move %s %s from the local settings of %s to user settings",
		c.List.Noun(), c.Text, display.Count(len(c.Projects()), "project"))
	if text != c.Text {
		change.Notes = append(change.Notes, reanchorNote(User, c.Text, text))
	}
	if s.File(User).has(c.List, text) {
		change.Notes = append(change.Notes, "User settings have it already, so no project gains it.")
	} else {
		change.Notes = append(change.Notes, c.gainNote(projects))
	}
	if c.kept > 0 {
		change.Notes = append(
			change.Notes,
			fmt.Sprintf("It also stays in %s that a repository shares.", display.Count(c.kept, "file")),
		)
	}
	return change, nil
}

// userText returns the text that means in the user file what each copy means in its own.
func (c *Copies) userText(user *Settings) (string, error) {
	text := c.Local[0].In.Places.reanchor(*c.Local[0].Entry, User)
	if pathPattern(c.List, c.Text) == "" && c.List.EntryType() != PathEntry {
		return text, nil
	}
	for _, local := range c.Local {
		if local.In.Places.reanchor(*local.Entry, User) != text {
			return "", fmt.Errorf("%s names another folder in each project, since it starts at the project; "+
				"no one user entry means the same", c.Text)
		}
		if err := c.checkNegations(local.In, Local); err != nil {
			return "", err
		}
	}
	if user.File(User).has(c.List, text) {
		return text, c.checkNegations(user, User) // A new rule goes last, where no pattern undoes it.
	}
	return text, nil
}

func (c *Copies) checkNegations(s *Settings, scope Scope) error {
	for _, f := range s.Files {
		for _, e := range f.Entries {
			if e.Scope == scope && e.List == c.List && strings.Contains(e.Text, "(!") &&
				strings.HasPrefix(pathPattern(e.List, e.Text), "!") {
				return fmt.Errorf("%s would not keep its meaning in user settings: %s (%s) undoes only patterns of its own scope",
					c.Text, e.Text, s.Places.Where(e.Origin))
			}
		}
	}
	return nil
}

// gainNote names the projects in which the entry is not in effect yet.
func (c *Copies) gainNote(projects []*Settings) string {
	var gaining []string
	settled := map[string]bool{}
	for _, root := range c.holders {
		settled[root] = true
	}
	for _, s := range projects {
		if !settled[s.Places.Root] {
			settled[s.Places.Root], gaining = true, append(gaining, s.Places.Tilde(s.Places.Root))
		}
	}
	if len(gaining) == 0 {
		return "Every known project has it already. Each new project will gain it."
	}
	slices.Sort(gaining)
	return fmt.Sprintf("%s will gain it, as will each new one: %s.",
		display.Count(len(gaining), "other project"), strings.Join(gaining, ", "))
}
