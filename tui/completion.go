package tui

import (
	"context"
	"path/filepath"
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/tui/internal/field"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

// completingField is a text field that completes tool names, or directories.
type completingField struct {
	field.Field
	world *world
	// paths chooses directories, and off nothing.
	paths, off  bool
	directories task[[]string]
	// offered holds the candidates while the completion key steps through them.
	offered []string
}

// Press is Field.Press. It does not double the parenthesis that a completion has just opened.
func (c *completingField) Press(k tea.KeyMsg) bool {
	if c.offered != nil && strings.HasSuffix(c.Text(), "(") && len(k.Runes) > 0 && k.Runes[0] == '(' {
		c.Set(strings.TrimSuffix(c.Text(), "("))
	}
	c.offered = nil
	return c.Field.Press(k)
}

func (c *completingField) refresh() tea.Cmd {
	if !c.paths {
		return nil
	}
	st, prefix := c.world.store, c.Text()
	return c.directories.start(c.world.ctx, func(context.Context) []string { return st.CompleteDir(prefix) }, nil)
}

func (c *completingField) candidates() []string {
	switch {
	case c.off || c.Text() == "":
		return nil
	case c.offered != nil:
		return c.offered
	case c.paths:
		return c.directories.value
	}
	return c.tools()
}

func (c *completingField) tools() []string {
	var names []string
	typed := strings.ToLower(c.Text())
	for _, name := range c.world.toolNames() {
		if model.MainField(name) != "" && name != "WebSearch" {
			name += "("
		}
		if strings.HasPrefix(strings.ToLower(name), typed) && name != c.Text() {
			names = append(names, name)
		}
	}
	return names
}

// complete takes the text as far as the candidates agree, or else steps through them. changed is called after that.
func (c *completingField) complete(changed func() tea.Cmd) intent {
	apply := func(candidates []string) intent {
		c.take(candidates)
		return intent{cmd: changed()}
	}
	switch {
	case c.off:
		return intent{}
	case len(c.offered) > 1:
		c.Set(next(c.offered, c.Text(), 1))
		return intent{cmd: changed()}
	case c.paths:
		st, prefix := c.world.store, c.Text()
		return await("Looking…", func() ([]string, error) { return st.CompleteDir(prefix), nil }, apply)
	}
	return apply(c.tools())
}

func (c *completingField) take(candidates []string) {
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

func (c *completingField) writeCompletions(d *text.Doc) {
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
