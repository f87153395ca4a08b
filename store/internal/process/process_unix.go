//go:build unix && !linux && !darwin

package process

import "syscall"

// inspect sends the null signal. That fails for another user's process too, which cannot be one of ours.
func inspect(pid int) status { return status{running: syscall.Kill(pid, 0) == nil} }
