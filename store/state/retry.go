package state

import (
	"errors"
	"io/fs"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Windows refuses to rename, replace or remove a file while a reader has it open, be that an editor, a virus scanner or
// another permtui, and refuses to open one while it is being renamed. There, these functions try for some seconds.

// Rename is os.Rename, repeated on Windows.
func Rename(from, to string) error {
	return retry(runtime.GOOS, exists, func() error { return os.Rename(from, to) })
}

// Remove is os.Remove, repeated on Windows.
func Remove(path string) error {
	return retry(runtime.GOOS, inUse, func() error { return os.Remove(path) })
}

// Open opens a file for reading, with any further flags of os.OpenFile. It is repeated on Windows.
func Open(path string, flags int) (file *os.File, err error) {
	err = retry(runtime.GOOS, inUse, func() (err error) {
		file, err = os.OpenFile(path, os.O_RDONLY|flags, 0)
		return err
	})
	return file, err
}

// ReadFile is os.ReadFile, repeated on Windows.
func ReadFile(path string) (data []byte, err error) {
	err = retry(runtime.GOOS, inUse, func() (err error) {
		data, err = os.ReadFile(path)
		return err
	})
	return data, err
}

// errSharingViolation has Windows' number. A file that cannot be replaced gives "access denied" instead.
const errSharingViolation = syscall.Errno(32)

func inUse(err error) bool  { return errors.Is(err, errSharingViolation) }
func exists(err error) bool { return !errors.Is(err, fs.ErrNotExist) }

func retry(goos string, mayPass func(error) bool, try func() error) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := try()
		if err == nil || goos != "windows" || !mayPass(err) || wait > 2*time.Second {
			return err
		}
		time.Sleep(wait)
	}
}
