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
		c.args = withoutJqNames(c.args)
	case "make", "ninja", "cmake", "ctest": // -j$(nproc)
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

// withoutJqNames makes --arg NAME VALUE an option with one value.
func withoutJqNames(args []word) []word {
	var kept []word
	for i := 0; i < len(args); i++ {
		kept = append(kept, args[i])
		if has("--arg --argjson", args[i].text) && i+2 < len(args) && isPlainName(strings.ToLower(args[i+1].text)) {
			kept = append(kept, args[i+2])
			i += 2
		}
	}
	return kept
}
