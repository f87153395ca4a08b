package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/wordlist"
)

// limits holds the settings that refuse a call even if a rule allows it. In this package, "the read block" is
// blockReadsOutsideWorkingDirectories and "the write block" is blockWritesOutsideWorkingDirectories.
type limits struct {
	// reads is the key that blocks the file tools' reads, if one does.
	reads                          model.Key
	lineReads, writes, denyInstead bool
	// exempt holds the paths that the read block does not apply to. excluded holds those that both blocks treat as
	// outside the workspace.
	exempt, excluded []string
}

func newLimits(s *model.Settings) limits {
	l := limits{
		lineReads:   s.On(model.BlockReads),
		writes:      s.On(model.BlockWrites),
		denyInstead: s.On(model.DenyInsteadOfPrompting),
	}
	for _, k := range []model.Key{model.BlockFileToolReads, model.BlockReads} {
		if s.On(k) {
			l.reads = k
		}
	}
	for _, e := range s.Active(model.ReadExemptPath) {
		l.exempt = append(l.exempt, s.Places.Expand(e.Text))
	}
	for _, e := range s.Active(model.ExcludedDirectory) {
		l.excluded = append(l.excluded, s.Places.Expand(e.Text))
	}
	return l
}

func (e *Engine) outside(paths []string) bool {
	return !e.inWorkspace(paths) || e.inAny(paths, e.limits.excluded)
}

func (e *Engine) readIsBlocked(paths []string) bool {
	return e.outside(paths) && !e.inExemptMemory(paths) &&
		!e.inAny(paths, slices.Concat(e.own.project, e.own.instructions, e.limits.exempt))
}

// blockedBy returns the ruling for a call that the read block or the write block stops.
func (j *judgement) blockedBy(k model.Key, verdict model.Verdict, why string) ruling {
	return ruling{
		verdict: verdict, ignoresHookAllow: true,
		why:    why + ", and " + string(k) + " is set in " + j.settings.Places.Where(j.settings.Value(k).Origin) + ".",
		remedy: "No allow rule overrides that. Work inside the workspace, add the folder as a directory, or unset the key.",
	}
}

// blockedFile applies the read block and the write block to a call of a file tool.
func (j *judgement) blockedFile() (ruling, bool) {
	switch a := j.req.file; {
	case a == nil:
	case !a.writes && j.limits.reads != "" && j.readIsBlocked(a.paths):
		return j.blockedBy(j.limits.reads, model.VerdictDeny, "The path is outside the workspace"), true
	case !a.writes || !j.limits.writes || isMarkdown(a) && j.inExemptMemory(a.paths):
	case j.outside(a.paths):
		return j.blockedBy(model.BlockWrites, model.VerdictDeny, "The path is outside the workspace"), true
	case slices.ContainsFunc(a.paths, j.isSettingsFile):
		r := j.blockedBy(model.BlockWrites, model.VerdictDeny, "This is a settings file")
		r.remedy = "No allow rule overrides that. Change the file yourself."
		return r, true
	}
	return ruling{}, false
}

func (e *Engine) isSettingsFile(path string) bool {
	name := strings.ToLower(e.system.Base(e.system.Dir(path)) + "/" + e.system.Base(path))
	return name == ".claude/settings.json" || name == ".claude/settings.local.json" ||
		slices.ContainsFunc(e.settings.Files, func(f model.File) bool { return e.isFile(f, path) })
}

func (e *Engine) isFile(f model.File, path string) bool {
	return e.system.Same(path, f.Path) || f.RealPath != "" && e.system.Same(path, f.RealPath)
}

// blockedLine applies the read block to a command line. The sandbox already hides outside files, so a sandboxed line
// prompts only for paths that it is known to read.
func (j *judgement) blockedLine() (ruling, bool) {
	line := j.req.line
	if line == nil || !j.limits.lineReads {
		return ruling{}, false
	}
	asks := func(p *part, why string) (ruling, bool) {
		r := j.blockedBy(model.BlockReads, model.VerdictAsk, why)
		r.part = p
		return r, true
	}
	hides := func(p *part, what string) (ruling, bool) {
		return asks(p, "The line has "+what+", which hides what it reads")
	}
	sandboxed := j.sandboxed()
	if line.Opaque != "" && !sandboxed {
		return hides(nil, line.Opaque)
	}
	for i := range j.req.parts {
		switch p := &j.req.parts[i]; {
		case j.outsideRead(p) != "":
			return asks(p, j.outsideRead(p)+" is outside the workspace")
		case sandboxed:
		case p.Nested:
			return hides(p, "a nested command")
		case p.HidesReads() != "":
			return hides(p, p.HidesReads())
		case p.Program() == "sed" && !p.ReadOnly() && !p.FileCommand():
			return hides(p, "a sed script")
		case p.changesDir() && p.accesses != nil && p.accesses[0].relative && !strings.HasPrefix(p.files.Paths[0].Value, "."):
			return hides(p, "a cd that CDPATH could redirect")
		case j.outsideArgument(p) != "":
			return asks(p, j.outsideArgument(p)+" is outside the workspace")
		}
	}
	return ruling{}, false
}

// outsideRead returns a path that a command is known to read and that the read block forbids, or "".
func (j *judgement) outsideRead(p *part) string {
	for _, a := range p.accesses {
		if a.reads && len(a.paths) > 0 && j.readIsBlocked(a.paths) {
			return j.tilde(a.paths[len(a.paths)-1])
		}
	}
	return ""
}

// outsideArgument is outsideRead for a program that Claude Code does not know: any argument that exists counts.
func (j *judgement) outsideArgument(p *part) string {
	words := p.Command()
	if len(words) == 0 || len(p.files.Paths) > 0 || wordlist.Has("echo printf grep rg", words[0].Value) {
		return ""
	}
	for _, word := range words[1:] {
		text := j.withHome(word.Value)
		if strings.HasPrefix(text, "-") {
			_, text, _ = strings.Cut(text, "=")
		}
		if path := j.absolute(text, p.dirs[0]); j.disk.Exists(path) && j.readIsBlocked(j.folders.Spellings(path)) {
			return j.tilde(path)
		}
	}
	return ""
}
