// Package config reads permtui's own configuration: flags, then PERMTUI_* variables, then the user's config.yaml. It
// never looks in the project, so a cloned repository cannot rebind a key or name a program to run.
package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"

	"permtui/model"
)

const (
	envPrefix    = "PERMTUI_"
	keysKey      = "keys"
	maxFileBytes = 1 << 20
	maxLifetime  = 24 * time.Hour
)

// Config is permtui's own configuration.
type Config struct {
	Theme string
	// Keys maps an action's name to the keys that replace its usual ones.
	Keys          map[string][]string
	DefaultScope  model.Scope
	GrantLifetime time.Duration
	// ClaudePath is the claude executable. It is empty for the one on PATH.
	ClaudePath string
	Bell       bool
	// Notify raises a desktop notification when a prompt or a denial arrives.
	Notify bool
	// Notices has a sentence for each part of the configuration that is ignored.
	Notices []string
}

// Default returns the configuration of a user who has set nothing.
func Default() Config {
	return Config{Theme: "auto", DefaultScope: model.User, GrantLifetime: time.Hour, Notify: true}
}

// Screen holds what only the screen knows about the configuration.
type Screen struct {
	Themes    []string
	CheckKeys func(map[string][]string) (notices []string, err error)
}

// setting is a single-valued key. Its flag has the same name, with hyphens.
type setting struct {
	key   string
	parse func(text string) error
}

func (c *Config) settings(screen Screen) []setting {
	return []setting{
		{"theme", func(text string) (err error) { c.Theme, err = parseTheme(text, screen.Themes); return err }},
		{"default_scope", func(text string) (err error) { c.DefaultScope, err = model.ParseScope(text); return err }},
		{"grant_lifetime", func(text string) (err error) { c.GrantLifetime, err = parseLifetime(text); return err }},
		{"claude_path", func(text string) (err error) { c.ClaudePath, err = parseProgram(text); return err }},
		{"bell", func(text string) (err error) { c.Bell, err = parseBool(text); return err }},
		{"notify", func(text string) (err error) { c.Notify, err = parseBool(text); return err }},
	}
}

// Load reads the configuration. An error names the key at fault and where it was set.
func Load(flags *pflag.FlagSet, screen Screen) (Config, error) {
	c, v := Default(), viper.New()
	if err := readFile(v); err != nil {
		return Config{}, fmt.Errorf("%s: %w", v.ConfigFileUsed(), err)
	}
	settings := c.settings(screen)
	if err := checkNames(v, settings); err != nil {
		return Config{}, fmt.Errorf("%s: %w", v.ConfigFileUsed(), err)
	}
	for _, s := range settings {
		if err := s.load(v, flags); err != nil {
			return Config{}, err
		}
	}
	var err error
	c.Keys, err = parseKeys(v.Get(keysKey))
	if len(c.Keys) > 0 {
		c.Notices, err = screen.CheckKeys(c.Keys)
	}
	if err != nil {
		return Config{}, fmt.Errorf("%s: %s: %w", v.ConfigFileUsed(), keysKey, err)
	}
	return c, nil
}

// readFile reads config.yaml. A user with no such file, or no configuration folder, has set nothing.
func readFile(v *viper.Viper) error {
	dir, _ := os.UserConfigDir()
	if !filepath.IsAbs(dir) {
		return nil
	}
	v.SetConfigFile(filepath.Join(dir, "permtui", "config.yaml"))
	info, err := os.Stat(v.ConfigFileUsed())
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return errors.Unwrap(err)
	case !info.Mode().IsRegular():
		return errors.New("this is not a regular file")
	case info.Size() > maxFileBytes:
		return fmt.Errorf("the file is over the limit of %d MiB", maxFileBytes>>20)
	}
	var invalid viper.ConfigParseError
	if err = v.ReadInConfig(); errors.As(err, &invalid) {
		return errors.New(strings.Join(strings.Fields(invalid.Unwrap().Error()), " "))
	}
	return err
}

func checkNames(v *viper.Viper, settings []setting) error {
	names := []string{keysKey}
	for _, s := range settings {
		names = append(names, s.key)
	}
	for _, path := range slices.Sorted(slices.Values(v.AllKeys())) {
		if name, _, _ := strings.Cut(path, "."); !slices.Contains(names, name) {
			return fmt.Errorf("unknown key %q; the keys are %s", name, strings.Join(names, ", "))
		}
	}
	return nil
}

func (s setting) load(v *viper.Viper, flags *pflag.FlagSet) error {
	variable, source := envPrefix+strings.ToUpper(s.key), v.ConfigFileUsed()
	if err := v.BindEnv(s.key, variable); err != nil {
		return err
	}
	if os.Getenv(variable) != "" {
		source = variable
	}
	if flag := flags.Lookup(strings.ReplaceAll(s.key, "_", "-")); flag != nil && flag.Changed {
		source = "--" + flag.Name
		if err := v.BindPFlag(s.key, flag); err != nil {
			return err
		}
	}
	if !v.IsSet(s.key) {
		return nil
	}
	if err := s.parse(fmt.Sprint(v.Get(s.key))); err != nil {
		return fmt.Errorf("%s: %s: %w", source, s.key, err)
	}
	return nil
}

func parseTheme(text string, themes []string) (string, error) {
	name := strings.ToLower(strings.TrimSpace(text))
	if !slices.Contains(themes, name) {
		return "", fmt.Errorf("unknown theme %q; use one of %s", text, strings.Join(themes, ", "))
	}
	return name, nil
}

func parseLifetime(text string) (time.Duration, error) {
	lifetime, err := time.ParseDuration(text)
	if err != nil || lifetime < time.Second || lifetime > maxLifetime {
		return 0, fmt.Errorf("%q is not a time from 1s to 24h; write it with its unit, as in 15m or 2h", text)
	}
	return lifetime, nil
}

// parseProgram refuses a relative path, which would name a program of whatever project permtui runs in.
func parseProgram(text string) (string, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(text), "~/"); ok {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	if text != "" && !filepath.IsAbs(text) {
		return "", fmt.Errorf("%q is a relative path; write the whole path, or start it with ~/", text)
	}
	return text, nil
}

// parseBool also takes the words that YAML 1.1 did.
func parseBool(text string) (bool, error) {
	if value, ok := map[string]bool{"yes": true, "on": true, "no": false, "off": false}[strings.ToLower(text)]; ok {
		return value, nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, fmt.Errorf("%q is neither true nor false", text)
	}
	return value, nil
}

// parseKeys reads a YAML mapping from an action to one key or a list of keys.
func parseKeys(value any) (map[string][]string, error) {
	actions, isMapping := value.(map[string]any)
	if !isMapping && value != nil {
		return nil, errors.New(`write one action a line below it, as in "undo: z" or "undo: [z, ctrl+z]"`)
	}
	keys := map[string][]string{}
	for action, bound := range actions {
		list, isList := bound.([]any)
		if !isList {
			list = []any{bound}
		}
		keys[action] = []string{}
		for _, key := range list {
			switch key.(type) {
			case string, int:
				keys[action] = append(keys[action], fmt.Sprint(key))
			default:
				return nil, fmt.Errorf("%s needs a key or a list of keys; put punctuation in quotes", action)
			}
		}
	}
	return keys, nil
}
