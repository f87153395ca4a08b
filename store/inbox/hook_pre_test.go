package inbox

import (
	"path/filepath"
	"strings"
	"testing"

	"permtui/model"
)

func TestSessionFolder(t *testing.T) {
	home := t.TempDir()
	in := func(name string) string {
		if name == "" {
			return ""
		}
		return filepath.Join(home, filepath.FromSlash(name))
	}
	for _, c := range []struct{ name, started, transcriptOf, cwd, want string }{
		{"after cd", "a", "a", "a/src", "a"},
		{"in an additional directory", "a", "a", "lib", "a"},
		{"after /cd and cd", "a", "b", "b/src", "b"},
		{"after /cd into a subfolder", "a", "a/web", "a/web/src", "a/web"},
		{"with a transcript elsewhere", "a", "x", "a/src", "a"},
		{"with a transcript elsewhere, after /cd", "a", "x", "b", "b"},
		{"without the variable", "", "a", "a/src", "a"},
	} {
		transcript := filepath.Join(home, "projects", model.FolderName(in(c.transcriptOf)), "one.jsonl")
		if got := sessionFolder(hookInput{Cwd: in(c.cwd), Transcript: transcript}, in(c.started)); got != in(c.want) {
			t.Errorf("%s: got %s, want %s", c.name, got, in(c.want))
		}
	}
}

func TestAGrantDoesNotPassAKind(t *testing.T) {
	w := newRig(t)
	push := model.NewCall("Bash", "git push --force")
	w.check(w.inbox.Approve(w.Context(), w.block(push, "no"), w.options))
	for _, list := range []string{"ask", "deny"} {
		hook := PreHook{ConfigDir: w.env.ConfigDir, ManagedDir: t.TempDir(), Kinds: model.KindArgs{"--" + list + "=@git"}}
		decision, err := hook.Answer(strings.NewReader(w.session.HookInput("PreToolUse", "x", push)))
		if err != nil || !strings.Contains(decision, `"permissionDecision":"`+list+`"`) {
			t.Errorf("with @git in %s, the answer is %s, %v", list, decision, err)
		}
	}
	if _, allowed := w.try(push); !allowed {
		t.Error("the grant was used up")
	}
}

func TestAFaultBesideTheCallLeavesDenyOnAndAllowSilent(t *testing.T) {
	w := newRig(t)
	for _, c := range []struct {
		fields, settings string
		allows           bool
	}{
		{fields: `"session_id": "s"`, allows: true},
		{fields: `"session_id": ""`},
		{fields: `"session_id": "s", "agent_id": 3`},
		{fields: `"session_id": "s"`, settings: filepath.Join(t.TempDir(), "gone.json")},
	} {
		hook := PreHook{
			ConfigDir: w.env.ConfigDir, ManagedDir: t.TempDir(), Settings: c.settings,
			Kinds: model.KindArgs{"--deny=@git", "--allow=@build"},
		}
		answer := func(command string) string {
			decision, _ := hook.Answer(strings.NewReader(`{` + c.fields + `, "permission_mode": "default", "cwd": "` +
				filepath.ToSlash(w.env.Project) + `", "tool_name": "Bash", "tool_input": {"command": "` + command + `"}}`))
			return decision
		}
		if got := answer("git push --force"); !strings.Contains(got, `"deny"`) {
			t.Errorf("%+v: a force push gets %q", c, got)
		}
		if got := answer("go test"); (got != "") != c.allows {
			t.Errorf("%+v: a build gets %q", c, got)
		}
	}
}
