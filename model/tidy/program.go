package tidy

import (
	"path"
	"strings"

	"permtui/model"
)

// Program names the group that a rule is listed under: the program of a Bash rule, the server of an MCP rule, and the
// tool of any other. It is "" for text that has none.
func Program(rule string) string {
	if server := model.ServerOf(rule); server != "" {
		return "MCP server " + server
	}
	tool, specifier, found := strings.Cut(rule, "(")
	if tool != "Bash" || !found {
		return tool
	}
	specifier = strings.TrimSuffix(strings.TrimSuffix(specifier, ")"), ":*")
	for word := range strings.FieldsSeq(specifier) {
		// A word with "=" sets a variable, whose value may be a secret.
		if !strings.Contains(word, "=") {
			_, name := path.Split(strings.Trim(word, `"'*`))
			return name
		}
		if strings.Count(word, `"`)%2+strings.Count(word, `'`)%2 > 0 {
			break // The value goes on in the next word.
		}
	}
	return ""
}
