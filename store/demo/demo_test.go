package demo

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/model/activity"
	"permtui/model/denial"
	"permtui/model/lint"
	"permtui/model/usage"
	"permtui/store/history"
	"permtui/store/inbox"
	"permtui/store/ops"
	"permtui/store/storetest"
)

type fixture struct {
	*Sandbox
	t       *testing.T
	source  history.Source
	inbox   *inbox.Inbox
	options inbox.GrantOptions
}

func start(t *testing.T) fixture {
	t.Helper()
	env := storetest.New(t)
	env.FakeClaude("touch " + env.Home + "/claude-ran")
	s, err := Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
		if _, err := os.Stat(s.root); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("the sandbox is still there: %v", err)
		}
		if entries, _ := os.ReadDir(env.Home); len(entries) != 1 {
			t.Errorf("the real home folder holds %v, want its project alone", entries)
		}
	})
	defaults, err := s.Store().Defaults(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	source := history.Source{ConfigDir: s.configDir(), Roots: s.Store().Roots()}
	options := inbox.GrantOptions{Defaults: defaults, Lifetime: time.Hour}
	return fixture{s, t, source, inbox.New(s.Store()), options}
}

func (f fixture) rows() []denial.Row {
	f.t.Helper()
	d, err := f.inbox.Denials(f.t.Context(), denial.Filter{Older: true}, nil)
	if err != nil {
		f.t.Fatal(err)
	}
	return d.Rows
}

// await returns the row of a command once it is ready.
func (f fixture) await(command string, ready func(denial.Row) bool) denial.Row {
	f.t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		for _, row := range f.rows() {
			if strings.HasPrefix(row.Call.Subject(), command) && ready(row) {
				return row
			}
		}
	}
	f.t.Fatalf("%s never got ready: %+v", command, f.rows())
	return denial.Row{}
}

func wakeable(row denial.Row) bool { return row.Wakeable }

func TestTheSettingsAreReadAndHaveProblems(t *testing.T) {
	f := start(t)
	settings := f.Store().Load()
	for _, file := range settings.Files {
		if _, inside := model.Below(f.root, file.Path); !inside || file.Invalid != nil || len(file.Entries) == 0 {
			t.Errorf("%s is outside the sandbox, invalid or empty: %v", file.Path, file.Invalid)
		}
	}
	if !settings.Trusted || !f.Store().Hooks(settings).Working() {
		t.Errorf("trusted: %v, hooks: %+v", settings.Trusted, f.Store().Hooks(settings))
	}
	findings := lint.Check(settings, f.Store().Disk())
	codes := []lint.Code{lint.SingleSlash, lint.Inert, lint.Shadowed, lint.Redundant, lint.Fragment, lint.Broad}
	for _, code := range codes {
		if !slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.Code == code }) {
			t.Errorf("no finding is %s: %+v", code, findings)
		}
	}
}

func TestTheHistoryGivesSuggestionsAndDenials(t *testing.T) {
	f := start(t)
	past, _, err := f.source.Calls(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := usage.Suggest(f.Store().Load(), f.Store().Disk(), past, model.ModeDefault).Rules; len(got) < 3 {
		t.Errorf("%d calls give only %+v", past.Total, got)
	}
	rows := f.rows()
	kinds := []denial.Kind{denial.Classifier, denial.NoVerdict, denial.Rule, denial.Mode, denial.Hook, denial.User}
	for _, kind := range kinds {
		if !slices.ContainsFunc(rows, func(r denial.Row) bool { return r.Kind == kind }) {
			t.Errorf("no denial is of kind %s", kind)
		}
	}
}

func TestThePretendSessionAnswersARetry(t *testing.T) {
	f := start(t)
	if err := f.inbox.Retry(f.t.Context(), f.await("kubectl", wakeable), f.options); err != nil {
		t.Fatal(err)
	}
	f.await("kubectl", func(row denial.Row) bool { return row.State == denial.Ran })
}

func TestTheHardDenyCannotBeApproved(t *testing.T) {
	f := start(t)
	err := f.inbox.Retry(f.t.Context(), f.await("pg_dump", wakeable), f.options)
	if ruling, ok := errors.AsType[*inbox.RulingError](err); !ok || ruling.Eligibility != denial.Refused {
		t.Errorf("got %v, want a refusal", err)
	}
}

func TestTheDigestHasANightToReview(t *testing.T) {
	p := ops.New(start(t).Store())
	since := p.LastLook(time.Now())
	q := ops.ActivityQuery{Filter: activity.Filter{WithDenied: true}, All: true, Since: since, Follow: true}
	explainer, all := p.NewExplainer(), activity.Digests{}
	totals, err := p.Activity(t.Context(), q, explainer, func(r activity.Row) error {
		all.Add(r)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	first := all.Finish(totals.Sessions, explainer, q.Since, time.Now())[0]
	if first.Where.Project() != "api" || len(first.Risky) != 1 || len(first.Files) != 3 || len(first.Hosts) == 0 ||
		first.Failed != 1 || first.Waited != 47*time.Minute {
		t.Errorf("got %+v", first)
	}
}
