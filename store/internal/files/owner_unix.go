//go:build unix

package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// Foreign reports whether path exists and belongs to another user.
func Foreign(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid()
}

// spareDescriptors returns how many file descriptors may be kept open for locks: a quarter of the process's limit.
func spareDescriptors() uint64 {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit) // An unknown limit spares none.
	return uint64(limit.Cur) / 4                         //nolint:unconvert // Its type differs between systems.
}

func identity(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

func hardLinks(_ string, info fs.FileInfo) uint64 {
	return uint64(info.Sys().(*syscall.Stat_t).Nlink) //nolint:unconvert // Its type differs between systems.
}

// keepAccess gives the empty file f the owner, group, mode and access control list of the file at path.
func keepAccess(f *os.File, path string, old fs.FileInfo) error {
	stat, perm := old.Sys().(*syscall.Stat_t), old.Mode().Perm()
	// Only root may give a file away, but a member may keep its group.
	if f.Chown(int(stat.Uid), int(stat.Gid)) != nil && f.Chown(-1, int(stat.Gid)) != nil {
		now, err := f.Stat()
		groupMatters := perm>>3&0o7 != perm&0o7
		if groupMatters && (err != nil || now.Sys().(*syscall.Stat_t).Gid != stat.Gid) {
			return errors.New("the file belongs to a group that you are not in, and a save would give it to another")
		}
	}
	if err := copyAttributes(f, path); err != nil {
		return fmt.Errorf("its access control list cannot be kept (%v)", err) //nolint:errorlint // Cause must not unwrap it.
	}
	_ = f.Chmod(perm) // A file system without modes may refuse.
	return nil
}
