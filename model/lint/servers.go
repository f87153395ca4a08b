package lint

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/wordlist"
)

// unknownServer reports an MCP rule for a server that is not configured.
func (c *checker) unknownServer(r *checkedRule) []Finding {
	name, known := model.ServerOf(r.Tool), c.settings.Servers
	// These come with an account, a plugin or an editor, and are in no file that names servers.
	builtIn := strings.HasPrefix(name, "claude_ai_") || strings.HasPrefix(name, "plugin_") ||
		wordlist.Has("ide claude-in-chrome computer-use", name)
	// With no server configured at all, as in CI, this is not the machine that the rule is for.
	if name == "" || len(known) == 0 || builtIn || strings.Contains(name, "*") || slices.Contains(known, name) {
		return nil
	}
	meant := wordlist.Nearest(name, known)
	if meant == "" {
		return []Finding{
			about(r.Entry, UnknownServer, Note, "unknown server", fmt.Sprintf("No MCP server named %s is configured "+
				"here. The rule works only where another project, a flag or a teammate's set-up adds it.", name)),
		}
	}
	text := strings.Replace(r.Text, model.MCPPrefix+name, model.MCPPrefix+meant, 1)
	f := about(r.Entry, UnknownServer, errorIf(r.List.Restricts()), "did you mean "+meant+"?",
		fmt.Sprintf("No MCP server named %s is configured, so the rule matches nothing here. Did you mean %s?", name, text))
	if len(c.settings.Find(r.List, text)) > 0 {
		f.Severity = Warning
	}
	return []Finding{f.fixedBy(manualFix(c.settings.Replace(*r.Entry, text, r.Scope)))}
}

// HasUnknownServer reports whether WithoutUsedServers could drop any of the findings.
func HasUnknownServer(findings []Finding) bool {
	return slices.ContainsFunc(findings, func(f Finding) bool { return f.Code == UnknownServer })
}

// WithoutUsedServers drops the findings about an unknown server whose tools have been called.
func WithoutUsedServers(findings []Finding, past ...model.History) []Finding {
	used := map[string]bool{}
	for _, h := range past {
		for _, call := range h.Calls {
			used[model.ServerOf(call.Tool)] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f Finding) bool {
		return f.Code == UnknownServer && used[model.ServerOf(f.Entry.Text)]
	})
}
