package lint_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/lint"
)

const (
	home    = "/home/u"
	project = home + "/proj"
)

var places = model.Places{Home: home, ConfigDir: home + "/.claude", Cwd: project, Root: project, FlagDir: home + "/flag"}

func TestMain(m *testing.M) {
	if runtime.GOOS != "windows" { // The cases are written with POSIX paths.
		m.Run()
	}
}

// disk is a file system of the given paths and the folders above them. A folder's own path ends in a slash.
type disk struct {
	paths []string
	links map[string]string
}

func (d disk) Resolve(path string) string {
	for range 8 {
		for link, target := range d.links {
			if rel, ok := model.Below(link, path); ok {
				if !filepath.IsAbs(target) {
					target = filepath.Join(filepath.Dir(link), target)
				}
				path = filepath.Join(target, rel)
			}
		}
	}
	return path
}

func (d disk) IsLink(path string) bool { return d.links[path] != "" }

func (d disk) IsDir(path string) bool {
	inside := strings.TrimSuffix(d.Resolve(path), "/") + "/"
	return slices.ContainsFunc(append(d.paths, project+"/"), func(p string) bool { return strings.HasPrefix(p, inside) })
}

func (d disk) Exists(path string) bool {
	return d.IsDir(path) || slices.Contains(d.paths, d.Resolve(path))
}

var scopes = []model.Scope{model.User, model.Project, model.Local, model.Flag, model.Managed}

// settingsOf builds trusted settings from entries written "[SCOPE] LIST TEXT". The default scope is the user's.
func settingsOf(entries ...string) *model.Settings {
	var files []model.File
	for _, scope := range scopes {
		files = append(files, model.File{Scope: scope, Path: "/" + string(scope) + ".json", Exists: true})
	}
	counts := map[model.Entry]int{}
	for _, entry := range entries {
		f := &files[0]
		first, rest, _ := strings.Cut(entry, " ")
		if at := slices.Index(scopes, model.Scope(first)); at >= 0 {
			f, entry = &files[at], rest
		}
		list, text, _ := strings.Cut(entry, " ")
		key := model.Entry{Origin: model.Origin{Scope: f.Scope, File: f.Path}, List: model.List(list), Text: text}
		e := key
		e.Line, e.Nth = len(f.Entries)+1, counts[key]
		f.Entries = append(f.Entries, e)
		counts[key]++
	}
	return model.NewSettings(places, true, files)
}

// parsed builds settings from the JSON of each scope.
func parsed(trusted bool, texts map[model.Scope]string) *model.Settings {
	var files []model.File
	for _, scope := range scopes {
		files = append(files, model.ParseFile(scope, "/"+string(scope)+".json", []byte(texts[scope])))
	}
	return model.NewSettings(places, trusted, files)
}

// brief writes findings as "SEVERITY CODE [FIX]", joined by " + ". A fix is "safe", "delete", or "to" and the new text.
func brief(findings []lint.Finding) string {
	var all []string
	for _, f := range findings {
		text := fmt.Sprintf("%s %s", f.Severity, f.Code)
		if f.Fix != nil {
			switch edit := f.Fix.Change.Edits[0]; {
			case f.Fix.Safe:
				text += " safe"
			case edit.Op == model.OpRemove:
				text += " delete"
			case edit.Op == model.OpReplace:
				text += " to " + edit.NewText
			default:
				text += " " + strings.TrimSpace(string(edit.Op)+" "+edit.Text)
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, " + ")
}

// runTable checks lines of the form "ENTRY ‖ ENTRY → FINDINGS", with the findings as brief writes them.
func runTable(t *testing.T, table string, check func(*model.Settings) []lint.Finding) {
	t.Helper()
	for line := range strings.SplitSeq(strings.TrimSpace(table), "\n") {
		entries, want, _ := strings.Cut(line, " → ")
		findings := check(settingsOf(strings.Split(entries, " ‖ ")...))
		if got := brief(findings); got != want {
			t.Errorf("%s\n got %s\nwant %s", entries, got, want)
		}
		for _, f := range findings {
			if f.Short == "" || !strings.HasSuffix(f.Message, ".") && !strings.HasSuffix(f.Message, "?") {
				t.Errorf("%s: unfinished words %q, %q", entries, f.Short, f.Message)
			}
		}
	}
}
