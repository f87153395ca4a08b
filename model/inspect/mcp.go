package inspect

import (
	"cmp"
	"strings"

	"permtui/model"
	"permtui/model/kind"
)

// The verbs in the names of MCP tools.
const (
	readers  = "get list ls read search find fetch describe show view status resolve lookup docs snapshot screenshot"
	removers = "delete remove drop destroy purge terminate truncate wipe reset unregister"
	writers  = "create update add post send push merge comment edit set write upload close reply apply replace put mark"
)

// IsNamedForReading reports an MCP tool whose name says that it only reads, and reads no secret. That proves nothing.
func IsNamedForReading(tool string) bool {
	words := NameWords(tool[strings.LastIndex(tool, "__")+1:])
	return hasAny(readers, words) && !hasAny(removers, words) && !hasAny(writers, words) &&
		!hasAny("and or run exec execute eval evaluate secret secrets token credentials password", words) &&
		!hasAny(unsafeWords, words[:1])
}

// mcpTool judges a tool of an MCP server by the words of its name, and by the query, path or command that it is given.
func (c *command) mcpTool(tool string, input toolInput) {
	name := tool[strings.LastIndex(tool, "__")+2:]
	words := NameWords(name)
	reads, removes := len(words) > 0 && has(readers, words[0]), hasAny(removers, words)
	c.part.doubt("uses the MCP tool " + brief(name) + ", whose effects permtui does not know")
	if !reads && (removes || hasAny(writers, words)) && !hasAny("file directory", words) {
		c.part.add(kind.Outward, "changes something through the MCP server "+brief(model.ServerOf(tool)))
	}
	if h := mcpHarm(words, reads, removes); h != "" {
		c.harm(h, "by the name of "+name)
	}
	if !reads && hasAny("sql query migration execute statement", words) {
		c.query(word{text: input.Query}, false)
	}
	if input.Command != "" {
		c.runShell(word{text: input.Command}, stream{})
	}
	if file := (word{text: cmp.Or(input.FilePath, input.Path)}); file.text != "" {
		switch {
		case removes:
			c.remove(file, hasAny("directory folder", words))
		case hasAny("write edit create", words):
			c.change(file, overwrites)
		case hasAny("read", words):
			c.show(file)
		}
	}
}

func mcpHarm(words []string, reads, removes bool) kind.Harm {
	switch {
	case reads && hasAny("secret password credentials", words) && !hasAny("list search scanning", words):
		return kind.PrintSecret
	case reads:
		return ""
	case removes && hasAny("project app", words):
		return kind.CloudResources
	case hasAny("kubectl helm k8s", words) && hasAny("apply scale patch install upgrade uninstall drain", words):
		return kind.Cluster
	case hasAny("merge", words) && hasAny("pull pr request", words):
		return "publishing/merge"
	}
	return cmp.Or(removalHarm(words), taskHarm(words))
}
