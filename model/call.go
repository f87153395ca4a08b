package model

import (
	"encoding/json"
	"maps"
	"slices"
)

// Call is one use of a tool.
type Call struct {
	Tool string
	// Input is the tool's input: a JSON object.
	Input json.RawMessage
	// Cwd is the folder that the call is made in. It is empty for the start folder.
	Cwd string
}

// NewCall makes a call whose input is the tool's main field alone. The input is empty if the tool has none.
func NewCall(tool, subject string) Call {
	input := map[string]string{}
	if field := MainField(tool); field != "" {
		input[field] = subject
	}
	data, _ := json.Marshal(input) // A map of strings always encodes.
	return Call{Tool: tool, Input: data}
}

// Subject returns the text of the call's main field, or its whole input if there is none.
func (c Call) Subject() string {
	var fields map[string]json.RawMessage
	var subject string
	if json.Unmarshal(c.Input, &fields) == nil && json.Unmarshal(fields[MainField(c.Tool)], &subject) == nil {
		return subject
	}
	return string(c.Input)
}

// Field is one top-level field of a call's input. Text is a string's value, and any other value's JSON.
type Field struct{ Name, Text string }

// Fields returns the whole input: the main field first, then the others by name. An input that is not an object is one
// field, named "input".
func (c Call) Fields() []Field {
	var raw map[string]json.RawMessage
	if json.Unmarshal(c.Input, &raw) != nil {
		return []Field{{Name: "input", Text: string(c.Input)}}
	}
	var fields []Field
	for _, name := range slices.Sorted(maps.Keys(raw)) {
		// Decoding anything but a string leaves the text as it is.
		f := Field{Name: name, Text: string(raw[name])}
		_ = json.Unmarshal(raw[name], &f.Text)
		if name == MainField(c.Tool) {
			fields = slices.Insert(fields, 0, f)
		} else {
			fields = append(fields, f)
		}
	}
	return fields
}

// String writes the call as Tool(subject).
func (c Call) String() string { return c.Tool + "(" + c.Subject() + ")" }

// Verdict is what Claude Code does with a call.
type Verdict string

// The verdicts.
const (
	VerdictAllow      Verdict = "allow"
	VerdictAsk        Verdict = "ask"
	VerdictDeny       Verdict = "deny"
	VerdictClassifier Verdict = "classifier"
)

// Disk answers the few questions about the file system that verdicts and findings depend on. Its methods take absolute
// paths, and may be called from several goroutines.
type Disk interface {
	// Resolve follows every symlink in a path. The part of it that does not exist is kept as written.
	Resolve(path string) string
	// IsLink reports whether the path's last element is a symlink.
	IsLink(path string) bool
	// IsDir reports whether the path leads to a directory.
	IsDir(path string) bool
	// Exists reports whether the path leads to anything.
	Exists(path string) bool
	// List returns the names in a directory, in order, or none if it cannot be listed.
	List(dir string) []string
	// Read returns the bytes of a regular file of at most MaxFileBytes, or nil. There is an error only if permtui
	// could not read a file that Claude Code may well read, and not for one that is absent.
	Read(path string) ([]byte, error)
}

// EmptyDisk is a Disk with nothing on it, for calls that are examples and name no real file.
type EmptyDisk struct{}

// Resolve implements Disk.
func (EmptyDisk) Resolve(path string) string { return path }

// IsLink implements Disk.
func (EmptyDisk) IsLink(string) bool { return false }

// IsDir implements Disk.
func (EmptyDisk) IsDir(string) bool { return false }

// Exists implements Disk.
func (EmptyDisk) Exists(string) bool { return false }

// List implements Disk.
func (EmptyDisk) List(string) []string { return nil }

// Read implements Disk.
func (EmptyDisk) Read(string) ([]byte, error) { return nil, nil }
