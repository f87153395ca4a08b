package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

// WriteFile replaces the file at path with one of mode 0600 that holds data. A reader sees the old content or the new,
// never a part. The folder must exist. While it works there is a file beside path whose name starts with a dot.
func WriteFile(path string, data []byte) error {
	temp, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	return Commit(temp, data, path)
}

// Commit writes data to the new file temp, syncs and closes it, and renames it to path. If it fails, temp is removed
// and path is as it was.
func Commit(temp *os.File, data []byte, path string) error {
	_, err := temp.Write(data)
	if err == nil {
		err = temp.Sync()
	}
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = retry(runtime.GOOS, func() error { return os.Rename(temp.Name(), path) })
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // The first error is the one to report.
	}
	return err
}

// retry repeats a rename for about a second on Windows, which refuses to replace a file while an editor, an indexer or
// a virus scanner has it open.
func retry(goos string, rename func() error) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := rename()
		if err == nil || goos != "windows" || errors.Is(err, fs.ErrNotExist) || wait > time.Second {
			return err
		}
		time.Sleep(wait)
	}
}
