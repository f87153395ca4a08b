//go:build !darwin && !windows

package store

func systemPolicy() policy { return policy{dir: "/etc/claude-code"} }
