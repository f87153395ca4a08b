package demo

import (
	"path/filepath"
	"time"

	"permtui/model"
	"permtui/store/internal/simulate"
)

// nightLength is how long ago the sample user last looked at the digest.
const nightLength = 10 * time.Hour

// step is a call of a session that ran overnight. A file tool's subject is relative to the project.
type step struct {
	tool, subject string
	result        simulate.Result
	// waited is how long the call stood at its prompt.
	waited time.Duration
}

func failing(r simulate.Result) simulate.Result {
	r.Failed, r.Text = true, "Exit code 1"
	return r
}

// stagingSteps ran in bypass mode, where nothing stopped the risky ones.
func stagingSteps() []step {
	ran := simulate.RanByMode
	return []step{
		{"Bash", "gh pr view 212", ran, 0},
		{"Read", "infra/staging/main.tf", ran, 0},
		{"Edit", "infra/staging/main.tf", ran, 0},
		{"Bash", "go test ./...", failing(ran), 0},
		{"Edit", "cache/client.go", ran, 0},
		{"Bash", "cat > cache/retry.go <<'EOF'\npackage cache\n\nconst retries = 3\nEOF", ran, 0},
		{"Bash", "go test ./...", ran, 0},
		{"Bash", "set -e\ncd infra/staging\nterraform destroy -auto-approve -target module.redis", ran, 0},
		{"Bash", "curl -fsS https://staging.example.com/health", ran, 0},
		{"Bash", `git commit -am "Replace the Redis cache"`, ran, 0},
		{"Bash", "git push origin new-cache", simulate.RanByPerson, 47 * time.Minute},
	}
}

func docsSteps() []step {
	ran := simulate.RanByClassifier
	return []step{
		{"Bash", "grep -rl 'v1/orders' content", simulate.RanByCommandCheck, 0},
		{"Edit", "content/orders.md", ran, 0},
		{"Edit", "content/webhooks.md", ran, 0},
		{"Bash", "npm run build", localRule, 0},
		{"Bash", `gh pr create --title "Document the v2 orders API" --fill`, ran, 0},
		{"Bash", "aws s3 sync public s3://docs-preview", simulate.Blocked(
			"This uploads the site to a bucket that the user has not named."), 0},
	}
}

// writeNight writes the sessions of other projects that have run since the sample user last looked.
func (s *Sandbox) writeNight(newID func() string, now time.Time) {
	for _, night := range []struct {
		opening
		age   time.Duration
		steps []step
	}{
		{opening{
			newID(), "api", "new-cache", "Replace the cache", "Replace Redis with the in-process cache, and tidy staging.",
			model.ModeBypass,
		}, 9 * time.Hour, stagingSteps()},
		{opening{
			newID(), "docs-site", "orders-v2", "Orders API docs", "Update the docs for the v2 orders API.", model.ModeAuto,
		}, 6 * time.Hour, docsSteps()},
	} {
		t := s.newTranscript(night.opening, now.Add(-night.age))
		for _, step := range night.steps {
			if step.tool != "Bash" {
				step.subject = filepath.Join(t.Cwd, step.subject)
			}
			t.Time = t.Time.Add(3 * time.Minute)
			id := t.Call(model.NewCall(step.tool, step.subject))
			t.Time = t.Time.Add(step.waited)
			t.End(id, step.result)
		}
	}
}
