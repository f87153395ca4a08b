package store

import (
	"context"
	"os"

	"permtui/model"
	"permtui/store/claude"
)

// Claude returns a runner of the Claude Code executable that sees the same settings as the machine.
func (m *Machine) Claude() claude.Runner {
	runner := claude.Runner{
		Name: m.options.Claude, Home: m.places.Home, Settings: m.options.Settings,
		CacheDir: m.StateDir(), Sample: m.options.Defaults,
	}
	// Setting the variable also moves .claude.json, so it is passed on only where the user has set it.
	if m.options.ConfigDir != "" || os.Getenv("CLAUDE_CONFIG_DIR") != "" {
		runner.ConfigDir = m.places.ConfigDir
	}
	return runner
}

// Defaults returns auto mode's built-in rules.
func (m *Machine) Defaults(ctx context.Context) (*model.AutoRules, error) {
	return m.Claude().Defaults(ctx)
}
