package inspect

import (
	"slices"

	"permtui/model/kind"
)

// isFormatter reports a build tool that is told to rewrite the files that it is given, or that does so by default.
func (o *operands) isFormatter() bool {
	const (
		byDefault = "black isort rustfmt swiftformat stylua"
		rewriting = "-w -i --write --fix --in-place --apply --autocorrect fmt format fix"
	)
	return slices.Contains(o.match.Form.Kinds, kind.Build) && !o.hasArgument("--check --check-only --dry-run") &&
		(has(byDefault, o.program) || o.hasArgument(rewriting))
}

// format records the paths that a formatter rewrites, so that Edit rules and protected paths apply to them. It stays
// @build, since the call does not choose the new contents.
func (c *command) format(w word) {
	for _, p := range c.places(w) {
		c.noteWrite(p)
		if name := protectedName(p); name != "" {
			c.part.doubt("writes to a protected path, in " + name)
		}
	}
}
