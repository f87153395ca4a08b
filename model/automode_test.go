package model_test

import (
	"strings"
	"testing"

	"permtui/model"
)

// softDeny makes files that each hold one soft deny list, given as words.
func softDeny(lists texts) texts {
	files := texts{}
	for scope, words := range lists {
		files[scope] = `{"autoMode": {"soft_deny": ["` + strings.ReplaceAll(words, " ", `", "`) + `"]}}`
	}
	return files
}

func TestAutoConfig(t *testing.T) {
	defaults := &model.AutoRules{SoftDeny: []string{"D1", "D2"}}
	for _, c := range []struct {
		lists texts
		want  string
	}{
		{nil, "D1 D2"},
		{texts{model.User: "a"}, "a"},
		{texts{model.User: "a $defaults b"}, "a D1 D2 b"},
		{texts{model.User: "a", model.Flag: "$defaults f", model.Managed: "$defaults m"}, "a D1 D2 f m"},
		{texts{model.Project: "p", model.Local: "l"}, "D1 D2"},
	} {
		s := softDeny(c.lists).trusted()
		got := strings.Join(s.AutoConfig(defaults).SoftDeny, " ")
		if got != c.want || s.Section(model.SoftDeny).BuiltIn() != strings.Contains(c.want, "D1") {
			t.Errorf("%v: got %q, want %q", c.lists, got, c.want)
		}
	}
}

func TestAutoConfigDropsRepeatsAmongManagedFiles(t *testing.T) {
	file := func(scope model.Scope, path, words string) model.File {
		return model.ParseFile(scope, path, []byte(softDeny(texts{scope: words})[scope]))
	}
	files := []model.File{
		file(model.User, "u", "a a"),
		file(model.Managed, "base", "a a b"),
		file(model.Managed, "drop-in", "c c a"),
	}
	for count, want := range map[int]string{2: "a a a a b", 3: "a a a b c"} {
		config := model.NewSettings(model.Places{}, true, files[:count]).AutoConfig(nil)
		if got := strings.Join(config.SoftDeny, " "); got != want {
			t.Errorf("with %d files: got %q, want %q", count, got, want)
		}
	}
}

func TestChangesKeepTheBuiltInRulesAsTheyAre(t *testing.T) {
	const l, user, managed = model.SoftDeny, model.User, model.Managed
	mine := func(words string) texts { return softDeny(texts{user: words}) }
	checkChanges(t, l, map[string]changeCase{
		"the first rule": {make: adding(l, "a", user), want: "user:$defaults user:a", note: "comes with it"},
		"a later rule":   {files: mine("$defaults a"), make: adding(l, "b", user), want: "user:$defaults user:a user:b"},
		"while off":      {files: mine("a"), make: adding(l, "b", user), want: "user:a user:b"},
		"off by policy":  {files: softDeny(texts{managed: "m"}), make: adding(l, "a", user), want: "user:a managed:m"},
		"beside an ignored list": {
			files: softDeny(texts{model.Local: "l"}), make: adding(l, "a", user), want: "user:$defaults user:a local:l",
		},
		"on by a flag": {
			files: softDeny(
				texts{model.Flag: "$defaults"},
			),
			make: adding(l, "a", user),
			want: "user:$defaults user:a flag:$defaults",
		},
		"the marker overwritten": {
			files: mine("$defaults a"), make: replacing(l, "$defaults", "b", user), want: "user:b user:a",
			note: "no longer apply",
		},
		"in a project": {make: adding(l, "a", model.Project), refusal: "CLAUDE.md"},
		"a blank rule": {make: adding(l, " ", user), refusal: "empty"},
		"moved in": {
			files: texts{user: `{"autoMode": {"hard_deny": ["a", "b"]}}`}, make: moving(model.HardDeny, l, ""),
			want: "user:$defaults user:a user:b", note: "last custom hard deny rule",
		},
		"the last rule": {
			files: mine("$defaults a"), make: removing(l, "a"), want: "user:$defaults", note: "alone",
		},
		"the last rule, while off": {files: mine("a"), make: removing(l, "a"), note: "will apply again"},
		"the last rule, under policy": {
			files: softDeny(texts{user: "a", managed: "m"}), make: removing(l, "a"),
			want: "managed:m", note: "without the built-in ones",
		},
	})
}

func TestBuiltInRulesSurviveAResetBeforeTheSave(t *testing.T) {
	const l, user = model.SoftDeny, model.User
	s := texts{user: `{"autoMode": {"soft_deny": ["$defaults", "a", "b"], "hard_deny": ["b"]}}`}.trusted()
	for i, changing := range []maker{adding(l, "c", user), replacing(l, "a", "b", user), moving(model.HardDeny, l, "")} {
		change, err := changing(s)
		if section := (texts{}).trusted().With(change).Section(l); err != nil || len(section.Markers) != 1 {
			t.Errorf("change %d leaves %+v, %v", i, section, err)
		}
	}
}

func TestSwitchingBuiltInRules(t *testing.T) {
	const l, user = model.SoftDeny, model.User
	mine := func(words string) texts { return softDeny(texts{user: words}) }
	on := func(s *model.Settings) (model.Change, error) { return s.SetBuiltIn(l, true) }
	off := func(s *model.Settings) (model.Change, error) { return s.SetBuiltIn(l, false) }
	checkChanges(t, l, map[string]changeCase{
		"on":           {files: mine("a"), make: on, want: "user:$defaults user:a"},
		"on by adding": {files: mine("a"), make: adding(l, "$defaults", user), want: "user:$defaults user:a"},
		"off":          {files: mine("$defaults a $defaults"), make: off, want: "user:a", note: "no longer apply"},
		"off by removing": {
			files: mine("$defaults a"),
			make:  removing(l, "$defaults"),
			want:  "user:a",
			note:  "no longer apply",
		},
		"off with no rule": {files: mine("$defaults"), make: off, refusal: "add a custom"},
		"off, held by more": {
			files:   softDeny(texts{user: "$defaults a", model.Flag: "$defaults"}),
			make:    off,
			refusal: "flag",
		},
		"reset": {
			files: softDeny(texts{user: "a", model.Flag: "f"}), make: (*model.Settings).ResetAutoMode, want: "flag:f",
		},
	})
}

func TestLabel(t *testing.T) {
	for rule, want := range map[string]string{
		"Force Push: never":                "Force Push",
		"**Trusted repo**: ours":           "Trusted repo",
		"Deploy [needs consent]: staging":  "Deploy",
		"本番：触らない":                          "本番",
		"No label at all":                  "",
		"See https://example.com":          "",
		"Two\nlines: here":                 "",
		strings.Repeat("word ", 20) + ":x": "",
	} {
		if got := model.Label(rule); got != want {
			t.Errorf("Label(%q) = %q, want %q", rule, got, want)
		}
	}
}
