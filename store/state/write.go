package state

import (
	"cmp"
	"os"
	"path/filepath"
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
