// Package files reads, locks and replaces files that other programs use at the same time, and that may be anything:
// a symlink, a pipe, a device.
package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"

	"permtui/store/state"
)

// ErrSpecial is the error for a file that could block a reader, or never end.
var ErrSpecial = errors.New("it is a pipe, socket or device, which permtui does not read")

// ErrTooLarge is the error for a file that is over the reader's limit.
var ErrTooLarge = errors.New("the file is over permtui's limit")

var (
	errFolder   = errors.New("it is a folder, not a file")
	errDangling = errors.New("does not exist")
)

// IsSystemError reports whether a read failed for a reason that says nothing about the file, such as a lack of file
// descriptors or memory. Another program, or a later try, may well read it.
func IsSystemError(err error) bool {
	aboutFile := []error{fs.ErrNotExist, fs.ErrPermission, syscall.ELOOP, syscall.ENOTDIR, syscall.ENAMETOOLONG,
		ErrSpecial, ErrTooLarge, errFolder, errDangling}
	return err != nil && !slices.ContainsFunc(aboutFile, func(target error) bool { return errors.Is(err, target) })
}

// Open opens a regular file for reading, and never blocks. The error is fs.ErrNotExist only if the file is plainly
// absent, and not for a dangling symlink. It does not name the path.
func Open(path string) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, whyAbsent(path)
	case err != nil:
		return nil, Cause(err)
	case info.IsDir():
		return nil, errFolder
	case !info.Mode().IsRegular():
		return nil, ErrSpecial
	}
	// The flag covers a pipe that takes the file's place after the check above.
	f, err := state.Open(path, syscall.O_NONBLOCK)
	return f, Cause(err)
}

// Read returns the bytes of a regular file, which are not nil even if it is empty. It fails as Open does, and with
// ErrTooLarge.
func Read(path string, limit int64) ([]byte, error) {
	f, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, Cause(err)
	}
	if info.Size() > limit {
		return nil, fmt.Errorf("%w of %d MiB", ErrTooLarge, limit>>20)
	}
	// Stopping at the reported size also avoids the endless files in /proc, whose size is 0.
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(f, info.Size()))
	return data.Bytes(), Cause(err)
}

func whyAbsent(path string) error {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Stat(path); err == nil {
			break
		}
		if target, err := os.Readlink(path); err == nil {
			return fmt.Errorf("%s is a symlink to %s, which %w", filepath.Base(path), target, errDangling)
		}
	}
	return fs.ErrNotExist
}

// Cause strips the operation and the path from an error of package os, since the path is often a temporary one.
func Cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// Resolve follows every symlink in an absolute path, dangling ones too. The part that does not exist is kept.
func Resolve(path string) string {
	hops := 40
	return resolve(path, &hops)
}

func resolve(path string, hops *int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	// No system takes a longer path, and each step up would cost a look at all of it.
	const longestPath = 4096
	path = filepath.Clean(path)
	if path == filepath.Dir(path) || len(path) > longestPath {
		return path
	}
	dir := resolve(filepath.Dir(path), hops)
	path = filepath.Join(dir, filepath.Base(path))
	target, err := os.Readlink(path)
	if err != nil || *hops == 0 {
		return path
	}
	*hops--
	return resolve(From(dir, target), hops)
}

// From returns path if it is absolute, and otherwise joins it to dir.
func From(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// IsLink reports whether the path's last element is a symlink.
func IsLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// List returns the names in a folder, in order. A folder that cannot be listed has none.
func List(dir string) []string {
	entries, _ := os.ReadDir(dir)
	names := make([]string, len(entries))
	for i, e := range entries {
		names[i] = e.Name()
	}
	return names
}

// IsDir reports whether the path leads to a folder.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Exists reports whether the path leads to anything.
func Exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// Stamp returns a text that changes when the file that path leads to is written, replaced, made or removed.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return fmt.Sprint(Cause(err), IsLink(path))
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano(), info.Mode(), identity(info))
}
