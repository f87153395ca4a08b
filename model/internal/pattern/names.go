package pattern

import (
	"net/url"
	"slices"
	"strings"
)

// Glob is the literal text around the stars of a pattern in which * stands for any run of characters. It has at
// least one element.
type Glob []string

// NewGlob compiles a pattern that has no escapes.
func NewGlob(text string) Glob { return strings.Split(text, "*") }

// Match reports whether the glob matches the whole text.
func (g Glob) Match(text string) bool {
	rest, ok := strings.CutPrefix(text, g[0])
	if !ok || len(g) == 1 {
		return ok && rest == ""
	}
	for _, literal := range g[1 : len(g)-1] {
		if _, rest, ok = strings.Cut(rest, literal); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, g[len(g)-1])
}

// Tool is the tool name of a bare rule.
type Tool struct {
	Name Glob
	// Server is the MCP server whose every tool the rule covers, for mcp__server and mcp__server__*.
	Server string
}

// NewTool compiles a tool name, a name with stars, or the name of an MCP server.
func NewTool(name string) Tool {
	t := Tool{Name: NewGlob(name)}
	if rest, ok := strings.CutPrefix(name, "mcp__"); ok {
		if server, tool, named := strings.Cut(rest, "__"); (!named || tool == "*") && !strings.Contains(server, "*") {
			t.Server = server
		}
	}
	return t
}

// Match reports whether the rule covers the tool. Case counts.
func (t Tool) Match(name string) bool {
	if rest, ok := strings.CutPrefix(name, "mcp__"); ok && t.Server != "" {
		server, _, _ := strings.Cut(rest, "__")
		return server == t.Server
	}
	return t.Name.Match(name)
}

// Param is a specifier of the form field:value, which deny and ask rules compare with a field of the call's input.
type Param struct {
	Field string
	Value Glob
}

// NewParam compiles a specifier that has the form of a parameter rule. The tool need not have such a field.
func NewParam(specifier string) (Param, bool) {
	field, value, ok := strings.Cut(specifier, ":")
	field, value = strings.TrimSpace(field), strings.TrimSpace(value)
	if !ok || field == "" || value == "" || strings.ContainsAny(field, " \t") {
		return Param{}, false
	}
	return Param{Field: field, Value: NewGlob(Unescape(value))}, true
}

// Domain is the specifier of a WebFetch rule.
type Domain struct {
	// Host is the text after "domain:", in lower case and without a final dot.
	Host string
}

// NewDomain compiles a specifier that starts with "domain:".
func NewDomain(specifier string) (Domain, bool) {
	host, ok := strings.CutPrefix(specifier, "domain:")
	return Domain{Host: cleanHost(host)}, ok
}

// Match reports whether the pattern covers a host that Host returned. A leading "*." stands for one or more labels,
// and any other star stays within its label.
func (d Domain) Match(host string) bool {
	if d.Host == "*" || !strings.Contains(d.Host, "*") {
		return d.Host == "*" || d.Host == host && host != ""
	}
	rest, subdomains := strings.CutPrefix(d.Host, "*.")
	want, labels := strings.Split(rest, "."), strings.Split(host, ".")
	if subdomains {
		if len(labels) <= len(want) {
			return false
		}
		labels = labels[len(labels)-len(want):]
	}
	return slices.EqualFunc(want, labels, func(w, label string) bool { return NewGlob(w).Match(label) })
}

// Host returns the host of a URL as domain patterns see it. It is empty if the text is no URL.
func Host(address string) string {
	address, _, _ = strings.Cut(address, "#")
	scheme, rest, _ := strings.Cut(strings.TrimSpace(address), "://")
	// Go refuses some paths that a browser accepts, so only the authority is parsed.
	if end := strings.IndexAny(rest, `/?\`); end >= 0 {
		rest = rest[:end]
	}
	u, err := url.Parse(scheme + "://" + rest)
	if err != nil {
		return ""
	}
	if strings.HasPrefix(u.Host, "[") {
		return "[" + cleanHost(u.Hostname()) + "]"
	}
	return cleanHost(u.Hostname())
}

func cleanHost(host string) string { return strings.TrimRight(strings.ToLower(host), ".") }
