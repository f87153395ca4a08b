package decide_test

import (
	"cmp"
	"encoding/json"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
)

const everydayKinds = "--allow=@read --allow=@build --allow=@edit --allow=@fetch"

var kindsDisk = modeltest.Disk{Paths: []string{
	modeltest.Project + "/.git/", modeltest.Project + "/src/a.go", modeltest.Project + "/notes/plan.txt",
}}

// withHook returns settings in which the user's hook has these arguments, and another scope has this file.
func withHook(args string, scope model.Scope, text string) *model.Settings {
	words, _ := json.Marshal(strings.Fields("hook pre " + args))
	user := `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "permtui", "args": ` +
		string(words) + `}]}]}}`
	return modeltest.Parse(true, map[model.Scope]string{model.User: user, scope: text})
}

func TestKindsStopACallInEveryMode(t *testing.T) {
	s := withHook("--ask=@git --deny=@secrets --ask-except=@git/clean", model.Local,
		`{"permissions": {"allow": ["Bash(git *)", "Bash(cat *)"]}}`)
	for _, mode := range model.Modes() {
		asked := model.VerdictAsk
		if mode == model.ModeDontAsk {
			asked = model.VerdictDeny
		}
		for _, c := range []struct {
			command, by string
			want        model.Verdict
		}{
			{"git -C src push -f", "@git/force-push", asked},
			{"git push -f; cat .env", "@secrets/read-file", model.VerdictDeny},
		} {
			call := model.NewCall("Bash", c.command)
			d := decide.New(s, kindsDisk).Explain(call, mode)
			if d.Verdict != c.want || !d.Certain || d.Rule == nil || d.Rule.Text != c.by || d.Obstacle == "" {
				t.Errorf("%s in %s mode: %+v", c.command, mode, d)
			}
			checkDecision(t, c.command, s, kindsDisk, call, mode, d)
		}
	}
	if got := decide.New(s, kindsDisk).Judge(model.NewCall("Bash", "git clean -fd"), model.ModeDefault); got != "allow" {
		t.Errorf("a harm that is switched off gets %s", got)
	}
}

func TestWhenKindsAllow(t *testing.T) {
	rules := func(list, rule string) string { return `{"permissions": {"` + list + `": ["` + rule + `"]}}` }
	const line = "cd src && go test ./... | tail -5"
	for _, c := range []struct {
		name, command string
		mode          model.Mode
		scope         model.Scope
		file          string
		allows        bool
	}{
		{name: "an everyday line", allows: true},
		{name: "acceptEdits", mode: model.ModeAcceptEdits, allows: true},
		{name: "auto", mode: model.ModeAuto},
		{name: "plan", mode: model.ModePlan},
		{name: "dontAsk", mode: model.ModeDontAsk},
		{name: "an unknown part", command: "ls && frob"},
		{name: "a part that a rule covers", command: "ls && frob", file: rules("allow", "Bash(frob *)"), allows: true},
		{name: "a covered part that writes outside", command: "ls && frob > ../x", file: rules("allow", "Bash(frob *)")},
		{name: "a covered part with a substitution", command: "ls && frob $(zap)", file: rules("allow", "Bash(frob *)")},
		{name: "new contents", command: "sed -i s/a/b/ src/a.go"},
		{name: "new contents in acceptEdits", command: "sed -i s/a/b/ src/a.go", mode: model.ModeAcceptEdits, allows: true},
		{name: "a path outside", command: "touch ../out"},
		{name: "a protected path", command: "mkdir .git/hooks/x"},
		{name: "an ask rule", file: rules("ask", "Bash(go test *)")},
		{name: "an ask rule in a substitution", command: "echo $(git log)", file: rules("ask", "Bash(git log *)")},
		{name: "an ask rule behind an option", command: "git -C src log", file: rules("ask", "Bash(git log *)")},
		{name: "a denied file after cd", command: "cd notes && cat plan.txt", file: rules("deny", "Read(notes/plan.txt)")},
		{name: "a denied file by wildcard", command: "cd notes && cat *", file: rules("deny", "Read(notes/plan.txt)")},
		{name: "a denied file in a search", command: "cd notes && grep -r a .", file: rules("deny", "Read(notes/**)")},
		{name: "a denied file elsewhere", file: rules("deny", "Read(notes/plan.txt)"), allows: true},
		{name: "a formatter on a denied folder", command: "gofmt -w notes", file: rules("deny", "Edit(notes/**)")},
		{name: "a fix to a guarded file", command: "npx eslint --fix notes/a.js", file: rules("ask", "Edit(notes/**)")},
		{name: "a formatter on a protected path", command: "npx prettier --write .claude/settings.json"},
		{name: "a formatter elsewhere", command: "gofmt -w src", file: rules("deny", "Edit(notes/**)"), allows: true},
		{name: "a check of that folder", command: "gofmt -l notes", file: rules("deny", "Edit(notes/**)"), allows: true},
		{name: "an invalid file", file: "{"},
		{name: "managed rules only", scope: model.Managed, file: `{"allowManagedPermissionRulesOnly": true}`},
		{name: "another hook", file: `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "x"}]}]}}`},
		{name: "hooks disabled", file: `{"disableAllHooks": true}`},
	} {
		e := decide.New(withHook(everydayKinds, cmp.Or(c.scope, model.Local), c.file), kindsDisk)
		a := e.KindAnswer(model.NewCall("Bash", cmp.Or(c.command, line)), cmp.Or(c.mode, model.ModeDefault))
		if (a.Verdict == model.VerdictAllow) != c.allows {
			t.Errorf("%s: got %+v", c.name, a)
		}
	}
	e := decide.New(withHook(everydayKinds, model.Local, ""), kindsDisk)
	for _, call := range []model.Call{
		model.NewCall("Edit", modeltest.Project+"/src/a.go"),
		{Tool: "Bash", Input: []byte(`{"command": "go test ./...", "dangerouslyDisableSandbox": true}`)},
	} {
		if a := e.KindAnswer(call, model.ModeAcceptEdits); a.Verdict != "" {
			t.Errorf("%s: got %+v", call, a)
		}
	}
}

func TestWhySaysWhyAKindDidNotDecide(t *testing.T) {
	for _, c := range []struct{ args, file, command, want string }{
		{everydayKinds, "", "ls && frob", "`frob` is @unknown"},
		{everydayKinds, `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "x"}]}]}}`, "go test",
			"could rewrite the call"},
		{"--ask=@git", `{"disableAllHooks": true}`, "git push -f", "is not enforced"},
	} {
		d := decide.New(withHook(c.args, model.Local, c.file), kindsDisk).
			Explain(model.NewCall("Bash", c.command), model.ModeDefault)
		if len(d.NearMisses) == 0 || !strings.Contains(d.NearMisses[0].Text, c.want) {
			t.Errorf("%s: got %+v, want %q", c.command, d.NearMisses, c.want)
		}
	}
}
