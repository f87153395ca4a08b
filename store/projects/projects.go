// Package projects finds every project that Claude Code knows, and looks at them together.
package projects

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"permtui/model"
	"permtui/store"
	"permtui/store/history"
)

// Folder is a place where sessions start, with settings of its own.
type Folder struct {
	Path string
	// Repository is the project that the folder belongs to, if it is a worktree, or a subfolder with its own settings.
	Repository string
	Worktree   bool
	// Gone reports that the folder no longer exists. Err is why one that does cannot be opened.
	Gone bool
	Err  error
	// LastUsed is zero if no transcript is left. Sessions counts those that run. A repository's include its folders'.
	LastUsed time.Time
	Sessions int
	// Project is nil if the folder is gone or cannot be opened.
	Project *store.Project

	// starts are the start folders that the folder stands for: itself, and the subfolders with no settings of their own.
	starts []string
}

// Known returns the folders that Claude Code's trust record names, which takes no look at the transcripts.
func Known(current *store.Project) []Folder {
	folders, _ := find(current, nil, nil) // Find reports a record that cannot be read.
	return folders
}

// Find returns every project, from the trust record and the transcripts: the last used first, each followed by its
// worktrees and subfolders, and those that are gone at the end. The current one is among them if it has settings. If
// either cannot be read, it returns the rest with the error.
func Find(ctx context.Context, current *store.Project) ([]Folder, error) {
	source := history.Source{ConfigDir: current.ConfigDir()}
	starts, err := source.Starts(ctx)
	folders, trustErr := find(current, starts, source.Running())
	return folders, cmp.Or(err, trustErr)
}

func find(current *store.Project, starts []history.Start, running []history.Live) ([]Folder, error) {
	f := finder{machine: current.Machine, byPath: map[string]*Folder{}, byStart: map[string]*Folder{}}
	known, err := current.KnownFolders()
	for _, path := range known {
		f.use(path, time.Time{}, 0)
	}
	for _, start := range starts {
		f.use(start.Path, start.LastUsed, 0)
	}
	for _, live := range running {
		f.use(live.Cwd, time.Time{}, 1)
	}
	if current.HasOwnFiles() {
		f.use(current.Places().Cwd, time.Time{}, 0)
	}
	return f.sorted(), err
}

// finder turns start folders into Folders.
type finder struct {
	machine         *store.Machine
	byPath, byStart map[string]*Folder
}

// use counts a use of a start folder for its Folder, and for that one's repository.
func (f *finder) use(start string, when time.Time, sessions int) {
	if !filepath.IsAbs(start) {
		return
	}
	if f.byStart[start] == nil {
		folder := f.folder(filepath.Clean(start))
		f.byStart[start], folder.starts = folder, append(folder.starts, start)
	}
	for folder := f.byStart[start]; folder != nil; folder = f.byPath[folder.Repository] {
		folder.Sessions += sessions
		if when.After(folder.LastUsed) {
			folder.LastUsed = when
		}
	}
}

// folder returns the Folder that stands for a start folder.
func (f *finder) folder(path string) *Folder {
	if known := f.byPath[path]; known != nil {
		return known
	}
	p, err := f.machine.Open(path)
	folder := &Folder{Path: path, Project: p}
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		// Claude Code makes and removes these worktrees by itself.
		if repository, _, ok := strings.Cut(path, filepath.FromSlash("/.claude/worktrees/")); ok && repository != "" {
			return f.folder(repository)
		}
		folder.Gone = true
	case err != nil:
		folder.Err = err
	case p.Places().Cwd != path:
		return f.folder(p.Places().Cwd)
	case p.Checkout() != path && !p.HasStartFiles():
		return f.folder(p.Checkout())
	case p.Root() != path:
		folder.Repository, folder.Worktree = f.folder(p.Root()).Path, p.Checkout() == path
	}
	f.byPath[path] = folder
	return folder
}

func (f *finder) sorted() []Folder {
	top := func(folder *Folder) *Folder { return cmp.Or(f.byPath[folder.Repository], folder) }
	order := func(first, second bool) int {
		switch {
		case first == second:
			return 0
		case second:
			return -1
		}
		return 1
	}
	var folders []Folder
	for _, folder := range slices.SortedFunc(maps.Values(f.byPath), func(a, b *Folder) int {
		return cmp.Or(order(top(a).Gone, top(b).Gone), top(b).LastUsed.Compare(top(a).LastUsed),
			cmp.Compare(top(a).Path, top(b).Path), order(a.Repository != "", b.Repository != ""), cmp.Compare(a.Path, b.Path))
	}) {
		folders = append(folders, *folder)
	}
	return folders
}

// Name writes the folder's path briefly: from its repository if it lies inside, and otherwise from the home folder.
func (f Folder) Name(places model.Places) string {
	if rel, inside := model.Below(f.Repository, f.Path); inside {
		return rel
	}
	return places.Tilde(f.Path)
}

// Outside reports whether permtui was started in no project, though Claude Code has been used in some.
func Outside(current *store.Project) bool {
	if current.IsProject() {
		return false
	}
	transcripts, _ := os.ReadDir(filepath.Join(current.ConfigDir(), "projects")) // Unreadable ones name no project.
	known, _ := current.KnownFolders()
	return len(transcripts)+len(known) > 0
}

// SplitHistory returns each folder's part of a history, in the folders' order.
func SplitHistory(folders []Folder, past model.History) []model.History {
	histories := make([]model.History, len(folders))
	byStart := map[string]*model.History{}
	for i, f := range folders {
		for _, start := range f.starts {
			byStart[start] = &histories[i]
		}
	}
	for _, call := range past.Calls {
		if h := byStart[call.Start]; h != nil {
			h.Calls = append(h.Calls, call)
			h.Total += call.Count
			h.Since = past.Since
		}
	}
	return histories
}
