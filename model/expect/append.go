package expect

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"

	"permtui/model"
	"permtui/model/secret"
)

// Add makes the change that appends a case to the project's test file.
func Add(c Case, places model.Places) (model.Change, error) {
	if text := string(c.Call.Input); secret.Mask(text) != text {
		return model.Change{}, errors.New(
			"the call seems to hold a secret, and the test file is shared; leave the secret out",
		)
	}
	item, err := write(c, places)
	if err == nil {
		_, err = Parse(item, places)
	}
	if mistakes, ok := errors.AsType[FileError](err); ok {
		err = errors.New(mistakes[0].Cause)
	}
	return model.Change{
		Summary: fmt.Sprintf("Add the test that %s gets %s in %s", Label(c.Call, places), c.Expect, c.ModeText()),
		Edits:   []model.Edit{{Op: model.OpAddTest, Scope: model.Project, Text: string(item)}},
	}, err
}

// Label writes a call as a person would type it: a command alone, or a tool and its subject, with a short path.
func Label(call model.Call, places model.Places) string {
	switch text := subject(call, places); {
	case call.Tool == "Bash":
		return text
	case text == "{}":
		return call.Tool
	default:
		return call.Tool + " " + text
	}
}

// subject returns a call's subject, with a path that means the same in another checkout and for another person.
func subject(call model.Call, places model.Places) string {
	text := call.Subject()
	if !strings.HasSuffix(model.MainField(call.Tool), "path") || !places.System.IsAbs(text) {
		return text
	}
	return places.System.ToSlash(places.Short(text))
}

// write returns a case as an item of the file's list.
func write(c Case, places model.Places) ([]byte, error) {
	item := struct {
		Tool   string         `yaml:"tool,omitempty"`
		Call   string         `yaml:"call,omitempty"`
		Input  map[string]any `yaml:"input,omitempty"`
		Expect Want           `yaml:"expect"`
		Mode   model.Mode     `yaml:"mode,omitempty"`
	}{Expect: c.Expect}
	if c.Call.Tool != "Bash" {
		item.Tool = c.Call.Tool
	}
	if c.Mode != model.ModeDefault || c.Expect == Stopped && !c.EveryMode {
		item.Mode = c.Mode
	}
	if err := json.Unmarshal(c.Call.Input, &item.Input); err != nil {
		return nil, err
	}
	if field := model.MainField(c.Call.Tool); item.Input[field] != nil {
		item.Input[field] = subject(c.Call, places)
		if len(item.Input) == 1 {
			item.Call, item.Input = subject(c.Call, places), nil
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode([]any{item}), encoder.Close())
	return text.Bytes(), err
}

// Append returns a test file with the item of an Add after every byte that it has, in the file's own indentation, line
// ends and encoding. A file that has the test already comes back as it is.
func Append(data []byte, item string, places model.Places) ([]byte, error) {
	added, err := Parse([]byte(item), places)
	if err != nil || len(added) != 1 {
		return nil, fmt.Errorf("%q is not one test", item)
	}
	cases, err := Parse(data, places)
	if err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(cases, added[0].sameCall); i >= 0 {
		if cases[i].Expect.Accepts(model.Verdict(added[0].Expect)) {
			return data, nil
		}
		return nil, FileError{
			{cases[i].Line, fmt.Sprintf("a test already expects %s of this call; change it there", cases[i].Expect)},
		}
	}
	text, indented := model.Text(data), ""
	for line := range strings.Lines(item) {
		indented += indentation(text) + line
	}
	// Nothing can be appended to a list in brackets, or to one that "..." ends. The test then starts a document of its
	// own.
	for _, tail := range []string{indented, "---\n" + item} {
		longer := slices.Concat(data, encodeLike(data, text, tail))
		now, err := Parse(longer, places)
		if err == nil && slices.EqualFunc(now, append(cases, added...), Case.sameCall) {
			return longer, nil
		}
	}
	return nil, errors.New("the test cannot be added to the end of the file; add it in an editor")
}

func (c Case) sameCall(other Case) bool {
	return c.Mode == other.Mode && c.EveryMode == other.EveryMode &&
		c.Call.Tool == other.Call.Tool && bytes.Equal(c.Call.Input, other.Call.Input)
}

// indentation returns the spaces before the dashes of the file's last list.
func indentation(text []byte) string {
	if lists, _ := documents(text); len(lists) > 0 && lists[len(lists)-1].Style != yaml.FlowStyle {
		return strings.Repeat(" ", lists[len(lists)-1].Column-1)
	}
	return ""
}

// encodeLike returns the bytes that continue a file, whose decoded form is text, with some lines.
func encodeLike(data, text []byte, lines string) []byte {
	if len(text) > 0 && !bytes.HasSuffix(text, []byte("\n")) {
		lines = "\n" + lines
	}
	if bytes.Contains(text, []byte("\r\n")) {
		lines = strings.ReplaceAll(lines, "\n", "\r\n")
	}
	byteOrders := map[string]unicode.Endianness{"\xff\xfe": unicode.LittleEndian, "\xfe\xff": unicode.BigEndian}
	for mark, order := range byteOrders {
		if bytes.HasPrefix(data, []byte(mark)) {
			lines, _ = unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String(lines) // It replaces what is invalid.
		}
	}
	return []byte(lines)
}

// RemovesOneTest reports whether two files are both valid, and the second has all the tests of the first except one.
func RemovesOneTest(data, shorter []byte) bool {
	was, errWas := Parse(data, model.Places{})
	is, errIs := Parse(shorter, model.Places{})
	known := func(c Case) bool {
		return slices.ContainsFunc(was, func(other Case) bool { return c.sameCall(other) && c.Expect == other.Expect })
	}
	return errWas == nil && errIs == nil && len(is) == len(was)-1 &&
		!slices.ContainsFunc(is, func(c Case) bool { return !known(c) })
}
