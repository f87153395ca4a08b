package usage_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strconv"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
	"permtui/model/usage"
)

var (
	disk = modeltest.Disk{}
	noon = time.Date(2026, 1, 2, 12, 0, 0, 0, time.UTC)
)

// history builds calls written "COUNT[/DENIED] CALL", each an hour older than the one before.
func history(t testing.TB, lines ...string) model.History {
	t.Helper()
	var h model.History
	for i, line := range lines {
		counts, text, _ := strings.Cut(line, " ")
		count, denied, _ := strings.Cut(counts, "/")
		call, err := decide.ParseCall(text, modeltest.Places())
		if err != nil {
			t.Fatal(line, err)
		}
		past := model.PastCall{Call: call, Last: noon.Add(-time.Duration(i) * time.Hour)}
		past.Count, _ = strconv.Atoi(count)
		past.Denied, _ = strconv.Atoi(denied)
		h.Calls, h.Total, h.Since = append(h.Calls, past), h.Total+past.Count, past.Last
	}
	return h
}

func TestCount(t *testing.T) {
	s := modeltest.Settings("allow Bash(make *)", "allow Bash(make *)", "allow Bash(make a)", "allow Bash(cargo *)",
		"deny Read(.env)")
	h := history(t, "1 ls", "3 make a && make b", "2 make c", "4/4 cat .env")
	u := new(usage.Counter).Count(s, disk, h, model.History{})
	for i, want := range []usage.Use{
		{Matches: 5, Last: h.Calls[1].Last}, {Matches: 5, Last: h.Calls[1].Last}, {Matches: 3, Last: h.Calls[1].Last}, {},
		{Matches: 4, Last: h.Calls[3].Last},
	} {
		want.Since = h.Since
		if e := s.File(model.User).Entries[i]; u.Of(e) != want {
			t.Errorf("%s: got %v, want %v", e.Text, u.Of(e), want)
		}
	}
	if u.Since != h.Since {
		t.Error(u.Since)
	}
}

func TestReplay(t *testing.T) {
	before := modeltest.Settings("project allow Bash(cargo *)", "allow Bash(cargo *)")
	h := history(t, "30 make a", "8 make b", "2 uptime", "1 cargo check", "5 ls")
	change, err := usage.Edits(
		before,
		[]string{"allow:Bash(make:*)", "deny:Bash(uptime)"},
		[]string{"allow:Bash(cargo *)"},
	)
	after := before.With(change)
	if err != nil {
		t.Fatal(err)
	}
	for mode, want := range map[model.Mode]string{
		model.ModeDefault: "38 past calls would no longer prompt; 2 that ran would be denied; 1 that ran would prompt",
		model.ModeAuto: "38 past calls would skip the classifier; 2 that ran would be denied; " +
			"1 that ran would go to the classifier",
		model.ModeBypass: "2 past calls that ran would be denied",
	} {
		if impact, err := usage.Replay(t.Context(), before, after, disk, h, mode); err != nil || impact.Summary() != want {
			t.Errorf("%s: got %q, %v", mode, impact.Summary(), err)
		}
	}
	impact, _ := usage.Replay(t.Context(), before, after, disk, h, model.ModeDefault)
	if impact.Calls != 46 || impact.Changed != 41 || len(impact.Changes) != 4 || impact.Changes[0].Count != 30 ||
		!maps.Equal(impact.Before, map[model.Verdict]int{"allow": 8, "ask": 38, "deny": 0, "classifier": 0}) ||
		!maps.Equal(impact.After, map[model.Verdict]int{"allow": 43, "ask": 1, "deny": 2, "classifier": 0}) {
		t.Errorf("%+v", impact)
	}
	same, _ := usage.Replay(t.Context(), before, before, disk, h, model.ModeDefault)
	if same.Summary() != "No change for the 46 past calls" {
		t.Error(same.Summary())
	}
}

func TestReplayStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := modeltest.Settings()
	if _, err := usage.Replay(ctx, s, s, disk, history(t, "1 ls"), model.ModeDefault); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestEditedRefusesBadInput(t *testing.T) {
	s := modeltest.Settings()
	for spec, want := range map[string]string{
		"Bash(make:*)": "names no list", "alow:Bash": "unknown list",
		"deny:Bash(": "parenthesis", "soft-deny:A": "classifier",
	} {
		if _, err := usage.Edits(s, []string{spec}, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", spec, err)
		}
	}
	if _, err := usage.Edits(s, nil, []string{"allow:Bash"}); err == nil || !strings.Contains(err.Error(), "no file has") {
		t.Error(err)
	}
}

// busyHistory has the commands of .ci/make-history, with the numbers below n.
func busyHistory(t testing.TB, n int) model.History {
	forms := []string{
		"git diff --stat HEAD~%d",
		`git commit -m "Fix case %d"`,
		"git push origin topic-%d",
		"npm test -- --shard %d",
		"go test ./pkg%d/... 2>&1 | tail -20",
		"make target%d",
		"cd src && grep -rn item%d . | head",
		"docker compose logs web%d",
		"gh pr view %d --json title",
		"STAGE=dev ./deploy.sh %d",
		"python3 tools/job%d.py",
		"cargo check -p c%d",
	}
	lines := []string{fmt.Sprint(n*3/2, " git status"), fmt.Sprint(n*3/2, " npm run build && npm run lint")}
	for i := range n {
		for _, form := range forms {
			lines = append(lines, fmt.Sprint(1+i%2, " ", fmt.Sprintf(form, i)))
		}
		lines = append(lines, fmt.Sprintf("9 Read src/file%d.go", i))
	}
	return history(t, lines...)
}

func BenchmarkReplay(b *testing.B) {
	h, before, after := busyHistory(b, 1300), modeltest.Settings(), modeltest.Settings("allow Bash(make *)")
	for b.Loop() {
		if _, err := usage.Replay(b.Context(), before, after, disk, h, model.ModeDefault); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkSuggest(b *testing.B) {
	h := busyHistory(b, 1300)
	for b.Loop() {
		usage.Suggest(modeltest.Settings(), disk, h, model.ModeDefault)
	}
}
