package store

import (
	"bytes"
	"errors"
	"fmt"

	"permtui/model"
	"permtui/store/internal/files"
	"permtui/store/internal/journal"
	"permtui/store/internal/jsonedit"
)

// draft is a settings file as it is now, and as the edits so far have made it.
type draft struct {
	source
	file model.File
	// before is the file's bytes, or nil if it is absent.
	before []byte
	// root is nil while the file is void.
	root *jsonedit.Node
	// baseline is root's text before any edit. It is nil for a repaired file, which is saved in any case.
	baseline []byte
}

func (p *Project) openDraft(src source) (*draft, error) {
	data, err := files.Read(src.path, model.MaxFileBytes)
	d := &draft{source: src, file: p.parser(src.scope).interpret(src, data, err), before: data}
	if d.file.Void != nil {
		return d, nil
	}
	if d.root, err = jsonedit.Parse(decode(data)); err != nil {
		return nil, fmt.Errorf("%s: %w", src.path, err)
	}
	d.baseline = d.root.Bytes()
	return d, nil
}

// rewrite applies edits to the files as they are now. It returns those that change, in the order of their first edit,
// so that a move adds before it removes.
func (p *Project) rewrite(edits []model.Edit) ([]journal.File, error) {
	byScope := map[model.Scope][]*draft{}
	var drafts []*draft
	for _, e := range edits {
		if byScope[e.Scope] == nil {
			opened, err := p.openScope(e.Scope, drafts)
			if err != nil {
				return nil, err
			}
			byScope[e.Scope], drafts = opened, append(drafts, opened...)
		}
		for _, d := range concerned(byScope[e.Scope], e) {
			if err := d.apply(e); err != nil {
				return nil, err
			}
		}
	}
	var rewrites []journal.File
	for _, d := range drafts {
		after, err := d.result()
		if err != nil {
			return nil, err
		}
		if len(edits) == 1 && edits[0].Op == model.OpRemoveHooks {
			after = p.withoutTrace(d, after, edits[0].Text)
		}
		if rewrites, err = d.appendRewrite(rewrites, after); err != nil {
			return nil, err
		}
	}
	return rewrites, nil
}

// sources returns the files that an edit of the scope may write.
func (p *Project) sources(scope model.Scope) []source {
	var sources []source
	for _, src := range p.writable {
		if src.scope == scope && (len(sources) == 0 || files.Exists(src.path) && !files.Same(src.path, sources[0].path)) {
			sources = append(sources, src)
		}
	}
	if len(sources) == 0 && scope == model.Project {
		return p.sources(model.User)
	}
	return sources
}

func (p *Project) openScope(scope model.Scope, others []*draft) ([]*draft, error) {
	var drafts []*draft
	for _, src := range p.sources(scope) {
		for _, other := range others {
			// A move between the two would add nothing and then remove the rule.
			if files.Resolve(other.path) == files.Resolve(src.path) {
				return nil, fmt.Errorf("the %s and %s settings are one file, %s; change them one at a time",
					other.scope, scope, files.Resolve(src.path))
			}
		}
		d, err := p.openDraft(src)
		if err != nil {
			return nil, err
		}
		drafts = append(drafts, d)
	}
	if len(drafts) == 0 {
		return nil, fmt.Errorf("permtui does not write the %s scope. %s", scope, scope.WhyReadOnly())
	}
	return drafts, nil
}

// concerned picks the files that an edit applies to. Only the local scope can have two: the second is the one that an
// earlier Claude Code left in the start folder, and it takes no new entry.
func concerned(drafts []*draft, e model.Edit) []*draft {
	if len(drafts) == 1 {
		return drafts
	}
	first, second := drafts[0], drafts[1]
	switch e.Op {
	case model.OpRemove, model.OpReplace:
		if first.entry(e) == nil && second.entry(e) != nil {
			return drafts[1:]
		}
	case model.OpUnset:
		if second.root != nil {
			return drafts
		}
	case model.OpRepair:
		if second.file.Repairable {
			return drafts
		}
	}
	return drafts[:1]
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

// verify makes sure that Claude Code will read a file's new bytes. No change that model makes can fail it, so a preview,
// which is made on each key press, does without.
func (p *Project) verify(src source, after []byte) error {
	if fault := p.parser(src.scope).interpret(src, after, nil).Void; fault != nil {
		return saveError(src.path, fmt.Errorf("it would not be valid after this change (%w)", fault))
	}
	return nil
}

// appendRewrite adds the file to rewrites, unless after is what it holds already.
func (d *draft) appendRewrite(rewrites []journal.File, after []byte) ([]journal.File, error) {
	if journal.Same(d.before, after) {
		return rewrites, nil
	}
	realPath := files.Resolve(d.path)
	if files.ReadOnly(realPath) {
		return nil, saveError(d.path, errors.New("the file is read-only"))
	}
	rewrite := journal.File{Scope: d.scope, Path: d.path, RealPath: realPath, Before: d.before, After: after}
	return append(rewrites, rewrite), nil
}
