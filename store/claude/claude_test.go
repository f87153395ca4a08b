package claude

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permtui/model"
	"permtui/store/storetest"
)

func newRunner(t *testing.T) (Runner, *storetest.Env) {
	env := storetest.New(t)
	return Runner{Home: env.Home, CacheDir: filepath.Join(env.Home, "state")}, env
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("the error is %v, want one with %q", err, text)
	}
}

func TestDefaultsAreCachedUntilTheExecutableChanges(t *testing.T) {
	r, env := newRunner(t)
	want := func(rule string, runs int) {
		t.Helper()
		rules, err := r.Defaults(t.Context())
		calls := env.ReadFile(filepath.Join(env.Home, "calls"))
		if err != nil || !slices.Equal(rules.SoftDeny, []string{rule}) ||
			calls != strings.Repeat("auto-mode defaults\n", runs) {
			t.Fatalf("the rules are %+v (%v) after the calls %q", rules, err, calls)
		}
	}
	env.FakeClaude(`echo "$@" >> calls; echo '{"soft_deny": ["old"]}'`)
	want("old", 1)
	want("old", 1)
	env.FakeClaude(`echo "$@" >> calls; echo '{"soft_deny": ["newer"]}'`)
	want("newer", 2)
	if err := os.Truncate(filepath.Join(r.CacheDir, "defaults.json"), 20); err != nil {
		t.Fatal(err)
	}
	want("newer", 3)
}

func TestWithoutClaude(t *testing.T) {
	r, _ := newRunner(t)
	for _, r.Name = range []string{"", "~/bin/claude"} {
		_, defaultsErr := r.Defaults(t.Context())
		_, critiqueErr := r.Critique(t.Context())
		if !errors.Is(defaultsErr, ErrNotFound) || !errors.Is(critiqueErr, ErrNotFound) {
			t.Errorf("with %q: %v, %v", r.Name, defaultsErr, critiqueErr)
		}
	}
}

func TestAFailingClaude(t *testing.T) {
	r, env := newRunner(t)
	for script, want := range map[string]string{
		"echo 'unknown command' >&2; exit 3": "unknown command (exit status 3)",
		"echo Welcome":                       "did not print the rules",
		"echo '{}'":                          "did not print the rules",
		"while printf '%9999s'; do :; done":  "failed",
	} {
		env.FakeClaude(script)
		_, err := r.Defaults(t.Context())
		wantError(t, err, want)
	}
	_, err := r.run(t.Context(), 20*time.Millisecond, env.FakeClaude("exec sleep 60"), "auto-mode", "defaults")
	wantError(t, err, "did not finish in 20ms")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Defaults(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestCritiqueRunsAtHomeOnTheGivenSettings(t *testing.T) {
	r, env := newRunner(t)
	env.FakeClaude(`echo "$PWD $CLAUDE_CONFIG_DIR $*"`)
	r.Settings, r.ConfigDir = "{}", "/config"
	text, err := r.Critique(t.Context())
	if want := env.Home + " /config --settings {} auto-mode critique"; text != want || err != nil {
		t.Errorf("Critique() = %q, %v, want %q", text, err, want)
	}
}

func TestSampleRulesNeverRunClaude(t *testing.T) {
	r, env := newRunner(t)
	env.FakeDefaults(model.AutoRules{Allow: []string{"real"}})
	r.Sample = &model.AutoRules{Allow: []string{"sample"}}
	if rules, err := r.Defaults(t.Context()); rules != r.Sample || err != nil {
		t.Errorf("Defaults() = %v, %v", rules, err)
	}
	_, err := r.Critique(t.Context())
	wantError(t, err, "sample settings")
}
