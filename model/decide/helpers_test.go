package decide_test

import (
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
)

var places = model.Places{
	Home: "/home/u", ConfigDir: "/home/u/.claude", Cwd: "/home/u/proj", Root: "/home/u/proj", FlagDir: "/home/u/flag",
}

// fakeDisk holds files, and symlinks with absolute targets.
type fakeDisk struct {
	files []string
	links map[string]string
}

func (d fakeDisk) Resolve(name string) string {
	resolved := "/"
	for element := range strings.SplitSeq(name, "/") {
		if resolved = path.Join(resolved, element); d.IsLink(resolved) {
			resolved = d.Resolve(d.links[resolved])
		}
	}
	return resolved
}

func (d fakeDisk) IsLink(name string) bool { return d.links[name] != "" }

func (d fakeDisk) IsDir(name string) bool {
	dir := strings.TrimSuffix(d.Resolve(name), "/") + "/"
	below := func(file string) bool { return strings.HasPrefix(file, dir) }
	return dir == "/tmp/" || below(places.Cwd+"/") || slices.ContainsFunc(d.files, below)
}

func (d fakeDisk) Exists(name string) bool {
	return d.IsDir(name) || slices.Contains(d.files, d.Resolve(name))
}

func withAllowed(s *model.Settings, rules []string) *model.Settings {
	data, _ := json.Marshal(map[string]map[string][]string{"permissions": {"allow": rules}})
	added := model.ParseFile(model.Local, "added.json", data)
	return model.NewSettings(s.Places, s.Trusted, append(slices.Clone(s.Files), added))
}

// checkDecision holds a decision to what is promised of every one.
func checkDecision(
	t testing.TB, name string, s *model.Settings, disk model.Disk, call model.Call, mode model.Mode, d decide.Decision,
) {
	t.Helper()
	if fast := decide.New(s, disk).Judge(call, mode); fast != d.Verdict {
		t.Errorf("%s: Judge says %s, and Explain %s", name, fast, d.Verdict)
	}
	if len(d.Steps) == 0 || slices.Contains(texts(d), "") {
		t.Errorf("%s: a step is missing or has no text: %q", name, texts(d))
	}
	if runs := d.Verdict == model.VerdictAllow; runs != (d.Fix == nil && d.NoFix == "") {
		t.Errorf("%s: verdict %s comes with fix %q and %q", name, d.Verdict, d.Fix, d.NoFix)
	}
	if d.Fix != nil && decide.New(withAllowed(s, d.Fix), disk).Judge(call, mode) != model.VerdictAllow {
		t.Errorf("%s: the fix %q does not work once it is saved", name, d.Fix)
	}
}
