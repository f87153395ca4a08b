package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/internal/shell"
)

// addDoubts records in d the reasons why Claude Code's real verdict could differ from it.
func (j *judgement) addDoubts(d *Decision, r ruling) {
	d.OtherDoubts = j.doubts(r)
	if d.Verdict == model.VerdictClassifier {
		d.Doubts = []string{"Auto mode's classifier is a model, and permtui cannot predict its answer."}
	}
	d.Doubts = append(d.Doubts, d.OtherDoubts...)
	d.Certain = len(d.Doubts) == 0
}

// doubts lists what could make Claude Code's verdict differ from a ruling.
func (j *judgement) doubts(r ruling) []string {
	var doubts []string
	add := func(applies bool, text string) {
		if applies {
			doubts = append(doubts, text)
		}
	}
	s, verdict := j.settings, j.verdict(r)
	add(r.doubt != "", r.doubt)
	// When permtui's hook decides, its answer does not depend on how Claude Code parses the line. Only a deny rule
	// could still override it.
	linesMatter := r.kinds == nil || r.verdict == model.VerdictAsk && j.deniesCommands()
	kindDoubt := j.kindDoubt()
	add(kindDoubt != "", kindDoubt)
	if linesMatter {
		doubts = append(doubts, j.syntaxDoubts(r)...)
	}
	add(s.On(model.PolicyHelper), "A policyHelper program may replace the managed policy; permtui does not run it.")
	for _, f := range s.InvalidFiles() {
		add(f.Unread, "permtui could not read "+s.Places.Tilde(f.Path)+", which Claude Code may use.")
	}
	if i := slices.IndexFunc(s.Files, func(f model.File) bool { return f.TrustUnread != "" }); i >= 0 {
		add(true, s.Files[i].TrustUnread+", so the allow rules and directories of "+s.Places.Tilde(s.Files[i].Path)+
			" may apply.")
	}
	for _, unrecorded := range j.unrecordedWindowsRules() {
		add(true, "permtui does not know whether Claude Code on Windows matches this with "+unrecorded.Text+
			". Forward slashes, and //c/ for a drive, always work.")
	}
	if r.verdict == model.VerdictDeny && r.kinds != nil {
		return doubts // No other hook lifts the denial of permtui's own.
	}
	_, unreadPlugin := j.pluginHooks()
	add(unreadPlugin != "", unreadPlugin+", so a plugin may have a hook that changes the result.")
	if r.verdict == model.VerdictDeny && r.rule != nil {
		// Only a hook that rewrites the call can get it past a deny rule, and not even that if the rule denies the
		// whole tool.
		for _, h := range j.hooks(verdict) {
			add(h.Event == model.EventPreToolUse && r.rule.Kind != rule.Tool,
				"The PreToolUse hook at "+s.Places.Where(h.Origin)+" may rewrite the call before the rules are matched.")
		}
		return doubts
	}
	add(r.withoutRule && j.auto, "No rule allows all of this, so auto mode's check can still block it.")
	if line := j.req.line; line != nil && r.kinds == nil {
		add(j.mayAutoAllow() && line.Opaque != "" && r.rule == nil && !r.ignoresHookAllow,
			"The line has "+line.Opaque+", which the sandbox does not always auto-allow.")
		add(j.limits.lineReads && !r.ignoresHookAllow && slices.ContainsFunc(j.req.parts, mayNameOutsidePath),
			"The line may name a path outside the workspace. If that exists, "+string(model.BlockReads)+" asks.")
	}
	if a := j.req.file; a != nil && a.writes {
		add(verdict != model.VerdictAllow && isMarkdown(a) && j.inAny(a.paths, []string{j.own.plans}),
			"If this is the session's own plan, Claude writes it without a rule.")
		add(j.limits.reads != "" && j.req.tool != toolWrite && j.readIsBlocked(a.paths),
			string(j.limits.reads)+" keeps Claude from reading the file, which it must do before an edit.")
	}
	for _, f := range s.Files {
		for _, key := range f.Unknown {
			add(!f.Superseded && (j.req.line != nil || !strings.HasPrefix(key.Path, "sandbox.")),
				"permtui does not know what "+key.Path+" does ("+s.Places.Where(key.Origin)+").")
		}
	}
	for _, h := range j.hooks(verdict) {
		add(true, "The "+h.Event+" hook at "+s.Places.Where(h.Origin)+" may change the result.")
	}
	return doubts
}

// pathsMatter reports whether the ruling could change if Claude Code interpreted the line's paths differently. A deny
// or ask rule that matches the command's text applies either way, unless a deny rule for a path could override the ask
// rule.
func (j *judgement) pathsMatter(r ruling) bool {
	if !slices.ContainsFunc(j.req.parts, func(p part) bool { return len(p.accesses) > 0 }) {
		return false
	}
	if r.rule == nil || r.rule.Kind == rule.Path || r.verdict == model.VerdictAllow {
		return true
	}
	deniesPaths := func(tool string) bool { return len(j.deny.Specific(tool))+len(j.deny.ForTool(tool)) > 0 }
	return r.verdict != model.VerdictDeny && (deniesPaths(toolRead) || deniesPaths(toolEdit))
}

// syntaxDoubts lists the ways in which Claude Code may read a shell line differently.
func (j *judgement) syntaxDoubts(r ruling) (doubts []string) {
	line := j.req.line
	if j.req.powerShell != nil && j.req.powerShell.Invalid {
		return []string{"The line has a syntax error, so Claude Code may read it differently."}
	}
	if line == nil {
		return nil
	}
	syntaxMatters := r.rule == nil || !r.rule.Bare() || j.verdict(r) == model.VerdictAllow && !j.deny.Empty()
	if line.Unusual != "" && syntaxMatters {
		doubts = append(doubts, "The line has "+line.Unusual+", so Claude Code may read it differently.")
	}
	if j.system == model.Windows && j.pathsMatter(r) {
		doubts = append(doubts, "On Windows, Claude Code may read the paths in a Bash line differently.")
	}
	return doubts
}

// mayNameOutsidePath reports whether a command, of which it is not known which arguments are paths, has one that could
// be a path outside the workspace.
func mayNameOutsidePath(p part) bool {
	return len(p.files.Paths) == 0 && len(p.Words) > 1 && slices.ContainsFunc(p.Words[1:], func(w shell.Word) bool {
		value := w.Value[strings.IndexByte(w.Value, '=')+1:]
		return strings.HasPrefix(value, "/") || strings.HasPrefix(value, "~") || strings.Contains(value, "..")
	})
}

// unrecordedWindowsRules returns the path rules that would match a file if Claude Code read their drive letter and
// backslashes as Windows does. It is known to do so only for a pattern that starts with ~\.
func (j *judgement) unrecordedWindowsRules() (found []*rule.Rule) {
	if j.system != model.Windows || j.req.file == nil {
		return nil
	}
	for _, set := range []*rule.Set{j.deny, j.ask, j.allow} {
		for _, r := range slices.Concat(set.Specific(toolRead), set.Specific(toolEdit)) {
			written := pattern.Unescape(r.Specifier)
			meant := j.system.Posix(written)
			if j.system.IsAbs(written) {
				meant = "/" + meant
			}
			if meant != written && !r.Path.WindowsOnly && j.matchesAsRule(r.Tool+"("+pattern.Escape(meant)+")", r.Scope) {
				found = append(found, r)
			}
		}
	}
	return found
}
