package output

import "strings"

// JSONList writes a JSON object whose first member is a list, one item at a time, so that the list need not fit in
// memory. The result looks as it would from Printer.JSON.
type JSONList struct {
	p     *Printer
	name  string
	items int
}

// JSONList returns a writer for the list with a name. The names given to it must need no escapes. Nothing is written
// before the first item, so a command that fails by then prints no JSON.
func (p *Printer) JSONList(name string) *JSONList { return &JSONList{p: p, name: name} }

// Add writes an item. Its error includes that of the stream, so that the caller can stop early.
func (l *JSONList) Add(item any) error {
	const indent = "    "
	if l.items == 0 {
		l.p.write("{\n  \"" + l.name + "\": [")
	} else {
		l.p.write(",")
	}
	l.items++
	text, err := encodeJSON(item, indent)
	if err != nil {
		return err
	}
	l.p.write("\n" + indent + text)
	return l.p.err
}

// End closes the list, and ends the object with the members of rest, a struct that has at least one.
func (l *JSONList) End(rest any) error {
	text, err := encodeJSON(rest, "")
	if err != nil {
		return err
	}
	if l.items == 0 {
		l.p.write("{\n  \"" + l.name + "\": []")
	} else {
		l.p.write("\n  ]")
	}
	l.p.write("," + strings.TrimPrefix(text, "{") + "\n")
	return nil
}
