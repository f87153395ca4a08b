package cli

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/store/storetest"
)

func TestEveryPublicFileWorksAsTheUserFile(t *testing.T) {
	for _, path := range storetest.PublicSettings(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m := newMachine(t)
			original := m.ReadFile(path)
			m.Write(model.User, original)
			var file struct {
				Permissions struct{ Allow, Ask, Deny []any }
			}
			if json.Unmarshal([]byte(original), &file) != nil {
				checkRefused(m)
			} else {
				checkListed(m, model.Allow, file.Permissions.Allow)
				checkListed(m, model.Ask, file.Permissions.Ask)
				checkListed(m, model.Deny, file.Permissions.Deny)
			}
			if m.Read(model.User) != original {
				t.Errorf("the file changed:\n%s", m.Read(model.User))
			}
		})
	}
}

func checkRefused(m machine) {
	if r := m.run("add", "allow", "Bash(ls)"); r.status != 1 || !strings.Contains(r.stderr, "settings.json: line ") {
		m.t.Errorf("add: %+v", r)
	}
	if r := m.run("lint"); r.status != 1 || !strings.Contains(r.stdout, "invalid-file") {
		m.t.Errorf("lint: %+v", r)
	}
	if listed := report[listReport](m, "list"); len(listed.Rules) > 0 || listed.Files[0].Error == nil {
		m.t.Errorf("list: %+v", listed)
	}
}

// checkListed checks that a list shows every rule, that an add only inserts bytes, and that it can be taken back.
func checkListed(m machine, list model.List, want []any) {
	var got []any
	for _, r := range report[listReport](m, "list", string(list)).Rules {
		got = append(got, r.Rule)
	}
	want = slices.DeleteFunc(want, func(entry any) bool { _, isText := entry.(string); return !isText })
	if !slices.Equal(got, want) {
		m.t.Errorf("%s lists %q, want %q", list, got, want)
	}
	const rule = "Bash(added by the test)"
	before := m.Read(model.User)
	m.succeed("add", string(list), rule)
	if after := m.Read(model.User); !strings.Contains(after, rule) || !isSubsequence(before, after) {
		m.t.Errorf("adding to %s did more than insert:\n%s", list, after)
	}
	if len(want) > 0 {
		m.succeed("remove", string(list), rule)
	} else {
		m.succeed("undo")
	}
}

func isSubsequence(part, whole string) bool {
	for i := range len(whole) {
		if part != "" && part[0] == whole[i] {
			part = part[1:]
		}
	}
	return part == ""
}
