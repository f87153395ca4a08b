// Permtui shows and edits Claude Code's permission settings, and answers the calls that wait or were blocked.
package main

import (
	"os"

	"permtui/cmd/permtui/internal/cli"
	"permtui/cmd/permtui/internal/early"
)

// version is set by the release build, with -ldflags "-X main.version=…".
var version string

func main() {
	early.RestoreEnvironment()
	os.Exit(cli.Main(version))
}
