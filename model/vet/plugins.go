package vet

import (
	"path"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/document"
	"permtui/model/jsontree"
)

// The layout of plugins and marketplaces. See https://code.claude.com/docs/en/plugins-reference and
// https://code.claude.com/docs/en/plugin-marketplaces.
const (
	manifestFolder  = ".claude-plugin"
	marketplaceFile = manifestFolder + "/marketplace.json"
	// pluginDeclarations are the default places of pluginFiles in a plugin's folder.
	pluginDeclarations = manifestFolder + "/plugin.json hooks/hooks.json .mcp.json .lsp.json monitors/monitors.json"
	// pluginComponents are what counts of a plugin whose folder is the whole repository.
	pluginComponents = manifestFolder + ` hooks bin scripts skills commands agents monitors .mcp.json .lsp.json
		settings.json`
)

// addPlugin records that the repository keeps a plugin in a folder.
func (f *folder) addPlugin(dir string) {
	if dir != "." {
		f.pluginPaths = append(f.pluginPaths, dir)
		return
	}
	f.pluginPaths = append(f.pluginPaths, strings.Fields(pluginComponents)...)
}

// readMarketplaces finds the plugins that the repository keeps for itself: those of a marketplace that the settings
// name by a path inside it, and those of the marketplace at its root if the settings enable one of them.
func (f *folder) readMarketplaces(at place, settings *jsontree.Node, places model.Places) {
	var files []string
	for _, key := range []string{"extraKnownMarketplaces", "additionalMarketplaces"} {
		for _, marketplace := range settings.Find(key).All() {
			location := marketplace.Find("source", "path").String()
			rel, inside := places.System.Below(places.Root, places.Expand(location))
			switch source := marketplace.Find("source", "source").String(); {
			case location == "" || !inside:
			case source == "directory":
				files = append(files, path.Join(places.System.ToSlash(rel), marketplaceFile))
			case source == "file":
				files = append(files, places.System.ToSlash(rel))
			}
		}
	}
	if enabled := settings.Find("enabledPlugins").All(); len(enabled) > 0 {
		own, _ := document.JSON(f.File(marketplaceFile).Data) // A broken marketplace has no plugins.
		suffix := "@" + own.Find("name").String()
		if slices.ContainsFunc(enabled, func(n *jsontree.Node) bool { return strings.HasSuffix(n.Name(), suffix) }) {
			files = append(files, marketplaceFile)
		}
	}
	for _, file := range files {
		if !slices.Contains(f.pluginPaths, file) {
			f.readMarketplace(at, file, settings.Find("enabledPlugins"), places)
		}
	}
}

func (f *folder) readMarketplace(at place, file string, enabled *jsontree.Node, places model.Places) {
	f.pluginPaths = append(f.pluginPaths, file)
	top := path.Dir(file)
	if path.Base(top) == manifestFolder {
		top = path.Dir(top)
	}
	marketplace, _ := document.JSON(f.File(file).Data) // A broken marketplace has no plugins.
	if len(marketplace.Find("plugins").All()) == 0 {
		f.addPlugin(top)
	}
	for _, plugin := range marketplace.Find("plugins").All() {
		source := plugin.Find("source")
		if source == nil || source.Kind() == jsontree.Object { // It is fetched from elsewhere.
			continue
		}
		dir := path.Join(top, source.String())
		if !strings.HasPrefix(source.String(), "./") {
			dir = path.Join(top, marketplace.Find("metadata", "pluginRoot").String(), source.String())
		}
		f.addPlugin(dir)
		guardsBefore := len(f.guardHooks)
		for name := range strings.FieldsSeq(pluginDeclarations) {
			at.source = path.Join(dir, name)
			at.File = places.System.Join(places.Root, at.source)
			if declaration := f.File(at.source); declaration.Exists && !IsSource(at.source) {
				if err := f.readJSON(at, pluginFile, declaration.Data); err != nil {
					f.addUnread(at, declaration.Data, err)
				}
			}
		}
		// Anyone may switch a plugin on, but only one that the repository enables guards everyone.
		if !isTrue(enabled.Find(plugin.Find("name").String() + "@" + marketplace.Find("name").String())) {
			f.guardHooks = f.guardHooks[:guardsBefore]
		}
	}
}
