package ui

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// Doc starts a text of a width.
func (v *View) Doc(width int) *text.Doc { return &text.Doc{Theme: v.Theme, Width: width} }

// Fitted writes a text with empty lines between its paragraphs, or without them if it is then too tall.
func (v *View) Fitted(width, height int, write func(d *text.Doc)) []string {
	d := v.Doc(width)
	write(d)
	if len(d.Lines) > height {
		d = v.Doc(width)
		d.Tight = true
		write(d)
	}
	return d.Lines
}

// Where writes an origin as briefly as stays clear, such as ".claude/settings.json:14".
func (v *View) Where(o model.Origin) string {
	o.File = v.Settings.Places.Short(o.File)
	return v.Settings.Places.Where(o)
}

// Tildes shortens the paths in an error's text.
func (v *View) Tildes(message string) string {
	return strings.ReplaceAll(" "+message, " "+v.Settings.Places.Home+"/", " ~/")[1:]
}

// PathOf names a file, and the file that it really is when a symlink leads elsewhere.
func (v *View) PathOf(path, realPath string) string {
	places := v.Settings.Places
	if realPath == "" || realPath == path {
		return places.Tilde(path)
	}
	return places.Tilde(path) + " → " + places.Tilde(realPath)
}

// WriteInvalidFiles warns of each invalid file that could hold entries of a list.
func (v *View) WriteInvalidFiles(d *text.Doc, l model.List) {
	for _, f := range v.Settings.InvalidFiles() {
		if !l.IsAuto() || f.Scope != model.Project && f.Scope != model.Local {
			d.Flag(theme.Bad, v.InvalidText(f))
		}
	}
}

// InvalidText says why a file is invalid, and what Claude Code does about it.
func (v *View) InvalidText(f model.File) string {
	path := v.Settings.Places.Tilde(f.Path)
	if f.Unread {
		return fmt.Sprintf("%s was not read: %v. Its rules are missing from this screen.", path, f.Invalid)
	}
	if f.StopsClaude() {
		return fmt.Sprintf("%s is broken: %v. %s", path, f.Invalid, f.InvalidMeaning())
	}
	says := fmt.Sprintf("%s is invalid: %v. %s", path, f.Invalid, f.InvalidMeaning())
	if f.Repairable && !f.Scope.ReadOnly() {
		says += fmt.Sprintf(" Press %s to repair it.", v.Keys.Key(keys.Problems))
	}
	return says
}

// ReadOnly says why a scope cannot be changed. It returns "" for one that can.
func ReadOnly(s model.Scope) string {
	if !s.ReadOnly() {
		return ""
	}
	return "Read-only. " + s.WhyReadOnly()
}
