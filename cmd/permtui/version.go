package main

import "runtime/debug"

// version is set by the release build, with -ldflags "-X main.version=…".
var version string

// buildVersion returns the release's version, or else the one that the Go toolchain recorded.
func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
