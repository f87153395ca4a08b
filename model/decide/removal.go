package decide

import (
	"slices"
	"strings"

	"permtui/model/internal/shell"
)

// criticalRemoval finds an rm or rmdir that no rule or mode allows, and says what it could remove.
// See https://code.claude.com/docs/en/permission-modes#critical-paths.
func (e *Engine) criticalRemoval(req *request, lookInScripts bool) (p *part, what string) {
	for i := range req.parts {
		p := &req.parts[i]
		if script, ok := p.Script(); ok && lookInScripts {
			inner := &request{subject: script, cwd: req.cwd}
			e.readLine(inner)
			if _, what := e.criticalRemoval(inner, false); what != "" {
				return p, what
			}
		}
		if p.files.Program != "rm" && p.files.Program != "rmdir" {
			continue
		}
		computed := slices.ContainsFunc(p.files.Paths, func(w shell.Word) bool { return w.Unknown })
		for _, word := range p.files.Paths {
			if word.Unknown {
				what = computedTarget(word, slices.ContainsFunc(p.Words, isRecursive))
			} else if !computed && !strings.Contains(word.Raw, ",") {
				what = e.criticalTarget(e.withHome(word.Value), p.dirs)
			}
			if what != "" {
				return p, what
			}
		}
	}
	return nil, ""
}

func isRecursive(w shell.Word) bool {
	return strings.HasPrefix(w.Value, "-") && strings.ContainsAny(w.Value, "rR") && w.Value != "--force"
}

// computedTarget says what rm could delete through an operand with a variable or a substitution, or returns "" if that
// is not critical.
func computedTarget(word shell.Word, recursive bool) string {
	text := strings.ReplaceAll(word.Raw, `"`, "")
	head, rest, slash := strings.Cut(word.Value, "/")
	switch {
	case !strings.HasPrefix(text, "$") || strings.Trim(head, "\x00") != "" || strings.Contains(text, ":?"):
	case slash && (rest == "" || rest[0] == '*' || rest[0] == 0):
		return "anything, if " + text + " turns out to start with an empty value"
	case !slash && recursive && (strings.HasPrefix(text, "$(") || text == "$PWD"):
		return "whatever " + text + " turns out to be"
	}
	return ""
}

func (e *Engine) criticalTarget(target string, dirs []string) string {
	dir, name := e.system.Split(strings.TrimRight(target, "/"))
	everything := name != "" && strings.Trim(name, "*") == ""
	if everything && (strings.HasSuffix(target, "/") || strings.Contains(dir, "*") ||
		len(dirs) > 1 && !e.isAbsolute(target) && !strings.HasPrefix(target, "~")) {
		return "whatever " + target + " turns out to be"
	}
	kept := append([]string{dirs[0]}, e.folders.Cwd()...)
	if everything {
		target, kept = dir, append(kept, e.folders.Workspace...)
	}
	path := e.absolute(target, dirs[0])
	switch {
	case target == "" && !everything:
	case e.isTopLevel(path):
		return path + ", at the top of the file system"
	case e.system.Same(path, e.settings.Places.Home):
		return "the home folder"
	case slices.ContainsFunc(kept, func(dir string) bool { return e.system.Contains(path, dir) }):
		return "the working directory"
	}
	return ""
}

// isTopLevel reports the root of a file system or a folder directly in it. On macOS, /private/etc is /etc.
func (e *Engine) isTopLevel(path string) bool {
	return e.system.IsRoot(e.system.Dir(e.system.Public(path)))
}
