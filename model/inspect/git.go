package inspect

import (
	"path"
	"slices"
	"strings"

	"permtui/model/kind"
)

// harmlessGitSettings change how git prints or whom a commit names, and start no program.
const harmlessGitSettings = `color. advice. column. user.name user.email core.quotepath core.abbrev init.defaultbranch
	pull.rebase pull.ff diff.renames diff.noprefix log.date log.decorate status.short merge.conflictstyle`

// gitSetting judges the value of git's -c.
func (c *command) gitSetting(w word) {
	key, value, _ := strings.Cut(w.text, "=")
	key = strings.ToLower(key)
	startsProgram := has("core.pager core.editor sequence.editor core.sshcommand core.fsmonitor diff.external", key)
	switch {
	case hasStem(harmlessGitSettings, key), has("core.pager core.editor", key) && has("cat true :", value):
	case startsProgram, strings.HasPrefix(value, "!"):
		c.runShell(w.with(strings.TrimPrefix(value, "!")), stream{})
	case strings.HasPrefix(key, "gc.") && strings.Contains(key, "expire") && value == "now" && c.hasArgument("gc"):
		c.harm(kind.RewriteHistory, "")
	case strings.HasPrefix(key, "alias."):
		c.runShell(w.with("git "+value), stream{})
	default:
		c.part.doubt("sets git's " + brief(key) + ", which may change what runs")
	}
}

// revision judges a revision or a path whose contents git shows, such as HEAD:.env.
func (c *command) revision(w word) {
	if _, file, ok := strings.Cut(w.text, ":"); ok {
		if strings.HasPrefix(file, "!") || strings.HasPrefix(file, "(exclude)") || strings.HasPrefix(file, "^") {
			return
		}
		w = w.with(strings.TrimPrefix(file, "/"))
	}
	c.search(w)
}

// checkout judges the one operand of git checkout. A branch is switched to, and a path loses its changes.
func (c *command) checkout(w word) {
	m := c.shell.machine
	isPath := w.glob || strings.HasSuffix(w.text, "/") || hasStem(". :/ /", w.text) ||
		strings.Contains(w.text, "*") || isSourceFile(w.text) || has(".lock .txt .sum .mod", path.Ext(w.text))
	isOnDisk := slices.ContainsFunc(c.places(w), func(p place) bool { return m.exists(p.path) })
	isBranch := m.exists(m.root + "/.git/refs/heads/" + w.text)
	if (isPath || isOnDisk) && (!isBranch || strings.HasPrefix(w.text, ".")) {
		c.harm(kind.DiscardChanges, w.text)
	}
}
