package store

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"permtui/model"
)

func TestDefaultsAreCachedUntilTheExecutableChanges(t *testing.T) {
	r := newRig(t)
	calls := filepath.Join(r.Home, "calls")
	want := func(rule, log string) {
		t.Helper()
		rules, err := r.reopen(Options{}).Defaults(t.Context())
		r.ok(err)
		if !slices.Equal(rules.SoftDeny, []string{rule}) || r.ReadFile(calls) != log {
			t.Fatalf("the rules are %+v after the calls %q", rules, r.ReadFile(calls))
		}
	}
	const call = "auto-mode defaults\n"
	r.FakeClaude(`echo "$@" >> calls; echo '{"soft_deny": ["old"]}'`)
	want("old", call)
	want("old", call)
	r.FakeClaude(`echo "$@" >> calls; echo '{"soft_deny": ["newer"]}'`)
	want("newer", call+call)
	r.ok(os.Truncate(filepath.Join(r.StateDir(), "defaults.json"), 20))
	want("newer", call+call+call)
}

func TestWithoutClaude(t *testing.T) {
	r := newRig(t)
	for _, path := range []string{"", "~/bin/claude"} {
		s := r.reopen(Options{Claude: path})
		_, defaultsErr := s.Defaults(t.Context())
		_, critiqueErr := s.Critique(t.Context())
		if !errors.Is(defaultsErr, ErrNoClaude) || !errors.Is(critiqueErr, ErrNoClaude) {
			t.Errorf("with %q: %v, %v", path, defaultsErr, critiqueErr)
		}
	}
}

func TestAFailingClaude(t *testing.T) {
	r := newRig(t)
	for script, want := range map[string]string{
		"echo 'unknown command' >&2; exit 3": "unknown command (exit status 3)",
		"echo Welcome":                       "did not print the rules",
		"echo '{}'":                          "did not print the rules",
		"exec cat /dev/zero":                 "failed",
	} {
		r.FakeClaude(script)
		_, err := r.Defaults(t.Context())
		r.wantError(err, want)
	}
	_, err := r.runClaude(t.Context(), 20*time.Millisecond, r.FakeClaude("exec sleep 60"), "auto-mode", "defaults")
	r.wantError(err, "did not finish in 20ms")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Defaults(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestCritique(t *testing.T) {
	r := newRig(t)
	r.FakeClaude(`echo "$PWD $*"`)
	text, err := r.reopen(Options{Settings: "{}"}).Critique(t.Context())
	if want := r.Home + " --settings {} auto-mode critique"; text != want || err != nil {
		t.Errorf("Critique() = %q, %v, want %q", text, err, want)
	}
}

func TestFixedDefaultsNeverRunClaude(t *testing.T) {
	r := newRig(t)
	r.FakeDefaults(model.AutoRules{Allow: []string{"real"}})
	fixed := &model.AutoRules{Allow: []string{"sample"}}
	r = r.reopen(Options{Defaults: fixed})
	if rules, err := r.Defaults(t.Context()); rules != fixed || err != nil {
		t.Errorf("Defaults() = %v, %v", rules, err)
	}
	_, err := r.Critique(t.Context())
	r.wantError(err, "sample settings")
}
