//go:build unix && !linux

package process

import "syscall"

// inspect sends the null signal. That fails for another user's process too, which cannot be one of ours.
func inspect(pid int) (start string, running bool) { return "", syscall.Kill(pid, 0) == nil }
