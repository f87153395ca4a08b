// Package checkout reads the files of a repository that Claude Code would load, and gives them to package vet.
package checkout

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
	"permtui/model/vet"
	"permtui/store"
	"permtui/store/internal/files"
	"permtui/store/internal/gitrepo"
)

// Limits on the work that vetting one checkout can take.
const (
	maxFolders = 20_000
	maxBytes   = 64 << 20
)

// Vet says what the repository runs or allows once it is trusted. It reads nothing outside the repository.
func Vet(p *store.Project) []lint.Finding {
	return vet.Check(readCheckout(p, trustedFolder(p, p.Places().Cwd), ""), p.Places(), p.Disk())
}

// VetAgainst says what is looser in the repository than in another checkout of it.
func VetAgainst(p *store.Project, folder string) ([]lint.Finding, error) {
	if info, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("the base %s: %w", folder, files.Cause(err))
	} else if !info.IsDir() {
		return nil, fmt.Errorf("the base %s is a file; give the folder of a checkout", folder)
	}
	other, err := p.Open(folder)
	if err != nil {
		return nil, err
	}
	folder = other.Places().Cwd
	head, base := trustedFolder(p, p.Places().Cwd), trustedFolder(p, folder)
	// A plain copy that lies inside some repository, perhaps this one, is compared with the start folder alone.
	inHead, _ := filepath.Rel(head, p.Places().Cwd)
	if head == base || base != folder && filepath.Join(base, inHead) != folder {
		head, base = p.Places().Cwd, folder
	}
	var userKinds model.KindArgs
	if user := p.Peek().File(model.User); user.HookProgram == model.Active {
		userKinds = user.KindArgs()
	}
	return vet.Compare(readCheckout(p, base, head), readCheckout(p, head, base), p.Places(), p.Disk(), userKinds), nil
}

// trustedFolder returns the folder that trust in a start folder covers: the top of its repository, unless that is the
// home folder, as with a repository of dotfiles.
func trustedFolder(p *store.Project, folder string) string {
	if repo, ok := gitrepo.Find(folder); ok && !p.IsHome(repo.Top) {
		return repo.Top
	}
	return folder
}

// reader collects the files of one checkout that Claude Code would load.
type reader struct {
	tree    tree
	sources []vet.Source
	// skip holds the folders that are not the checkout's: the other checkout, and the user's own configuration.
	skip           []string
	folders, bytes int
}

func readCheckout(p *store.Project, root, other string) vet.Checkout {
	r := &reader{tree: tree{root}, skip: []string{other, p.Places().ConfigDir}}
	// The index names the folders that have a .claude, which spares a search of the whole tree.
	starts, indexed := map[string]bool{".": true}, false
	if repo, ok := gitrepo.Find(root); ok && repo.Top == root {
		for name, err := range repo.Names() {
			if dir, ok := vet.StartFolder(name); ok && filepath.IsLocal(dir) {
				starts[dir] = true
			}
			indexed = err == nil
		}
	}
	if rel, ok := model.Below(root, p.Places().Cwd); ok && indexed {
		starts[filepath.ToSlash(rel)] = true
	}
	for _, dir := range slices.Sorted(maps.Keys(starts)) {
		r.list(dir, !indexed)
	}
	return vet.Checkout{Root: root, Sources: r.sources, Tree: r.tree}
}

func (r *reader) read(file string) ([]byte, error) {
	resolved, err := r.tree.resolve(file)
	if err != nil {
		return nil, err
	} else if r.bytes > maxBytes {
		return nil, fmt.Errorf("the files before it are over permtui's limit of %d MiB together", maxBytes>>20)
	}
	data, err := files.Read(resolved, model.MaxFileBytes)
	r.bytes += len(data)
	return data, err
}

// list collects the sources in a folder, and in those below it that Claude Code searches. With everywhere, it descends
// into all other folders too.
func (r *reader) list(dir string, everywhere bool) {
	resolved, err := r.tree.resolve(dir)
	var entries []fs.DirEntry
	r.folders++
	switch {
	case r.folders == maxFolders:
		err = fmt.Errorf("it and what follows are past permtui's limit of %s", display.Count(maxFolders, "folder"))
	case r.folders > maxFolders,
		resolved != r.tree.root && err == nil && (slices.Contains(r.skip, resolved) || !files.IsDir(resolved)):
		return
	case err == nil:
		entries, err = os.ReadDir(resolved)
	}
	if err != nil {
		r.sources = append(r.sources, vet.Source{Path: dir, Err: files.Cause(err)})
	}
	if dir != "." && !vet.IsSearched(dir) && everywhere &&
		slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		return // Trust does not extend to a repository inside this one.
	}
	for _, e := range entries {
		name, link := path.Join(dir, e.Name()), e.Type()&fs.ModeSymlink != 0
		switch {
		case e.Name() == ".git" || e.Name() == "node_modules" && !vet.IsSearched(dir):
		case vet.IsSource(name) && !files.IsDir(filepath.Join(resolved, e.Name())):
			if data, err := r.read(name); !errors.Is(err, fs.ErrNotExist) {
				r.sources = append(r.sources, vet.Source{Path: name, Data: data, Err: err})
			}
		case link && vet.IsSearched(name):
			_, isCycle := model.Below(files.Resolve(filepath.Join(resolved, e.Name())), resolved)
			if !isCycle || r.leadsOut(name) {
				r.list(name, false)
			}
		case e.IsDir() && vet.IsSearched(name):
			r.list(name, false)
		case e.IsDir() && everywhere:
			r.list(name, true)
		}
	}
}

func (r *reader) leadsOut(file string) bool {
	_, err := r.tree.resolve(file)
	return err != nil
}
