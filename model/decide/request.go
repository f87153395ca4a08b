package decide

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/internal/powershell"
	"permtui/model/internal/shell"
)

// request is a parsed call. It does not depend on the mode.
type request struct {
	tool    string
	input   []byte
	subject string
	cwd     string

	// file is what a file tool reads or writes.
	file *access
	// line is the command of Bash or Monitor, and parts holds what is known about each of its parts.
	line *shell.Line
	// powerShell takes the place of line in a call of PowerShell.
	powerShell *powershell.Line
	parts      []part
	// report is what the call does. It is nil until Engine.inspected is called.
	report *inspect.Report
}

func (e *Engine) request(call model.Call) *request {
	req := &request{tool: model.CurrentName(call.Tool), input: call.Input, cwd: cmp.Or(call.Cwd, e.settings.Places.Cwd)}
	req.subject, _ = req.field(model.MainField(req.tool))
	switch req.tool {
	case toolBash, toolMonitor:
		e.readLine(req)
	case toolPowerShell:
		e.readPowerShell(req)
	case "Glob":
		req.file = &access{paths: e.folders.Spellings(e.globFolder(req)), reads: true}
	case toolRead, "Grep":
		req.file = &access{paths: e.folders.Spellings(e.absolute(req.subject, req.cwd)), reads: true}
	case toolEdit, toolWrite, "MultiEdit", "NotebookEdit":
		paths := e.folders.Spellings(e.absolute(req.subject, req.cwd))
		req.file = &access{paths: paths, writes: true, reads: req.tool != "NotebookEdit"}
		e.markProtected(req.file)
	case toolAgent:
		req.subject = cmp.Or(req.subject, "general-purpose")
	}
	return req
}

// globFolder returns the folder that a call of Glob searches: its path, and then its pattern up to the first wildcard.
func (e *Engine) globFolder(req *request) string {
	glob, _ := req.field("pattern")
	fixed := glob[:strings.IndexAny(glob+"*", "*?[{")]
	dir, _ := e.system.Split(fixed)
	if e.isAbsolute(dir) {
		return e.absolute(dir, req.cwd)
	}
	return e.system.Join(e.absolute(req.subject, req.cwd), dir)
}

// field returns the text of a string, number or boolean of the input.
func (r *request) field(name string) (text string, ok bool) {
	value := gjson.GetBytes(r.input, gjson.Escape(name))
	if name == "" || value.Type == gjson.Null || value.Type == gjson.JSON {
		return "", false
	}
	return value.String(), true
}

// opaque names what keeps Claude Code from checking a Bash or PowerShell line, or returns "".
func (r *request) opaque() string {
	switch {
	case r.line != nil:
		return r.line.Opaque
	case r.powerShell != nil:
		return r.powerShell.Opaque
	}
	return ""
}

// label names the call in a step that concerns all of it.
func (r *request) label() string { return cmp.Or(r.subject, r.tool) }

func (e *Engine) absolute(path, cwd string) string {
	places := e.settings.Places
	places.Cwd = cwd
	return places.Expand(e.system.FromPosix(path))
}

// isAbsolute reports a path that does not depend on the current folder. On Windows, Git Bash's /c/Users is one.
func (e *Engine) isAbsolute(path string) bool {
	return strings.HasPrefix(path, "/") || e.system.IsAbs(path)
}

func isMCP(tool string) bool { return strings.HasPrefix(tool, model.MCPPrefix) }
