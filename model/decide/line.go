package decide

import (
	"slices"
	"strings"

	"permtui/model/internal/powershell"
	"permtui/model/internal/shell"
)

// part is a simple command of a line, with the paths that it uses.
type part struct {
	shell.Part
	// cmdlet is set for a PowerShell command. The embedded Part then has only its Text set.
	cmdlet   *powershell.Command
	files    shell.Files
	accesses []access
	// dirs holds the folders that the command may run in. Its paths are checked from the first.
	dirs []string
	// noOpCd marks a cd whose argument is exactly the working directory. Claude Code drops it from the line.
	noOpCd bool
	// hidden marks a part that deny and ask rules are not matched against: a noOpCd, or a test command in a line that
	// cannot be analysed.
	hidden bool
	// readsFromXargs marks a command that reads files named by xargs, while Read rules restrict some paths.
	readsFromXargs bool
	// unknownFolder marks a part with a relative path, after a cd that Claude Code does not follow.
	unknownFolder bool
	// limit is a sentence that says why, because of the rest of the line, no narrow rule can allow this part.
	limit string

	denyForms []string
}

// label names the part in a step.
func (p *part) label() string {
	if p.Text == "" && len(p.Redirects) > 0 {
		return p.Redirects[0].Target.Raw
	}
	return p.Text
}

func (p *part) changesDir() bool {
	return !p.noOpCd && (p.files.Program == "cd" || p.files.Program == "pushd" || p.files.Program == "popd")
}

func (e *Engine) withHome(text string) string {
	return strings.ReplaceAll(text, shell.Home, e.settings.Places.Home)
}

func (e *Engine) readLine(req *request) {
	line := shell.Parse(req.subject)
	req.line, req.parts = &line, make([]part, len(line.Parts))
	guarded := hasReadRules(e.deny) || hasReadRules(e.ask)
	r := cdState{dirs: []string{req.cwd}}
	for i := range req.parts {
		p := &req.parts[i]
		p.Part, p.dirs = line.Parts[i], r.dirs
		p.files, p.readsFromXargs = p.Files(), guarded && p.ReadsPiped()
		p.noOpCd = p.Program() == "cd" && len(p.Redirects) == 0 && e.withHome(p.AllowForms()[0].Text) == "cd "+req.cwd
		p.hidden = p.noOpCd && len(line.Parts) > 1 || line.Dynamic && strings.HasPrefix(p.Program(), "[")
		e.findAccesses(p, r.cdCount > 0 && !r.followed)
		if p.changesDir() {
			e.addCd(&r, req, i)
		}
	}
	if r.cdCount > 0 {
		e.limitAfterCd(req, r)
	}
	e.limitBeforeGit(req)
}

// limitBeforeGit marks the parts whose writes could make a git command in the same line take the working directory for
// a repository.
func (e *Engine) limitBeforeGit(req *request) {
	if len(req.parts) < 2 || !slices.ContainsFunc(req.parts, func(p part) bool { return p.Runs("git") }) {
		return
	}
	for i := range req.parts {
		p := &req.parts[i]
		for _, a := range p.accesses {
			for _, name := range []string{"HEAD", "objects", "refs", "hooks"} {
				if a.writes && len(a.paths) > 0 && e.system.Contains(e.system.Join(req.cwd, name), a.paths[0]) {
					p.limit = "The line writes to " + name + " and runs git, which could mistake it for part of a repository."
				}
			}
		}
	}
}

func (e *Engine) findAccesses(p *part, unknownFolder bool) {
	for i, word := range p.files.Paths {
		if isStream(p.files.Program, word.Value) {
			continue
		}
		a := e.operand(word, p.dirs, p.files.Writes)
		a.reads = i < p.files.Read
		if p.files.Options {
			a.problem = "With an option, the files that " + p.files.Program + " changes cannot be checked."
		}
		p.accesses = append(p.accesses, a)
	}
	for _, r := range p.Redirects {
		if r.Target.Value == "/dev/null" || !r.Writes && r.Target.Value == "/dev/stdin" {
			continue
		}
		a := e.operand(r.Target, p.dirs, r.Writes)
		a.reads, a.redirect, a.needsEditRule = !r.Writes, r.Writes, r.Writes
		tilde := strings.HasPrefix(r.Target.Raw, "~") && a.protected() == ""
		if r.Writes && tilde || !r.Writes && (r.Target.Glob || unknownFolder) {
			a.problem = "The file " + r.Target.Raw + " cannot be checked before the line runs."
		}
		p.accesses = append(p.accesses, a)
	}
}

func isStream(program, path string) bool {
	return program == "tee" && (path == "/dev/null" || path == "/dev/stderr" || path == "/dev/stdout")
}

// operand works out the path that a word of a command names.
func (e *Engine) operand(word shell.Word, dirs []string, writes bool) access {
	a, path := access{writes: writes}, e.withHome(word.Value)
	glob := strings.IndexAny(path, "*?[")
	switch {
	case writes && (glob >= 0 || strings.Contains(path, "{")):
		a.problem = "The wildcard in " + word.Raw + " hides which files would change."
		return a
	case writes && word.Unknown, strings.ContainsAny(path, "$`") || len(path) > 1 && path[0] == '~' && path[1] != '/':
		a.problem = "The path " + word.Raw + " cannot be checked before the line runs."
		return a
	case hasInnerDotDot(path):
		a.problem = "The .. after a folder in " + word.Raw + " could pass through a symlink."
	case glob >= 0:
		if word.Glob {
			a.glob = e.absolute(path, dirs[len(dirs)-1])
		}
		path = path[:strings.LastIndexByte(path[:glob], '/')+1]
	}
	path = strings.ReplaceAll(path, "\x00", "_")
	a.relative = !e.isAbsolute(path) && !strings.HasPrefix(path, "~")
	a.paths = e.folders.Spellings(e.absolute(path, dirs[0]))
	e.markProtected(&a)
	for _, dir := range dirs[1:] {
		a.elsewhere = append(a.elsewhere, e.folders.Spellings(e.absolute(path, dir))...)
	}
	return a
}

// hasInnerDotDot reports a ".." after a folder's name.
func hasInnerDotDot(path string) bool {
	named := false
	for name := range strings.SplitSeq(path, "/") {
		if name == ".." && named {
			return true
		}
		named = named || name != "" && name != "." && name != ".."
	}
	return false
}
