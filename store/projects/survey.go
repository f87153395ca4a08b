package projects

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"permtui/model"
	"permtui/model/lint"
	"permtui/store"
)

// Report is what a folder's own files hold: the project file and the local ones.
type Report struct {
	Folder
	// Own is nil for a folder that is gone, cannot be opened, or has not been read yet.
	Own *model.Settings
	// Findings are those in the folder's own files, silenced ones too.
	Findings []lint.Finding
}

// Survey is a report on every folder.
type Survey []Report

// Progress is told of each report as it is finished, one at a time. It may be nil.
type Progress func(index int, report Report)

// Read reads the folders' settings, and finds nothing wrong with them.
func Read(ctx context.Context, folders []Folder) (Survey, error) {
	return survey(ctx, folders, nil, func(*model.Settings) []lint.Finding { return nil })
}

// Check reads the folders' settings, and checks them.
func Check(ctx context.Context, folders []Folder, disk model.Disk, progress Progress) (Survey, error) {
	return survey(ctx, folders, progress, func(s *model.Settings) []lint.Finding { return lint.CheckOwn(s, disk) })
}

func survey(ctx context.Context, folders []Folder, progress Progress, check func(*model.Settings) []lint.Finding) (Survey, error) {
	reports := make(Survey, len(folders))
	var mu sync.Mutex
	err := each(ctx, len(folders), func(i int) {
		r := Report{Folder: folders[i]}
		if r.Project != nil {
			settings := r.Project.Peek()
			r.Own, r.Findings = settings.Own(), check(settings)
		}
		mu.Lock()
		defer mu.Unlock()
		if reports[i] = r; progress != nil {
			progress(i, r)
		}
	})
	return reports, err
}

// each does work for every index below n, in order and on all cores, until ctx ends.
func each(ctx context.Context, n int, work func(i int)) error {
	var workers sync.WaitGroup
	free := make(chan struct{}, runtime.GOMAXPROCS(0))
	for i := 0; i < n && ctx.Err() == nil; i++ {
		free <- struct{}{}
		workers.Go(func() {
			work(i)
			<-free
		})
	}
	workers.Wait()
	return ctx.Err()
}

// Counts sums a report up.
type Counts struct{ Rules, Errors, Warnings int }

// Counts counts the allow, ask and deny rules, and the findings that no silence hides.
func (r Report) Counts(silences []lint.Silence) (c Counts) {
	if r.Own == nil {
		return c
	}
	for _, f := range r.Own.Files {
		for _, e := range f.Entries {
			if e.List.IsRule() {
				c.Rules++
			}
		}
	}
	shown, _ := lint.Filter(r.Findings, silences)
	for _, f := range shown {
		if f.Severity == lint.Error {
			c.Errors++
		} else if f.Severity == lint.Warning {
			c.Warnings++
		}
	}
	return c
}

// Settings returns each readable folder's own settings.
func (s Survey) Settings() []*model.Settings {
	var all []*model.Settings
	for _, r := range s {
		if r.Own != nil {
			all = append(all, r.Own)
		}
	}
	return all
}

// Owners gives the folder that each project and local file belongs to. A file that several read is the first one's, so a
// repository's local file is not its worktree's.
func (s Survey) Owners() map[string]string {
	owners := map[string]string{}
	for _, own := range slices.Backward(s.Settings()) {
		for _, f := range own.Files {
			owners[f.Path] = own.Places.Cwd
		}
	}
	return owners
}

// Findings returns everything that is wrong anywhere, each once: in the files that all projects share, as they look from
// the current one; in each project's own; and the rules that several repeat.
func (s Survey) Findings(current *model.Settings, disk model.Disk) []lint.Finding {
	lists := [][]lint.Finding{lint.Check(current, disk)}
	for _, r := range s {
		lists = append(lists, r.Findings)
	}
	findings := lint.Join(lists...)
	return append(findings, lint.Repeats(current, s.Settings(), findings)...)
}

// MoveAll makes the change that puts an entry in the user file, and removes its copies from every project's local one.
func MoveAll(ctx context.Context, current *store.Project, l model.List, text string) (model.Change, error) {
	folders, err := Find(ctx, current)
	if err != nil {
		return model.Change{}, err
	}
	s, err := Read(ctx, folders)
	if err != nil {
		return model.Change{}, err
	}
	all := s.Settings()
	copies := &model.Copies{List: l, Text: text}
	for _, c := range model.FindCopies(all) {
		if c.List == l && c.Text == text {
			copies = c
		}
	}
	settings := current.Peek()
	change, err := settings.MoveAll(copies, all)
	for _, path := range s.unread() {
		change.Notes = append(change.Notes, settings.Places.Tilde(path)+" cannot be read, so any copy there stays.")
	}
	return change, err
}

// unread returns the folders and local files that might hold a rule unseen.
func (s Survey) unread() []string {
	var paths []string
	for _, r := range s {
		if r.Err != nil {
			paths = append(paths, r.Path)
		}
	}
	for _, own := range s.Settings() {
		for _, f := range own.Voids() {
			if f.Scope == model.Local && !slices.Contains(paths, f.Path) {
				paths = append(paths, f.Path)
			}
		}
	}
	return paths
}
