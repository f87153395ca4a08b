package inspect

import (
	"slices"
	"strings"

	"permtui/model/kind"
)

// xargs judges the command that xargs or parallel runs, with its input as arguments.
func (c *command) xargs(words []word) {
	options := c.args[:len(c.args)-len(words)]
	placeholder := c.placeholder(options)
	keepsSpaces := slices.ContainsFunc(options, func(w word) bool { return hasStem("-0 --null", w.text) })
	items := c.inputItems(placeholder != "" || keepsSpaces)
	if at := slices.IndexFunc(words, func(w word) bool { return w.text == ":::" }); at >= 0 && c.program == "parallel" {
		words, items = words[:at], words[at+1:]
	}
	c.in, c.part.UsesInput = stream{}, true
	switch {
	case placeholder != "" && strings.Contains(joinWords(words).text, placeholder):
		c.forEach(words, placeholder, items)
	case c.program == "parallel" && len(words) == 1:
		c.forEach([]word{words[0].with(words[0].text + " {}")}, "{}", items)
	case c.program == "parallel":
		c.forEach(append(slices.Clip(words), word{text: "{}"}), "{}", items)
	default:
		c.forEach(slices.Concat(words, items), "", []word{{}})
	}
}

// placeholder returns the text that stands for each item, or "" if the items follow the command.
func (c *command) placeholder(options []word) string {
	for i, option := range options {
		value, isNamed := strings.CutPrefix(strings.Replace(option.text, "--replace=", "-I", 1), "-I")
		switch {
		case isNamed && value != "":
			return value
		case option.text == "-I" && i+1 < len(options):
			return options[i+1].text
		case isNamed, has("-i --replace", option.text):
			return "{}"
		}
	}
	if c.program == "parallel" {
		return "{}"
	}
	return ""
}

// inputItems returns the lines or the words of the input, as far as they are known.
func (c *command) inputItems(byLine bool) []word {
	items := c.in.paths
	if len(items) == 0 && c.in.hasText && len(c.in.text) < longestValue && !c.hasArgument("-a --arg-file") {
		isSeparator := func(r rune) bool { return r == '\n' || !byLine && (r == ' ' || r == '\t') }
		for field := range strings.FieldsFuncSeq(c.in.text, isSeparator) {
			items = append(items, word{text: field, inexact: true, splits: true, origin: c.in.origin})
		}
	}
	if len(items) == 0 {
		items = []word{{text: gap, splits: true, origin: c.in.origin}}
	}
	return items
}

// forEach judges a command that runs on many files, each in the place of a placeholder. Only one that reads is
// everyday work.
func (c *command) forEach(words []word, placeholder string, items []word) {
	var out stream
	for i, item := range items {
		if i > 0 && !c.shell.spendUnreserved(mostFields*len(words)) {
			c.part.doubt("runs a command on more files than permtui follows")
			break
		}
		filled := slices.Clone(words)
		for i, w := range filled {
			if placeholder != "" && strings.Contains(w.text, placeholder) && len(w.text) < longestValue {
				filled[i] = item.with(strings.ReplaceAll(w.text, placeholder, item.text))
			}
		}
		c.wrap(filled, c.shell.machine)
		out = out.then(c.out)
	}
	c.out = out
	if slices.ContainsFunc(c.part.Kinds, func(k kind.Kind) bool { return k != kind.Read }) {
		c.part.doubt("runs a command on files that are not known until it runs")
	}
}
