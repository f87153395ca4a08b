package store

import (
	"bytes"
	"fmt"

	"permtui/model"
	"permtui/model/jsontree"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
)

// draft is a settings file that is being edited in memory: its bytes on disk, and its JSON tree with the edits so far.
type draft struct {
	source
	realPath string
	file     model.File
	// before is the file's bytes, or nil if it is absent.
	before []byte
	// root is nil if the file is invalid and has not been repaired.
	root *jsontree.Node
	// baseline is root's text before any edit. It is nil for a repaired file, which is saved in any case.
	baseline []byte
}

func (p *Project) openDraft(src source) (*draft, error) {
	data, err := files.Read(src.path, model.MaxFileBytes)
	file := p.parser(src.scope).interpret(src, data, err)
	d := &draft{source: src, realPath: files.Resolve(src.path), file: file, before: data}
	if d.file.Invalid != nil {
		return d, nil
	}
	if d.root, err = jsontree.Parse(model.Text(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", src.path, err)
	}
	d.baseline = d.root.Bytes()
	return d, nil
}

// rewrite applies edits to the files as they are now. It returns those that change, in the order of their first edit,
// so that a move adds before it removes.
func (p *Project) rewrite(edits []model.Edit) ([]journal.File, error) {
	if len(edits) == 1 && edits[0].Op == model.OpAddTest {
		return p.addTest(edits[0].Text)
	}
	bySource := map[source]*draft{}
	var drafts []*draft
	for _, e := range edits {
		src, err := p.target(e)
		if err != nil {
			return nil, err
		}
		if bySource[src] == nil {
			if bySource[src], err = p.openAnother(src, drafts); err != nil {
				return nil, err
			}
			drafts = append(drafts, bySource[src])
		}
		if err := bySource[src].apply(e, p.HookInstaller()); err != nil {
			return nil, err
		}
	}
	var rewrites []journal.File
	for _, d := range drafts {
		after, err := d.result()
		if err != nil {
			return nil, err
		}
		if len(edits) == 1 && edits[0].Op == model.OpRemoveHooks {
			after = p.beforeInstall(d, after)
		}
		if rewrites, err = d.appendRewrite(rewrites, after); err != nil {
			return nil, err
		}
	}
	return rewrites, nil
}

// target returns the file that an edit writes: one of this project's, or another project's project or local file.
func (p *Project) target(e model.Edit) (source, error) {
	for _, src := range p.writable {
		if src.scope == e.Scope && (e.File == "" || e.File == src.path) {
			return src, nil
		}
	}
	switch {
	case e.Scope.ReadOnly():
		return source{}, fmt.Errorf("permtui does not write the %s scope. %s", e.Scope, e.Scope.WhyReadOnly())
	case e.Scope == model.Project && e.File == "":
		return p.writable[0], nil // In the home folder, the project file is the user file.
	case e.Scope == model.Local && e.File == localFile(folderOf(e.File)),
		e.Scope == model.Project && e.File == projectFile(folderOf(e.File)):
		return source{e.Scope, e.File}, nil
	}
	return source{}, fmt.Errorf("%s is not a %s settings file; nothing was changed", e.File, e.Scope)
}

// openAnother opens a draft, and fails if symlinks make it the same file as one of the others. A move between two names
// of one file would add nothing, and then remove the rule.
func (p *Project) openAnother(src source, others []*draft) (*draft, error) {
	d, err := p.openDraft(src)
	if err != nil {
		return nil, err
	}
	for _, other := range others {
		if other.realPath == d.realPath {
			return nil, fmt.Errorf("%s and %s are one file, %s; change them one at a time", other.path, d.path, d.realPath)
		}
	}
	return d, nil
}

// result returns the file's new bytes.
func (d *draft) result() ([]byte, error) {
	if d.root == nil {
		return d.before, nil
	}
	after := d.root.Bytes()
	if bytes.Equal(after, d.baseline) {
		return d.before, nil
	}
	if len(after) > model.MaxFileBytes {
		return nil, saveError(d.path, fmt.Errorf("it would be over permtui's limit of %d MiB", model.MaxFileBytes>>20))
	}
	return after, nil
}

// verify makes sure that Claude Code will read a file's new bytes. It is a safety net that no change made by model
// should trip, so previews, which run on each key press, skip it.
func (p *Project) verify(src source, after []byte) error {
	if fault := p.parser(src.scope).interpret(src, after, nil).Invalid; fault != nil && !isTestFile(src.path) {
		return saveError(src.path, fmt.Errorf("it would not be valid after this change (%w)", fault))
	}
	return nil
}

// appendRewrite adds the file to rewrites, unless after is what it holds already.
func (d *draft) appendRewrite(rewrites []journal.File, after []byte) ([]journal.File, error) {
	if journal.Same(d.before, after) {
		return rewrites, nil
	}
	if err := files.Replaceable(d.realPath); err != nil {
		return nil, saveError(d.path, err)
	}
	rewrite := journal.File{Scope: d.scope, Path: d.path, RealPath: d.realPath, Before: d.before, After: after}
	return append(rewrites, rewrite), nil
}
