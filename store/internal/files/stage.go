package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"permtui/store/state"
)

// Staged is a file's next content, complete on disk beside it. Once everything is staged, a full disk can no longer
// stop a change half way.
type Staged struct {
	path string
	// temp is empty if the file is to be removed.
	temp string
}

// Stage prepares to give the file at path, which is no symlink, this content, or to remove it if data is nil.
// An existing file keeps its mode, owner and access control list, or is refused; a new one gets perm, less the umask.
// The caller holds the file's lock.
func Stage(path string, data []byte, perm fs.FileMode) (Staged, error) {
	old, err := checkWritable(path)
	if err != nil || data == nil {
		return Staged{path: path}, err
	}
	prefix := "." + filepath.Base(path) + ".permtui-"
	Sweep(filepath.Dir(path), prefix)
	staged := Staged{path: path, temp: filepath.Join(filepath.Dir(path), prefix+rand.Text())}
	if old != nil {
		perm = 0o600 // Nobody else may open it before it has the old file's rights.
	}
	f, err := os.OpenFile(staged.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return Staged{}, Cause(err)
	}
	if old != nil {
		err = keepAccess(f, path, old)
	}
	if err == nil {
		_, err = f.Write(data)
	}
	if err = cmp.Or(err, f.Sync(), f.Close()); err != nil {
		staged.Discard()
		return Staged{}, Cause(err)
	}
	return staged, nil
}

// checkWritable refuses a file that the user could not write in place, since a rename would replace it regardless.
// It returns nil for an absent file.
func checkWritable(path string) (fs.FileInfo, error) {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, Cause(err)
	}
	defer f.Close()
	if err := Replaceable(path); err != nil {
		return nil, err
	}
	return f.Stat()
}

// Replaceable returns why a file must not be replaced, or nil. A read-only mode says what the owner wants, even to root.
// A file with several names could be changed only in place, where a crash would leave half of it.
func Replaceable(path string) error {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil
	case info.Mode().Perm()&0o222 == 0:
		return errors.New("the file is read-only")
	case hardLinks(path, info) > 1:
		return errors.New("the file has another name (a hard link), which would keep the old content; make that a symlink")
	}
	return nil
}

// Commit puts the staged content in the file's place, atomically.
func (s Staged) Commit() error {
	if s.temp == "" {
		return Cause(state.Remove(s.path))
	}
	if err := state.Rename(s.temp, s.path); err != nil {
		return Cause(err)
	}
	// This makes the rename outlast a power cut, on the systems that can sync a folder.
	if dir, err := os.Open(filepath.Dir(s.path)); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
	return nil
}

// Discard removes the staged content. After Commit it does nothing.
func (s Staged) Discard() {
	if s.temp != "" {
		_ = os.Remove(s.temp) // What stays is swept by the next save.
	}
}

// Sweep removes the files in dir whose names start with prefix: the temporary files of a writer that was killed.
func Sweep(dir, prefix string) {
	entries, _ := os.ReadDir(dir) // Leftovers do no harm, so failing to remove them is no error.
	for _, e := range entries {
		if strings.HasPrefix(e.Name(), prefix) {
			_ = os.Remove(filepath.Join(dir, e.Name()))
		}
	}
}
