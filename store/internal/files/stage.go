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

// Staged is a file's next content, complete on disk. Once everything is staged, a full disk can no longer stop a change
// half way. The content lies beside the file in a private folder that git ignores, since a killed writer leaves it
// there and it may hold secrets.
type Staged struct {
	path string
	// temp is empty if the file is to be removed.
	temp string
}

// Stage prepares to give the file at path, which must not be a symlink, this content, or to remove it if data is nil.
// An existing file keeps its mode, owner and access control list, or is refused; a new one gets perm, less the umask.
// The caller holds the file's lock.
func Stage(path string, data []byte, perm fs.FileMode) (Staged, error) {
	old, err := checkWritable(path)
	if err != nil || data == nil {
		return Staged{path: path}, err
	}
	RemoveStaged(path)
	staged := Staged{path: path, temp: filepath.Join(filepath.Dir(path), stagingPrefix(path)+rand.Text(), stagedName)}
	if err := makeIgnoredFolder(filepath.Dir(staged.temp)); err != nil {
		staged.Discard()
		return Staged{}, Cause(err)
	}
	if old != nil {
		perm = 0o600 // Nobody else may open it before it has the old file's rights.
	}
	f, err := os.OpenFile(staged.temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		staged.Discard()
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

// stagedName is the name of the new content in its staging folder.
const stagedName = "next"

func stagingPrefix(path string) string { return "." + filepath.Base(path) + ".permtui-" }

func makeIgnoredFolder(dir string) error {
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600)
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

// Replaceable returns why a file must not be replaced, or nil. A read-only file is refused even for root. A file with
// several names could be changed only in place, where a crash would leave half of it.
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

// Discard removes the staging folder, and the content if it was not committed.
func (s Staged) Discard() {
	if s.temp != "" {
		removeTemporary(filepath.Dir(s.temp))
	}
}

// RemoveStaged removes what a killed writer staged for the file at path.
func RemoveStaged(path string) { Sweep(filepath.Dir(path), stagingPrefix(path)) }

// Sweep removes the temporary files and staging folders in dir whose names start with prefix.
func Sweep(dir, prefix string) {
	for _, name := range List(dir) {
		if strings.HasPrefix(name, prefix) {
			removeTemporary(filepath.Join(dir, name))
		}
	}
}

// removeTemporary removes a file or a staging folder, whose .gitignore goes only after the content that it hides. What
// cannot be removed is left to the next save.
func removeTemporary(path string) {
	if !IsLink(path) {
		if err := os.Remove(filepath.Join(path, stagedName)); err == nil || errors.Is(err, fs.ErrNotExist) {
			_ = os.Remove(filepath.Join(path, ".gitignore"))
		}
	}
	_ = os.Remove(path)
}
