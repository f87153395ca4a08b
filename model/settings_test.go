package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permtui/model"
)

// texts holds the text of each scope's file.
type texts map[model.Scope]string

var places = model.Places{
	Home:      "/home/u",
	ConfigDir: "/home/u/.claude",
	Cwd:       "/home/u/proj",
	Root:      "/home/u/proj",
	FlagDir:   "/opt/flag",
}

// files parses every scope, in no order of precedence.
func (x texts) files() []model.File {
	var files []model.File
	for _, scope := range []model.Scope{model.Local, model.Managed, model.User, model.Flag, model.Project} {
		files = append(files, model.ParseFile(scope, string(scope)+".json", []byte(x[scope])))
	}
	return files
}

func (x texts) trusted() *model.Settings { return model.NewSettings(places, true, x.files()) }

func permissions(members string) string { return `{"permissions": {` + members + `}}` }

// listed writes entries as "scope:text scope:text".
func listed(entries []model.Entry) string {
	var words []string
	for _, e := range entries {
		words = append(words, fmt.Sprintf("%s:%s", e.Scope, e.Text))
	}
	return strings.Join(words, " ")
}

func TestListsJoinInOrderOfPrecedence(t *testing.T) {
	deny := permissions(`"deny": ["A"]`)
	s := texts{
		model.User: deny, model.Project: deny + ",", model.Local: deny, model.Flag: deny, model.Managed: deny,
	}.trusted()
	if got, want := listed(s.Active(model.Deny)), "user:A local:A flag:A managed:A"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if invalidFiles := s.InvalidFiles(); len(invalidFiles) != 1 || invalidFiles[0].Scope != model.Project {
		t.Errorf("InvalidFiles() = %+v", invalidFiles)
	}
}

func TestEntryStandings(t *testing.T) {
	const everything = `{"permissions": {"allow": ["A"], "deny": ["A"], "additionalDirectories": ["A"]},
		"autoMode": {"soft_deny": ["A"]}, "allowManagedPermissionRulesOnly": %v}`
	const active, trust, ignored, dropped = model.Active, model.AwaitingTrust, model.IgnoredHere, model.DroppedByPolicy
	// want is for allow, deny, directory and soft deny.
	for name, c := range map[string]struct {
		scope                                     model.Scope
		trusted, tracked, superseded, managedOnly bool
		want                                      [4]model.Standing
	}{
		"user":              {scope: model.User},
		"flag":              {scope: model.Flag},
		"untrusted project": {scope: model.Project, want: [4]model.Standing{trust, active, trust, ignored}},
		"trusted project":   {scope: model.Project, trusted: true, want: [4]model.Standing{3: ignored}},
		"local":             {scope: model.Local, want: [4]model.Standing{3: ignored}},
		"tracked local":     {scope: model.Local, tracked: true, want: [4]model.Standing{trust, active, trust, ignored}},
		"user under policy": {scope: model.User, managedOnly: true, want: [4]model.Standing{dropped, dropped}},
		"the policy itself": {scope: model.Managed, managedOnly: true},
		"superseded": {
			scope: model.Managed, superseded: true,
			want: [4]model.Standing{model.Superseded, model.Superseded, model.Superseded, model.Superseded},
		},
	} {
		// The key in the file itself must count for nothing outside the managed scope.
		f := model.ParseFile(c.scope, "file", fmt.Appendf(nil, everything, true))
		f.Tracked, f.Superseded = c.tracked, c.superseded
		policy := model.ParseFile(model.Managed, "policy",
			fmt.Appendf(nil, `{"allowManagedPermissionRulesOnly": %v}`, c.managedOnly))
		s := model.NewSettings(places, c.trusted, []model.File{f, policy})
		for i, l := range []model.List{model.Allow, model.Deny, model.Directory, model.SoftDeny} {
			if got := s.Entries(l)[0].Standing; got != c.want[i] {
				t.Errorf("%s: the %s is %q, want %q", name, l.Noun(), got, c.want[i])
			}
		}
	}
}

func TestTheValueInEffect(t *testing.T) {
	plan := func(on bool) string { return fmt.Sprintf(`{"useAutoModeDuringPlan": %v}`, on) }
	classify := func(on bool) string { return fmt.Sprintf(`{"autoMode": {"classifyAllShell": %v}}`, on) }
	skip := func(on bool) string { return fmt.Sprintf(`{"skipDangerousModePermissionPrompt": %v}`, on) }
	for name, c := range map[string]struct {
		files texts
		key   model.Key
		on    bool
	}{
		"unset, on":            {nil, model.AutoModeDuringPlan, true},
		"unset, off":           {nil, model.ClassifyAllShell, false},
		"the higher wins":      {texts{model.User: skip(true), model.Local: skip(false)}, model.SkipDangerousPrompt, false},
		"ignored in a project": {texts{model.Project: skip(true)}, model.SkipDangerousPrompt, false},
		"any false wins":       {texts{model.User: plan(false), model.Managed: plan(true)}, model.AutoModeDuringPlan, false},
		"but a project's":      {texts{model.Project: plan(false)}, model.AutoModeDuringPlan, true},
		"any true wins": {
			texts{model.User: classify(true), model.Flag: classify(false)}, model.ClassifyAllShell, true,
		},
		"but a local one": {texts{model.Local: classify(true)}, model.ClassifyAllShell, false},
		"at its second path": {
			texts{model.Local: permissions(`"disableAutoMode": "disable"`)}, model.DisableAutoMode, true,
		},
	} {
		if got := c.files.trusted().On(c.key); got != c.on {
			t.Errorf("%s: On(%s) = %v", name, c.key, got)
		}
	}
}

func TestStartMode(t *testing.T) {
	mode := func(name string) string { return permissions(`"defaultMode": "` + name + `"`) }
	const noAuto = `{"disableAutoMode": "disable"}`
	noBypass := permissions(`"disableBypassPermissionsMode": "disable"`)
	for name, c := range map[string]struct {
		files        texts
		latest, want model.Mode
		why          string
	}{
		"nothing set":        {nil, "", model.ModeAuto, "assumed"},
		"the latest session": {nil, model.ModePlan, model.ModePlan, "latest session"},
		"the alias":          {texts{model.User: mode("manual")}, model.ModeAuto, model.ModeDefault, "user"},
		"the higher scope": {
			texts{model.User: mode("plan"), model.Local: mode("dontAsk")}, "", model.ModeDontAsk, "local",
		},
		"auto in a project": {texts{model.Project: mode("auto")}, "", model.ModeAuto, "assumed"},
		"auto disabled": {
			texts{model.User: mode("auto"), model.Managed: noAuto}, "", model.ModeDefault, "disabled in managed",
		},
		"disabled since": {texts{model.User: noAuto}, model.ModeAuto, model.ModeDefault, "disabled in user"},
		"bypass disabled": {
			texts{model.User: mode("bypassPermissions"), model.Managed: noBypass}, "", model.ModeAuto, "",
		},
		"bypass in a project": {texts{model.Project: mode("bypassPermissions")}, "", model.ModeDefault, "cannot be set"},
	} {
		if got := c.files.trusted().StartMode(c.latest); got.Mode != c.want || !strings.Contains(got.Why, c.why) {
			t.Errorf("%s: got %+v, want %s", name, got, c.want)
		}
	}
}

func TestNamesParse(t *testing.T) {
	for _, l := range model.Lists() {
		if got, err := model.ParseList(string(l)); got != l || err != nil {
			t.Errorf("ParseList(%s) = %s, %v", l, got, err)
		}
	}
	if got, err := model.ParseKey("permissions.defaultMode"); got != model.DefaultMode || err != nil {
		t.Errorf("ParseKey() = %s, %v", got, err)
	}
	_, list := model.ParseList("allowed")
	_, key := model.ParseKey(string(model.DisableAllHooks))
	_, scope := model.ParseScope("managed")
	_, mode := model.ParseMode("fast")
	if errs := []error{list, key, scope, mode}; slices.Contains(errs, nil) {
		t.Errorf("a wrong name was taken: %v", errs)
	}
}

func TestPlaces(t *testing.T) {
	for _, c := range [][2]string{
		{places.Expand("~/a"), "/home/u/a"},
		{places.Expand("../b"), "/home/u/b"},
		{places.Expand("~other"), "/home/u/proj/~other"},
		{places.Tilde("/home/u/a"), "~/a"},
		{places.Tilde("/home/user"), "/home/user"},
		{places.Where(model.Origin{File: "/home/u/a", Line: 4}), "~/a:4"},
		{places.PathPattern("/home/u"), "~"},
		{places.PathPattern("/opt/data"), "//opt/data"},
	} {
		if got := c[0]; got != c[1] {
			t.Errorf("got %s, want %s", got, c[1])
		}
	}
	if got := places.PathPattern("/opt/[a]*"); got != `//opt/\\[a\\]\\*` {
		t.Errorf("a name's wildcards are written as %s", got)
	}
}

func TestShortPathsHaveSlashesOnWindows(t *testing.T) {
	windows := model.Places{System: model.Windows, Home: `C:\Users\u`, Cwd: `C:\Users\u\proj`}
	for path, want := range map[string]string{
		`C:\Users\u\.claude\settings.json`: "~/.claude/settings.json",
		`C:\Users\u\proj\src\a.go`:         "src/a.go",
		`D:\data\a.go`:                     `D:\data\a.go`,
	} {
		if got := windows.Short(path); got != want {
			t.Errorf("%s is written as %s, want %s", path, got, want)
		}
	}
}
