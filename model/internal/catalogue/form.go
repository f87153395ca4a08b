package catalogue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model/kind"
)

// Form is one row of an entry: a way to call the program, and what that does.
type Form struct {
	// Kinds is what the form does by itself. A form that only wraps a command has none.
	Kinds []kind.Kind
	// Harm is set in place of Kinds for a harmful form.
	Harm kind.Harm
	// RunsCode reports that the form runs code which the call supplies or fetches. Its kind is @unknown.
	RunsCode bool
	// Rare reports a side door: an option that the program is seldom given, such as rg --pre.
	Rare bool
	// Example is a whole command of this form, if the row gives one.
	Example string
	// Input says what the form takes its standard input for, or is empty.
	Input Role

	// words holds the subcommand: for each word its alternatives, or nil for "...", which is any number of operands.
	words [][]string
	// needs holds the options that must be present, each with its alternatives.
	needs    [][]need
	options  optionSet
	operands []operand
}

// need is an option that a form requires, with a pattern for its value if that matters.
type need struct{ name, value string }

// operand is a place for operands after the subcommand.
type operand struct {
	role           Role
	optional, many bool
}

// IsEveryday reports whether the form can be everyday work, and so must be matched strictly.
func (f *Form) IsEveryday() bool {
	return f.Harm == "" && !slices.ContainsFunc(f.Kinds, func(k kind.Kind) bool { return !k.IsEveryday() })
}

// TakesAnyOption reports that the form has no side doors but those of the rows above it.
func (f *Form) TakesAnyOption() bool { return f.options.table().any }

func parseProgram(file, rows string) (*Program, error) {
	p := &Program{File: file}
	// A line that starts with two tabs continues the row above.
	rows = strings.ReplaceAll(strings.ReplaceAll(rows, "\r", ""), "\n\t\t", " ")
	for line := range strings.Lines(rows) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		head, rest, _ := strings.Cut(line+" ", ": ")
		switch head {
		case "options":
			p.options.text += " " + rest
		case "abbreviates ":
			p.abbreviates = true
		case "never bundles ":
			p.neverBundles = true
		case "options first ":
			p.optionsFirst = true
		case "script ":
			p.script = true
		case "ignores case ":
			p.ignoresCase = true
		default:
			f, err := parseForm(head, rest)
			if err != nil {
				return p, fmt.Errorf("%q: %w", line, err)
			}
			p.Forms = append(p.Forms, f)
		}
	}
	return p, nil
}

func parseForm(effects, text string) (*Form, error) {
	f := &Form{}
	for name := range strings.FieldsSeq(effects) {
		if err := f.addEffect(name); err != nil {
			return nil, err
		}
	}
	text, example, _ := strings.Cut(" "+text, " # ")
	f.Example = strings.TrimSpace(example)
	if before, rest, ok := strings.Cut(text, "["); ok {
		options, after, closed := strings.Cut(rest, "]")
		if !closed {
			return nil, errors.New("a [ has no ]")
		}
		f.options.text, text = options, before+" "+after
	}
	for token := range strings.FieldsSeq(text) {
		if err := f.addToken(token); err != nil {
			return nil, err
		}
	}
	return f, nil
}

func (f *Form) addEffect(name string) error {
	if strings.Contains(name, "/") {
		harm, ok := kind.ParseHarm(name)
		if !ok {
			return fmt.Errorf("model/kind has no harm named %s", name)
		}
		f.Harm = harm
		return nil
	}
	switch k, isKind := kind.Parse(name); {
	case name == "wraps":
	case name == "rare":
		f.Rare = true
	case name == "runs":
		f.Kinds, f.RunsCode = append(f.Kinds, kind.Unknown), true
	case isKind && !k.IsProtection():
		f.Kinds = append(f.Kinds, k)
	default:
		return fmt.Errorf("%s is no effect", name)
	}
	return nil
}

func (f *Form) addToken(token string) error {
	switch {
	case strings.HasPrefix(token, "stdin=<"):
		role, err := parseRole(strings.TrimPrefix(token, "stdin="))
		f.Input = role
		return err
	case token[0] == '<':
		var o operand
		token, o.many = strings.CutSuffix(token, "...")
		token, o.optional = strings.CutSuffix(token, "?")
		role, err := parseRole(token)
		o.role = role
		f.operands = append(f.operands, o)
		return err
	case token[0] == '-' && token != "-":
		var alternatives []need
		for text := range strings.SplitSeq(token, "|") {
			name, value, hasValue := strings.Cut(text, "=")
			switch {
			case strings.HasPrefix(value, "<"):
				f.options.text, value = f.options.text+" "+text, ""
			case hasValue:
				f.options.text += " " + name + "="
			default:
				f.options.text += " " + name
			}
			alternatives = append(alternatives, need{name, strings.ToLower(value)})
		}
		f.needs = append(f.needs, alternatives)
	case len(f.operands) > 0:
		return fmt.Errorf("the word %s follows an operand", token)
	case token == "...":
		f.words = append(f.words, nil)
	default:
		f.words = append(f.words, strings.Split(token, "|"))
	}
	return nil
}
