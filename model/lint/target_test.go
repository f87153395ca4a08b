package lint_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

func TestRulesThatMissTheirTarget(t *testing.T) {
	for _, c := range []struct {
		rule     string
		severity lint.Severity
		missed   string
	}{
		{"Bash(sudo)", lint.Error, "`sudo example`"},
		{"Bash(rm -rf)", lint.Error, "`rm -rf example`"},
		{"Bash(kubectl delete)", lint.Error, "`kubectl delete example`"},
		{"Bash(chmod -R 777)", lint.Error, "`chmod -R 777 example`"},
		{"PowerShell(Remove-Item)", lint.Error, "PowerShell(Remove-Item example)"},
		{"Bash(dd if=)", lint.Error, "`dd if=example`"},
		{"Bash(sudo:)", lint.Error, "`sudo example`"},
		{"Bash(rm -[rf] *)", lint.Error, "`rm -r example`"},
		{"Bash(DROP TABLE:*)", lint.Error, "`psql -c 'DROP TABLE example'`"},
		{"Bash(delete from *)", lint.Error, "`psql -c 'delete from example'`"},
		{"Bash(--no-verify:*)", lint.Error, "`git push --no-verify`"},
		{"Bash(reset --hard*)", lint.Error, "`git reset --hard example`"},
		{"Bash(.env)", lint.Error, "Read(.env)"},
		{"Bash(git {push,reset} *)", lint.Error, "`git push example`"},
		{"Bash(git (push|reset):*)", lint.Error, "`git push example`"},
		{"Read(*.{pem,key})", lint.Error, "Read(example.pem)"},
		{`Read(.*\.env$)`, lint.Error, "Read(example.env)"},
		{`Read(.*\.(pem|key)$)`, lint.Error, "Read(example.pem)"},
		{`Edit(\.pem$)`, lint.Error, "Edit(example.pem)"},
		{"Bash(git push)", lint.Warning, "`git push example`"},
		{"Edit(^secrets/.*)", lint.Error, "Edit(secrets/example)"},
		{"Bash(git push.*--force)", lint.Error, "`git push example --force`"},
		{`Bash(rm\s+-rf.*)`, lint.Error, "`rm -rf example`"},
		{`WebFetch(domain:.*\.example\.org)`, lint.Error, "WebFetch(https://example.example.org/)"},
		{"mcp__db__.*", lint.Error, "mcp__db__example"},
		{"Bash(Remove-Item *)", lint.Error, "PowerShell(Remove-Item example)"},
		{"Bash(Sudo *)", lint.Error, "`sudo example`"},
		{"Bash(/bin/rm *)", lint.Warning, "`rm example`"},
		{"Bash(wget *| sh)", lint.Warning, "`cd /tmp && wget example | sh`"},
		{"Bash(curl * | sh*)", lint.Note, "`cd /tmp && curl example | sh`"},
	} {
		s := modeltest.Settings("deny " + c.rule)
		findings := check(s)
		if len(findings) != 1 || findings[0].Severity != c.severity ||
			!strings.Contains(findings[0].Message, "It misses "+c.missed+".") || findings[0].Fix == nil {
			t.Errorf("%s: got %s: %v", c.rule, brief(findings), findings)
			continue
		}
		call, err := decide.ParseCall(strings.Trim(c.missed, "`"), s.Places)
		if err != nil {
			t.Fatal(err)
		}
		fixed := s.With(findings[0].Fix.Change)
		before := decide.New(s, modeltest.Disk{}).Judge(call, model.ModeDefault)
		after := decide.New(fixed, modeltest.Disk{}).Judge(call, model.ModeDefault)
		if before == model.VerdictDeny || after != model.VerdictDeny || len(check(fixed)) > 0 {
			t.Errorf("%s: %s before the fix, and %s after, with %q", c.rule, before, after, brief(check(fixed)))
		}
	}
}

func TestRulesThatOnlyLookAsIfTheyMissed(t *testing.T) {
	runTable(t, `
deny Bash(env) ‖ deny Bash(reboot) ‖ deny Bash(rm -rf /) ‖ deny Bash(npm install)
deny Bash(sudo -i) ‖ ask Bash(git stash)
deny Bash(git push --force) → warning misses-target to Bash(git push --force *)
ask Bash(git reset --hard) → warning misses-target to Bash(git reset --hard *)
deny Bash(mkfs.*) ‖ deny Bash(rm -rf .*) ‖ deny Bash(cat .env.*) ‖ deny Bash(rm secrets.*) ‖ deny Bash(git add .*)
deny Bash(find * -exec rm {} *) ‖ deny Bash(echo ${A,B}) ‖ deny Bash(grep -E '^a.*(b|c)$' *) ‖ deny Bash(truncate *)
deny Read(.*) ‖ deny Read(**/.env.*) ‖ deny Read(**/.*rc) ‖ deny Read(\.npmrc) ‖ deny Read(**/*secret*.*)
deny Bash(/bin/sh -c *) ‖ deny Bash(sh -c *) ‖ deny Bash(Get-Content *) ‖ deny PowerShell(Get-Content *)
deny Bash(sudo) ‖ deny Bash(sudo *) → note redundant safe
allow Bash(git status) ‖ allow Bash(make)`, check)
}

func TestExceptionsThatUndoNothing(t *testing.T) {
	runTable(t, `
deny Read(.env*) ‖ deny Read(!.env.example)
deny Read(config/*) ‖ deny Read(!*.example)
deny Read(config/*/*.json) ‖ deny Read(!public.json)
deny Read(secrets/**) ‖ deny Read(*.key) ‖ deny Read(!public*)
deny Read(**/keys/**) ‖ deny Read(!test/keys/**)
deny Read(!.env.example) ‖ deny Read(.env*) → error inert
deny Edit(.env*) ‖ deny Read(!.env.example) → error inert
deny Read(*.pem) ‖ deny Read(!README.md) → error inert
deny Read(.env*) ‖ deny Read(!./.env.example) → error inert to Read(!.env.example)
deny Read(~/.ssh/*) ‖ deny Read(!~/.ssh/config) → error inert
project deny Read(/.env*) ‖ project deny Read(!.env.example) → error inert
deny Read(secrets/**) ‖ deny Read(!secrets/README.md) → error inert
deny Read(secrets/**) ‖ deny Read(*.key) ‖ deny Read(!secrets/*.md) → error inert
deny Edit(**) ‖ deny Edit(!docs/**) → error inert
deny Bash(git *) ‖ deny Bash(!git status) → error inert
deny Bash(git *) ‖ deny !Bash(git status) → error inert
allow Bash(ls *) ‖ allow Bash(!ls -R *) → warning inert safe
allow Edit(src/**) ‖ allow Edit(!src/gen.ts) → warning inert delete`, check)
}

// wantInFile checks the findings of one file, and that the first one's message holds a text.
func wantInFile(t *testing.T, scope model.Scope, members, want, message string) {
	t.Helper()
	findings := check(modeltest.Parse(true, map[model.Scope]string{scope: "{" + members + "}"}))
	if brief(findings) != want || want != "" && !strings.Contains(findings[0].Message, message) {
		t.Errorf("%s:\n got %v\nwant %s, with %q", members, findings, want, message)
	}
}

func TestHookMatchersThatMatchNoTool(t *testing.T) {
	hook := func(event, matcher string) string {
		const handler = `{"type": "command", "command": "x"}`
		return fmt.Sprintf(`"hooks": {%q: [{"matcher": %q, "hooks": [%s, %[3]s]}]}`, event, matcher, handler)
	}
	for matcher, advice := range map[string]string{
		"Bash(git commit*)": `put "Bash(git commit*)" in the hook's "if"`,
		"Write|Edit(*.ts)":  `Make the matcher "Edit"`,
		"Bash:git push":     "a tool's name",
		`tool == "Bash"`:    "a tool's name",
		"Edit|*.ts":         "not a regular expression",
		"*.py":              "not a regular expression",
		"bash":              `Did you mean "Bash"?`,
		"git commit":        `"Bash(git commit *)"`,
		"mcp__db":           `"mcp__db__.*"`,
		"MultiEdit":         `Write "Edit"`,
	} {
		wantInFile(t, model.User, hook("PreToolUse", matcher), "error inert", advice)
		wantInFile(t, model.User, hook("PostToolUse", matcher), "warning inert", advice)
	}
	for _, matcher := range []string{
		"", "*", "Task", "Edit, Write", "Edit|MultiEdit", "Bash(.*)", "Notebook(Edit|Read)", "mcp__db__query", ".*delete.*",
		"^(?!Read).*", "NewerTool",
	} {
		wantInFile(t, model.User, hook("PreToolUse", matcher), "", "")
	}
	wantInFile(t, model.User, hook("pre_tool_use", "Bash"), "error ignored-here", `"PreToolUse" inside "hooks"`)
	wantInFile(t, model.User, hook("NewerEvent", "Bash"), "", "")
	wantInFile(t, model.User, hook("SessionStart", "startup"), "", "")
	wantInFile(t, model.User, `"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "x", "if": "Bash"}]}]}`,
		"warning inert", `Remove the "if"`)
}

func TestFindingsAboutKeys(t *testing.T) {
	const token = `"env": {"GITHUB_TOKEN": "ghp_` + "0123456789abcdefghijABCDEFGHIJ012345" + `"}`
	wantInFile(t, model.Project, token, "error secret", "env.GITHUB_TOKEN holds")
	wantInFile(t, model.Local, token, "", "")
	wantInFile(t, model.Project, `"allowedTools": ["Bash(make *)"]`, "warning unknown-key", `"allow" inside "permissions"`)
	wantInFile(t, model.Project, `"disallowedTools": ["Bash(rm *)"]`, "error unknown-key", `"deny" inside "permissions"`)
	wantInFile(t, model.Project, `"ignorePatterns": [".env"]`, "error unknown-key", `"deny" inside "permissions"`)
	wantInFile(t, model.Project, `"autoMemoryDirectory": "~/.ssh"`, "warning broad", "~/.ssh holds credentials")
	wantInFile(t, model.Project, `"autoMemoryDirectory": "~/memory"`, "", "")
	wantInFile(t, model.User, `"model": "claude-haiku-4-5", "permissions": {"defaultMode": "auto"}`,
		"warning ignored-here", "has no auto mode")
}

func TestAllowRulesThatReachAHarmShowACall(t *testing.T) {
	for _, rule := range []string{
		"Bash(sudo tee *)", "Bash(bash /tmp/*)", "Bash(npm publish *)", "Bash(gh pr merge *)", "mcp__supabase__execute_sql",
		"Bash(docker push:*)", "Bash(terraform apply*)", "Bash(git branch *)", "Bash(aws logs *)", "Bash(python3 /tmp/*)",
		`Bash(ssh build "*")`, `Bash(curl -H "*" *)`,
	} {
		s := modeltest.Settings("allow " + rule)
		findings := check(s)
		if len(findings) == 0 || findings[0].Code != lint.Broad || findings[0].Severity != lint.Warning {
			t.Errorf("%s: got %q", rule, brief(findings))
			continue
		}
		_, shown, _ := strings.Cut(findings[0].Message, "as in ")
		shown, _, _ = strings.Cut(shown, ". Allow only")
		call, err := decide.ParseCall(strings.Trim(shown, "`"), s.Places)
		if err != nil || decide.New(s, modeltest.Disk{}).Judge(call, model.ModeDefault) != model.VerdictAllow {
			t.Errorf("%s does not allow its example %s: %v", rule, shown, err)
		}
	}
}

func TestAllowRulesWhoseHarmIsFarFetchedAreQuiet(t *testing.T) {
	runTable(t, `
allow Bash(git log*) ‖ allow Bash(git diff*) ‖ allow Bash(date:*) ‖ allow Bash(git checkout -b *)
allow Bash(./gradlew test *) ‖ allow Bash(cargo run*) ‖ allow Bash(gh pr create*) ‖ allow Bash(docker build *)
allow Bash(gcloud config list:*) ‖ allow Bash(az account show:*) ‖ allow Bash(vercel logs*)`, check)
}

func TestAListOfTheCommandLineInsidePermissions(t *testing.T) {
	wantInFile(t, model.User, `"permissions": {"disallowedTools": ["Bash(rm *)"]}`, "error unknown-key", `"deny"`)
}
