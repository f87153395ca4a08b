// Package modeltest gives the tests of the model's packages a machine that exists only in memory. Its paths are POSIX
// paths.
package modeltest

import (
	"maps"
	"path"
	"slices"
	"strings"

	"permtui/model"
)

// The folders of the machine, which are those of the recorded verdicts.
const (
	Home    = "/home/u"
	Project = Home + "/proj"
)

// Places returns the folders of a session that starts in Project.
func Places() model.Places {
	return model.Places{
		Home: Home, ConfigDir: Home + "/.claude", Cwd: Project, Root: Project, FlagDir: Home + "/flag",
		ManagedDir: "/etc/claude-code", TempDir: "/tmp/claude-1000",
	}
}

// Disk is a model.Disk that holds Project, some more paths, and the folders above them.
type Disk struct {
	// Paths holds files, and folders with a final slash.
	Paths []string
	// Links maps symlinks to their absolute targets.
	Links map[string]string
	// Contents holds more files, with their text.
	Contents map[string]string
}

// Resolve implements model.Disk.
func (d Disk) Resolve(name string) string {
	if len(d.Links) == 0 {
		return path.Clean(name)
	}
	done := "/"
	for _, element := range strings.Split(name, "/") {
		done = path.Join(done, element)
		if target, ok := d.Links[done]; ok {
			done = d.Resolve(target)
		}
	}
	return done
}

// IsLink implements model.Disk.
func (d Disk) IsLink(name string) bool { return d.Links[name] != "" }

// IsDir implements model.Disk.
func (d Disk) IsDir(name string) bool {
	start := strings.TrimSuffix(d.Resolve(name), "/") + "/"
	inside := func(p string) bool { return strings.HasPrefix(p, start) }
	return inside(Project+"/") || slices.ContainsFunc(d.all(), inside)
}

// Exists implements model.Disk.
func (d Disk) Exists(name string) bool {
	return slices.Contains(d.all(), d.Resolve(name)) || d.IsDir(name)
}

func (d Disk) all() []string { return slices.AppendSeq(slices.Clip(d.Paths), maps.Keys(d.Contents)) }

// List implements model.Disk.
func (d Disk) List(dir string) []string {
	var names []string
	for _, p := range d.all() {
		if rest, ok := strings.CutPrefix(p, strings.TrimSuffix(d.Resolve(dir), "/")+"/"); ok && rest != "" {
			name, _, _ := strings.Cut(rest, "/")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Read implements model.Disk.
func (d Disk) Read(name string) ([]byte, error) {
	if text, ok := d.Contents[d.Resolve(name)]; ok {
		return []byte(text), nil
	}
	return nil, nil
}

func scopes() []model.Scope { return append(model.WritableScopes(), model.Flag, model.Managed) }

// Settings builds trusted settings from entries written "[SCOPE] LIST TEXT". The default scope is the user's. A scope's
// file is /SCOPE.json, with an entry on each line.
func Settings(entries ...string) *model.Settings {
	var files []model.File
	for _, scope := range scopes() {
		files = append(files, model.File{Scope: scope, Path: "/" + string(scope) + ".json", Exists: true})
	}
	counts := map[model.Entry]int{}
	for _, entry := range entries {
		f := &files[0]
		first, rest, _ := strings.Cut(entry, " ")
		if at := slices.Index(scopes(), model.Scope(first)); at >= 0 {
			f, entry = &files[at], rest
		}
		list, text, _ := strings.Cut(entry, " ")
		key := model.Entry{Origin: model.Origin{Scope: f.Scope, File: f.Path}, List: model.List(list), Text: text}
		e := key
		e.Line, e.Nth = len(f.Entries)+1, counts[key]
		f.Entries = append(f.Entries, e)
		counts[key]++
	}
	return model.NewSettings(Places(), true, files)
}

// Parse builds settings from the text of each scope's file.
func Parse(trusted bool, texts map[model.Scope]string) *model.Settings {
	var files []model.File
	for _, scope := range scopes() {
		files = append(files, model.ParseFile(scope, "/"+string(scope)+".json", []byte(texts[scope])))
	}
	return model.NewSettings(Places(), trusted, files)
}
