package store_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"permtui/model/lint"
	"permtui/store"
	"permtui/store/storetest"
)

func silenceStore(t *testing.T) (s *store.Project, env *storetest.Env, file string) {
	t.Helper()
	env = storetest.New(t)
	s, err := store.Open(store.Options{Project: env.Project, ManagedDir: env.ManagedDir})
	if err != nil {
		t.Fatal(err)
	}
	return s, env, filepath.Join(s.StateDir(), "silenced.json")
}

func TestSilencesAreKeptWithoutSecrets(t *testing.T) {
	s, env, file := silenceStore(t)
	code, leak := lint.Silence{Code: lint.Broad}, lint.Silence{Code: lint.Secret, Rule: "Bash(PGPASSWORD=hunter2 psql)"}
	expect := func(err error, want ...lint.Silence) {
		t.Helper()
		if got, readErr := s.Silences(); err != nil || readErr != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v, %v; want %v", got, err, readErr, want)
		}
	}
	expect(nil)
	expect(s.Silence(code), code)
	expect(s.Silence(code), code)
	expect(s.Silence(leak), code, leak.Masked())
	if text := env.ReadFile(file); strings.Contains(text, "hunter2") {
		t.Error(text)
	}
	env.WriteFile(file, "\ufeff"+strings.ReplaceAll(env.ReadFile(file), "\n", "\r\n"))
	expect(s.Unsilence(leak), code)
	expect(s.Unsilence(leak), code)
	if s.Silence(lint.Silence{Code: "nope"}) == nil {
		t.Error("an unknown code was silenced")
	}
}

func TestUnreadableSilencesAreLeftAlone(t *testing.T) {
	s, env, file := silenceStore(t)
	for text, want := range map[string]string{`{"version": 2}`: "upgrade permtui", `{"version"`: "fix the file"} {
		env.WriteFile(file, text)
		if err := s.Silence(lint.Silence{Code: lint.Broad}); err == nil || !strings.Contains(err.Error(), want) ||
			env.ReadFile(file) != text {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestConcurrentSilencesAreAllKept(t *testing.T) {
	const writers = 8
	s, _, _ := silenceStore(t)
	var all sync.WaitGroup
	for i := range writers {
		all.Go(func() {
			if err := s.Silence(lint.Silence{Code: lint.Inert, Rule: fmt.Sprint("Write(", i, ")")}); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
	if got, err := s.Silences(); len(got) != writers {
		t.Error(got, err)
	}
}
