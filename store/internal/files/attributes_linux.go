package files

import (
	"errors"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// copyAttributes gives f the extended attributes of the file at path. It fails only for those in the system namespace,
// which hold the access control lists.
func copyAttributes(f *os.File, path string) error {
	const longest = 64 << 10 // The kernel's limit on a value, and on the list of names.
	fd, buf := int(f.Fd()), make([]byte, longest)
	// The new file may have inherited a list from its folder that the old one does not have.
	err := unix.Fremovexattr(fd, "system.posix_acl_access")
	if err != nil && !errors.Is(err, unix.ENODATA) && !errors.Is(err, unix.ENOTSUP) {
		return err
	}
	n, err := unix.Listxattr(path, buf)
	if errors.Is(err, unix.ENOTSUP) {
		return nil
	} else if err != nil {
		return err
	}
	for name := range strings.SplitSeq(string(buf[:n]), "\x00") {
		n, err := unix.Getxattr(path, name, buf)
		if err == nil {
			err = unix.Fsetxattr(fd, name, buf[:n], 0)
		}
		if err != nil && strings.HasPrefix(name, "system.") {
			return err
		}
	}
	return nil
}
