package model_test

import (
	"slices"
	"strings"
	"testing"

	"permtui/model"
)

// maker makes a change from the settings.
type maker func(*model.Settings) (model.Change, error)

// changeCase is a change and what comes of it: a list's entries and a part of a note, or else a part of an error.
type changeCase struct {
	files      texts
	make       maker
	want, note string
	refusal    string
}

func checkChanges(t *testing.T, l model.List, cases map[string]changeCase) {
	t.Helper()
	for name, c := range cases {
		s := c.files.trusted()
		change, err := c.make(s)
		if err != nil || c.refusal != "" {
			if err == nil || c.refusal == "" || !strings.Contains(err.Error(), c.refusal) {
				t.Errorf("%s: the error is %v, want %q", name, err, c.refusal)
			}
			continue
		}
		got, notes := listed(s.With(change).Entries(l)), strings.Join(change.Notes, " ")
		if got != c.want || !strings.Contains(notes, c.note) {
			t.Errorf("%s: got %q with the notes %q, want %q and %q", name, got, notes, c.want, c.note)
		}
	}
}

func adding(l model.List, text string, scope model.Scope) maker {
	return func(s *model.Settings) (model.Change, error) { return s.Add(l, text, scope) }
}

func removing(l model.List, text string) maker {
	return func(s *model.Settings) (model.Change, error) { return s.Remove(s.Find(l, text)...) }
}

func replacing(l model.List, text, with string, scope model.Scope) maker {
	return func(s *model.Settings) (model.Change, error) { return s.Replace(s.Find(l, text)[0], with, scope) }
}

func moving(from, to model.List, scope model.Scope) maker {
	return func(s *model.Settings) (model.Change, error) { return s.Move(s.Entries(from), to, scope) }
}

func denying(scope model.Scope, rules ...string) texts {
	return texts{scope: permissions(`"deny": ["` + strings.Join(rules, `", "`) + `"]`)}
}

func TestChangingEntries(t *testing.T) {
	const deny, user = model.Deny, model.User
	two := denying(user, "Read", "Edit")
	checkChanges(t, deny, map[string]changeCase{
		"add":            {files: two, make: adding(deny, "Read", model.Local), want: "user:Read user:Edit local:Read"},
		"add again":      {files: two, make: adding(deny, "Read", user), want: "user:Read user:Edit"},
		"add malformed":  {make: adding(deny, "Bash(ls", user), refusal: "clos"},
		"add too long":   {make: adding(deny, strings.Repeat("A", model.MaxRuleBytes+1), user), refusal: "64 KiB"},
		"add to managed": {make: adding(deny, "Read", model.Managed), refusal: "read-only"},
		"add to invalid": {files: texts{user: "{"}, make: adding(deny, "Read", user), refusal: "ignores the whole file"},
		"add under policy": {
			files: texts{model.Managed: `{"allowManagedPermissionRulesOnly": true}`},
			make:  adding(deny, "Read", user), want: "user:Read", note: "managed policy",
		},
		"remove twins":       {files: denying(user, "Read", "Edit", "Read"), make: removing(deny, "Read"), want: "user:Edit"},
		"remove malformed":   {files: denying(user, "Bash("), make: removing(deny, "Bash(")},
		"remove a flag rule": {files: denying(model.Flag, "Read"), make: removing(deny, "Read"), refusal: "read-only"},
		"replace":            {files: two, make: replacing(deny, "Read", "Grep", user), want: "user:Grep user:Edit"},
		"replace by a twin": {
			files: two,
			make:  replacing(deny, "Read", "Edit", user),
			want:  "user:Edit",
			note:  "become one",
		},
		"replace elsewhere": {files: two, make: replacing(deny, "Read", "Grep", model.Local), want: "user:Edit local:Grep"},
	})
}

func TestMoves(t *testing.T) {
	const deny, user, project = model.Deny, model.User, model.Project
	checkChanges(t, deny, map[string]changeCase{
		"to another list": {
			files: texts{model.Local: permissions(`"ask": ["Read"]`)}, make: moving(model.Ask, deny, ""), want: "local:Read",
		},
		"to where it is": {files: denying(user, "Read"), make: moving(deny, deny, user), want: "user:Read"},
		"a path to the user": {
			files: denying(project, "Edit(/src/**)"), make: moving(deny, "", user),
			want: "user:Edit(~/proj/src/**)", note: "keep its meaning",
		},
		"a path from the user": {
			files: denying(user, "Read(/key)"), make: moving(deny, "", project), want: "project:Read(~/.claude/key)",
		},
		"a path with the same anchor": {
			files: denying(project, "Read(/a)"), make: moving(deny, "", model.Local), want: "local:Read(/a)",
		},
		"what has no anchor": {
			files: denying(project, "Read(//etc)", "Read(a)", "Bash(/bin/x)"), make: moving(deny, "", user),
			want: "user:Read(//etc) user:Read(a) user:Bash(/bin/x)",
		},
		"to another kind of list": {
			files: denying(user, "Read"), make: moving(deny, model.HardDeny, ""), refusal: "another type",
		},
		"out of a policy": {
			files: denying(model.Managed, "Read"), make: moving(deny, "", user), refusal: "read-only",
		},
	})
}

func TestAMovedSandboxPathKeepsItsMeaning(t *testing.T) {
	checkChanges(t, model.DenyRead, map[string]changeCase{"to the user": {
		files: texts{
			model.Project: `{"sandbox": {"filesystem": {"denyRead": ["./secrets", "keys/*.pem", "~/x", "/etc/x"]}}}`,
		},
		make: moving(model.DenyRead, "", model.User),
		note: "keep its meaning",
		want: "user:~/proj/secrets user:~/proj/keys/*.pem user:~/x user:/etc/x",
	}})
}

func TestAMoveAddsEverythingBeforeItRemoves(t *testing.T) {
	change, err := moving(model.Deny, "", model.Local)(denying(model.User, "Read", "Edit").trusted())
	var ops []model.Op
	for _, e := range change.Edits {
		ops = append(ops, e.Op)
	}
	want := []model.Op{model.OpAdd, model.OpAdd, model.OpRemove, model.OpRemove}
	if !slices.Equal(ops, want) || err != nil {
		t.Errorf("the edits are %v, %v", ops, err)
	}
}

func TestAMoveDoesNotRelyOnACopyThatMayGo(t *testing.T) {
	const rule = `{"permissions": {"deny": ["Read(a)"]}}`
	change, err := moving(model.Deny, model.Deny, model.Local)(texts{model.User: rule, model.Local: rule}.trusted())
	if err != nil {
		t.Fatal(err)
	}
	left := texts{model.User: rule}.trusted().With(change).Entries(model.Deny)
	if len(left) != 1 || left[0].Scope != model.Local {
		t.Errorf("the rules are %v, want one in local settings", left)
	}
}

func TestSetAndUnset(t *testing.T) {
	setting := func(k model.Key, value string, scope model.Scope) maker {
		return func(s *model.Settings) (model.Change, error) { return s.Set(k, value, scope) }
	}
	plan := permissions(`"defaultMode": "plan"`)
	checkChanges(t, model.Deny, map[string]changeCase{
		"an unknown value": {make: setting(model.DefaultMode, "fast", model.User), refusal: "must be default"},
		"an ignored value": {make: setting(model.DefaultMode, "auto", model.Local), refusal: "set it in the user scope"},
		"an ignored key":   {make: setting(model.AutoModeDuringPlan, "false", model.Project), refusal: "user or local"},
		"under a higher one": {
			files: texts{model.Local: plan},
			make:  setting(model.DefaultMode, "auto", model.User),
			note:  "wins",
		},
		"a disabled mode": {
			files: texts{model.Managed: `{"disableAutoMode": "disable"}`},
			make:  setting(model.DefaultMode, "auto", model.User), note: "auto is disabled in managed settings",
		},
		"unset over a lower one": {
			files: texts{model.User: plan, model.Local: plan}, note: "plan from user settings still applies",
			make: func(s *model.Settings) (model.Change, error) { return s.Unset(model.DefaultMode, model.Local) },
		},
	})
}

func TestAMoveNotesANegatedPatternOnEitherSide(t *testing.T) {
	s := texts{
		model.User:    permissions(`"deny": ["Read(.env*)", "Read(!.env.example)", "Bash(a)"]`),
		model.Project: permissions(`"deny": ["Read(*.example)"]`),
	}.trusted()
	for _, c := range []struct {
		rule  string
		to    model.Scope
		notes int
	}{
		{"Read(.env*)", model.Local, 1}, {"Read(*.example)", model.User, 1}, {"Read(!.env.example)", model.Local, 2},
		{"Read(*.example)", model.Local, 0}, {"Bash(a)", model.Local, 0},
	} {
		change, err := s.Move(s.Find(model.Deny, c.rule), "", c.to)
		if got := strings.Count(strings.Join(change.Notes, " "), "Read(!.env.example) undoes"); got != c.notes || err != nil {
			t.Errorf("%s to %s: the notes are %q, %v", c.rule, c.to, change.Notes, err)
		}
	}
}
