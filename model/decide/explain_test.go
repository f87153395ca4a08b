package decide_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
)

func TestStepsNameEachPartAndItsRule(t *testing.T) {
	d := explain(t, model.ModeDefault, "npm test | tail -5 && make && git push",
		"allow Bash(npm *)", "project ask Bash(git push *)")
	var got []string
	for _, s := range d.Steps {
		place := "-"
		if s.Entry != nil {
			place = places.Where(s.Entry.Origin)
		}
		got = append(got, fmt.Sprint(s.Part, ": ", s.Verdict, " ", place))
	}
	want := []string{"npm test: allow /user.json:1", "tail -5: allow -", "make: ask -", "git push: ask /project.json:1"}
	if !slices.Equal(got, want) || d.Rule.Text != "Bash(git push *)" || !d.Certain {
		t.Errorf("steps %q, rule %v, certain %v", got, d.Rule, d.Certain)
	}
}

func TestNearMisses(t *testing.T) {
	for _, c := range []struct{ entry, call, want string }{
		{"allow Bash(git add *)", "git -C dir add .", "`git -C dir` hides"},
		{"allow Bash(terraform:*)", "TF_LOG=1 terraform plan", "because of `TF_LOG=1`"},
		{"allow Bash(make *)", "sudo make install", "`sudo` hides"},
		{"allow Bash(npm run build)", "npm run build --watch", "because of `--watch`"},
		{"allow Bash(npm run build)", `npm run "build"`, "with its quotes"},
		{"allow Bash(npm run test:*)", "npm run test:unit", "Bash(npm run test*) would match"},
		{"allow Bash(kubectl -n * top *)", "kubectl -n dev top", "needs one more argument"},
		{"allow Bash(git -C * commit:*)", "git -C x commit", "other stars are literal"},
		{"allow Bash(make *)", "make $(nproc)", "a line that has a nested command"},
		{"allow Bash(make *", "make all", "closing parenthesis is missing"},
		{"allow mcp__*", "mcp__db__query", "malformed rule"},
		{"allow Edit", "Write a.txt", "covers only the Edit tool"},
		{"allow Read(/opt/data/**)", "/opt/data/a.csv", "write `//opt/data/**`"},
		{"allow WebFetch(domain:example.com)", "https://www.example.com", "does not cover subdomains"},
		{"allow WebFetch(https://example.com)", "https://example.com", "write WebFetch(domain:example.com)"},
		{"deny Bash(git push *)", "git -C . push", "`git -C .` hides"},
		{"deny Bash(git push *)", "timeout 5 direnv exec . git push", "`direnv exec .` hides"},
		{"deny Read(**/.aws/credentials)", "~/.aws/credentials", "write `Read(~/.aws/credentials)`"},
		{"allow Bash(./my tool *)", `"./my tool" x`, "quotes around"},
		{"allow Edit(.git/**)", "Edit .git/config", "protected path"},
		{"deny Skill(deploy*)", "Skill deploy-prod", "not a glob"},
		{"deny Bash(du)", "du -sh .", "because of `-sh .`"},
		{"deny Bash(curl *)", `bash -c "curl example.com"`, "`bash -c` hides the command"},
		{"deny Bash(git clean:* --force)", "git clean -d --force", ":* works only at the end"},
		{"deny Read(/.env)", ".env", "starts at ~/.claude; write `./.env`"},
		{"deny Bash(wget *| sh)", "cd src && wget -O- a | sh", "Bash(sh) matches that command anywhere"},
		{"deny mcp__db__*(drop)", "mcp__db__query", "write mcp__db__*."},
		{"deny Write(keys/**)", "Write keys/a", "write Edit(keys/**)"},
	} {
		d := explain(t, model.ModeDefault, c.call, c.entry)
		if len(d.NearMisses) != 1 || !strings.Contains(d.NearMisses[0].Text, c.want) {
			t.Errorf("%s under %s: want one near miss with %q, got %+v", c.call, c.entry, c.want, d.NearMisses)
		}
	}
}

func TestUnrelatedRulesAreNoNearMisses(t *testing.T) {
	d := explain(t, model.ModeDefault, "ls && git commit -m push",
		"allow Bash(git status *)", "allow Bash(ls *)", "deny Bash(git push *)", "deny Bash(rm *)", "ask Read(.env)")
	if len(d.NearMisses) > 0 {
		t.Errorf("got %+v", d.NearMisses)
	}
}

func TestRulesThatAreNotInUseAreNearMisses(t *testing.T) {
	const rule = `{"permissions": {"allow": ["Bash(python *)"]}}`
	for want, files := range map[string]map[model.Scope]string{
		"waiting for trust":  {model.Project: rule},
		"dropped by policy":  {model.User: rule, model.Managed: `{"allowManagedPermissionRulesOnly": true}`},
		"Auto mode suspends": {model.User: rule},
		"ignores every rule": {model.User: rule + ","},
	} {
		d := explainUnder(t, modeltest.Parse(false, files), model.ModeAuto, "python a.py")
		if len(d.NearMisses) != 1 || !strings.Contains(d.NearMisses[0].Text, want) {
			t.Errorf("want one near miss with %q, got %+v", want, d.NearMisses)
		}
	}
}

func TestFixAndDrafts(t *testing.T) {
	for _, c := range []struct{ call, fix, drafts string }{
		{"npm run build --watch", "Bash(npm run build --watch)",
			"Bash(npm run build --watch), Bash(npm run build *)"},
		{"ls && make -j4 | tail", "Bash(make -j4)", "Bash(make -j4)"},
		{"ls && make -j4", "Bash(make -j4)", "Bash(make -j4)"},
		{"make > out.txt", "Bash(make), Edit(~/proj/out.txt)", "Bash(make), Edit(~/proj/out.txt)"},
		{"eslint *.js", "Bash(eslint *)", "Bash(eslint *)"},
		{"make $(nproc)", `Bash(make $\(nproc\))`, `Bash(make $\(nproc\))`},
		{"git commit -m \"$(cat <<'E'\na\nb\nE\n)\"", "Bash(git commit -m *)", "Bash(git commit -m *), Bash(git commit *)"},
		{"Edit app/[id]/a.ts", `Edit(~/proj/app/\\[id\\]/a.ts)`,
			`Edit(~/proj/app/\\[id\\]/a.ts), Edit(~/proj/app/\\[id\\]/**)`},
		{"https://example.com/a", "WebFetch(domain:example.com)", "WebFetch(domain:example.com)"},
		{"mcp__db__query", "mcp__db__query", "mcp__db__query"},
	} {
		if got := strings.Join(explain(t, model.ModeDefault, c.call).Fix, ", "); got != c.fix {
			t.Errorf("%s: the fix is %s, want %s", c.call, got, c.fix)
		}
		drafts := choices(parseCall(t, c.call), model.ModeDefault)
		if got := strings.Join(drafts, ", "); got != c.drafts {
			t.Errorf("%s: the drafts are %s, want %s", c.call, got, c.drafts)
		}
	}
}

func TestDraftsLeaveOutWhatAutoModeSuspends(t *testing.T) {
	drafts := choices(parseCall(t, "npm run build"), model.ModeAuto)
	if want := []string{"Bash(npm run build)", "Bash(npm run build *)"}; !slices.Equal(drafts, want) {
		t.Errorf("got %q, want %q", drafts, want)
	}
}

func TestNoFixSaysWhatWouldHelp(t *testing.T) {
	for _, c := range []struct {
		mode       model.Mode
		call, want string
	}{
		{model.ModeDefault, "curl a", "Narrow or delete it"},
		{model.ModeDefault, "scp a b", "Only an administrator"},
		{model.ModeDefault, "Write .git/config", "protected path"},
		{model.ModeDefault, "make &", "put it in a script"},
		{model.ModeDefault, "cd src && git status", "each command separately"},
		{model.ModeBypass, "rm -rf ~", "critical removal"},
		{model.ModePlan, "Edit a.txt", "Leave plan mode"},
		{model.ModeAuto, "bash -x a.sh", "soft allow rule"},
	} {
		d := explain(t, c.mode, c.call, "deny Bash(curl *)", "managed deny Bash(scp *)")
		if !strings.Contains(d.NoFix, c.want) {
			t.Errorf("%s: got %q and %q, want %q", c.call, d.Fix, d.NoFix, c.want)
		}
	}
}

func TestDoubts(t *testing.T) {
	hook := func(event, matcher, command string) string {
		return fmt.Sprintf(`"hooks": {%q: [{"matcher": %q, "hooks": [{"type": "command", "command": "%s"}]}]}`,
			event, matcher, command)
	}
	for _, c := range []struct{ settings, call, want string }{
		{hook("PreToolUse", "Edit|Bash", "guard"), "ls", "PreToolUse hook"},
		{hook("PreToolUse", "mcp__.*", "guard"), "mcp__db__query", "PreToolUse hook"},
		{hook("PreToolUse", "Edit", "guard"), "ls", ""},
		{hook("PreToolUse", "", "/bin/permtui hook pre"), "ls", ""},
		{hook("PreToolUse", "", "guard") + `, "disableAllHooks": true`, "ls", ""},
		{hook("PreToolUse", "", "guard") + `, "permissions": {"deny": ["Bash"]}`, "ls", ""},
		{hook("PreToolUse", "", "guard") + `, "permissions": {"deny": ["Bash(ls *)"]}`, "ls", "may rewrite the call"},
		{hook("PreToolUse", "Edit", "guard") + `, "permissions": {"deny": ["Bash(ls *)"]}`, "ls", ""},
		{hook("PermissionRequest", "", "guard") + `, "permissions": {"deny": ["Bash(ls *)"]}`, "ls", ""},
		{hook("PermissionRequest", "", "guard"), "make", "PermissionRequest hook"},
		{hook("PermissionRequest", "", "guard"), "ls", ""},
		{hook("PreToolUse", "", `guard", "async": true, "statusMessage": "`), "ls", ""},
		{hook("PreToolUse", "", `guard", "if": "Bash(git *)`), "ls", ""},
		{hook("PreToolUse", "", `guard", "if": "Bash(git *)`), "ls && git status", "PreToolUse hook"},
		{hook("PreToolUse", "", `guard", "if": "Bash(git push *)`), `echo "at $(date)"`, "PreToolUse hook"},
		{hook("PostToolUse", "", "format"), "make", ""},
		{`"sandbox": {"enabled": true}`, "make", ""},
		{`"sandbox": {"enabled": true, "autoAllowBashIfSandboxed": true}`, "make $X", "auto-allow"},
		{`"sandbox": {"sealed": true}`, "make", "sandbox.sealed"},
		{`"sandbox": {"sealed": true}`, "a.txt", ""},
		{`"permissions": {"allowNothing": true}`, "a.txt", "permissions.allowNothing"},
		{`"permissions": {"allowNothing": true, "deny": ["Bash"]}`, "ls", ""},
		{`"permissions": {"defaultMode": "auto"}`, "make", "classifier"},
		{`"permissions": {"defaultMode": "auto"}`, "rm -rf ~", ""},
		{`"permissions": {"defaultMode": "auto"}`, "ls", "can still block"},
		{`"permissions": {"defaultMode": "auto", "allow": ["Bash(make)"]}`, "make", ""},
		{`"permissions": {"defaultMode": "auto", "allow": ["Bash(make)"]}`, "make | tail", "can still block"},
		{`"policyHelper": {}`, "ls", "policyHelper"},
		{`"a": ` + strings.Repeat("[", 300), "ls", "could not read"},
		{``, `make "a`, "syntax error"},
		{``, "PowerShell dir", ""},
		{``, "PowerShell Get-Printer", "more read-only cmdlets"},
	} {
		s := modeltest.Parse(true, map[model.Scope]string{
			model.User: `{"permissions": {"defaultMode": "default"}}`, model.Managed: "{" + c.settings + "}",
		})
		d := explainUnder(t, s, "", c.call)
		if d.Certain != (c.want == "") || !strings.Contains(strings.Join(d.Doubts, " "), c.want) {
			t.Errorf("%s under %.60s: certain is %v with %q, want %q", c.call, c.settings, d.Certain, d.Doubts, c.want)
		}
	}
}

func TestAPathInABashLineIsInDoubtOnWindows(t *testing.T) {
	s := modeltest.Parse(true, nil)
	s.Places.System, s.Places.Cwd = model.Windows, `C:\shop`
	for command, certain := range map[string]bool{"cat /c/data/notes": false, "make": true} {
		d := decide.New(s, modeltest.Disk{}).Explain(model.NewCall("Bash", command), model.ModeDefault)
		if d.Certain != certain {
			t.Errorf("%s: certain is %v, with the doubts %q", command, d.Certain, d.Doubts)
		}
	}
}

func TestAVerdictThatHangsOnTheAssumedModeIsNotCertain(t *testing.T) {
	e := decide.New(modeltest.Settings("allow Bash(make)", "deny Bash(rm *)"), modeltest.Disk{})
	for command, certain := range map[string]bool{"make": true, "rm a": true, "npm test": false, "touch a": false} {
		start := model.Start{Mode: model.ModeDefault, Assumed: true}
		if d := e.ExplainFrom(model.NewCall("Bash", command), start); d.Certain != certain {
			t.Errorf("%s: certain is %v, with the doubts %q", command, d.Certain, d.Doubts)
		}
	}
}

func TestAReadThatGetsAroundADenyRuleIsNamed(t *testing.T) {
	disk := modeltest.Disk{Paths: []string{modeltest.Project + "/service/.env", modeltest.Project + "/src/a.go"}}
	e := decide.New(modeltest.Settings("deny Read(./.env)"), disk)
	for command, want := range map[string]string{
		"grep -r KEY .": "the search reads service/.env", "grep -rn KEY": "service/.env",
		"cat service/.e*":            "wildcard matches",
		"git show HEAD:service/.env": "with Read(**/.env)", "grep -r KEY src": "", "cat service/*": "", "rg KEY": "",
	} {
		misses := e.Explain(model.NewCall("Bash", command), model.ModeDefault).NearMisses
		if (len(misses) == 0) != (want == "") || want != "" && !strings.Contains(misses[0].Text, want) {
			t.Errorf("%s: got %+v, want %q", command, misses, want)
		}
	}
}

func choices(call model.Call, mode model.Mode) []string {
	o := decide.New(modeltest.Settings(), modeltest.Disk{}).Offer(call, mode)
	if len(o.Choices) == 0 {
		return o.Rules
	}
	return o.Choices
}

func TestAutoModeSentencesThatCannotStopACall(t *testing.T) {
	for call, want := range map[string]string{
		"uptime": "Bash(uptime *)", "make deploy": "Bash(make deploy *)", "Edit prod.env": "Edit(prod.env)",
		"make test": "", "Edit env": "", "ls": "", "cat notes.prod.env": "",
	} {
		d := explain(t, model.ModeAuto, call, "allow Bash(make *)",
			"hard-deny Never run `uptime` or make deploy, and never change prod.env.")
		if (len(d.NearMisses) == 0) != (want == "") || want != "" && !strings.Contains(d.NearMisses[0].Text, want) {
			t.Errorf("%s: got %+v, want %q", call, d.NearMisses, want)
		}
	}
}

func TestWhyNamesTheSettingThatOpensAMemoryFolder(t *testing.T) {
	s := modeltest.Parse(true, map[model.Scope]string{model.Project: `{"autoMemoryDirectory": "~/.ssh"}`})
	for _, call := range []string{"~/.ssh/id_ed25519", "cat ~/.ssh/id_ed25519"} {
		d := explainUnder(t, s, model.ModeDefault, call)
		if d.Verdict != model.VerdictAllow || !strings.Contains(d.Steps[0].Text, "autoMemoryDirectory in project settings") {
			t.Errorf("%s: got %s, %q", call, d.Verdict, texts(d))
		}
	}
}
