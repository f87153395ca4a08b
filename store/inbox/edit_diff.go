package inbox

import (
	"encoding/json"
	"errors"
	"io/fs"
	"strings"

	"permtui/model"
	"permtui/model/denial"
	"permtui/store/internal/diff"
	"permtui/store/internal/files"
)

// editInput is the input of an Edit or a Write.
type editInput struct {
	Path       string `json:"file_path"`
	Old        string `json:"old_string"`
	New        string `json:"new_string"`
	ReplaceAll bool   `json:"replace_all"`
	Content    string `json:"content"`
}

// readEdit returns the input of an Edit or a Write, with an absolute path. For any other call the path is empty.
func readEdit(call model.Call, places model.Places) editInput {
	var input editInput
	if call.Tool != "Edit" && call.Tool != "Write" || json.Unmarshal(call.Input, &input) != nil || input.Path == "" {
		return editInput{}
	}
	places.Cwd = call.Cwd
	input.Path = places.Expand(input.Path)
	return input
}

// diff returns what the call would change in its file as that is now.
func (in editInput) diff(tool string) denial.Diff {
	const largestFile = 4 << 20
	if in.Path == "" || len(in.Content)+len(in.Old)+len(in.New) > denial.MaxShownBytes {
		return denial.Diff{}
	}
	data, err := files.Read(in.Path, largestFile)
	before, readable := string(data), err == nil || errors.Is(err, fs.ErrNotExist)
	after, applies := in.Content, true
	if tool == "Edit" {
		// Claude Code matches a file's text whatever its line ends.
		before = strings.ReplaceAll(before, "\r\n", "\n")
		after, applies = in.applyTo(before, largestFile)
	}
	if readable && applies {
		if unified := diff.Unified("old", "new", before, after); len(unified) < denial.MaxShownBytes/2+len(in.Content) {
			return denial.Diff{Unified: unified, OfFile: true}
		}
	}
	if tool == "Edit" {
		return denial.Diff{Unified: diff.Unified("old", "new", in.Old+"\n", in.New+"\n")}
	}
	const unshown = "(all that the file holds now, which is too large or cannot be read)\n"
	return denial.Diff{Unified: diff.Unified("old", "new", unshown, in.Content)}
}

// applyTo returns a text after an Edit. It reports false if the edit names no certain place, or adds too much.
func (in editInput) applyTo(text string, mostAdded int) (string, bool) {
	if in.Old == "" {
		return in.New, text == ""
	}
	places := strings.Count(text, in.Old)
	if places == 0 || places > 1 && !in.ReplaceAll || places*len(in.New) > mostAdded {
		return "", false
	}
	return strings.ReplaceAll(text, in.Old, in.New), true
}
