//go:build !windows

package storetest

import "os"

// MakeExecutable turns a shell script into a program, and returns that program's path.
func MakeExecutable(script string) (string, error) { return script, os.Chmod(script, 0o755) }
