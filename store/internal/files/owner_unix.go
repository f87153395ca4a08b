//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

// Foreign reports whether path exists and belongs to another user.
func Foreign(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && int(info.Sys().(*syscall.Stat_t).Uid) != os.Geteuid()
}

func identity(info fs.FileInfo) uint64 { return info.Sys().(*syscall.Stat_t).Ino }

// keepOwner gives f the owner and group of the file that it replaces, as far as the user may.
func keepOwner(f *os.File, old fs.FileInfo) {
	stat := old.Sys().(*syscall.Stat_t)
	if f.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = f.Chown(-1, int(stat.Gid)) // Only root may give a file away, but a member may keep its group.
	}
}
