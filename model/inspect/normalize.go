package inspect

import (
	"slices"
	"strings"

	"permtui/model"
)

// normalizeArguments rewrites the few spellings that no row of the catalogue can describe.
func (c *command) normalizeArguments() {
	if len(c.args) == 0 {
		return
	}
	first := c.args[0]
	switch c.program {
	case "cargo":
		if has("+stable +beta +nightly", first.text) || strings.HasPrefix(first.text, "+1.") {
			c.args = c.args[1:]
		}
	case "jq", "gojq":
		c.dropJqNames()
	case "make", "ninja", "cmake", "ctest": // In -j$(nproc), any number can stand for the real one.
		if i := slices.IndexFunc(c.args, func(w word) bool { return w.text == "-j"+gap && w.plain }); i >= 0 {
			c.args = slices.Concat(c.args[:i], []word{{text: "-j2"}}, c.args[i+1:])
		}
	case "tar":
		if !strings.HasPrefix(first.text, "-") { // tar xzf FILE
			c.args = slices.Concat([]word{first.with("-" + first.text)}, c.args[1:])
		}
	case "sed", "gsed":
		c.args = slices.Clone(c.args)
		i := slices.IndexFunc(c.args, func(w word) bool { return w.text == "-i" || strings.HasPrefix(w.text, "-i.") })
		switch {
		case i < 0:
		case c.args[i].text != "-i" && !strings.Contains(c.args[i].text, "/"): // -i.bak
			c.args[i].text = "-i"
		case i+1 < len(c.args) && c.args[i+1].text == "": // macOS takes the suffix as a word of its own.
			c.args = slices.Delete(c.args, i+1, i+2)
		case c.shell.machine.system == model.MacOS && c.program == "sed":
			c.part.doubt("gives sed's -i a suffix")
		}
	}
}

// dropJqNames makes --arg NAME VALUE an option with one value.
func (c *command) dropJqNames() {
	var kept []word
	rest := c.args
	for len(rest) > 2 && rest[0].text != "--" {
		if !has("--arg --argjson", rest[0].text) {
			kept, rest = append(kept, rest[0]), rest[1:]
			continue
		}
		if !rest[1].isKnown() || rest[1].glob || rest[2].glob {
			c.part.doubt("has an argument that is not known until it runs")
		}
		kept, rest = append(kept, rest[0], rest[2]), rest[3:]
	}
	c.args = slices.Concat(kept, rest)
}
