package lint

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/secret"
)

// checkText returns the findings about one entry that is not an allow, ask or deny rule, without regard to the others.
func (c *checker) checkText(e *model.Entry) []Finding {
	findings := secretFinding(e)
	if e.Standing == model.Superseded {
		return findings
	}
	if f := flaw.Pasted(e.List, e.Text); f != nil {
		return append(findings, c.pasted(e, f))
	}
	switch e.List {
	case model.Directory:
		return slices.Concat(findings, c.missingDirectory(e), c.wideFolder(e))
	case model.AllowWrite:
		return append(findings, c.wideFolder(e)...)
	case model.ExcludedCommand:
		return append(findings, c.checkExclusion(e)...)
	case model.AllowedDomain:
		return append(findings, anyDomain(e)...)
	}
	return findings
}

func secretFinding(e *model.Entry) []Finding {
	if secret.Mask(e.Text) == e.Text {
		return nil
	}
	readers := "Whatever can read the file can use it"
	if e.Scope == model.Project {
		readers = "Everyone with the repository can use it"
	}
	f := about(e, Secret, Error, "holds a secret",
		"This holds what looks like a password or a token. "+readers+", so delete the entry and replace the secret.")
	if e.List.Restricts() {
		return []Finding{f}
	}
	return []Finding{f.fixedBy(deletion(e, false))}
}

func (c *checker) missingDirectory(e *model.Entry) []Finding {
	path := c.settings.Places.Expand(e.Text)
	if c.disk.IsDir(path) {
		return nil
	}
	short, hint := "does not exist", ""
	switch {
	case c.disk.Exists(path):
		short = "is not a directory"
	case strings.ContainsAny(e.Text, "*$%"):
		hint = " Wildcards and variables are not expanded here; ~ is."
	}
	return []Finding{about(e, MissingDirectory, Warning, short,
		fmt.Sprintf("%s %s, so Claude Code skips it.%s", c.settings.Places.Tilde(path), short, hint)).
		fixedBy(deletion(e, false))}
}

// repeats reports the directories or sentences that an earlier entry of their list already holds.
func repeats(s *model.Settings, entries []model.Entry) []Finding {
	var findings []Finding
	kept := map[string][]*model.Entry{}
next:
	for i := range entries {
		e := &entries[i]
		key := e.Text
		if e.List.IsAuto() {
			key = normalized(key)
		}
		for _, first := range kept[key] {
			if appliesWherever(s, first, e) && canReplace(first, e) {
				findings = append(findings, about(e, Redundant, Note, "duplicate",
					fmt.Sprintf("This repeats the entry at %s.", s.Places.Where(first.Origin))).
					fixedBy(deletion(e, first.Text == e.Text).relyingOn(first)))
				continue next
			}
		}
		kept[key] = append(kept[key], e)
	}
	return findings
}

// normalized returns a sentence in lower case, with single spaces and no final full stop.
func normalized(sentence string) string {
	return strings.TrimRight(strings.ToLower(strings.Join(strings.Fields(sentence), " ")), ".")
}

// appliesWherever reports whether a is in effect for everyone, and in every project, that b is.
func appliesWherever(s *model.Settings, a, b *model.Entry) bool {
	if a.File == b.File {
		return true
	}
	personal := b.Scope == model.User || b.Scope == model.Local && !s.File(model.Local).Tracked
	return a.Standing == model.Active && (a.Scope == model.Managed && (personal || b.Scope == model.Managed) ||
		b.Scope == model.Local && (a.Scope == model.Project || a.Scope == model.User && personal))
}

// canReplace reports whether b may be deleted in favour of a, given that a applies wherever b does. A restriction is
// not given up for one in another file, since one mistake can make Claude Code ignore that file.
func canReplace(a, b *model.Entry) bool { return a.File == b.File || !b.List.Restricts() }
