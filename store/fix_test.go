package store

import (
	"testing"

	"permtui/model"
	"permtui/model/lint"
)

func TestAFixIsRefusedOnceWhatItReliesOnHasGone(t *testing.T) {
	deny := func(rules string) string { return `{"permissions": {"deny": [` + rules + `]}}` }
	for _, c := range []struct {
		scope         model.Scope
		before, after string
		local         string
	}{
		{model.User, deny(`"Bash(rm *)", "Bash(rm -rf *)"`), deny(`"Bash(rm -rf *)"`), ""},
		{model.User, deny(`"Bash(rm *)", "Bash(rm *)"`), deny(`"Bash(rm *)"`), ""},
		{model.User, deny(`"Edit(a)", "Write(a)"`), deny(`"Write(a)"`), ""},
		{model.User, `{"autoMode": {"hard_deny": ["A: b", "A: b"]}}`, `{"autoMode": {"hard_deny": ["A: b"]}}`, ""},
		{model.User, allowing("Bash(make *)"), "{,}", allowing("Bash(make a)")},
		{model.Managed, allowing("Bash(make *)"), "{}", allowing("Bash(make a)")},
	} {
		r := newRig(t)
		r.Write(model.Local, c.local)
		r.Write(c.scope, c.before)
		settings := r.Load()
		fix := lint.FixAll(settings, lint.Check(settings, r.Disk()))
		r.Write(c.scope, c.after)
		_, err := r.Save(fix)
		r.wantError(err, "relies on", "nothing was changed")
		r.wantFile(c.scope, c.after)
		r.wantFile(model.Local, c.local)

		r.Write(c.scope, c.before)
		if plan := r.save(fix, nil); len(plan.Files) != 1 {
			t.Errorf("%s: the fix changes %+v", c.before, plan.Files)
		}
	}
}
