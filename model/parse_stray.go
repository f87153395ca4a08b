package model

import (
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// Stray is a permission key that Claude Code takes for an unknown one.
type Stray struct {
	Line int
	// Written and Meant are dotted paths.
	Written, Meant string
	// List or Key is what was meant. Both are empty for a whole section.
	List List
	Key  Key
}

// knownKey is a place where Claude Code reads a permission key. The section is empty at the top level.
type knownKey struct {
	section, name string
	list          List
	key           Key
}

func knownKeys() []knownKey {
	known := []knownKey{{name: "permissions"}, {name: "autoMode"}}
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

// noteStrays records the known keys that stand at the wrong level, or in another case or style of spelling.
func (p *parser) noteStrays(root *hujson.Value) {
	known, separators := knownKeys(), strings.NewReplacer("_", "", "-", "", ".", "", " ", "")
	dotted := func(section, name string) string { return strings.TrimPrefix(section+"."+name, ".") }
	for _, section := range []string{"", "permissions", "autoMode"} {
		for _, m := range members(find(root, strings.Fields(section)...)) {
			name, _ := stringOf(&m.Name)
			plain := separators.Replace(name)
			var meant *knownKey
			for i, k := range known {
				alike := strings.EqualFold(plain, separators.Replace(k.name)) ||
					strings.EqualFold(plain, separators.Replace(k.section+k.name))
				if alike && k.fits(&m.Value) && (meant == nil || k.section == section) {
					meant = &known[i]
				}
			}
			isRead := func(k knownKey) bool { return k.section == section && k.name == name }
			if meant != nil && !slices.ContainsFunc(known, isRead) && len(p.file.Strays) < maxFaults {
				p.file.Strays = append(p.file.Strays, Stray{Line: p.line(m.Name.StartOffset), List: meant.list, Key: meant.key,
					Written: dotted(section, name), Meant: dotted(meant.section, meant.name)})
			}
		}
	}
}

// fits reports whether v has the key's shape, and holds something to lose.
func (k knownKey) fits(v *hujson.Value) bool {
	if k.list != "" {
		return len(elements(v)) > 0
	}
	return k.key != "" || len(members(v)) > 0
}
