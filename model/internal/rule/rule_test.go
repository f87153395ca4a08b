package rule_test

import (
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
	"permtui/model/internal/rule"
)

func deny(text string) *rule.Rule { return rule.New(model.Deny, text, model.User) }

func comparer() *rule.Comparer {
	return &rule.Comparer{Places: modeltest.Places(), Disk: modeltest.Disk{}}
}

func TestKinds(t *testing.T) {
	for text, want := range map[string]rule.Kind{
		"Bash": rule.Tool, "Bash(*)": rule.Tool, "WebFetch(domain:*)": rule.Tool, "mcp__db": rule.Tool,
		"Bash(npm test:*)": rule.Command, "Read(.env)": rule.Path, "WebFetch(domain:a.b)": rule.Domain,
		"Bash(timeout:*)": rule.Other, "mcp__db(*)": rule.Other, "WebFetch(a.b)": rule.Other, "Task(Explore)": rule.Other,
	} {
		if got := deny(text).Kind; got != want {
			t.Errorf("%s is of kind %d, want %d", text, got, want)
		}
	}
}

func TestCovers(t *testing.T) {
	for _, c := range []struct {
		wide, narrow string
		want         bool
	}{
		{"Bash(git *)", "Bash(git push:*)", true},
		{"Bash(git push:*)", "Bash(git *)", false},
		{"Bash(git push *)", "Bash(git push*)", false},
		{"Read(**/.env*)", "Edit(./.env.local)", true},
		{"Read(~/.ssh/id_rsa)", "Read(~/.ssh/**)", false},
		{"WebFetch(domain:*.a.com)", "WebFetch(domain:b.a.com)", true},
		{"WebFetch(domain:*.a.com)", "WebFetch(domain:a.com)", false},
		{"mcp__db", "mcp__db__drop", true},
	} {
		if got := comparer().Covers(deny(c.wide), deny(c.narrow)); got != c.want {
			t.Errorf("Covers(%s, %s) = %t", c.wide, c.narrow, got)
		}
	}
}

func TestARuleDeniesEachOfItsExamples(t *testing.T) {
	for _, text := range []string{
		"Bash", "Bash(ls -l)", "Bash(git push:*)", "Bash(git * main)", "Bash(npm publish*)", "Bash(* --force *)",
		"Bash(run_in_background:true)", "Read", "Read(.env)", "Read(**/*.pem)", "Read(~/.ssh/**)", "Edit(//**)", "Edit(src/)",
		"Read(/a/[x-z]?.txt)", `Read(a\*b)`, "WebFetch", "WebFetch(domain:*.a.com)", "Web*", "mcp__db", "mcp__*",
		"mcp__db__drop*", "Agent(Explore)", "Agent(model:opus)", "Skill(deploy)", "PowerShell(Remove-Item *)",
	} {
		s := modeltest.Settings("deny " + text)
		examples := deny(text).Examples(&s.Places)
		if len(examples) == 0 {
			t.Errorf("%s has no example", text)
		}
		for _, call := range examples {
			if got := decide.New(s, modeltest.Disk{}).Judge(call, model.ModeDefault); got != model.VerdictDeny {
				t.Errorf("%s: its example %s gets %s", text, call, got)
			}
		}
	}
}

func FuzzExamples(f *testing.F) {
	f.Add("Read([!a]*/**)", "Bash(a * b)")
	f.Fuzz(func(_ *testing.T, a, b string) {
		if x, y := deny(a), deny(b); x.Err == nil && y.Err == nil {
			x.Examples(&comparer().Places)
			comparer().Covers(x, y)
		}
	})
}
