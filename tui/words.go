package tui

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/lint"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// tallestForm bounds a dialog that keeps one height while its content changes.
const tallestForm = 26

const readOnlyCaveat = "Auto mode rules never see read-only commands, such as ls or cat, nor calls that an allow " +
	"rule lets through. A deny rule is the stronger block: it stops a call in every mode."

func (w *world) doc(width int) *text.Doc { return &text.Doc{Theme: w.theme, Width: width} }

// fitted writes a text with empty lines between its paragraphs, or without them if it is then too tall.
func (w *world) fitted(width, height int, write func(d *text.Doc)) []string {
	d := w.doc(width)
	if write(d); len(d.Lines) > height {
		d = w.doc(width)
		d.Tight = true
		write(d)
	}
	return d.Lines
}

// where writes an origin as briefly as stays clear, such as ".claude/settings.json:14".
func (w *world) where(o model.Origin) string {
	o.File = w.settings.Places.Short(o.File)
	return w.settings.Places.Where(o)
}

// tildes shortens the paths in an error's text.
func (w *world) tildes(message string) string {
	return strings.ReplaceAll(" "+message, " "+w.settings.Places.Home+"/", " ~/")[1:]
}

// pathOf names a file, and the file that it really is when a symlink leads elsewhere.
func (w *world) pathOf(path, realPath string) string {
	places := w.settings.Places
	if realPath == "" || realPath == path {
		return places.Tilde(path)
	}
	return places.Tilde(path) + " → " + places.Tilde(realPath)
}

// scopeLine draws the choice of scope. A symlinked file's real path is part of it, so it shows before any save.
func (w *world) scopeLine(label string, scopes []model.Scope, chosen model.Scope, width int) []string {
	line := w.theme.Paint(theme.Faint, label+" ")
	for _, s := range scopes {
		if s == chosen {
			line += w.theme.Paint(theme.Accent, "["+string(s)+"]")
		} else {
			line += " " + string(s) + " "
		}
	}
	if reach := "  for " + chosen.Reach(); text.Width(line+reach) <= width {
		line += w.theme.Paint(theme.Faint, reach)
	}
	f := w.settings.File(chosen)
	if f == nil || f.RealPath == "" {
		return []string{line}
	}
	const lead = "! A symlink leads to "
	return []string{
		w.theme.Paint(theme.Warn, lead) + text.CutLeft(w.settings.Places.Tilde(f.RealPath), width-len(lead)),
		line,
	}
}

// writeVoids warns of each void file that could hold entries of a list.
func (w *world) writeVoids(d *text.Doc, l model.List) {
	for _, f := range w.settings.Voids() {
		if !l.IsAuto() || f.Scope != model.Project && f.Scope != model.Local {
			d.Flag(theme.Bad, w.voidText(f))
		}
	}
}

func (w *world) voidText(f model.File) string {
	path := w.settings.Places.Tilde(f.Path)
	if f.Unread {
		return fmt.Sprintf("%s is void here: %v. Its rules are missing from this screen.", path, f.Void)
	}
	text := fmt.Sprintf("%s is void: %v. Claude Code ignores all of it, deny rules too.", path, f.Void)
	if f.Repairable && !f.Scope.ReadOnly() {
		text += fmt.Sprintf(" Press %s to repair it.", w.keys.Key(keys.Problems))
	}
	return text
}

func severityTone(s lint.Severity) theme.Tone {
	return map[lint.Severity]theme.Tone{lint.Error: theme.Bad, lint.Warning: theme.Warn, lint.Note: theme.Faint}[s]
}

func verdictTone(v model.Verdict) theme.Tone {
	return map[model.Verdict]theme.Tone{
		model.VerdictAllow: theme.Good, model.VerdictAsk: theme.Warn, model.VerdictDeny: theme.Bad,
		model.VerdictClassifier: theme.Strong,
	}[v]
}

// callText writes a call briefly: a command needs no tool name, and a path no home folder.
func callText(c model.Call, places model.Places) string {
	switch {
	case c.Tool == "Bash":
		return c.Subject()
	case strings.HasSuffix(model.MainField(c.Tool), "path"):
		return c.Tool + "(" + places.Tilde(c.Subject()) + ")"
	}
	return c.String()
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}

func either[T comparable](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

// next returns the value after or before current, going round at the ends.
func next[T comparable](values []T, current T, direction int) T {
	return values[(slices.Index(values, current)+direction+len(values))%len(values)]
}
