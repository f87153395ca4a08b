package store

import (
	"fmt"

	"permtui/model"
	"permtui/model/jsontree"
	"permtui/model/secret"
	"permtui/store/hooks"
)

// apply makes one edit. An edit that is already in effect does nothing.
func (d *draft) apply(e model.Edit, installer hooks.Installer) error {
	switch {
	case d.root == nil && e.Op == model.OpRepair && !d.file.Unread:
		return d.repair()
	case d.root == nil:
		return &model.InvalidFileError{File: d.file}
	}
	var err error
	if hooks.Handles(e) {
		err = installer.Apply(d.root, &d.file, e)
	} else {
		err = d.edit(e)
	}
	if err != nil {
		return fmt.Errorf("%s: %w; nothing was changed", d.path, err)
	}
	return nil
}

func (d *draft) repair() (err error) {
	text, ok := repair(d.source, d.before)
	if !ok {
		return fmt.Errorf("%s: %w; permtui cannot be sure what was meant, so fix it in an editor", d.path, d.file.Invalid)
	}
	d.root, err = jsontree.Parse(text)
	return err
}

func (d *draft) edit(e model.Edit) error {
	switch e.Op {
	case model.OpAdd, model.OpPrepend:
		return d.add(e)
	case model.OpRemove:
		if entry := d.entry(e); entry != nil {
			entry.Remove()
		}
	case model.OpReplace:
		entry := d.entry(e)
		if entry == nil {
			return fmt.Errorf("the %s %s is no longer there", e.List.Noun(), secret.Mask(e.Text))
		}
		entry.Replace(jsontree.Quote(e.NewText))
	case model.OpSet:
		return d.set(e.Key, e.Text)
	case model.OpUnset:
		for _, path := range e.Key.Paths() {
			d.root.Find(path[:len(path)-1]...).Delete(path[len(path)-1])
		}
	case model.OpResetAutoMode:
		d.root.Delete("autoMode")
	case model.OpRepair:
		// Someone else has repaired the file since it was read.
	default:
		return fmt.Errorf("unknown edit %q", e.Op)
	}
	return nil
}

// entry returns the list entry that an edit names, or nil.
func (d *draft) entry(e model.Edit) *jsontree.Node {
	return d.root.Find(e.List.Path()...).Nth(e.Text, e.Nth)
}

func (d *draft) add(e model.Edit) error {
	list, err := d.root.Ensure(jsontree.Array, e.List.Path()...)
	switch {
	case err != nil || d.entry(e) != nil:
	case e.Op == model.OpPrepend:
		list.Insert(0, jsontree.Quote(e.Text))
	default:
		list.Append(jsontree.Quote(e.Text))
	}
	return err
}

// set changes a key at every path where the file has it, and otherwise adds it at its first path.
func (d *draft) set(k model.Key, text string) error {
	value := jsontree.Quote(text)
	if k.IsBool() && (text == "true" || text == "false") {
		value = jsontree.Literal(text)
	}
	found := false
	for _, path := range k.Paths() {
		if old := d.root.Find(path...); old != nil {
			old.Replace(value)
			found = true
		}
	}
	if found {
		return nil
	}
	path := k.Paths()[0]
	parent, err := d.root.Ensure(jsontree.Object, path[:len(path)-1]...)
	if err == nil {
		parent.Set(path[len(path)-1], value)
	}
	return err
}
