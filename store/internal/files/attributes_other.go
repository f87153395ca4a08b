//go:build unix && !linux

package files

import (
	"os"
	"os/exec"
)

// copyAttributes gives the empty file f the access control list and extended attributes of the file at path. Without
// cgo, the system's cp is the only way to reach them.
func copyAttributes(f *os.File, path string) error {
	if err := exec.Command("/bin/cp", "-p", path, f.Name()).Run(); err != nil { //nolint:noctx // It copies one small file.
		return err
	}
	return f.Truncate(0)
}
