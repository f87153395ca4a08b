package app

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
)

// editorCommand returns the command that opens a file at a line in the user's editor: $VISUAL, $EDITOR, or else the
// system's. The path is absolute, and is only ever an argument.
func editorCommand(path string, line int) (*exec.Cmd, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	editor := cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")))
	if editor == "" {
		editor = "vi"
		if runtime.GOOS == "windows" {
			editor = "notepad"
		}
		if _, err := exec.LookPath(editor); err != nil {
			return nil, errors.New("there is no editor to open; name yours in $VISUAL or $EDITOR")
		}
	}
	args := editorArguments(editor, path, strconv.Itoa(max(line, 1)))
	if program, err := exec.LookPath(editor); err == nil {
		return exec.Command(program, args...), nil
	}
	words := strings.Fields(editor)
	if runtime.GOOS == "windows" {
		return exec.Command(words[0], append(words[1:], args...)...), nil
	}
	// As for git, the variable is a piece of shell, such as "code --wait".
	return exec.Command("/bin/sh", append([]string{"-c", editor + ` "$@"`, "sh"}, args...)...), nil
}

// editorArguments writes a file and a line as an editor takes them. Most take "+LINE FILE", as vi does.
func editorArguments(editor, path, line string) []string {
	for word := range strings.FieldsSeq(editor) {
		name := strings.ToLower(filepath.Base(strings.Trim(word, `"'`)))
		switch strings.TrimSuffix(name, filepath.Ext(name)) {
		case "code", "code-insiders", "codium", "cursor", "windsurf":
			return []string{"--goto", path + ":" + line}
		case "subl", "zed", "hx", "helix":
			return []string{path + ":" + line}
		case "idea", "goland", "pycharm", "webstorm", "kate", "mate":
			return []string{"--line", line, path}
		case "notepad", "open", "xdg-open":
			return []string{path}
		}
	}
	return []string{"+" + line, path}
}
