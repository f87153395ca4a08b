package dialog

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/field"
	"permtui/tui/internal/keys"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// Input is a text field that completes tool names, or directories.
type Input struct {
	field.Field
	view *ui.View
	// Paths makes it complete directories, and Off turns completion off.
	Paths, Off bool
	// Kinds holds the kinds and harms to offer after an "@".
	Kinds       []string
	directories ui.Task[[]string]
	// offered holds the candidates while the completion key steps through them.
	offered []string
}

// Press is Field.Press. It does not double the parenthesis that a completion has just opened.
func (c *Input) Press(k tea.KeyMsg) bool {
	if c.offered != nil && strings.HasSuffix(c.Text(), "(") && len(k.Runes) > 0 && k.Runes[0] == '(' {
		c.Set(strings.TrimSuffix(c.Text(), "("))
	}
	c.offered = nil
	return c.Field.Press(k)
}

// NewInput makes a field that completes tool names.
func NewInput(v *ui.View, placeholder string) *Input {
	return &Input{view: v, Field: field.Field{Placeholder: placeholder}}
}

// Refresh looks for the directories that the text can be completed to.
func (c *Input) Refresh() ui.Action {
	if !c.Paths {
		return nil
	}
	return c.directories.Start(c.findDirectories(), nil)
}

func (c *Input) findDirectories() func(ui.Work) ([]string, error) {
	prefix := c.Text()
	return func(w ui.Work) ([]string, error) { return w.Ops.CompleteDir(prefix), nil }
}

// Bindings returns the keys that type and complete. changed is called after the text has changed.
func (c *Input) Bindings(changed func() ui.Action) []ui.Binding {
	write := func(k tea.KeyMsg) ui.Action {
		if !c.Press(k) {
			return nil
		}
		return changed()
	}
	return []ui.Binding{
		ui.Bind(keys.Complete, "", func() ui.Action { return c.complete(changed) }).
			LabelIf(len(c.candidates()) > 0, "complete").If(!c.Off),
		ui.Binding{Action: keys.NewLine, Do: write}.LabelIf(c.Off, "new line"),
		{Action: keys.Text, Do: write},
	}
}

func (c *Input) candidates() []string {
	switch {
	case c.Off || c.Text() == "":
		return nil
	case c.offered != nil:
		return c.offered
	case c.Paths:
		return c.directories.Value
	}
	return c.tools()
}

func (c *Input) tools() []string {
	var names []string
	typed := strings.ToLower(c.Text())
	for _, name := range c.Kinds {
		// A protection's harms are offered once its whole name is typed.
		protection, _, isHarm := strings.Cut(name, "/")
		if strings.HasPrefix(name, typed) && name != typed && (!isHarm || strings.HasPrefix(typed, protection)) {
			names = append(names, name)
		}
	}
	for _, name := range c.toolNames() {
		if model.MainField(name) != "" && name != "WebSearch" {
			name += "("
		}
		if strings.HasPrefix(strings.ToLower(name), typed) && name != c.Text() {
			names = append(names, name)
		}
	}
	return names
}

// complete extends the text by the candidates' common prefix, or else cycles through them. changed is called after
// that.
func (c *Input) complete(changed func() ui.Action) ui.Action {
	apply := func(candidates []string) ui.Action {
		c.take(candidates)
		return changed()
	}
	switch {
	case len(c.offered) > 1:
		c.Set(ui.Next(c.offered, c.Text(), 1))
		return changed()
	case c.Paths:
		return ui.Await("Looking…", c.findDirectories(), apply)
	}
	return apply(c.tools())
}

func (c *Input) take(candidates []string) {
	if len(candidates) == 0 {
		return
	}
	common := candidates[0]
	for _, candidate := range candidates {
		for !strings.HasPrefix(candidate, common) || !utf8.ValidString(common) {
			common = common[:len(common)-1]
		}
	}
	if len(candidates) > 1 && len(common) > len(c.Text()) {
		c.Set(common)
		return
	}
	c.Set(candidates[0])
	c.offered = candidates
}

// WriteCompletions writes a line of the candidates, if there are any.
func (c *Input) WriteCompletions(d *text.Doc) {
	names := make([]string, 0, len(c.candidates()))
	for _, candidate := range c.candidates() {
		if candidate != c.Text() {
			names = append(names, strings.TrimSuffix(filepath.Base(candidate), "("))
		}
	}
	if len(names) > 0 {
		d.Add(d.Theme.Paint(theme.Faint, text.Cut("⇥ "+strings.Join(names, "  "), d.Width)))
	}
}

// toolNames returns Claude Code's tools, the configured MCP servers, and the servers and tools that the rules or the
// history name.
func (c *Input) toolNames() []string {
	mcp := map[string]bool{}
	note := func(tool string) {
		if server := model.ServerOf(tool); server != "" && !strings.ContainsAny(tool, "*(") {
			mcp[model.MCPPrefix+server], mcp[tool] = true, true
		}
	}
	for _, f := range c.view.Settings.Files {
		for _, e := range f.Entries {
			note(e.Text)
		}
	}
	for _, server := range c.view.Settings.Servers {
		note(model.MCPPrefix + server)
	}
	for _, h := range []model.History{c.view.History, c.view.Elsewhere} {
		for i := range h.Calls {
			note(h.Calls[i].Tool)
		}
	}
	return append(model.Tools(), slices.Sorted(maps.Keys(mcp))...)
}
