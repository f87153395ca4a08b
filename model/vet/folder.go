package vet

import (
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/expect"
	"permtui/model/internal/document"
	"permtui/model/internal/rule"
	"permtui/model/jsontree"
	"permtui/model/lint"
)

// folder is what one side has for sessions that start in one folder.
type folder struct {
	Checkout
	dir        string
	settings   *model.Settings
	facts      []fact
	guardHooks []guardHook
	tests      tests
	// pluginPaths holds the files and folders of the plugins that the repository keeps for itself.
	pluginPaths []string
	// skills holds each skill's or command's allowed-tools as the allow list of a file.
	skills []model.File
	// rules holds the well-formed rules of the settings.
	rules []*rule.Rule
	// engine judges by the settings, and withSkills by the skills' rules too.
	engine, withSkills func() *decide.Engine
}

// read parses the sources of one folder. A file has the path that it has, or would have, below the root of the places.
func read(c Checkout, dir string, sources []Source, places model.Places, disk model.Disk) *folder {
	f := &folder{Checkout: c, dir: dir}
	var files []model.File
	for _, s := range sources {
		at := place{source: s.Path}
		at.Scope, at.File = model.Project, places.System.Join(places.Root, s.Path)
		if strings.EqualFold(path.Base(s.Path), "settings.local.json") {
			at.Scope = model.Local
		}
		err := s.Err
		_, k := classify(s.Path)
		if k == settingsFile || k == testFile {
			f.checkLetterCase(at)
		}
		switch {
		case k == testFile:
			f.tests = tests{Origin: at.Origin, err: err}
			if err == nil {
				f.tests.cases, f.tests.err = expect.Parse(s.Data, places)
			}
			continue
		case err != nil:
		case k == settingsFile:
			files = append(files, f.readSettings(at, s.Data, places))
		case k == markdownFile:
			err = f.readMarkdown(at, s.Data)
		default:
			err = f.readJSON(at, k, s.Data)
		}
		if err != nil {
			f.addUnread(at, s.Data, err)
		}
	}
	f.settings = model.NewSettings(places, true, files)
	f.readStrictValues()
	f.rules = slices.DeleteFunc(rule.All(f.settings, nil), func(r *rule.Rule) bool { return r.Err != nil })
	f.engine = sync.OnceValue(func() *decide.Engine { return decide.New(f.settings, disk) })
	f.withSkills = sync.OnceValue(func() *decide.Engine {
		return decide.New(model.NewSettings(places, true, slices.Concat(files, f.skills)), disk)
	})
	return f
}

// checkLetterCase records a file that counts on some systems only. Moving a deny rule there would otherwise pass.
func (f *folder) checkLetterCase(at place) {
	if name := strings.TrimPrefix(at.source, f.dir+"/"); name != strings.ToLower(name) {
		f.facts = append(f.facts, fact{
			place: at, id: "case " + at.source, code: lint.Loosens, cause: causeOther, short: "letter case",
			message: "Linux ignores this file, and macOS and Windows do not. Name it " + strings.ToLower(name) + ".",
		})
	}
}

// addUnread records a file whose effect is not known. Against a base, it is reported only if the file or the cause has
// changed.
func (f *folder) addUnread(at place, data []byte, cause error) {
	f.facts = append(f.facts, fact{
		place: at, id: fmt.Sprint(at.source, cause, sha256.Sum256(data)), code: lint.InvalidFile,
		cause: causeUnread, short: "not vetted",
		message: fmt.Sprintf("This was not vetted: %s. Claude Code may still load it.", cause),
	})
}

func (f *folder) readSettings(at place, data []byte, places model.Places) model.File {
	file := model.ParseFile(at.Scope, at.File, data)
	if file.Unread {
		f.addUnread(at, data, file.Invalid)
	}
	first := len(f.facts)
	root, _ := document.JSON(data) // The file's Invalid has the cause.
	f.readHooks(at, "", root.Find("hooks"))
	f.readKeys(at, root, places)
	f.readEnv(at, root.Find("env"))
	for i := first; file.Invalid != nil && i < len(f.facts); i++ {
		f.facts[i].inInvalidFile = true
	}
	f.readMarketplaces(at, root, places)
	return file
}

func (f *folder) readJSON(at place, k format, data []byte) error {
	root, err := document.JSON(data)
	switch name := strings.ToLower(path.Base(at.source)); {
	case root == nil:
	case k == serversFile:
		f.readServers(at, "", root.Find("mcpServers"))
	case name == "plugin.json":
		f.addPlugin(path.Dir(strings.Replace(at.source, manifestFolder+"/", "", 1)))
		f.addRunning(causePlugin, fact{
			place: at.on(root), id: "plugin " + at.source, short: "plugin",
			message: "This folder is a plugin, which can bring hooks and servers, and put programs on PATH.",
		})
		f.readHooks(at, " of this plugin", root.Find("hooks"))
		for _, key := range []string{"mcpServers", "lspServers", "monitors", "experimental"} {
			f.readCommands(at, root.Find(key))
		}
	case name == "hooks.json":
		f.readHooks(at, " of this plugin", root.Find("hooks"))
	default:
		f.readCommands(at, root)
	}
	return err
}

func (f *folder) readMarkdown(at place, data []byte) error {
	front, err := document.FrontMatter(data)
	noun := "skill"
	lower := strings.ToLower(at.source)
	isSubagent := path.Base(lower) != "skill.md" && strings.Contains(lower, "/agents/")
	if isSubagent {
		noun = "subagent"
	} else if path.Base(lower) != "skill.md" {
		noun = "command"
	}
	f.readHooks(at, " of this "+noun, front.Find("hooks"))
	if isSubagent {
		for _, servers := range front.Find("mcpServers").All() {
			if servers.Name() != "" { // One server of a map, and otherwise an element of a list of maps.
				servers = jsontree.NewContainer(jsontree.Object, servers.Line(), servers)
			}
			f.readServers(at, " of this subagent", servers)
		}
		mode := front.Find("permissionMode")
		if m, _ := model.ParseMode(mode.String()); m == model.ModeAcceptEdits || m == model.ModeBypass {
			f.facts = append(f.facts, fact{
				place: at.on(mode), id: at.source + " " + string(m), code: lint.Loosens, cause: causeOther,
				short: "subagent's mode", message: fmt.Sprintf("This subagent asks for %s mode. %s", m, m.Meaning()),
			})
		}
		return err
	}
	for _, command := range document.InlineCommands(data) {
		f.addRunning(causeInline, fact{
			place: at.on(command), id: "inline " + command.Scalar(), command: command.Scalar(), short: noun + "'s command",
			message: fmt.Sprintf("Loading this %s runs %s, if a rule or its own allowed-tools allows that.",
				noun, quote(command.Scalar())),
		})
	}
	skill := model.File{Scope: at.Scope, Path: at.File, Exists: true}
	for _, tool := range document.ToolRules(front.Find("allowed-tools")) {
		skill.Entries = append(skill.Entries, model.Entry{Origin: at.on(tool).Origin, List: model.Allow, Text: tool.Scalar()})
	}
	f.skills = append(f.skills, skill)
	return err
}

// invalid returns the settings file at a path, if Claude Code ignores it because of a mistake.
func (f *folder) invalid(path string) *model.File {
	for _, file := range f.settings.InvalidFiles() {
		if file.Path == path && !file.Unread {
			return &file
		}
	}
	return nil
}
