package model

import (
	"slices"
	"strings"

	"permtui/model/internal/schema"
	"permtui/model/internal/wordlist"
	"permtui/model/jsontree"
)

// Stray is a permission key or a hook event that is misplaced or misspelt, so that Claude Code ignores it.
type Stray struct {
	Line int
	// Written and Meant are dotted paths.
	Written, Meant string
	// List or Key is what was meant. Both are empty for a whole section.
	List List
	Key  Key
	// Foreign reports that Written is no settings key at any level, but an old one or an option of the command line.
	Foreign bool
}

// foreignLists maps the names that rule lists have or had elsewhere, as wordlist.Fold writes them, to those lists.
var foreignLists = map[string]List{
	"allowedtools": Allow, "allowtools": Allow,
	"disallowedtools": Deny, "deniedtools": Deny, "denytools": Deny, "blockedtools": Deny, "ignorepatterns": Deny,
}

// knownKey is a place where Claude Code reads a permission key. The section is empty at the top level.
type knownKey struct {
	section, name string
	list          List
	key           Key
}

func knownKeys() []knownKey {
	known := []knownKey{
		{name: "permissions"}, {name: "autoMode"}, {name: "sandbox"},
		{section: "sandbox", name: "filesystem"}, {section: "sandbox", name: "network"},
	}
	for _, l := range Lists() {
		path := l.Path()
		known = append(known, knownKey{section: strings.Join(path[:len(path)-1], "."), name: path[len(path)-1], list: l})
	}
	for _, k := range append(Keys(), ManagedRulesOnly) {
		for _, path := range k.Paths() {
			known = append(known, knownKey{section: strings.Join(path[:len(path)-1], "."), name: path[len(path)-1], key: k})
		}
	}
	return known
}

// noteUnknown records the keys that Claude Code does not know. A real key at the wrong level or in another style of
// spelling is a Stray. Any other one under permissions or sandbox is an UnknownKey.
func (p *parser) noteUnknown(keys []schema.Unknown) {
	if len(keys) == 0 {
		return
	}
	known := knownKeys()
	dotted := func(section, name string) string { return strings.TrimPrefix(section+"."+name, ".") }
	for _, u := range keys {
		var meant *knownKey
		for i, k := range known {
			if k.standsFor(u) && k.fits(u.Member) && (meant == nil || k.section == u.Section) {
				meant = &known[i]
			}
		}
		origin, path := p.originAt(p.line(u.Member.KeyStart())), dotted(u.Section, u.Name)
		foreign, isNearLists := foreignLists[wordlist.Fold(u.Name)], u.Section == "" || u.Section == "permissions"
		switch {
		case foreign != "" && isNearLists && !isComment(u.Name) && len(u.Member.Elements()) > 0:
			p.file.Strays = append(p.file.Strays, Stray{
				Line: origin.Line, List: foreign, Written: path, Meant: strings.Join(foreign.Path(), "."), Foreign: true,
			})
		case meant != nil:
			p.file.Strays = append(p.file.Strays, Stray{
				Line: origin.Line, List: meant.list, Key: meant.key, Written: path, Meant: dotted(meant.section, meant.name),
			})
		case u.Section != "" && u.Section != "autoMode" && !isComment(u.Name):
			p.file.Unknown = append(p.file.Unknown, UnknownKey{origin, path, wordlist.Nearest(u.Name, u.Known)})
		}
	}
}

// noteUnknownEvent records a misspelt hook event as a Stray. Any other may be one of a newer Claude Code.
func (p *parser) noteUnknownEvent(name string, event *jsontree.Node) {
	if meant := wordlist.Nearest(name, schema.Events()); meant != "" && len(event.Elements()) > 0 && !isComment(name) {
		p.file.Strays = append(p.file.Strays, Stray{
			Line: p.line(event.KeyStart()), Written: "hooks." + name, Meant: "hooks." + meant,
		})
	}
}

func (k knownKey) standsFor(u schema.Unknown) bool {
	written := wordlist.Fold(u.Name)
	// In and around the sandbox, a common word in another section may well mean something else.
	inSandbox := strings.HasPrefix(k.section, "sandbox") || strings.HasPrefix(u.Section, "sandbox")
	vague := inSandbox && k.section != u.Section && k.name == strings.ToLower(k.name)
	return !isComment(u.Name) &&
		(written == wordlist.Fold(k.name) && !vague || written == wordlist.Fold(k.section+k.name) ||
			written == wordlist.Fold(strings.TrimPrefix(k.section, u.Section)+k.name) && !vague)
}

// fits reports whether v has the key's shape and is not empty.
func (k knownKey) fits(v *jsontree.Node) bool {
	if k.list != "" {
		return len(v.Elements()) > 0
	}
	return k.key != "" || len(v.Members()) > 0
}

// isComment reports whether a key is the usual stand-in for a comment, or was switched off by a mark before its name.
func isComment(name string) bool {
	return strings.IndexAny(name, "_/#$") == 0 ||
		slices.Contains([]string{"comment", "comments", "description", "note", "notes"}, strings.ToLower(name))
}
