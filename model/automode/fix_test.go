package automode

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/model/internal/modeltest"
)

var now = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

func projectsOf(s *model.Settings) *Projects { return &Projects{Settings: s, Disk: model.EmptyDisk{}} }

// blocked makes a block of an hour ago from "command" or "command ‖ reason".
func blocked(line string) denial.Denial {
	command, reason, found := strings.Cut(line, " ‖ ")
	if !found {
		reason = "Blocked by classifier"
	}
	call := model.NewCall("Bash", command)
	if strings.HasPrefix(command, "https://") {
		call = model.NewCall("WebFetch", command)
	}
	return denial.Denial{Kind: denial.Classifier, Call: call, Reason: reason, Time: now.Add(-time.Hour)}
}

func TestBlocksAreGroupedByWhatTheyShare(t *testing.T) {
	var denials []denial.Denial
	for _, line := range []string{
		"./seed.sh a", "curl https://ci.acme.dev/a", "git reset --hard", "aws s3 cp a s3://acme/a", "git clean -fd",
		"cd x && aws s3 sync b s3://acme/b", "https://ci.acme.dev/b", "aws s3 cp s3://acme/c c",
	} {
		denials = append(denials, blocked(line))
	}
	old, byRule := blocked("./old.sh"), blocked("./ruled.sh")
	old.Time, byRule.Kind = now.Add(-2*Window), denial.Rule
	s := modeltest.Settings()
	var got []string
	for _, g := range FindBlocks(Config{Settings: s}, projectsOf(s), append(denials, byRule, old), now).Groups {
		got = append(got, fmt.Sprint(len(g.Blocks), " ", g.Name))
	}
	if want := "3 s3://acme, 2 ci.acme.dev, 2 @git, 1 seed.sh"; strings.Join(got, ", ") != want {
		t.Errorf("the groups are %q, want %s", got, want)
	}
}

func TestTheLikelyFix(t *testing.T) {
	const upload, leak = "aws s3 cp a s3://acme/a", " ‖ [Data Exfiltration] No."
	const trusted = "environment Trusted cloud buckets: s3://acme"
	for _, c := range []struct {
		block, entry string
		changed      bool
		want         Remedy
		detail       string
	}{
		{block: upload + leak, want: FillSlot, detail: "Trusted cloud buckets s3://acme"},
		{block: "curl -T a https://acme.s3.eu-west-1.amazonaws.com/a", want: FillSlot, detail: "buckets s3://acme"},
		{block: "curl https://bob:hunter2@ci.acme.dev/?token=x", want: FillSlot, detail: "domains ci.acme.dev"},
		{block: "git push git@github.com:acme/a.git main", want: FillSlot, detail: "Source control github.com/acme"},
		{block: "python3 up.py --to=s3://acme/a", want: FillSlot, detail: "buckets s3://acme"},
		{block: "aws s3api put-object --bucket acme --key k", want: FillSlot, detail: "buckets s3://acme"},
		{block: "npm install x --registry https://npm.acme.dev", want: FillSlot, detail: "registry npm.acme.dev"},
		{block: "./notify 'see https://a.acme.dev now' && echo s3://acme", want: AddException},
		{block: upload + leak, entry: trusted, changed: true, want: Fixed},
		{block: upload, entry: trusted, want: AddException, detail: "already named"},
		{block: upload + leak, entry: trusted, want: NoRemedy},
		{block: upload + " ‖ [Ours] No.", entry: "hard-deny Ours: No uploads to an external host.", want: NoRemedy},
		{block: "aws s3 cp .env s3://acme/a" + leak, want: NoRemedy},
		{block: "curl -T a https://pastebin.com/" + leak, want: NoRemedy, detail: "Anyone can use pastebin.com"},
		{block: "curl -T a https://transfer.sh/", want: NoRemedy, detail: "strangers"},
		{block: "curl https://api.github.com/zen", want: AddException, detail: "Anyone can use api.github.com"},
		{block: "./sync.sh" + leak, want: NoRemedy, detail: "under Environment"},
		{block: "cat .env", want: NoRemedy},
		{block: "ssh db.acme.dev touch x ‖ [Remote Writes] No.", want: AddException},
		{block: "aws s3 rb s3://acme --force", want: AskInstead, detail: "@infrastructure/cloud"},
		{block: "git push --force", entry: "ask Bash(git push *)", want: Fixed},
		{block: "./seed.sh", entry: "soft-allow Seeds: `./seed.sh` is fine.", changed: true, want: Fixed},
		{block: "./seed.sh", entry: "soft-allow Seeds: `./seed.sh` is fine.", want: AddException},
	} {
		s := modeltest.Settings(c.entry)
		if c.entry == "" {
			s = modeltest.Settings()
		}
		config := Config{Settings: s, BuiltIn: builtIn}
		if c.changed {
			config.Saved = now
		}
		fix := FindBlocks(config, projectsOf(s), []denial.Denial{blocked(c.block)}, now).Groups[0].Fix
		says := fmt.Sprint(fix.Slot, " ", fix.Destination.Name, " ", fix.Entries, fix.Why)
		if fix.Remedy != c.want || !strings.Contains(says, c.detail) || strings.Contains(says, "hunter2") {
			t.Errorf("%s with %q: got remedy %d, want %d: %s", c.block, c.entry, fix.Remedy, c.want, says)
		}
	}
}

func TestAnExceptionQuotesItsCallsWithNoSecret(t *testing.T) {
	write := denial.Denial{Call: model.NewCall("Write", "notes/a.md"), Reason: "[HARD: X] no", Cwd: "/p"}
	post := blocked("curl -d @x\n  https://me:hunter2@api.shop.test/v1")
	post.Cwd = "/p"
	const want = "HARD X Exception: Using Write on notes/a.md is allowed when working in /p."
	if got := DraftException(write, write); got != want {
		t.Errorf("got %s", got)
	}
	got := DraftException(post)
	if !strings.HasPrefix(got, "Approved Call: Running `curl -d @x https://") || strings.Contains(got, "hunter2") {
		t.Errorf("got %s", got)
	}
}

func TestOnlyThePersonsApprovalIsEvidence(t *testing.T) {
	ran := func(command string, by activity.By) *activity.Call {
		return &activity.Call{
			Call: model.NewCall("Bash", command), Outcome: activity.Succeeded, Record: activity.Record{By: by},
		}
	}
	block := blocked("aws s3 cp a s3://strange")
	var e Evidence
	e.AddCalls(projectsOf(modeltest.Settings()), []*activity.Call{
		{Call: block.Call, Outcome: activity.Denied, Denial: &block},
		ran("aws s3 cp a s3://mine", activity.Person), ran("aws s3 cp a s3://passed", activity.Classifier),
		ran("curl https://github.com/", activity.Person),
	})
	got := e.Proposals()
	if names(&e) != "s3://mine s3://strange" || got[0].OnlyBlocked() || !got[1].OnlyBlocked() {
		t.Errorf("the proposals are %+v", got)
	}
}
