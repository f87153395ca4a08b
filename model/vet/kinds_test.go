package vet

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
)

func TestKindsInARepositorysOwnHookAreComparedByMeaning(t *testing.T) {
	with := func(args string) tree { return hook("PreToolUse", "", "permtui hook pre "+args) }
	for _, c := range [][3]string{
		{"--ask=@git --ask=@files", "--ask=@files", "@git/force-push is no longer in Ask … `git push --force`"},
		{"--ask=@git --ask=@files || true", "--ask=@files || true", "@git/force-push is no longer in Ask"},
		{"--deny=@git", "--ask=@git", "@git/force-push is no longer in Deny"},
		{"--ask=@git", "--ask=@git --ask-except=@git/clean", "@git/clean is no longer in Ask"},
		{"--ask=@git", "--ask=@git --allow=@build", "@build"},
	} {
		wantFindings(t, compared(with(c[0]), with(c[1])), "warning loosens … "+c[2])
	}
	wantFindings(t, compared(with("--ask=@git --allow=@read"), with("--ask=@files --deny=@git")))
	wantFindings(t, compared(with("--ask=@git"), with("--ask=@git ; true")), "runs-code", "is gone")
}

func TestTheUsersKindsAreNamed(t *testing.T) {
	compare := func(base, head tree) string {
		findings := Compare(base.at("/base"), head.at(modeltest.Project), modeltest.Places(), modeltest.Disk{},
			model.KindArgs{"--ask=@unknown"})
		if len(findings) != 1 {
			t.Fatalf("got %v", findings)
		}
		return findings[0].Message
	}
	for want, got := range map[string]string{
		"For you the answer is ask, by @unknown in your own Ask list.": compare(nil, rules(`"allow": ["Bash(frobnicate)"]`)),
		"You would lose @unknown.":                                     compare(nil, keys(`"disableAllHooks": true`)),
	} {
		if !strings.HasSuffix(got, want) {
			t.Errorf("got %q, want it to end in %q", got, want)
		}
	}
}
