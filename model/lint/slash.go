package lint

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/internal/rule"
	"permtui/model/internal/wordlist"
)

const (
	// systemFolders stand at the root of a file system, and seldom at the top of a project.
	systemFolders = `home Users root etc usr opt mnt proc sys boot sbin lib64 Volumes Applications System`
	// sharedFolders are common in both places. Where a rule belongs to no project, the rootedFolders among them more
	// likely mean the root.
	sharedFolders = `bin lib media run ` + rootedFolders
	rootedFolders = `tmp var dev private srv Library workspace workspaces c d`
	// configNames are what Claude Code keeps in its configuration folder.
	configNames = `settings.json settings.local.json CLAUDE.md .credentials.json keybindings.json history.jsonl agents
		commands hooks output-styles permtui plans plugins projects rules skills todos`
)

// singleSlash finds a pattern with one leading slash that was not meant to start where that does.
func (c *checker) singleSlash(r *checkedRule) *flaw.Flaw {
	if r.Path.Anchor != pattern.AtSettings || r.Path.Negated {
		return nil
	}
	places, fixed := c.settings.Places, r.Path.Fixed()
	system := places.System
	anchor, first := places.Anchor(r.Scope), ""
	if len(fixed) > 0 {
		first = fixed[0]
	}
	f := &flaw.Flaw{Code: flaw.Anchor, Effect: flaw.Misses, Short: "starts at " + places.Tilde(anchor),
		Cause: fmt.Sprintf("In %s settings a single slash starts at %s, so this means %s. An absolute path starts with //.",
			r.Scope, places.Tilde(anchor), places.Tilde(system.Join(anchor, r.Specifier)))}
	switch {
	case c.looksAbsolute(r, anchor, fixed):
		f.Instead = r.Tool + "(/" + r.Specifier + ")"
	case r.Scope != model.User || wordlist.Has(configNames, first) ||
		first != "" && c.disk.Exists(system.Join(anchor, first)):
		return nil
	case first != "":
		f.Instead = r.Tool + "(." + r.Specifier + ")"
	}
	return f
}

// looksAbsolute reports whether the fixed names of a pattern lead somewhere from the root, and nowhere from anchor.
func (c *checker) looksAbsolute(r *checkedRule, anchor string, fixed []string) bool {
	if len(fixed) == 0 {
		return false
	}
	system := c.settings.Places.System
	fromRoot := func(names []string) string { return system.FromPosix("/" + strings.Join(names, "/")) }
	absolute := fromRoot(fixed)
	top := system.Join(fixed[:min(len(fixed), 2)]...)
	_, inHome := system.Below(c.settings.Places.Home, absolute)
	_, inProject := system.Below(c.settings.Places.Cwd, absolute)
	shared, namesNeeded := wordlist.Has(sharedFolders, fixed[0]), 2
	// Every machine has /var/log and /bin/test, so for such a name it takes a longer path to be evidence.
	if shared && r.Scope != model.User && fixed[0] != "tmp" {
		namesNeeded = 3
	}
	onMachine := len(fixed) >= namesNeeded && c.disk.Exists(fromRoot(fixed[:namesNeeded]))
	switch {
	case c.disk.Exists(system.Join(anchor, top)):
		return false
	case onMachine || len(fixed) > 1 && (inHome || inProject):
		return true
	case c.disk.Exists(system.Join(anchor, fixed[0])):
		return false
	case wordlist.Has(rootedFolders, fixed[0]) && (r.Scope == model.User || r.Scope.ReadOnly() ||
		len(fixed) > 1 && wordlist.Has(systemFolders, fixed[1])):
		return true
	}
	return wordlist.Has(systemFolders, fixed[0]) || shared && c.rules.systemPaths[r.File]
}

// missesHome reports a rule in the user's or the managed settings for credentials that live in the home folder, where
// its relative pattern does not reach.
func (c *checker) missesHome(r *checkedRule) []Finding {
	if r.Kind != rule.Path || !r.Restrictive() || r.Path.Anchor != pattern.AtCwd || r.Path.Negated ||
		r.Scope.InRepository() {
		return nil
	}
	meant, places := flaw.AtHome(r.Rule), c.settings.Places
	atHome := rule.New(r.List, meant, r.Scope)
	for _, f := range reach.SensitiveFiles() {
		top, _, _ := strings.Cut(strings.TrimPrefix(f.Path, "~/"), "/")
		if !strings.HasPrefix(f.Path, "~/.") || !strings.HasPrefix(atHome.Specifier, "~/"+top) || top == ".claude" ||
			!c.rules.Covers(atHome, rule.New(r.List, r.Tool+"("+f.Path+")", r.Scope)) {
			continue
		}
		d := c.engine().Outcome(model.NewCall(r.Tool, places.Expand(f.Path)), model.ModeDefault)
		if places.Cwd == places.Home || d.Rule != nil && (d.Rule.List == model.Deny || d.Rule.List == r.List) {
			continue
		}
		return []Finding{
			about(r.Entry, SingleSlash, Error, "misses the home folder", fmt.Sprintf("A relative pattern starts at "+
				"the working directory, even in %s settings, so this does not reach %s. %s does.", r.Scope, f.Path, meant)).
				fixedBy(manualFix(c.settings.Add(r.List, meant, r.Scope))),
		}
	}
	return nil
}
