package expect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"sort"
	"strings"

	"go.yaml.in/yaml/v3"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/reach"
)

// FileName is the name of a project's test file, in its .claude folder.
const FileName = "permission-tests.yaml"

// MaxFileBytes is the size of the largest test file that is read.
const MaxFileBytes = 1 << 20

// Mistake is what is wrong at one line of a test file.
type Mistake struct {
	Line  int
	Cause string
}

// FileError holds every mistake in a test file, in order.
type FileError []Mistake

func (e FileError) Error() string { return fmt.Sprintf("line %d: %s", e[0].Line, e[0].Cause) }

// Parse reads a test file: a YAML list whose items have call or input, expect, and perhaps tool and mode. A relative
// path starts at the start folder. The error is a FileError.
func Parse(data []byte, places model.Places) ([]Case, error) {
	text := model.Text(data)
	lists, err := documents(text)
	if err != nil {
		return nil, FileError{syntaxMistake(text, err)}
	}
	p := parser{places: places}
	for _, list := range lists {
		if list.Kind != yaml.SequenceNode {
			p.fail(list, `the file must be a list of tests, each of which starts with "- call:"`)
			continue
		}
		for _, item := range list.Content {
			p.readCase(item)
		}
	}
	if len(p.mistakes) > 0 {
		slices.SortStableFunc(p.mistakes, func(a, b Mistake) int { return a.Line - b.Line })
		return nil, p.mistakes
	}
	return p.cases, nil
}

// toolFor names the tool that a call is plainly meant for, where that is not Bash.
func toolFor(call string) string {
	switch call = strings.TrimSpace(call); {
	case strings.ContainsAny(call, " \t\n"):
	case strings.HasPrefix(call, "https://") || strings.HasPrefix(call, "http://"):
		return "WebFetch"
	case strings.ContainsAny(call, "./") && reach.Inspect(model.NewCall("Read", call)).IsHarmful():
		return "Read"
	}
	return ""
}

// namesItsTool reports a call that is written like a rule, as in "Read(.env)". No shell line has that form.
func namesItsTool(call string) bool {
	tool, rest, _ := strings.Cut(strings.TrimSpace(call), "(")
	return tool != "" && model.ParseTool(tool) == model.CurrentName(tool) && strings.HasSuffix(rest, ")")
}

// documents returns the top node of each document that is not empty.
func documents(text []byte) ([]*yaml.Node, error) {
	var tops []*yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return tops, nil
		} else if err != nil {
			return nil, err
		}
		if len(document.Content) > 0 && !isEmpty(document.Content[0]) {
			tops = append(tops, document.Content[0])
		}
	}
}

func isEmpty(n *yaml.Node) bool { return n.Kind == yaml.ScalarNode && strings.TrimSpace(n.Value) == "" }

// syntaxMistake places a YAML error at the first line that causes it. The library's own line is often missing, or that
// of the enclosing list.
func syntaxMistake(text []byte, err error) Mistake {
	lead := regexp.MustCompile(`^yaml: (line \d+: )?`)
	cause, lines := lead.ReplaceAllString(err.Error(), ""), slices.Collect(bytes.Lines(text))
	at := sort.Search(len(lines)-1, func(i int) bool {
		_, err := documents(bytes.Join(lines[:i+1], nil))
		return err != nil && lead.ReplaceAllString(err.Error(), "") == cause
	})
	advice := "check the indentation, and put a call that has quotes, a colon or a leading * in single quotes"
	if indent := lines[at][:len(lines[at])-len(bytes.TrimLeft(lines[at], " -\t"))]; bytes.ContainsRune(indent, '\t') {
		advice = "indent with spaces, not tabs"
	}
	return Mistake{Line: at + 1, Cause: "this is not valid YAML (" + cause + "); " + advice}
}

type parser struct {
	places   model.Places
	cases    []Case
	mistakes FileError
}

func (p *parser) fail(at *yaml.Node, format string, args ...any) {
	const mostMistakes = 50
	if len(p.mistakes) < mostMistakes {
		p.mistakes = append(p.mistakes, Mistake{Line: at.Line, Cause: fmt.Sprintf(format, args...)})
	}
}

func resolved(n *yaml.Node) *yaml.Node { return cmp.Or(n.Alias, n) }

func (p *parser) readCase(item *yaml.Node) {
	fields, ok := p.fields(item)
	if !ok {
		return
	}
	var want Want
	var err error
	if n := fields["expect"]; n == nil {
		p.fail(item, "the test has no expect; add allow, ask, deny, classifier or stopped")
	} else if want, err = ParseWant(n.Value); err != nil {
		p.fail(n, "%s", err)
	}
	c := NewCase(p.call(item, fields), want)
	c.Line = item.Line
	if n := fields["mode"]; n != nil {
		c.EveryMode = false
		if c.Mode, err = model.ParseMode(strings.TrimSpace(n.Value)); err != nil {
			p.fail(n, "%s", err)
		}
	}
	p.cases = append(p.cases, c)
}

// fields returns a test's values by their keys in lower case, those that "<<" merges in too.
func (p *parser) fields(item *yaml.Node) (fields map[string]*yaml.Node, ok bool) {
	if resolved(item).Kind != yaml.MappingNode {
		p.fail(item, `a test has keys, as in "- call: npm test" with "expect: allow" below it`)
		return nil, false
	}
	known, content := len(p.mistakes), resolved(item).Content
	for i := 2; i < len(content); i += 2 {
		for j := 0; j < i && i < 20; j += 2 { // More keys than that are unknown, which is reported below.
			if strings.EqualFold(content[i].Value, content[j].Value) {
				p.fail(content[i], `%s is given twice; start each test with "- "`, content[i].Value)
				return nil, false
			}
		}
	}
	var written map[string]yaml.Node
	if len(content) > 20 || item.Decode(&written) != nil {
		p.fail(item, "a test has only the keys call, input, tool, mode and expect")
		return nil, false
	}
	fields = map[string]*yaml.Node{}
	for _, key := range slices.Sorted(maps.Keys(written)) {
		name, value := strings.ToLower(key), resolved(new(written[key]))
		switch fields[name] = value; {
		case !slices.Contains([]string{"call", "input", "tool", "mode", "expect"}, name):
			p.fail(value, "unknown key %q; use call, input, tool, mode or expect", key)
		case name == "input":
		case isEmpty(value) && value.Anchor == "":
			p.fail(value, "%s has no value", name)
		case value.Kind != yaml.ScalarNode || value.Style&yaml.TaggedStyle != 0 || isEmpty(value):
			p.fail(value, "%s must be one piece of text; put it in single quotes", name)
		}
	}
	return fields, len(p.mistakes) == known
}

func (p *parser) call(item *yaml.Node, fields map[string]*yaml.Node) model.Call {
	tool, subject, input := "Bash", fields["call"], fields["input"]
	if n := fields["tool"]; n != nil {
		if tool = model.ParseTool(strings.TrimSpace(n.Value)); tool == "" {
			p.fail(n, "Claude Code has no tool named %q; the names of MCP tools are written mcp__server__tool", n.Value)
			return model.Call{}
		}
	}
	switch hasSubject := model.MainField(tool) != ""; {
	case input != nil && subject != nil:
		p.fail(input, "give call or input, not both")
	case input != nil:
		var values map[string]any
		err := input.Decode(&values)
		data, jsonErr := json.Marshal(values)
		if err != nil || jsonErr != nil || values == nil {
			p.fail(input, "input must hold the tool's fields, as in input: {command: ls}")
		} else if _, ok := values[model.MainField(tool)].(string); !ok && needsSubject(tool) {
			p.fail(input, "the input of %s needs %s", tool, model.MainField(tool))
		}
		return model.Call{Tool: tool, Input: data}
	case subject == nil && needsSubject(tool):
		p.fail(item, "the test has no call")
	case subject == nil:
		return model.Call{Tool: tool, Input: json.RawMessage("{}")}
	case fields["tool"] == nil && namesItsTool(subject.Value):
		call, err := decide.ParseCall(subject.Value, p.places)
		if err != nil {
			p.fail(subject, "%s", err)
		}
		return call
	case fields["tool"] == nil && toolFor(subject.Value) != "":
		p.fail(
			subject,
			"this would be judged as a Bash command; add \"tool: %s\", or \"tool: Bash\" if that is meant",
			toolFor(subject.Value),
		)
	case !hasSubject:
		p.fail(subject, "%s takes no call; give its fields under input", tool)
	default:
		call, err := decide.ParseCall(tool+"("+strings.TrimSpace(subject.Value)+")", p.places)
		if err != nil {
			p.fail(subject, "%s", err)
		}
		return call
	}
	return model.Call{}
}

// needsSubject reports whether a call of the tool means nothing without its main field.
func needsSubject(tool string) bool {
	_, err := decide.ParseCall(tool, model.Places{})
	return err != nil
}
