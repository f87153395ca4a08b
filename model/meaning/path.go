package meaning

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

func pathRule(r *rule.Rule, places model.Places) string {
	p, l, scope := r.Path.Path, r.List, r.Scope
	if p.WindowsOnly && places.System != model.Windows {
		return "Matches nothing here. Backslashes between folders work only on Windows."
	}
	files := paths(p, r.Start(&places), places)
	text := fmt.Sprintf("%s %s %s.", verb(l), action(l, r.Tool), files)
	if p.Negated {
		text = fmt.Sprintf("Takes %s out of the earlier %s %s rules of this scope, unless they match a parent folder.",
			files, r.Tool, l)
	}
	switch {
	case p.Anchor == pattern.AtCwd && l != model.Allow:
		return text + " The pattern starts at the working directory, and at each additional directory."
	case p.Anchor == pattern.AtCwd && scope != model.Project && scope != model.Local:
		return text + " The pattern starts at each session's working directory."
	case p.Anchor == pattern.AtSettings:
		return text + fmt.Sprintf(" In %s settings a single slash starts at %s.", scope, places.Tilde(places.Anchor(scope)))
	}
	return text
}

func action(l model.List, tool string) string {
	switch {
	case tool == "Cd":
		return "/cd into"
	case tool == "Read" && l == model.Deny, tool == "Edit" && l == model.Allow:
		return "reading and changing"
	case tool == "Read":
		return "reading"
	}
	return "changing"
}

// paths describes the files that a pattern matches below its start.
func paths(p pattern.Path, start string, places model.Places) string {
	fixed := p.Fixed()
	place := places.Tilde(places.System.Join(start, strings.Join(fixed, "/")))
	rest := p.Segments[len(fixed):]
	folders := p.Contents || p.DirOnly
	switch {
	case len(rest) == 0 && folders, len(rest) == 1 && strings.Trim(rest[0], "*") == "":
		return "everything in " + place
	case len(rest) == 0:
		return place + ", and everything in it if it is a folder"
	case len(rest) == 1:
		return named(rest[0], folders) + " directly in " + place
	case len(rest) == 2 && rest[0] == pattern.AnyFolders:
		return named(rest[1], folders) + " at any depth in " + place
	}
	return "whatever matches " + quote(strings.Join(rest, "/")) + " in " + place
}

func named(segment string, folders bool) string {
	what := "any file or folder"
	if folders {
		what = "everything in a folder"
	}
	if pattern.IsGlob(segment) {
		return what + " that matches " + quote(segment)
	}
	return what + " named " + quote(segment)
}
