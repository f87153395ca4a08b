package decide

import (
	"strings"

	"permtui/model"
	"permtui/model/internal/document"
	"permtui/model/jsontree"
)

// pluginHooks returns the hooks of the enabled plugins, which no settings file shows.
// See https://code.claude.com/docs/en/plugins-reference#hooks.
// unread names a file that could not be read, and so may declare more. It is empty if there is none.
func pluginHooks(s *model.Settings, disk model.Disk) (hooks []model.Hook, unread string) {
	join := s.Places.System.Join
	read := func(path ...string) *jsontree.Node {
		data, err := disk.Read(join(path...))
		if err != nil {
			unread = s.Places.Unread(join(path...), err)
		}
		root, _ := document.JSON(data) // Claude Code runs no hook from a broken file either.
		return root
	}
	collect := func(scope model.Scope, file string, events *jsontree.Node) {
		if inner := events.Find("hooks"); inner != nil {
			events = inner
		}
		for _, event := range events.All() {
			for _, group := range event.All() {
				origin := model.Origin{Scope: scope, File: file, Line: group.Line()}
				hooks = append(hooks, model.Hook{Origin: origin, Event: event.Name(), Matcher: group.Find("matcher").String()})
			}
		}
	}
	for _, plugin := range s.Members(model.EnabledPlugins) {
		if plugin.Text == "false" || s.PluginHooksOff(plugin.Scope) != nil {
			continue
		}
		for _, dir := range pluginFolders(plugin.Name, s.Places, read) {
			manifest := join(dir, ".claude-plugin", "plugin.json")
			declared, files := read(manifest).Find("hooks"), []string{"hooks/hooks.json"}
			for _, n := range append([]*jsontree.Node{declared}, declared.All()...) {
				switch {
				case n == nil || n != declared && declared.Kind() == jsontree.Object:
				case n.Kind() == jsontree.Object:
					collect(plugin.Scope, manifest, n)
				case n.Scalar() != "":
					files = append(files, n.Scalar())
				}
			}
			for _, file := range files {
				collect(plugin.Scope, join(dir, file), read(dir, file))
			}
		}
	}
	return hooks, unread
}

// pluginFolders returns where a plugin is installed, and where its marketplace has it, if that is a local folder.
func pluginFolders(id string, places model.Places, read func(path ...string) *jsontree.Node) []string {
	home := places.System.Join(places.ConfigDir, "plugins")
	var dirs []string
	for _, install := range read(home, "installed_plugins.json").Find("plugins", id).All() {
		dirs = append(dirs, install.Find("installPath").String())
	}
	name, marketName, _ := strings.Cut(id, "@")
	market := read(home, "known_marketplaces.json").Find(marketName)
	if kind := market.Find("source", "source").String(); kind == "directory" || kind == "file" {
		dir := market.Find("installLocation").String()
		for _, listed := range read(dir, ".claude-plugin", "marketplace.json").Find("plugins").All() {
			if listed.Find("name").String() == name {
				dirs = append(dirs, places.System.Join(dir, listed.Find("source").String()))
			}
		}
	}
	return dirs
}
