package store

import (
	"bytes"
	"errors"
	"io/fs"
	"sync"

	"permtui/model"
	"permtui/store/internal/files"
)

// parser reads settings files. It caches each result, so a reload or a preview parses only the files that changed.
type parser struct {
	// known holds a parsedFile for each source.
	known sync.Map
}

type parsedFile struct {
	data []byte
	file model.File
}

func (r *parser) read(src source) model.File {
	data, err := files.Read(src.path, model.MaxFileBytes)
	f := r.interpret(src, data, err)
	if realPath := files.Resolve(src.path); realPath != src.path {
		f.RealPath = realPath
	}
	return f
}

// interpret parses the bytes of a source, or describes the error that reading it gave.
func (r *parser) interpret(src source, data []byte, err error) model.File {
	if err != nil {
		return unreadable(src, err)
	}
	if known, ok := r.known.Load(src); ok && bytes.Equal(known.(parsedFile).data, data) {
		return known.(parsedFile).file
	}
	f := model.ParseFile(src.scope, src.path, data)
	if f.Invalid != nil && !f.Unread && !src.scope.ReadOnly() {
		_, f.Repairable = repair(src, data)
	}
	r.known.Store(src, parsedFile{data, f})
	return f
}

// unreadable returns the File of a source that is absent or could not be read.
func unreadable(src source, err error) model.File {
	f := model.File{Scope: src.scope, Path: src.path}
	if !errors.Is(err, fs.ErrNotExist) {
		f.Exists, f.Invalid = true, &model.Fault{Cause: err.Error()}
		f.Unread = errors.Is(err, files.ErrSpecial) || errors.Is(err, files.ErrTooLarge)
	}
	if files.IsSystemError(err) {
		f.Unread, f.Invalid.Cause = true, "permtui could not read it ("+err.Error()+")"
	}
	return f
}

// parseText reads settings that come from no text file, so their entries have no line.
func parseText(scope model.Scope, label string, text []byte) model.File {
	f := model.ParseFile(scope, label, text)
	for i := range f.Entries {
		f.Entries[i].Line = 0
	}
	for i := range f.Values {
		f.Values[i].Line = 0
	}
	return f
}

// ClearCache frees the parsed copies of the project's own files, for a caller that loads many projects once each.
func (p *Project) ClearCache() { p.own.known.Clear() }
