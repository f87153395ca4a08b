package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/expect"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
)

// TestFile is a file of calls with their expected verdicts.
type TestFile struct {
	Path  string
	Cases []expect.Case
}

func (p *Project) testsPath() string { return filepath.Join(p.places.Cwd, ".claude", expect.FileName) }

func isTestFile(path string) bool { return filepath.Base(path) == expect.FileName }

// Tests reads a test file; "" is the project's. The Path is set even if it fails. A mistake in the file is an
// expect.FileError.
func (p *Project) Tests(path string) (file TestFile, err error) {
	file.Path = p.testsPath()
	if path != "" {
		if file.Path, err = filepath.Abs(path); err != nil {
			return file, err
		}
		file.Path = filepath.Join(files.Resolve(filepath.Dir(file.Path)), filepath.Base(file.Path))
	}
	data, err := files.Read(file.Path, expect.MaxFileBytes)
	if err == nil {
		file.Cases, err = expect.Parse(data, p.places)
	}
	return file, err
}

// openTests returns the draft of a test file, which has only its bytes.
func openTests(path string) (*draft, error) {
	data, err := files.Read(path, expect.MaxFileBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, saveError(path, err)
	}
	return &draft{source: source{model.Project, path}, realPath: files.Resolve(path), before: data}, nil
}

// addTest returns the rewrite that appends a test to the project's test file.
func (p *Project) addTest(item string) ([]journal.File, error) {
	d, err := openTests(p.testsPath())
	if err != nil {
		return nil, err
	}
	after, err := expect.Append(d.before, item, p.places)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; nothing was changed", d.path, err)
	}
	return d.appendRewrite(nil, after)
}

// reverseTest returns the rewrite that removes an added test. It keeps later edits, unless they touch that test.
func reverseTest(f journal.File) ([]journal.File, error) {
	d, err := openTests(f.Path)
	if err != nil {
		return nil, err
	}
	added := bytes.TrimPrefix(f.After, f.Before)
	switch before, after, _ := bytes.Cut(d.before, added); {
	case d.realPath != f.RealPath:
		return nil, &stuckError{"a symlink now leads " + f.Path + " to another file"}
	case journal.Same(d.before, f.After) || journal.Same(d.before, f.Before):
		return d.appendRewrite(nil, f.Before)
	case bytes.Count(d.before, added) == 1 && expect.RemovesOneTest(d.before, slices.Concat(before, after)):
		return d.appendRewrite(nil, slices.Concat(before, after))
	}
	return nil, &stuckError{"the test has been edited since, in " + f.Path}
}

// brokenTests says, in a sentence each, which of the project's tests pass now and would fail after some rewrites: with
// every file, or with the project file alone, as in CI. It returns none if the test file cannot be parsed.
func (p *Project) brokenTests(rewrites []journal.File) (sentences []string) {
	tests, _ := p.Tests("")
	if len(tests.Cases) == 0 {
		return nil
	}
	disk, cases := p.Disk(), tests.Cases
	for i, before := range []*model.Settings{p.Peek(), p.LoadShared()} {
		after := slices.Clone(before.Files)
		for j, f := range after {
			at := slices.IndexFunc(rewrites, func(r journal.File) bool { return r.Path == f.Path })
			if at >= 0 && (i == 0 || f.Scope == model.Project) {
				after[j] = model.ParseFile(f.Scope, f.Path, rewrites[at].After)
				after[j].Tracked, after[j].TrustUnread = f.Tracked, f.TrustUnread
			}
		}
		is := decide.New(model.NewSettings(p.places, before.Trusted, after), disk)
		for _, broken := range expect.Broken(decide.New(before, disk), is, cases) {
			cases = slices.DeleteFunc(cases, func(c expect.Case) bool { return c.Line == broken.After.Line })
			sentences = append(sentences, fmt.Sprintf("This breaks the test at %s:%d%s. %s.", p.places.Short(tests.Path),
				broken.After.Line, []string{"", ", with --scope project"}[i], broken.After.Failure(p.places)))
		}
	}
	return sentences
}
