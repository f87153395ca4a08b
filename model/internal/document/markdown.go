package document

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"permtui/model"
	"permtui/model/jsontree"
)

var (
	frontMatter = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?sm)\A\s*---[^\S\n]*\n(.*?)^---`) })
	// topKey matches the start of a member of the front matter.
	topKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^["']?([\w-]+)["']?[ \t]*:`) })
	// inlineCommand follows https://code.claude.com/docs/en/skills#inject-dynamic-context.
	inlineCommand = sync.OnceValue(
		func() *regexp.Regexp { return regexp.MustCompile("(?s)```!(.*?)```|(?:^|\\s)!`([^`]+)`") },
	)
)

// FrontMatter reads the YAML that heads a skill, a command or a subagent. It is nil if there is none. Claude Code takes
// front matter that is not valid YAML too, such as "argument-hint: [a] [b]". Each member is then read by itself, and
// one that still fails is text.
func FrontMatter(data []byte) (*jsontree.Node, error) {
	text, err := model.Decode(data)
	at := frontMatter().FindSubmatchIndex(text)
	if at == nil {
		return nil, err
	}
	source, above := string(text[at[2]:at[3]]), strings.Count(string(text[:at[2]]), "\n")
	if len(source) > maxYAML {
		return nil, ErrTooLarge
	}
	r := new(yamlReader)
	if root, ok := r.read(source, above); ok {
		return root, r.err
	}
	var members []*jsontree.Node
	firstLine := above + 1
	keys := append(topKey().FindAllStringSubmatchIndex(source, -1), []int{len(source)})
	above += strings.Count(source[:keys[0][0]], "\n")
	for i, key := range keys[:len(keys)-1] {
		member := source[key[0]:keys[i+1][0]]
		if one, ok := r.read(member, above); ok && one.Kind() == jsontree.Object {
			members = append(members, one.Members()...)
		} else {
			value := strings.TrimSpace(member[key[1]-key[0]:])
			members = append(members, jsontree.NewString(value, above+1).Named(source[key[2]:key[3]]))
		}
		above += strings.Count(member, "\n")
	}
	return jsontree.NewContainer(jsontree.Object, firstLine, members...), r.err
}

// YAML reads a file's bytes. A file that is empty, or is not YAML, is nil.
func YAML(data []byte) (*jsontree.Node, error) {
	if len(data) > maxYAML {
		return nil, ErrTooLarge
	}
	r := new(yamlReader)
	root, _ := r.read(string(data), 0)
	return root, r.err
}

type yamlReader struct {
	nodes int
	err   error
}

// read parses YAML that has some lines above it.
func (r *yamlReader) read(source string, above int) (root *jsontree.Node, ok bool) {
	var doc yaml.Node
	if yaml.Unmarshal([]byte(source), &doc) != nil || len(doc.Content) == 0 {
		return nil, false
	}
	return r.value(doc.Content[0], above, 0), true
}

func (r *yamlReader) value(y *yaml.Node, above, depth int) *jsontree.Node {
	r.nodes++
	if r.nodes > maxNodes || depth > jsontree.MaxDepth {
		r.err = ErrTooLarge
		return jsontree.NewString("", above+y.Line)
	}
	switch y.Kind {
	case yaml.AliasNode:
		return r.value(y.Alias, above, depth+1)
	case yaml.MappingNode:
		return jsontree.NewContainer(jsontree.Object, above+y.Line, r.members(y, above, depth+1)...)
	case yaml.SequenceNode:
		var elements []*jsontree.Node
		for i := 0; i < len(y.Content) && r.err == nil; i++ {
			elements = append(elements, r.value(y.Content[i], above, depth+1))
		}
		return jsontree.NewContainer(jsontree.Array, above+y.Line, elements...)
	}
	return jsontree.NewString(y.Value, above+y.Line)
}

// members reads a mapping. What a merge key, "<<", brings in goes first, so that the mapping's own keys win.
func (r *yamlReader) members(y *yaml.Node, above, depth int) []*jsontree.Node {
	var members []*jsontree.Node
	for i := 0; i+1 < len(y.Content) && r.err == nil; i += 2 {
		name, value := r.value(y.Content[i], above, depth).Text(), r.value(y.Content[i+1], above, depth)
		if name != "<<" {
			members = append(members, value.Named(name))
			continue
		}
		for _, merged := range append([]*jsontree.Node{value}, value.Elements()...) {
			members = slices.Concat(merged.Members(), members)
		}
	}
	return members
}

// ToolRules splits the value of allowed-tools, which is a list, or a text with commas or spaces between the rules.
func ToolRules(n *jsontree.Node) []*jsontree.Node {
	if n == nil {
		return nil
	}
	var rules []*jsontree.Node
	inside, start := 0, 0
	for i, r := range n.Text() + " " {
		switch {
		case r == '(':
			inside++
		case r == ')':
			inside = max(inside-1, 0)
		// The brackets, quotes and dashes are those of a list that is not valid YAML, and so is still a text here.
		case inside == 0 && (strings.ContainsRune(`,[]"'`, r) || unicode.IsSpace(r)):
			if text := n.Text()[start:i]; text != "" && text != "-" {
				rules = append(rules, jsontree.NewString(text, n.Line()))
			}
			start = i + utf8.RuneLen(r)
		}
	}
	for _, element := range n.All() {
		rules = append(rules, ToolRules(element)...)
	}
	return rules
}

// InlineCommands returns the shell commands that run when a skill or a command is loaded.
func InlineCommands(data []byte) []*jsontree.Node {
	decoded, _ := model.Decode(data) // FrontMatter reports a text that cannot be read.
	text := string(decoded)
	if !strings.Contains(text, "!`") && !strings.Contains(text, "```!") {
		return nil
	}
	var commands []*jsontree.Node
	line, offset := 1, 0
	for _, at := range inlineCommand().FindAllStringSubmatchIndex(text, maxNodes) {
		start, end := max(at[2], at[4]), max(at[3], at[5])
		line, offset = line+strings.Count(text[offset:start], "\n"), start
		command := strings.TrimSpace(strings.ReplaceAll(text[start:end], "\r\n", "\n"))
		commands = append(commands, jsontree.NewString(command, line))
	}
	return commands
}
