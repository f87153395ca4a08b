package state

import (
	"cmp"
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
	_, err = temp.Write(data)
	if err = cmp.Or(err, temp.Sync(), temp.Close()); err == nil {
		err = Rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // The first error is the one to report.
	}
	return err
}

// Rename is os.Rename, repeated for two seconds on Windows, which refuses to replace a file while an editor, an indexer
// or a virus scanner has it open.
func Rename(from, to string) error {
	return retry(runtime.GOOS, func() error { return os.Rename(from, to) })
}

func retry(goos string, rename func() error) error {
	for wait := time.Millisecond; ; wait *= 2 {
		err := rename()
		if err == nil || goos != "windows" || errors.Is(err, fs.ErrNotExist) || wait > 2*time.Second {
			return err
		}
		time.Sleep(wait)
	}
}
