package lint_test

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

func check(s *model.Settings) []lint.Finding {
	return lint.Check(s, modeltest.Disk{
		Paths: []string{
			modeltest.Project + "/src/a.go",
			modeltest.Project + "/tmp/",
			modeltest.Home + "/notes/",
			"/data/sets/",
			"/var/log/nginx/",
			"/tmp/build7/",
		},
		Links: map[string]string{modeltest.Home + "/keys/work": "/mnt/work"},
	})
}

func TestSoundRulesHaveNoFinding(t *testing.T) {
	runTable(t, `
allow Bash(git add *) ‖ allow Bash(git commit:*) ‖ ask Bash(git push *) ‖ deny Bash(git push --force*)
allow Bash(make *) ‖ allow Bash(ls*) ‖ allow Bash(npm run test:*) ‖ deny Bash(command:*) ‖ allow Bash([[:*)
allow Bash(for n in 1 2; do make check; done) ‖ allow Bash(make 2>&1) ‖ allow Bash(a && b) ‖ allow Bash(don*)
ask Bash(curl -f http://localhost:*/health) ‖ ask Bash(scp host:* *) ‖ allow Bash(npm run test:* --watch)
ask Bash(docker exec * cat *) ‖ allow Bash(source .venv/bin/activate) ‖ allow Bash(python3 tools/job.py *)
allow Bash(permtui list *) ‖ allow Bash(echo $*) ‖ ask Bash(ssh build "make *") ‖ allow Bash(npx tsc *)
deny Bash(*curl * | sh*) ‖ deny Bash(rm -rf /*:*) ‖ deny Bash(rm -rf /:*) ‖ deny Bash(a && b) ‖ deny Bash(echo a > b)
deny Bash(git * --force*) ‖ deny Bash(eval *) ‖ deny Bash(run_in_background:true) ‖ deny Bash(:(){ :|:& };:*)
deny Read(.env*) ‖ deny Read(!.env.example) ‖ deny Read(~/.ssh/**) ‖ deny Edit(//etc/**) ‖ deny Edit(/settings.json)
project allow Edit(/src/**) ‖ project allow Edit(/docs/**) ‖ project allow Edit(/tmp/**) ‖ project deny Edit(/lib/**)
project deny Edit(/private/**) ‖ project deny Edit(/dev/**)
project deny Read(/var/log/**) ‖ project deny Edit(/bin/**)
allow WebFetch(domain:example.com) ‖ allow WebFetch(domain:*.example.com) ‖ allow WebSearch ‖ allow Skill(deploy *)
allow mcp__a ‖ allow mcp__b__get_* ‖ allow mcp__c__d ‖ deny mcp__*__delete* ‖ deny mcp__c__d(force:true)
deny Agent(Explore) ‖ ask Task(model:opus) ‖ deny Notebook* ‖ deny Write ‖ allow Edit(src/**)
directory ~/notes ‖ soft-deny $defaults ‖ soft-deny Billing: do not touch it
environment The host builder is ours.`, check)
}

func TestAFreshCloneNeedNotHaveItsFolders(t *testing.T) {
	runTable(t, `project deny Edit(/tmp/**) ‖ project deny Edit(/bin/**) ‖ local deny Read(/var/**)`,
		func(s *model.Settings) []lint.Finding {
			return lint.Check(s, modeltest.Disk{Paths: []string{"/tmp/", "/var/"}})
		})
}

func TestFlawedRules(t *testing.T) {
	runTable(t, `
deny Bash(rm -rf /)* → error malformed to Bash(rm -rf /*)
deny Bash(eval *)* → error malformed to Bash(eval *)
deny Bash(> /dev/sd*) → error misplaced-wildcard to Edit(//dev/sd*)
deny bash(ls) → error malformed to Bash(ls)
allow Bash(ls → warning malformed to Bash(ls)
allow mcp__* → warning malformed delete
allow Bsah(ls) → warning unknown-tool to Bash(ls)
allow Bash:* → warning malformed delete
deny Bash:rm → error unknown-tool to Bash(rm)
deny Fetch(domain:a.test) → error unknown-tool to WebFetch(domain:a.test)
deny Frobnicate → error unknown-tool
deny LS → warning unknown-tool delete
deny MultiEdit(a.md) → error unknown-tool to Edit(a.md)
deny MultiEdit(a.md) ‖ deny Edit(*.md) → warning unknown-tool safe
deny Write(.env) → error inert to Edit(.env)
deny Write(/etc/**) → error inert to Edit(//etc/**)
deny Write(.env) ‖ deny Edit(.env) → warning inert safe
project deny Write(.env) ‖ deny Edit(.env) → error inert to Edit(.env)
managed deny Write(.env) → error inert
allow Write(src/**) → warning inert safe
ask Glob(secrets/**) → error inert to Read(secrets/**)
deny Read(../keys/**) → error inert
deny Read(!a) → error inert
deny WebFetch(https://a.test/b) → error inert to WebFetch(domain:a.test)
deny WebFetch(domain:a.test:8080) → error inert to WebFetch(domain:a.test)
deny WebSearch(x) → error inert to WebSearch
deny mcp__a__b(*) → error inert to mcp__a__b
deny mcp__a__ → error inert to mcp__a__*
deny B*(npm *) → error inert
ask Agent(Explore) → error inert
deny Bash(command:rm *) → error inert to Bash(rm *)
deny Bash(make :*) → error inert to Bash(make *)
allow Bash(ps | grep x) → warning inert safe
allow Bash(ps | grep*) → warning inert safe
ask Bash(a && b) → error inert
project deny Read(/home/u/vault/**) → error single-slash to Read(//home/u/vault/**)
project allow Read(/data/sets/**) → warning single-slash to Read(//data/sets/**)
local deny Edit(/etc) ‖ local deny Edit(/bin) → error single-slash to Edit(//etc) + error single-slash to Edit(//bin)
local deny Read(/var/log/nginx/**) → error single-slash to Read(//var/log/nginx/**)
local deny Read(/tmp/build7/**) → error single-slash to Read(//tmp/build7/**)
local deny Read(/private/etc/**) → error single-slash to Read(//private/etc/**)
local deny Read(/Users/a/**) → error single-slash to Read(//Users/a/**)
deny Edit(/tmp/**) → error single-slash to Edit(//tmp/**)
deny Read(/secrets/**) → error single-slash to Read(./secrets/**)
deny Read($HOME/.ssh/**) → error single-slash to Read(~/.ssh/**)
allow Read(C:/dev/**) → warning single-slash to Read(//c/dev/**)
deny Bash(git clean:* --force) → error misplaced-wildcard to Bash(git clean *--force*)
deny Bash(git push:main) → error misplaced-wildcard to Bash(git push main)
deny Bash(mkfs.*:*) → error misplaced-wildcard to Bash(mkfs.*)
deny Bash(curl *|sh) → error misplaced-wildcard to Bash(curl * | sh)
deny Bash(* && rm *) → error misplaced-wildcard
deny Bash(echo * > ~/.zshrc) → error misplaced-wildcard to Edit(~/.zshrc)
deny Bash(git -C * push *) → warning misplaced-wildcard to Bash(git -C * push*)
allow Bash(git -C * fetch *) → warning misplaced-wildcard + warning broad
allow Bash(npm run test-:*) → warning misplaced-wildcard to Bash(npm run test-*)
allow Bash(curl * | jq*) → warning misplaced-wildcard delete
allow Bash(source:*) → warning misplaced-wildcard delete
allow Bash(source env.sh:*) → warning misplaced-wildcard to Bash(source env.sh)
allow Bash(done) ‖ allow Bash(for n in 1 2) → warning fragment safe + warning fragment safe
allow Bash(git commit -m ':*) → warning fragment delete
deny Bash(while *) → error fragment
allow Bash(PGPASSWORD=hunter2 psql:*) → error secret delete + warning broad
directory ~/gone → warning missing-directory delete
directory src/a.go → warning missing-directory delete
hard-deny Keys: do not upload them → error defaults-dropped prepend $defaults
soft-allow Docs: publishing is routine → warning defaults-dropped prepend $defaults`, check)
}

func TestBroadAndSuspended(t *testing.T) {
	runTable(t, `
allow Bash → warning broad + note suspended
allow Bash(* --version) → warning broad + note suspended
allow Bash(node:*) → warning broad + note suspended
allow Bash(.venv/bin/python3.12 *) → warning broad + note suspended
allow Bash(py*) → warning broad + note suspended
allow Bash(bash -c *) → warning broad + note suspended
allow Bash(sudo sh -c *) → warning broad + note suspended
allow Bash(* | *) → warning misplaced-wildcard delete + warning broad
allow Bash(make *) ‖ allow Bash(go run ./tools/gen *) ‖ allow Bash(uv run pytest *) ‖ allow Bash(rm -rf build)
allow Bash(npm run *) → note suspended
allow Bash(npm *) ‖ allow Bash(git *) → warning broad + warning broad
allow Bash(rm:*) ‖ allow Bash(curl:*) → warning broad + warning broad
allow Bash(docker:*) ‖ allow Edit(//**) → warning broad + warning broad
allow Bash(bash) → warning broad + note suspended
allow Bash(nodejs *) → warning broad + note suspended
allow Bash(pkexec *) → warning broad + note suspended
allow Read → warning broad
allow Bash(rm:*) ‖ allow Bash(rm -rf build) → warning broad + note redundant
allow Bash(rm:*) ‖ allow Bash(rm *) → warning broad + warning broad + note redundant safe
directory ~ → warning broad
allow Bash(go run ./cmd/permtui *) → warning broad
allow Bash(uv run *) → warning broad
allow Bash(timeout *) → warning broad + note suspended
allow Bash(timeout:*) → warning broad + note suspended
allow Bash(timeout * npm test) → warning broad + note suspended
allow Bash(go run:*) → warning broad
allow Bash(docker run *) ‖ allow Bash(docker exec *) → warning broad + warning broad
allow Bash(go *) ‖ allow Bash(podman run --rm app *) → warning broad + warning broad
allow Bash(kubectl exec web -- ls *)
allow Bash(permtui *) → warning broad
allow Bash(perm*) → warning broad
allow Bash(~/go/bin/permtui add:*) → warning broad
allow Bash(npm run *) → note suspended
allow Bash(python -m pytest *) → note suspended
allow Agent → note suspended
deny Bash(python *)`, check)
}

func TestRulesThatLetAnAgentWriteThroughPermtui(t *testing.T) {
	const (
		writing = `auto-mode *, hooks *, hooks install, --project *, --project . *, --project=* undo, --theme dark hooks:*,
			--theme none r*, repair *, lint *, lint*, lint --fix, lint --json *, lint --scope user --fix, * --json, rm *,
			auto-mode reset --yes, add --dry-run *, add allow *`
		reading = `lint, lint --json, lint --fix --dry-run, why *, why add, hooks status *, auto-mode config:*, list*,
			--project . list *, help *, replay --add *, * --help`
	)
	for rules, want := range map[string]bool{writing: true, reading: false} {
		for rule := range strings.SplitSeq(rules, ",") {
			rule = "allow Bash(permtui " + strings.TrimSpace(rule) + ")"
			if got := brief(check(modeltest.Settings(rule))); strings.Contains(got, "broad") != want {
				t.Errorf("%s: got %q", rule, got)
			}
		}
	}
}

func TestRedundant(t *testing.T) {
	runTable(t, `
allow Bash(make) ‖ allow Bash(make) → note redundant safe
allow Bash(make test) ‖ allow Bash(make *) → note redundant safe
allow Bash(make:*) ‖ allow Bash(make *) → note redundant safe
allow Bash(ls *) ‖ allow Bash(ls*) → note redundant safe
ask Bash(go vet *) ‖ ask Bash(go * *)
allow Bash(make $TARGET) ‖ allow Bash(make *)
allow Bash(make && ./a) ‖ allow Bash(make *)
allow Bash(npm run build) ‖ allow Bash(npm run *) → note suspended
deny Bash(rm -rf *) ‖ deny Bash → note redundant safe
deny Bash(timeout:*) ‖ deny Bash(timeout *)
deny Read(.env) ‖ deny Read
deny Read(./.env) ‖ deny Read(**/.env) → note redundant safe
deny Read(a/b/*.pem) ‖ deny Read(**/*.pem) → note redundant safe
deny Read(a/b/*.pem) ‖ deny Read(*.pem)
deny Read(*.pem) ‖ deny Read(?.pem) → note redundant safe
deny Read(.env*) ‖ deny Read(!.env.*) ‖ deny Read(.env.prod)
deny Read(~/keys/home/**) ‖ deny Read(~/keys/**) → note redundant safe
deny Read(~/keys/work/**) ‖ deny Read(~/keys/**)
allow Read(~/notes/a/**) ‖ allow Read(//home/u/notes/**) → note redundant safe
allow Edit(src/**) ‖ allow Edit(~/proj/**)
allow WebFetch(domain:a.b.test) ‖ allow WebFetch(domain:*.b.test) → note redundant safe
allow WebFetch(domain:*.b.test) ‖ allow WebFetch(domain:a*.b.test) → note redundant safe
allow mcp__a__b ‖ allow mcp__a → note redundant safe
allow mcp__ab__c ‖ allow mcp__a
allow Bash(make) ‖ project allow Bash(make *)
project allow Bash(make) ‖ allow Bash(make *)
project allow Bash(make) ‖ local allow Bash(make *)
allow Bash(make) ‖ flag allow Bash(make *)
local allow Bash(make) ‖ allow Bash(make *) → note redundant safe
local deny Bash(make) ‖ project deny Bash(make *) → note redundant
local ask Bash(make) ‖ ask Bash(make) → note redundant
deny Bash(make) ‖ managed deny Bash(make *) → note redundant
local deny Read(/src/**) ‖ deny Read(/src/**) → error single-slash to Read(./src/**)
directory ~/notes ‖ directory ~/notes → note redundant safe`, check)
}

func TestShadowed(t *testing.T) {
	runTable(t, `
allow Bash(helm list *) ‖ deny Bash(helm:*) → warning shadowed delete
allow Bash(helm list *) ‖ ask Bash(helm *) → warning shadowed delete
ask Bash(helm list *) ‖ deny Bash → warning shadowed delete
allow Bash(make *) ‖ deny Bash(make deploy *)
allow Bash(helm list *) ‖ project deny Bash(helm *) → note shadowed
allow Read(.env.example) ‖ deny Read(.env.*) → warning shadowed delete
allow Read(.env.example) ‖ deny Read(.env.*) ‖ deny Read(!.env.example)
project allow Edit(/src/**) ‖ project deny Read(src/**) → warning shadowed delete
allow Edit(src/**) ‖ deny Edit
allow mcp__a__b ‖ deny mcp__* → warning shadowed delete
allow WebFetch(domain:a.test) ‖ deny WebFetch → warning shadowed delete`, check)
}

func TestTheSandboxKeepsWhatItHides(t *testing.T) {
	const top, anywhere = "deny Read(./.env)", "deny Read(**/.env)"
	for _, rules := range [][]string{{top, anywhere}, {anywhere, top}} {
		s := modeltest.Settings(rules...)
		fixed := s.With(lint.FixAll(s, lint.Check(s, modeltest.Disk{})))
		if len(fixed.Find(model.Deny, "Read(**/.env)")) != 1 {
			t.Errorf("%q: the fixes leave %v", rules, fixed.Entries(model.Deny))
		}
	}
}

func TestSandboxEntriesAndHomeFolder(t *testing.T) {
	runTable(t, `
excluded-command make → warning misplaced-wildcard to make *
excluded-command docker → warning misplaced-wildcard
excluded-command python3 * → warning broad
excluded-command Bash(git fetch *) → warning inert to git fetch *
excluded-command git fetch * ‖ allowed-domain *.example.com ‖ allow-write ~/.cache
allowed-domain * → warning broad
allow-write / → warning broad
deny Read(**/.aws/credentials) → error single-slash add Read(~/.aws/credentials)
deny Read(**/.aws/credentials) ‖ deny Read(~/.aws/**)
allow Edit(~/.claude/**/*.md) → warning inert delete
allow Edit(.claude/worktrees/**)
ask Skill(deploy) → error inert
deny Skill(deploy*) → error inert to Skill(deploy *)`,
		func(s *model.Settings) []lint.Finding { return lint.Check(s, modeltest.Disk{}) })
}

func TestUnknownServers(t *testing.T) {
	used := model.History{Calls: []model.PastCall{{Call: model.Call{Tool: "mcp__seen__list"}}}}
	runTable(t, `
allow mcp__github ‖ deny mcp__github__delete_repo ‖ allow mcp__seen__list
allow mcp__claude_ai_Docs ‖ deny mcp__*__drop
deny mcp__githb__merge → error unknown-server to mcp__github__merge
allow mcp__GitHub → warning unknown-server to mcp__github
allow mcp__linear → note unknown-server`, func(s *model.Settings) []lint.Finding {
		s.Servers = []string{"github"}
		return lint.WithoutUsedServers(lint.Check(s, modeltest.Disk{}), used)
	})
}
