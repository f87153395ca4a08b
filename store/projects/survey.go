package projects

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/lint"
	"permtui/model/parallel"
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

// Progress is told of each report as it is finished, one at a time: its index, and how many of all are done. It may be
// nil.
type Progress func(report Report, index, done, total int)

// Read loads each folder's settings without running the lint checks.
func Read(ctx context.Context, folders []Folder) (Survey, error) {
	return survey(ctx, folders, nil, func(*model.Settings) []lint.Finding { return nil })
}

// Check loads each folder's settings, and runs the lint checks on its own files.
func Check(ctx context.Context, folders []Folder, disk model.Disk, progress Progress) (Survey, error) {
	return survey(ctx, folders, progress, lint.NewBatch(disk).CheckOwn)
}

func survey(
	ctx context.Context, folders []Folder, progress Progress, check func(*model.Settings) []lint.Finding,
) (Survey, error) {
	reports := make(Survey, len(folders))
	var mu sync.Mutex
	done := 0
	err := parallel.Each(ctx, len(folders), func(i int) {
		r := Report{Folder: folders[i]}
		if r.Project != nil {
			settings := r.Project.Peek()
			r.Project.ClearCache()
			r.Own, r.Findings = settings.Own(), check(settings)
			r.markLinkedFixesUnsafe()
		}
		mu.Lock()
		defer mu.Unlock()
		reports[i] = r
		done++
		if progress != nil {
			progress(r, i, done, len(folders))
		}
	})
	return reports, err
}

// markLinkedFixesUnsafe keeps out of the automatic fixes those in a file that a symlink leads out of the project. The
// store refuses to write such a file unasked, which would block the fixes of all other projects.
func (r Report) markLinkedFixesUnsafe() {
	for _, file := range r.Own.Files {
		if file.RealPath == "" || r.Project.Holds(file.RealPath) {
			continue
		}
		for _, f := range r.Findings {
			if f.File == file.Path && f.Fix != nil {
				f.Fix.Safe = false
			}
		}
	}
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
		switch f.Severity {
		case lint.Error:
			c.Errors++
		case lint.Warning:
			c.Warnings++
		}
	}
	return c
}

// Trouble says in a line why the counts leave something out, or is empty.
func (r Report) Trouble() string {
	if r.Err != nil {
		return "cannot be read: " + cmp.Or(errors.Unwrap(r.Err), r.Err).Error()
	} else if r.Own == nil {
		return ""
	}
	var invalidFiles []string
	for _, f := range r.Own.InvalidFiles() {
		state := "is invalid"
		if f.Unread {
			state = "was not read"
		}
		invalidFiles = append(invalidFiles, fmt.Sprintf("%s %s: %v", filepath.Base(f.Path), state, f.Invalid))
	}
	return strings.Join(invalidFiles, "; ")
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

// Apart is Settings with only the files that exist, and each of them once. A file that several folders read is the
// first one's, so a repository's local file is not its worktree's.
func (s Survey) Apart() []*model.Settings {
	all, seen := s.Settings(), map[string]bool{}
	for i, own := range all {
		all[i] = &model.Settings{Places: own.Places, Trusted: own.Trusted}
		for _, f := range own.Files {
			if f.Exists && !seen[f.Path] {
				seen[f.Path], all[i].Files = true, append(all[i].Files, f)
			}
		}
	}
	return all
}

// Owners gives the folder that each project and local file belongs to, as in Apart.
func (s Survey) Owners() map[string]string {
	owners := map[string]string{}
	for _, own := range s.Apart() {
		for _, f := range own.Files {
			owners[f.Path] = own.Places.Cwd
		}
	}
	return owners
}

// Findings returns everything that is wrong anywhere, each once: in the files that all projects share, as they look
// from the current one; in each project's own; and the rules that several repeat.
func (s Survey) Findings(current *model.Settings, disk model.Disk) []lint.Finding {
	lists := [][]lint.Finding{
		slices.DeleteFunc(lint.Check(current, disk), func(f lint.Finding) bool { return f.Scope.InRepository() }),
	}
	for _, r := range s {
		lists = append(lists, r.Findings)
	}
	return lint.Join(append(lists, lint.Repeats(current, disk, s.Settings(), lists...))...)
}

// MoveAll makes the change that puts an entry in the user file, and removes its copies from every project's local one.
func (s Survey) MoveAll(current *model.Settings, l model.List, text string) (model.Change, error) {
	all := s.Settings()
	copies := &model.Copies{List: l, Text: text}
	for _, c := range model.FindCopies(all) {
		if c.List == l && c.Text == text {
			copies = c
		}
	}
	change, err := current.MoveAll(copies, all)
	for _, path := range s.unread() {
		change.Notes = append(change.Notes, current.Places.Tilde(path)+" cannot be read, so any copy there stays.")
	}
	return change, err
}

// unread returns the folders and local files that could not be read.
func (s Survey) unread() []string {
	var paths []string
	for _, r := range s {
		if r.Err != nil {
			paths = append(paths, r.Path)
		}
	}
	for _, own := range s.Settings() {
		for _, f := range own.InvalidFiles() {
			if f.Scope == model.Local && !slices.Contains(paths, f.Path) {
				paths = append(paths, f.Path)
			}
		}
	}
	return paths
}
