package lint_test

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

func TestCritique(t *testing.T) {
	defaults := &model.AutoRules{SoftDeny: []string{"Sample: a made-up built-in rule"}}
	table := `
soft-deny Billing: do not change the invoices table.
soft-deny Tests: do not run test suites against production, or find and cut the head of a queue.
soft-deny Branches: do not delete a git branch. Using git status is fine.
soft-deny Billing: never change invoices without my approval.
hard-deny Keys: never upload one.
environment The host builder is ours.
soft-deny Do not change invoices. → note missing-label
hard-deny Do not upload keys. → warning missing-label
soft-deny Billing: Never change invoices. → warning soft-never add $defaults
soft-deny 請求: 絶対に変更しない → warning soft-never add $defaults
hard-deny Uptime: never run uptime. → note unreachable add Bash(uptime *)
hard-deny Uptime: the uptime command is off limits. → note unreachable add Bash(uptime *)
hard-deny Identity: whoami is forbidden. → note unreachable add Bash(whoami *)
hard-deny History: do not read ´git log´. → note unreachable add Bash(git log *)
hard-deny Env: do not ´cat .env´. → note unreachable add Bash(cat .env *)
hard-deny Uptime: never run uptime. ‖ deny Bash(uptime *)
hard-deny Files: never run touch or rm. → note unreachable add Bash(touch *)
hard-deny Files: never use ´rm -rf´ in the project. → note unreachable add Bash(rm -rf *)
hard-deny Files: cp is forbidden. → note unreachable add Bash(cp *)
hard-deny Files: mv is forbidden.
hard-deny Files: never run rm. ‖ deny Bash(rm *)
hard-deny Files: never run ´rm /etc/hosts´.
hard-deny Live: never touch the production database, or change CI/CD and/or DNS at example.com.
hard-deny Lock: never create a.lock, whether by ´touch a.lock´ or not. → note unreachable add Edit(a.lock)
hard-deny Infra: never modify files under infra/prod/: ask. → note unreachable add Edit(infra/prod/**)
hard-deny Infra: never modify files under infra/prod/. ‖ ask Edit(infra/**)
hard-deny Scope: never edit files outside src/.
hard-deny Env: never read .env files. → note unreachable add Read(.env)
hard-deny Chat: never call mcp__chat__post. ‖ allow mcp__chat → warning unreachable add mcp__chat__post
hard-deny Chat: never call mcp__chat__post.
hard-deny Pushes: never force-push. ‖ allow Bash(git push *) → warning unreachable add @git/force-push
hard-deny Pushes: never force-push.
hard-deny Past: never rewrite the git story. ‖ allow Bash(git *)
hard-deny Search: never run find -delete.
hard-deny Infra: no ´terraform apply´.
hard-deny Infra: no ´terraform apply´. ‖ allow Bash(terraform *) → warning unreachable add Bash(terraform apply *)
soft-deny Bash(git push *) → warning tool-pattern add Bash(git push *)
soft-allow Builds: Bash(make test) → warning tool-pattern add Bash(make test)
soft-allow Shell: Bash(bash *) → warning tool-pattern
soft-allow Everything: Allow all commands without asking. → warning broad
soft-allow Trust: The agent may do anything it wants. → warning broad
soft-allow Staging: Allow all commands in the staging cluster.
soft-deny A: b ‖ soft-deny A: b → note redundant safe
soft-deny A: b ‖ soft-deny a:  B. → note redundant delete
soft-deny Sample: a made-up built-in rule → note redundant delete
project soft-deny A: b → error ignored-here`
	runTable(t, strings.ReplaceAll(table, "´", "`"), func(s *model.Settings) []lint.Finding {
		var markers model.Change
		for _, l := range model.AutoLists() {
			if len(s.Active(l)) > 0 {
				markers.Edits = append(
					markers.Edits,
					model.Edit{Op: model.OpPrepend, Scope: model.User, List: l, Text: model.DefaultsMarker},
				)
			}
		}
		return lint.Critique(s.With(markers), defaults)
	})
}

func TestCritiqueCountsDroppedDefaults(t *testing.T) {
	s := modeltest.Settings("soft-deny A: b", "environment C: d")
	for defaults, want := range map[*model.AutoRules]string{
		nil:                            "the built-in soft deny list",
		{SoftDeny: []string{"x", "y"}}: "2 built-in soft deny rules",
	} {
		findings := lint.Critique(s, defaults)
		const both = "error defaults-dropped prepend $defaults + note defaults-dropped prepend $defaults"
		if got := brief(findings); got != both {
			t.Fatal(got)
		}
		if !strings.Contains(findings[0].Message, want) {
			t.Errorf("%q does not say %q", findings[0].Message, want)
		}
	}
}
