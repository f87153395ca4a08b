package vet

import (
	"slices"
	"strings"

	"permtui/model/internal/wordlist"
)

// compareSearchPath compares the folders of the checkout that a line puts on PATH, since a file there can replace any
// program. It skips those that hold installed packages.
func (t *tracer) compareSearchPath(line string, dirs []string) {
	if !strings.Contains(line, "PATH") {
		return
	}
	plain := strings.NewReplacer(`"`, "", "'", "", ";", " ", " := ", "=").Replace(line)
	for word := range strings.FieldsSeq(plain) {
		value, setsPath := strings.CutPrefix(word, "PATH=")
		if !setsPath || !strings.Contains(value, ":") {
			continue
		}
		for entry := range strings.SplitSeq(value, ":") {
			names := strings.Split(entry, "/")
			isOutside := names[0] == "" || strings.ContainsAny(names[0], "~$") && !namesCheckout(names[0])
			if isOutside || wordlist.HasAny("node_modules .venv venv vendor", names) {
				continue
			}
			for _, dir := range paths(entry, dirs) {
				t.compareFolder(dir)
			}
		}
	}
}

// namesCheckout reports a variable such as $PWD or ${REPO_ROOT}, which by its name holds a folder of the checkout.
func namesCheckout(variable string) bool {
	const words = "CLAUDE PROJECT DIR PWD CURDIR ROOT REPO SCRIPT HERE BASE TOP"
	name := strings.ToUpper(strings.Trim(variable, "${}()"))
	return strings.HasPrefix(variable, "$") &&
		!slices.ContainsFunc(strings.Split(name, "_"), func(word string) bool { return !wordlist.Has(words, word) })
}
