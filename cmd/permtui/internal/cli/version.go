package cli

import "runtime/debug"

// release is the version that Main was given.
var release string

// buildVersion returns the release's version, or else the one that the Go toolchain recorded.
func buildVersion() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
