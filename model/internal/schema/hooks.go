package schema

import (
	"slices"
	"strings"

	"permtui/model/jsontree"
)

// Claude Code ignores a whole file that has a misplaced PreToolUse or PermissionRequest hook, since the rules beside it
// may rely on that hook. These are the limits of its search for one.
const strayDepth = 4

var (
	guardEvents = []string{"PreToolUse", "PermissionRequest", "PreSkillShellCommand"}
	// unsearched are the keys, at any depth, that the search skips because their members have user-chosen names.
	unsearched = strings.Fields(`additionalMarketplaces enabledPlugins env extraKnownMarketplaces lspServers
		managedMcpServers mcpServers modelSettings pluginConfigs skillOverrides`)
	// droppedFirst are the top-level keys that Claude Code drops before the search if their value is invalid.
	droppedFirst = strings.Fields("attributionProjectPolicy availableModelsMatch deniedModels lockedEffortLevel")
)

// hooksForm returns the form of the "hooks" object, which has a member for each event.
func hooksForm() *form { return &table().root.forms[0].member("hooks").shape().forms[0] }

// IsEvent reports whether Claude Code has a hook event of this name.
func IsEvent(name string) bool { return hooksForm().member(name) != nil }

// Events returns the names of the hook events.
func Events() (names []string) {
	for _, event := range hooksForm().members {
		names = append(names, event.name)
	}
	return names
}

// IsHandler reports whether Claude Code keeps one entry of a matcher's hooks.
func IsHandler(v *jsontree.Node) bool { return fits(table().named["@handler"](), v) }

func (c *checker) strayHooks(root *jsontree.Node) {
	top := place{value: root}
	for name, m := range root.Effective() {
		switch at := top.member(name, m); {
		case name == "hooks":
			c.insideHooks(at)
		case !slices.Contains(droppedFirst, name):
			c.search(name, at, strayDepth, true)
		}
	}
}

func (c *checker) insideHooks(at place) {
	if holdsObject(at.value) || isMatcher(at.value) && !namesEvent(at.value) {
		c.add(at, nil, `must be an object with a key for each event, such as "PreToolUse"`)
		return
	}
	for name, m := range at.value.Effective() {
		event := at.member(name, m)
		if event.value.Kind() != jsontree.Array {
			c.searchIn(event, strayDepth-1, !IsEvent(name))
		}
		for i := range event.value.Elements() {
			c.searchIn(event.element(i), strayDepth-1, false)
		}
	}
}

// search looks in a member for a misplaced PreToolUse or PermissionRequest key. If matchers is set, it also looks for a
// hook matcher that is not under any event.
func (c *checker) search(name string, at place, depth int, matchers bool) {
	switch empty := at.value.IsNull() || at.value.Kind() == jsontree.Array && len(at.value.Elements()) == 0; {
	case slices.Contains(guardEvents, name) && !empty:
		c.add(at, nil, `belongs directly inside "hooks", at the top level`)
	case !slices.Contains(unsearched, name):
		c.searchIn(at, depth-1, matchers && !IsEvent(name))
	}
}

func (c *checker) searchIn(at place, depth int, matchers bool) {
	if depth < 0 {
		return
	}
	if matchers && isMatcher(at.value) {
		c.add(at, nil, `holds hooks, which belong under an event inside "hooks", at the top level`)
		return
	}
	for name, m := range at.value.Effective() {
		c.search(name, at.member(name, m), depth, matchers)
	}
	for i, element := range at.value.Elements() {
		if kind := element.Kind(); kind == jsontree.Object && !matchers && IsHandler(element) {
			c.searchIn(at.element(i), min(depth-1, 0), false)
		} else if kind == jsontree.Object || kind == jsontree.Array {
			c.searchIn(at.element(i), depth-1, matchers)
		}
	}
}

func isMatcher(v *jsontree.Node) bool {
	hooks := v.Find("hooks")
	return len(hooks.Elements()) > 0 ||
		hooks.Kind() == jsontree.Object && (v.Find("matcher") != nil || hooks.Find("type").Kind() == jsontree.String)
}

func holdsObject(array *jsontree.Node) bool {
	return slices.ContainsFunc(array.Elements(), func(v *jsontree.Node) bool {
		return v.Kind() == jsontree.Object || holdsObject(v)
	})
}

func namesEvent(object *jsontree.Node) bool {
	for name := range object.Effective() {
		if IsEvent(name) {
			return true
		}
	}
	return false
}
