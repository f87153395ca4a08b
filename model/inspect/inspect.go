// Package inspect works out what a tool call does: the kinds of each of its parts, with a reason. It starts no
// program, and looks at the disk only through model.Disk.
package inspect

import (
	"permtui/model"
	"permtui/model/kind"
)

// Env is where a call is made.
type Env struct {
	// Places needs Home, Cwd and ConfigDir. Cwd is the session's start folder.
	Places model.Places
	// Directories holds the working directories other than Places.Cwd, as absolute paths.
	Directories []string
	// Disk may be model.EmptyDisk, and paths are then judged by their text.
	Disk model.Disk
}

// Call returns what a call does.
func Call(call model.Call, _ Env) Report {
	return Report{Parts: []Part{{
		Text: call.Subject(), Kinds: []kind.Kind{kind.Unknown}, Reason: kind.Unknown.Does(), Program: call.Tool,
	}}}
}
