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

// The limits on what one checkout can make vetting do.
const (
	maxVetFolders = 20_000
	maxVetBytes   = 64 << 20
)

// Vet says what the repository runs or allows once it is trusted. It reads nothing outside the repository.
func Vet(p *store.Project) []lint.Finding {
	return vet.Check(readCheckout(p, top(p, p.Places().Cwd), ""), p.Places(), p.Disk())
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
	head, base := top(p, p.Places().Cwd), top(p, folder)
	// A plain copy that lies in some repository, this one perhaps, is not that repository: it stands for the start folder.
	inHead, _ := filepath.Rel(head, p.Places().Cwd)
	if head == base || base != folder && filepath.Join(base, inHead) != folder {
		head, base = p.Places().Cwd, folder
	}
	return vet.Compare(readCheckout(p, base, head), readCheckout(p, head, base), p.Places(), p.Disk()), nil
}

// top returns the folder that trust in a start folder covers. A repository of dotfiles does not make that the home folder.
func top(p *store.Project, folder string) string {
	if repo, ok := gitrepo.Find(folder); ok && !files.Same(repo.Top, p.Places().Home) {
		return repo.Top
	}
	return folder
}

// checkoutReader collects the files of one checkout that Claude Code would load.
type checkoutReader struct {
	vet.Checkout
	// skip holds the folders that are not the checkout's: the other checkout, and the user's own configuration.
	skip           []string
	folders, bytes int
}

func readCheckout(p *store.Project, root, other string) vet.Checkout {
	r := &checkoutReader{Checkout: vet.Checkout{Root: root}, skip: []string{other, p.Places().ConfigDir}}
	r.Read = func(file string) []byte {
		data, _ := r.read(file)
		return data
	}
	// The index names the folders that have a .claude, which spares a search of the whole tree.
	starts, indexed := map[string]bool{".": true}, false
	if repo, ok := gitrepo.Find(root); ok && repo.Top == root {
		for name := range repo.Names() {
			if dir, ok := vet.StartFolder(name); ok && filepath.IsLocal(dir) {
				starts[dir] = true
			}
			indexed = true
		}
	}
	if rel, ok := model.Below(root, p.Places().Cwd); ok && indexed {
		starts[filepath.ToSlash(rel)] = true
	}
	for _, dir := range slices.Sorted(maps.Keys(starts)) {
		r.list(dir, !indexed)
	}
	return r.Checkout
}

// inside returns the real path of a file of the checkout, unless a link leads it out.
func (r *checkoutReader) inside(file string) (string, error) {
	resolved := files.Resolve(filepath.Join(r.Root, file))
	if _, ok := model.Below(r.Root, resolved); !ok {
		return "", fmt.Errorf("it is a link out of the repository, to %s, which permtui does not follow", resolved)
	}
	return resolved, nil
}

func (r *checkoutReader) read(file string) ([]byte, error) {
	resolved, err := r.inside(file)
	if err != nil {
		return nil, err
	} else if r.bytes > maxVetBytes {
		return nil, fmt.Errorf("the files before it are over permtui's limit of %d MiB together", maxVetBytes>>20)
	}
	data, err := files.Read(resolved, model.MaxFileBytes)
	r.bytes += len(data)
	return data, err
}

// list collects from a folder, and from those below it that Claude Code searches. With everywhere it takes the others too.
func (r *checkoutReader) list(dir string, everywhere bool) {
	resolved, err := r.inside(dir)
	var entries []fs.DirEntry
	switch r.folders++; {
	case r.folders == maxVetFolders:
		err = fmt.Errorf("it and what follows are past permtui's limit of %s", display.Count(maxVetFolders, "folder"))
	case r.folders > maxVetFolders,
		resolved != r.Root && err == nil && (slices.Contains(r.skip, resolved) || !files.IsDir(resolved)):
		return
	case err == nil:
		entries, err = os.ReadDir(resolved)
	}
	if err != nil {
		r.Sources = append(r.Sources, vet.Source{Path: dir, Err: files.Cause(err)})
	}
	if dir != "." && !vet.Leads(dir) && everywhere &&
		slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		return // Trust does not extend to a repository inside this one.
	}
	for _, e := range entries {
		switch name, link := path.Join(dir, e.Name()), e.Type()&fs.ModeSymlink != 0; {
		case e.Name() == ".git" || e.Name() == "node_modules" && !vet.Leads(dir):
		case vet.Wanted(name) && !files.IsDir(filepath.Join(resolved, e.Name())):
			if data, err := r.read(name); !errors.Is(err, fs.ErrNotExist) {
				r.Sources = append(r.Sources, vet.Source{Path: name, Data: data, Err: err})
			}
		case link && vet.Leads(name):
			if _, circles := model.Below(files.Resolve(filepath.Join(resolved, e.Name())), resolved); !circles || r.leadsOut(name) {
				r.list(name, false)
			}
		case e.IsDir() && vet.Leads(name):
			r.list(name, false)
		case e.IsDir() && everywhere:
			r.list(name, true)
		}
	}
}

func (r *checkoutReader) leadsOut(file string) bool {
	_, err := r.inside(file)
	return err != nil
}
