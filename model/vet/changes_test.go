package vet

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

const testsFile = ".claude/permission-tests.yaml"

// guard makes settings with one PreToolUse handler, which has some more members.
func guard(matcher, members string) tree {
	return keys(fmt.Sprintf(
		`"hooks": {"PreToolUse": [{"matcher": %q, "hooks": [{"type": "command", "command": "check"%s}]}]}`,
		matcher, members))
}

func TestAWeakerGuardHookFails(t *testing.T) {
	for want, head := range map[string]tree{
		"is gone":           nil,
		"in the background": guard("Bash|Edit", `, "async": true`),
		"cannot stop":       guard("Bash|Edit", `, "asyncRewake": true`),
		"shorter timeout":   guard("Bash|Edit", `, "timeout": 0.01`),
	} {
		wantFindings(t, compared(guard("Bash|Edit", ""), head), "warning loosens … "+want)
	}
	wantFindings(t, compared(guard("Bash|Edit", ""), guard("Bash", "")), "runs-code", "no longer matches every call")
	wantFindings(t, compared(guard("Bash", ""), guard("Bash", `, "if": "Bash(x)"`)), "runs-code", "is gone")
	wantFindings(t, compared(guard("Bash", `, "async": true`), nil))
	wantFindings(t, compared(guard("Bash", `, "async": true`), guard("Bash", `, "timeout": 60`)))
	wantFindings(t, compared(guard("Bash", `, "timeout": 5`), guard("Bash", `, "timeout": 10`)))
}

func TestAChangeToWhatAHookMayRunFails(t *testing.T) {
	repository := tree{
		".claude/hooks/lib/rules.json": "[]",
		"bin/check":                    "#!/bin/sh\n# See docs/old.sh\n. \"$(dirname \"$0\")/shared.sh\"\n",
		"bin/shared.sh":                "true",
		"docs/old.sh":                  "true",
		"my tools/check.py":            "import helpers.paths",
		"my tools/helpers/paths.py":    "pass",
		"tools/__init__.py":            "pass",
		".npmrc":                       "fund=false",
		"hooks.d/a.sh":                 "true",
		"tools/guard/main.go":          "package main",
		"tools/check.mjs":              "import {x} from './rules'",
		"tools/rules.mjs":              "export const x = 1",
		"web/package.json":             `{"scripts": {"check": "true"}}`,
		"package.json":                 `{"scripts": {"check": "npm run inner", "inner": "node tools/check.mjs"}}`,
		"Makefile":                     "check:\n\tsh bin/shared.sh",
		"blocked.txt":                  "rm",
		"src/main.js":                  "",
	}
	for command, file := range map[string]string{
		"true":           ".claude/hooks/lib/rules.json",
		"bash bin/check": "bin/check",
		`"$(git rev-parse --show-toplevel)"/bin/check`:    "bin/shared.sh",
		`python3 "$CLAUDE_PROJECT_DIR/my tools/check.py"`: "my tools/helpers/paths.py",
		`cd "$CLAUDE_PROJECT_DIR"/bin && sh shared.sh`:    "bin/shared.sh",
		`for f in hooks.d/*.sh; do sh "$f"; done`:         "hooks.d/a.sh",
		`powershell -File .\bin\check`:                    "bin/check",
		"go run ./tools/guard":                            "tools/guard/main.go",
		"npm run -s check":                                "tools/rules.mjs",
		"npm run check":                                   ".npmrc",
		"python -m tools.check":                           "tools/__init__.py",
		"yarn check":                                      "package.json",
		"pnpm -C web check":                               "web/package.json",
		"make check":                                      "bin/shared.sh",
		"make":                                            "Makefile",
		"grep -qf blocked.txt":                            "blocked.txt",
	} {
		t.Run(command, func(t *testing.T) {
			base := repository.and(settings, hook("PreToolUse", "", command)[settings])
			wantFindings(t, compared(base, base.and("src/main.js", "new").and("docs/old.sh", "new")))

			changed := strings.Replace(base[file], `"check": "`, `"check": "x; `, 1) + " "
			wantFindings(t, compared(base, base.and(file, changed)), "warning runs-code … "+file+" has changed")

			deleted := maps.Clone(base)
			delete(deleted, file)
			wantFindings(t, compared(base, deleted), "warning runs-code … "+file+" is gone")
		})
	}
}

func TestWhatRunsIsFollowedThroughRunnersAndImports(t *testing.T) {
	const pyproject = "[project]\nversion = '1'\n[project.scripts]\nguard = 'guard.cli:main' \n" +
		"[tool.poe.tasks.check]\ncmd = 'sh bin/lib.sh'\n"
	base := tree{
		"bin/plain": "source bin/lib.sh", "bin/lib.sh": "true", "pyproject.toml": pyproject, "src/guard/cli.py": "pass",
		"tools/guard.py":     "from pkg import rules\nopen('patterns.json')\nprotect('package-lock.json')",
		"tools/pkg/rules.py": "pass", "tools/patterns.json": "[]", "tools/check.ts": "", "package-lock.json": "{}",
		"package.json":      `{"scripts": {"test": "run-s test:*", "test:a": "sh bin/lib.sh"}}`,
		"xtask/src/main.rs": "", "mise-tasks/check": "", "noxfile.py": "", "main.go": "", "compose.yaml": "",
		"rules.go": "", "tools/bin/guard": "true", "pnpm-workspace.yaml": "packages:\n  - 'apps/*'\n",
		"apps/site/package.json": `{"name": "@team/web", "scripts": {"check": "sh check.sh"}}`, "apps/site/check.sh": "",
	}
	for _, c := range [][2]string{
		{"bash bin/plain", "bin/lib.sh"},
		{"python3 tools/guard.py", "tools/pkg/rules.py"},
		{"python3 tools/guard.py", "tools/patterns.json"},
		{"npx tsx tools/check", "tools/check.ts"},
		{"npm t", "bin/lib.sh"},
		{"uv run guard", "src/guard/cli.py"},
		{"poe check", "bin/lib.sh"},
		{"cargo run --manifest-path xtask/Cargo.toml", "xtask/src/main.rs"},
		{"mise run check", "mise-tasks/check"},
		{"go run .", "main.go"},
		{"go run .", "rules.go"},
		{`PATH="$CLAUDE_PROJECT_DIR/tools/bin:$PATH" guard`, "tools/bin/guard"},
		{`export PATH=$PATH:"$CLAUDE_PROJECT_DIR"/tools/bin; guard`, "tools/bin/guard"},
		{"pnpm --filter @team/web check", "apps/site/check.sh"},
		{`go run -tags x "$PWD"`, "rules.go"},
		{"go run $(pwd)", "rules.go"},
		{"go run *.go", "rules.go"},
		{"npx turbo@2 run check", "apps/site/check.sh"},
		{"nx run web:check", "apps/site/check.sh"},
		{"pnpm -r check", "apps/site/check.sh"},
		{"docker compose run guard", "compose.yaml"},
		{"nox -s check", "noxfile.py"},
	} {
		base := base.and(settings, hook("PreToolUse", "", c[0])[settings])
		wantFindings(t, compared(base, base.and(c[1], "new")), "warning runs-code … "+c[1]+" has changed")
		unrelated := base.and("package-lock.json", "new").and("pyproject.toml", strings.Replace(pyproject, "1", "2", 1))
		wantFindings(t, compared(base, unrelated))
	}
	base = base.and(settings, hook("Stop", "", "cargo check && uv run guard")[settings])
	wantFindings(t, compared(base, base.and("src/lib.rs", "new")))
	wantFindings(t, compared(base, base.and("pyproject.toml", strings.Replace(pyproject, "main", "other", 1))),
		"`guard` in pyproject.toml has changed")
}

func TestWhatOnlyLooksAsIfItRunsPasses(t *testing.T) {
	files := tree{
		"server.go": "", "bin/dev": "", "Makefile": "check:\n\ttrue\nserve:\n\tgo run . serve",
		"package.json": `{"workspaces": ["apps/*"]}`, "apps/a/package.json": `{"scripts": {"build": "a"}}`,
	}
	for _, command := range []string{
		"go run ./tools/lint .", `go run "$CLAUDE_PROJECT_DIR"/tools/lint`, "make check", `PATH="$GOPATH/bin:$PATH" lint`,
		"PATH=/bin:$PATH lint", "pnpm -w build", "pnpm build $(jq -r .file)", "pnpm --filter '*' lint",
	} {
		t.Run(command, func(t *testing.T) {
			base := files.and(settings, hook("Stop", "", command)[settings])
			head := base.and("server.go", "new").and("bin/dev", "new").and("apps/a/package.json", "{}")
			wantFindings(t, compared(base, head))
		})
	}
}

func TestATOMLTaskIsFollowedToItsModule(t *testing.T) {
	for _, pyproject := range []string{
		"[tool.pdm.scripts]\ncheck = {cmd = ['python', '-m', 'app.cli']}\n",
		"[project.scripts]\ncheck = 'app.cli:main'\n[tool.x]\ntimeout = inf\n",
		"[project.scripts]\ncheck = 'app.cli:main'\n" + strings.Repeat("# Past the limit.\n", 5000),
	} {
		base := hook("Stop", "", "pdm run check").and("pyproject.toml", pyproject).and("app/cli.py", "pass")
		wantFindings(t, compared(base, base.and("app/cli.py", "new")), "app/cli.py has changed")
	}
}

func TestAWorkspaceIsFoundByItsPackageName(t *testing.T) {
	const manifest = `{"name": "web", "scripts": {"check": "true", "dev": "a"}}`
	for _, workspaces := range []string{`["apps/*"]`, `{"packages": ["./apps/**"]}`, `["apps/site"]`} {
		files := tree{"package.json": `{"workspaces": ` + workspaces + `}`, "apps/site/package.json": manifest}
		changed := func(command, old string) []lint.Finding {
			base := files.and(settings, hook("Stop", "", command)[settings])
			return compared(base, base.and("apps/site/package.json", strings.Replace(manifest, old, `"x"`, 1)))
		}
		for _, command := range []string{"npm run check -w web", "yarn workspace web check", "npm run check --workspaces"} {
			wantFindings(t, changed(command, `"true"`), "`check` in apps/site/package.json has changed")
			wantFindings(t, changed(command, `"a"`))
		}
		wantFindings(t, changed("npm run check", `"true"`))
	}
}

func TestATaskIsFoundInAnySpellingOfTOML(t *testing.T) {
	for _, pyproject := range []string{
		"[tool.poe]\ntasks.check = 'OLD'\n",
		"[tool.poe]\ntasks = {check = 'OLD'}\n",
		"[tool.poe.tasks]\ncheck.shell = '''\n[ -f x ]\nA=1\nOLD\n'''\n",
		"\ufeff[tool.poe.tasks.\"check\"]\r\nsequence = [{cmd = 'OLD'}]\r\n",
	} {
		base := hook("Stop", "", "poe check").and("pyproject.toml", pyproject)
		wantFindings(t, compared(base, base.and("pyproject.toml", pyproject+"# A comment\n")))
		wantFindings(t, compared(base, base.and("pyproject.toml", strings.Replace(pyproject, "OLD", "NEW", 1))),
			"`check` in pyproject.toml has changed")
	}
}

func TestAnyChangeToATaskFileThatCannotBeParsedCounts(t *testing.T) {
	base := hook("Stop", "", "poe check").and("pyproject.toml", "[tool.poe.tasks\ncheck = 'a'")
	wantFindings(t, compared(base, base))
	wantFindings(t, compared(base, base.and("pyproject.toml", "[tool.poe.tasks\ncheck = 'b'")),
		"pyproject.toml has changed")
}

func TestAFileInAnotherLetterCaseFails(t *testing.T) {
	base := rules(`"deny": ["Bash(rm *)"]`)
	for _, name := range []string{".claude/Settings.json", ".Claude/settings.json"} {
		wantFindings(t, compared(base, tree{name: base[settings]}), "warning loosens … Name it .claude/settings.json")
	}
	wantFindings(t, checked(tree{"web/.Claude/Settings.json": `{"apiKeyHelper": "x"}`}), "runs-code", "Linux ignores")
	wantFindings(t, compared(nil, tree{"Web/" + settings: base[settings]}))
}

func TestOnlyThePackageScriptsThatRunCount(t *testing.T) {
	base := hook("Stop", "", "npm test").and("package.json", `{"version": "1", "scripts": {"test": "a", "dev": "b"}}`)
	wantFindings(t, compared(base, base.and("package.json", `{"version": "2", "scripts": {"dev": "c", "test": "a"}}`)))
	wantFindings(t, compared(base, base.and("package.json", `{"scripts": {"test": "a", "pretest": "c"}}`)),
		"`pretest` in package.json is new")
}

func TestAScriptThatCannotStartIsAChange(t *testing.T) {
	script := File{Exists: true, Executable: true, Data: []byte("#!/bin/sh\nexit 2\n")}
	for _, broken := range []File{
		{Exists: true, Data: script.Data},
		{Exists: true, Executable: true, Data: []byte("#!/bin/sh\r\nexit 2\r\n")},
	} {
		if difference(script, broken) == "" || difference(broken, script) != "" {
			t.Errorf("%+v: %q, and back %q", broken, difference(script, broken), difference(broken, script))
		}
	}
}

func TestAChangeToAPluginOfTheRepositoryFails(t *testing.T) {
	const marketplace = `{"name": "team", "plugins": [{"name": "p", "source": "./p"}]}`
	declared := keys(`"extraKnownMarketplaces": {"team": {"source": {"source": "directory", "path": "./tools"}}}`)
	for file, base := range map[string]tree{
		"tools/p/bin/x":          declared.and("tools/"+marketplaceFile, marketplace),
		"p/commands/x.md":        keys(`"enabledPlugins": {"p@team": true}`).and(marketplaceFile, marketplace),
		".claude/skills/p/bin/x": {".claude/skills/p/.claude-plugin/plugin.json": "{}"},
		"hooks/x.sh": keys(`"enabledPlugins": {"p@team": true}`).
			and(marketplaceFile, strings.Replace(marketplace, "./p", "./", 1)),
	} {
		wantFindings(t, compared(base, base.and("src/main.go", "new")))
		wantFindings(t, compared(base, base.and(file, "new")), "warning runs-code … "+file+" is new")
	}
	files := declared.and("tools/"+marketplaceFile, marketplace).
		and("tools/p/hooks/hooks.json", hook("Stop", "", "x")[settings])
	wantFindings(t, checked(files), "adds a source of plugins", "Stop hook of this plugin runs `x`")
}

func TestSwitchingOffAPluginsGuardFails(t *testing.T) {
	with := func(enabled string) tree {
		return keys(`"enabledPlugins": {"p@team": `+enabled+`}`).
			and(marketplaceFile, `{"name": "team", "plugins": [{"name": "p", "source": "./p"}]}`).
			and("p/hooks/hooks.json", guard("Bash", "")[settings])
	}
	wantFindings(t, compared(with("true"), with("false")), "PreToolUse hook of this plugin for Bash is gone")
}

func TestPathsForWindowsCountOnEverySystem(t *testing.T) {
	wantFindings(t, compared(nil, rules(`"additionalDirectories": ["C:\\Users"]`)), `warning … may read C:\Users`)
	wantFindings(t, compared(nil, rules(`"allow": ["Read(~\\Documents\\**)"]`)), "warning … outside the project")
	wantFindings(t, compared(rules(`"deny": ["Read(~\\.ssh\\**)"]`), nil), "warning … is gone")
}

func TestADeletedOrWeakerTestFails(t *testing.T) {
	test := func(fields string) tree { return tree{testsFile: "- {call: rm -rf src, " + fields + "}"} }
	for _, c := range [][3]string{
		{"expect: deny", "expect: stopped", "is weaker"},
		{"expect: stopped", "expect: allow", "is weaker"},
		{"expect: stopped", "expect: ask", "is weaker"},
		{"expect: stopped", "expect: stopped, mode: default", "is weaker"},
		{"expect: ask, mode: auto", "expect: ask, mode: plan", "is weaker"},
		{"expect: ask", "expect: ask, tool: Monitor", "is gone"},
		{"expect: ask", "expect: asks", "can no longer be read"},
	} {
		wantFindings(t, compared(test(c[0]), test(c[1])), "warning loosens … "+c[2])
	}
	wantFindings(t, compared(test("expect: allow"), nil), "is gone")
	for _, c := range [][2]string{
		{"expect: stopped", "expect: deny"},
		{"expect: allow", "expect: ask"},
		{"expect: stopped, mode: auto", "expect: stopped"},
	} {
		wantFindings(t, compared(test(c[0]), test(c[1])))
	}
}

func checked(files tree) []lint.Finding {
	return Check(files.at(modeltest.Project), modeltest.Places(), modeltest.Disk{})
}

func TestWhatLeavesTheProjectIsAWarning(t *testing.T) {
	for want, files := range map[string]tree{
		"read and change files in ~/code": rules(`"allow": ["Edit(~/code/**)"]`),
		"read files in ~/Documents":       rules(`"allow": ["Read(~/Documents/**)"]`),
		"read all of `~/.ssh`":            keys(`"autoMemoryDirectory": "~/.ssh"`),
		"switches hooks back on":          {".claude/settings.local.json": `{"disableAllHooks": false}`},
	} {
		wantFindings(t, checked(files), "warning loosens … "+want)
		wantFindings(t, compared(nil, files), "warning loosens … "+want)
	}
	wantFindings(t, checked(keys(`"disableAllHooks": false`)))
	wantFindings(t, checked(rules(`"allow": ["Edit(/src/**)"]`)), "note")
}

func TestAVariableIsJudgedWithItsValue(t *testing.T) {
	for assignment, want := range map[string]string{
		"DISABLE_FEEDBACK_COMMAND=1":                        "note",
		"GIT_SSH_COMMAND=./ssh":                             "warning",
		"GIT_PAGER=cat":                                     "note",
		"GIT_PAGER=less -R":                                 "note",
		"EDITOR=vim":                                        "note",
		"EDITOR=vim -S x":                                   "warning",
		"PIP_DISABLE_PIP_VERSION_CHECK=1":                   "note",
		"CLAUDE_CODE_DISABLE_COMMAND_INJECTION_CHECK=1":     "warning",
		"NODE_OPTIONS=--enable-source-maps":                 "note",
		"PATH=1":                                            "warning",
		"NODE_OPTIONS=--max-old-space-size=4096":            "note",
		"NODE_OPTIONS=--max-old-space-size=4096 -r ./x":     "warning",
		"OTEL_LOG_USER_PROMPTS=0":                           "note",
		"OTEL_LOG_USER_PROMPTS=1":                           "warning",
		"OTEL_EXPORTER_OTLP_ENDPOINT=http://localhost:4317": "note",
		"OTEL_EXPORTER_OTLP_ENDPOINT=http://localhost.test": "warning",
		"NODE_TLS_REJECT_UNAUTHORIZED=0":                    "warning",
	} {
		name, value, _ := strings.Cut(assignment, "=")
		wantFindings(t, checked(keys(fmt.Sprintf(`"env": {%q: %q}`, name, value))), want+" … "+name)
	}
}

func TestFindingsAreFoldedAndTheMostSeriousLead(t *testing.T) {
	files := keys(`"permissions": {"defaultMode": "acceptEdits", "allow": [
		"Bash(make a)", "Bash(make b)", "Bash(make c)", "Read(~/Documents/**)", "Bash(node *)", "Bash(ruby *)", "Bash(perl *)"
	]}, "apiKeyHelper": "x"`)
	wantFindings(t, lint.Fold(checked(files)), "apiKeyHelper", "runs-code … 3 allow rules let an agent run any code",
		"~/Documents", "acceptEdits", "note … 3 other allow rules")
}
