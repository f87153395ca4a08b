package decide

import (
	"path"
	"slices"
	"strings"

	"permtui/model/internal/rule"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// indirectReads adds a near miss for each Read deny rule that the line bypasses, by reading the rule's file without
// naming it as a path that Claude Code checks.
func (j *judgement) indirectReads(m *misses) {
	if !hasReadRules(j.deny) {
		return
	}
	for i := range j.req.parts {
		p := &j.req.parts[i]
		for path, how := range j.indirectlyRead(p) {
			for _, r := range j.deny.ForPath(j.folders, toolRead, path) {
				m.add(r, "does not stop this, and "+how+" "+j.settings.Places.Short(path)+". "+j.sandboxHelp(r, path))
			}
		}
	}
}

// indirectlyRead yields the files that a command reads through a folder, a wildcard or a program that Claude Code does
// not check. Each comes with a phrase that says how it is read.
func (j *judgement) indirectlyRead(p *part) func(yield func(path, how string) bool) {
	return func(yield func(path, how string) bool) {
		dir, budget := p.dirs[len(p.dirs)-1], 20_000
		var roots []string
		for _, a := range p.accesses {
			if a.reads && len(a.paths) > 0 && a.glob == "" {
				roots = append(roots, a.paths[0])
			}
			for _, name := range j.globMatches(&a) {
				if !wordlist.Has("ls stat wc du", p.files.Program) && !yield(name, "the wildcard matches") {
					return
				}
			}
		}
		if len(p.accesses) == 0 && len(p.Words) > 1 && !wordlist.Has("echo printf test [ [[", p.Program()) {
			roots = []string{dir}
			for _, path := range j.filesNamed(p.Words[1:], dir) {
				if !yield(path, "Claude Code does not check what "+p.Program()+" does with") {
					return
				}
			}
		}
		for _, root := range roots {
			if searchesAll(p) && !j.walk(root, &budget, func(path string) bool { return yield(path, "the search reads") }) {
				return
			}
		}
	}
}

// filesNamed returns the existing files that the words name, whole or after a prefix such as "HEAD:", "--file=" or "@".
func (j *judgement) filesNamed(words []shell.Word, dir string) (paths []string) {
	for _, word := range words {
		named := j.withHome(word.Value[strings.LastIndexAny(word.Value, ":=@")+1:])
		if path := j.absolute(named, dir); j.disk.Exists(path) && !j.disk.IsDir(path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// searchesAll reports whether a command is a recursive search that includes hidden and ignored files.
func searchesAll(p *part) bool {
	has := func(letters, long string) bool {
		return slices.ContainsFunc(p.Words, func(w shell.Word) bool {
			return wordlist.Has(long, w.Value) ||
				len(w.Value) > 1 && w.Value[0] == '-' && w.Value[1] != '-' && strings.ContainsAny(w.Value, letters)
		})
	}
	return wordlist.Has("grep egrep fgrep", p.Program()) && has("rR", "--recursive --dereference-recursive") ||
		p.Program() == "rg" && has("u.", "--hidden --no-ignore")
}

func (j *judgement) globMatches(a *access) (paths []string) {
	if a.glob == "" || !a.reads {
		return nil
	}
	dir, glob := j.system.Split(a.glob)
	for _, name := range j.disk.List(dir) {
		if ok, _ := path.Match(glob, name); ok && (name[0] != '.' || glob[0] == '.') {
			paths = append(paths, j.system.Join(dir, name))
		}
	}
	return paths
}

// walk visits the paths below a folder, breadth first, until the budget is spent or visit returns false.
func (j *judgement) walk(root string, budget *int, visit func(path string) bool) bool {
	for queue := []string{root}; len(queue) > 0 && *budget > 0; queue = queue[1:] {
		for _, name := range j.disk.List(queue[0]) {
			path := j.system.Join(queue[0], name)
			*budget--
			switch {
			case name == ".git" || name == "node_modules" || j.disk.IsLink(path):
			case j.disk.IsDir(path):
				queue = append(queue, path)
			case !visit(path):
				return false
			}
		}
	}
	return true
}

// sandboxHelp says in a sentence whether the sandbox keeps a command from a file that a rule denies.
func (j *judgement) sandboxHelp(r *rule.Rule, path string) string {
	hides := !r.MatchesAnyDepth() || j.system.Dir(path) == j.settings.Places.Cwd
	anywhere := "Read(**/" + strings.TrimPrefix(r.Specifier, "./") + ")"
	switch {
	case hides && j.sandboxed():
		return "The sandbox hides the file, so the read fails."
	case hides:
		return "Only the sandbox would hide the file."
	case j.sandboxed():
		return "The sandbox hides it there only with " + anywhere + "."
	default:
		return "Only the sandbox, with " + anywhere + ", would hide the file."
	}
}
