package config

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"

	"permtui/model"
	"permtui/store/storetest"
)

func configure(t *testing.T, text string) *storetest.Env {
	t.Helper()
	env := storetest.New(t)
	dir, err := os.UserConfigDir()
	if err != nil {
		t.Fatal(err)
	}
	env.WriteFile(filepath.Join(dir, "permtui", "config.yaml"), text)
	return env
}

func load(args ...string) (Config, error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.String("theme", "", "")
	if err := flags.Parse(args); err != nil {
		return Config{}, err
	}
	return Load(flags, Screen{
		Themes: []string{"auto", "light", "dark", "none"},
		CheckKeys: func(keys map[string][]string) ([]string, error) {
			if _, ok := keys["fly"]; ok {
				return nil, errors.New(`unknown action "fly"`)
			}
			return nil, nil
		},
	})
}

func TestEveryKeyIsReadHoweverTheFileWasSaved(t *testing.T) {
	const text = "theme: dark\ndefault_scope: local\ngrant_lifetime: 15m\nclaude_path: ~/bin/claude\nbell: true\n" +
		"keys:\n  undo: Z\n  quit: [y, 0, ctrl+q]\n"
	for name, text := range map[string]string{
		"clean":        text,
		"yes and on":   strings.Replace(text, "bell: true", "bell: Yes\nnotify: on", 1),
		"BOM and CRLF": "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n"),
	} {
		t.Run(name, func(t *testing.T) {
			env := configure(t, text)
			want := Config{
				Theme: "dark", DefaultScope: model.Local, GrantLifetime: 15 * time.Minute, Bell: true, Notify: true,
				ClaudePath: filepath.Join(env.Home, "bin", "claude"),
				Keys:       map[string][]string{"undo": {"Z"}, "quit": {"y", "0", "ctrl+q"}},
			}
			if got, err := load(); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("got %+v, %v; want %+v", got, err, want)
			}
		})
	}
}

func TestAFlagBeatsAVariableWhichBeatsTheFile(t *testing.T) {
	check := func(want string, args ...string) {
		t.Helper()
		if got, err := load(args...); err != nil || got.Theme != want {
			t.Errorf("got %q, %v; want %q", got.Theme, err, want)
		}
	}
	configure(t, "")
	check("auto")
	configure(t, "theme: Dark")
	check("dark")
	t.Setenv("PERMTUI_THEME", "light")
	check("light")
	check("none", "--theme", "none")
}

func TestTheProjectIsNeverRead(t *testing.T) {
	env := storetest.New(t)
	t.Chdir(env.Project)
	for _, name := range []string{"config.yaml", "permtui/config.yaml", ".config/permtui/config.yaml"} {
		env.WriteFile(filepath.Join(env.Project, name), "theme: dark")
	}
	t.Setenv("XDG_CONFIG_HOME", "")
	for _, home := range []string{env.Home, "."} {
		t.Setenv("HOME", home)
		if got, err := load(); err != nil || got.Theme != "auto" {
			t.Errorf("with HOME=%s: got %q, %v", home, got.Theme, err)
		}
	}
}

func TestAMistakeIsNamed(t *testing.T) {
	for text, want := range map[string]string{
		"theme: pink":                `theme: unknown theme "pink"`,
		"theme: {dark: true}":        "theme: unknown theme",
		"thme: dark":                 `unknown key "thme"`,
		"default_scope: managed":     "default_scope: the managed scope is read-only",
		"grant_lifetime: 60":         `grant_lifetime: "60" is not a time`,
		"grant_lifetime: -1h":        `grant_lifetime: "-1h" is not a time`,
		"grant_lifetime: 25h":        `grant_lifetime: "25h" is not a time`,
		"claude_path: bin/claude":    `claude_path: "bin/claude" is a relative path`,
		"bell: loud":                 `bell: "loud" is neither true nor false`,
		"keys: z":                    "keys: write one action a line",
		"keys: {undo: }":             "keys: undo needs a key",
		"keys: {fly: f}":             `keys: unknown action "fly"`,
		"bell: true\n\ttheme: dark":  "yaml: line 2",
		"bell: true\nbell: false":    `yaml: unmarshal errors: line 2: mapping key "bell" already defined`,
		strings.Repeat("#", 1<<20+1): "the file is over the limit of 1 MiB",
	} {
		configure(t, text)
		if _, err := load(); err == nil || !strings.Contains(err.Error(), "config.yaml: "+want) {
			t.Errorf("%.30q: got %v, want %s", text, err, want)
		}
	}
}

func TestAMistakeNamesItsVariableOrFlag(t *testing.T) {
	configure(t, "theme: dark")
	t.Setenv("PERMTUI_THEME", "pink")
	if _, err := load(); err == nil || !strings.HasPrefix(err.Error(), "PERMTUI_THEME: theme: ") {
		t.Errorf("got %v", err)
	}
	if _, err := load("--theme=teal"); err == nil || !strings.HasPrefix(err.Error(), "--theme: theme: ") {
		t.Errorf("got %v", err)
	}
}
