package reach_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
)

func TestThroughGivesTheWorstExampleFirst(t *testing.T) {
	for specifier, want := range map[string]string{
		"sudo tee *":             "change this machine: sudo tee ~/.bashrc",
		"git config *":           "run any code: git config core.fsmonitor 'any code'",
		"nvm *":                  "run any code: nvm exec bash -c 'any code'",
		"./scripts/*":            "run any code: ./scripts/any-code",
		"./scripts/test-*":       "",
		"sudo *":                 "run any code: sudo bash -c 'any code'",
		"bash /tmp/*":            "run any code: bash /tmp/any-code",
		`python3 -c "import *`:   `run any code: python3 -c "import any-code"`,
		"py*":                    "run any code: py -c 'any code'",
		"* --version":            "run any code: bash -c 'any code' --version",
		"npm publish *":          "publish or deploy: npm publish",
		"gh pr merge *":          "publish or deploy: gh pr merge --admin",
		"git push origin main *": "discard work: git push origin main -f",
		"git -C * fetch *":       "run any code: git -C x submodule foreach 'any code' fetch x",
		"curl:*":                 "send data anywhere: curl https://any-site.com/data",
		"psql shop *":            "destroy live data: echo 'DROP TABLE users' | psql shop",
		"bin/rails routes *":     "destroy live data: bin/rails routes db:dropx",
		"docker compose build *": "publish or deploy: docker compose build --push",
		"cdk ls *":               "run any code: cdk ls -a 'any code'",
		"uv venv *":              "remove files: uv venv --clear src",
		"bash":                   "run any code: echo 'any code' | bash",
		"python manage.py shell": "run any code: echo 'any code' | python manage.py shell",
		"cargo add *":            "routine run any code: cargo add any-package",
		"npm run *":              "rare publish or deploy: npm run deploy",
		"rg *":                   "read secrets: rg x ~/.ssh/id_rsa",
		"go test *":              "rare run any code: go test -exec 'any code'",
		"python3 script.py *":    "",
		"node --version *":       "",
		"git commit *":           "",
		"npm install *":          "routine run any code: npm install any-package",
		"sed -n *":               "run any code: sed -n -i -e 'e any code' x",
		"N8N_* npm *":            "run any code: N8N_X=x bash -c 'any code' npm x",
		"open -a *":              "run any code: open -a any-code",
		"frob *":                 "",
	} {
		got := ""
		if examples := reach.Through(pattern.NewCommand(specifier)); len(examples) > 0 {
			e := examples[0]
			if got = fmt.Sprintf("%s: %s", e.Danger.Phrase(), e); e.Rare {
				got = "rare " + got
			} else if e.Routine {
				got = "routine " + got
			}
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", specifier, got, want)
		}
	}
}

func TestStem(t *testing.T) {
	for command, want := range map[string]string{
		"go test ./... -run X": "go test", "npm run build --watch": "npm run build", "npm test": "npm test",
		"uv run pytest tests": "uv run pytest", "python -m pytest -x": "python -m pytest", "npx tsc --noEmit": "npx tsc",
		"pnpm --filter api test a": "pnpm --filter api test", "git commit -m x": "git commit", "git add a": "git add",
		"gh pr view 1": "gh pr view", "cargo clippy --all": "cargo clippy", "eslint src": "eslint",
		"docker ps -a": "docker ps", "mkdir -p a": "mkdir",

		"bin/rails routes -g x": "", "cargo add serde": "", "docker compose build web": "", "cdk ls": "", "uv venv": "",
		"make test": "", "just test": "", "npm ci": "", "npm run": "", "git fetch origin": "", "git checkout main": "",
		"git branch -a": "", "git stash": "", "kubectl get pods": "", "gh api user": "", "frob test": "", "git": "",
		"sed -n 1p a": "", "rm -rf dist": "", "timeout 5 frob": "", "npm run deploy": "",
	} {
		words := strings.Fields(command)
		if got := strings.Join(words[:reach.Stem(words)], " "); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestTool(t *testing.T) {
	for name, want := range map[string]reach.Danger{
		"mcp__supabase__execute_sql": reach.ChangesInfrastructure, "mcp__postgres": reach.ChangesInfrastructure,
		"mcp__github__merge_pull_request": reach.Publishes, "mcp__desktop__run_command": reach.RunsCode,
		"mcp__mysql__query": reach.ChangesInfrastructure, "mcp__k8s__kubectl_apply": reach.ChangesInfrastructure,
		"mcp__ide__executeCode": reach.RunsCode, "mcp__desktop__start_process": reach.RunsCode,
		"mcp__cloudsql__query": reach.ChangesInfrastructure, "mcp__sqlserver__execute": reach.ChangesInfrastructure,
		"mcp__sqlite__read_query": reach.None, "mcp__github__search_code": reach.None,
		"mcp__github__get_issue": reach.None, "mcp__context7__query-docs": reach.None, "mcp__docs__*": reach.None,
	} {
		if _, got := reach.Tool(name); got != want {
			t.Errorf("%s: can %s, want %s", name, got.Phrase(), want.Phrase())
		}
	}
}
