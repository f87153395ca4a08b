package checkout

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/vet"
	"permtui/store/internal/files"
)

const (
	// maxScriptBytes is the size of the largest file that is compared by its text. A larger one is compared by digest.
	maxScriptBytes = 1 << 20
	// maxListed is the most files and folders that one call of List visits.
	maxListed = 20_000
)

// tree implements vet.Tree for the checkout in one folder. It follows no link out of that folder.
type tree struct{ root string }

// resolve returns the real path of a file of the checkout, unless a link leads it out.
func (t tree) resolve(file string) (string, error) {
	resolved := files.Resolve(filepath.Join(t.root, file))
	if _, ok := model.Below(t.root, resolved); !ok {
		return "", fmt.Errorf("it is a link out of the repository, to %s, which permtui does not follow", resolved)
	}
	return resolved, nil
}

func (t tree) File(file string) vet.File {
	resolved, err := t.resolve(file)
	if err != nil {
		return vet.File{Exists: true, Data: []byte(err.Error())}
	}
	info, err := os.Stat(resolved)
	if err != nil || info.IsDir() {
		return vet.File{}
	}
	data, err := files.Read(resolved, maxScriptBytes)
	if errors.Is(err, files.ErrTooLarge) {
		data, err = digest(resolved)
	}
	if err != nil {
		data = []byte(files.Cause(err).Error())
	}
	return vet.File{Exists: true, Executable: info.Mode()&0o100 != 0, Data: data}
}

func digest(path string) ([]byte, error) {
	f, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, f)
	return hash.Sum(nil), err
}

func (t tree) Names(dir string) (names, folders []string) {
	resolved, err := t.resolve(dir)
	if err != nil {
		return nil, nil
	}
	entries, _ := os.ReadDir(resolved) // What is no folder has no names.
	for _, e := range entries {
		if e.IsDir() || !e.Type().IsRegular() && files.IsDir(filepath.Join(resolved, e.Name())) {
			folders = append(folders, e.Name())
		} else {
			names = append(names, e.Name())
		}
	}
	return names, folders
}

func (t tree) List(dir string) ([]string, error) {
	var found []string
	listed := map[string]bool{}
	for queue := []string{dir}; len(queue) > 0; queue = queue[1:] {
		if len(found)+len(listed)+len(queue) > maxListed {
			return nil, fmt.Errorf("it is past permtui's limit of %s", display.Count(maxListed, "file"))
		}
		name := queue[0]
		resolved, err := t.resolve(name)
		if err != nil || !files.IsDir(resolved) {
			if name != dir {
				found = append(found, name)
			}
			continue
		}
		if listed[resolved] { // Links may lead in a circle.
			continue
		}
		listed[resolved] = true
		entries, err := os.ReadDir(resolved)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, files.Cause(err)
		}
		for _, e := range entries {
			if e.Name() != ".git" {
				queue = append(queue, path.Join(name, e.Name()))
			}
		}
	}
	return found, nil
}
