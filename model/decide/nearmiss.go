package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/programs"
	"permtui/model/internal/rule"
	"permtui/model/internal/shell"
)

// misses collects near misses: one for each rule, and no more than a person would read.
type misses []NearMiss

const mostMisses = 8

func (m *misses) add(r *rule.Rule, why string) { m.note(r.Entry, why) }

func (m *misses) note(e *model.Entry, why string) {
	if why != "" && len(*m) < mostMisses && !slices.ContainsFunc(*m, func(n NearMiss) bool { return n.Entry == e }) {
		*m = append(*m, NearMiss{Entry: e, Text: "The " + e.List.Noun() + " " + e.Text + " " + why})
	}
}

// say adds a near miss that is no entry of the settings.
func (m *misses) say(text string) {
	if len(*m) < mostMisses {
		*m = append(*m, NearMiss{Text: text})
	}
}

// nearMisses finds the rules that would have changed a ruling, had they applied.
func (j *judgement) nearMisses(final ruling) []NearMiss {
	var m misses
	for _, f := range j.settings.Voids() {
		if !f.Unread {
			m.say("Claude Code ignores every rule in " + j.short(f.Path) + " (" + f.Void.Error() + ").")
		}
	}
	matters := map[model.List]bool{
		model.Deny:  final.verdict != model.VerdictDeny,
		model.Ask:   final.verdict == "" || final.verdict == model.VerdictAllow,
		model.Allow: final.verdict != model.VerdictAllow,
	}
	for _, set := range j.dormant() {
		for _, h := range j.allHits(set, j.req) {
			if matters[set.List] {
				m.add(h.rule, "would match, but is "+string(h.rule.Standing)+". "+h.rule.Standing.Meaning())
			}
		}
	}
	if matters[model.Allow] {
		for _, h := range j.allHits(j.allow, j.req) {
			m.add(h.rule, j.overruled(h, final))
		}
	}
	if matters[model.Deny] {
		j.indirectReads(&m)
		j.exclusionMisses(&m)
	}
	if final.verdict == "" && !final.outranksHook {
		j.skillMisses(&m)
	}
	for _, h := range j.allHits(j.ask, j.req) {
		if why := j.skipsAsk(h.rule); why != "" && matters[model.Ask] {
			m.add(h.rule, "matches, but "+why)
		}
	}
	for _, set := range []*rule.Set{j.allow, j.deny, j.ask} {
		if matters[set.List] && (set.Restrictive() || final.rule == nil) {
			j.narrowMisses(set, &m)
		}
	}
	return m
}

// overruled says why an allow rule that matches does not make the call run.
func (j *judgement) overruled(h hit, final ruling) string {
	if why := suspension(h.rule.Rule, j.classifyAll); why != "" && j.auto {
		return "would match. " + why
	}
	switch {
	case h.part != nil && final.part != nil && h.part != final.part:
		return ""
	case final.rule != nil:
		return "matches too, but " + string(final.rule.List) + " rules come first, however narrow it is."
	case h.part != nil && j.req.line.Opaque != "":
		return "matches a part, but not in a line that has " + j.req.line.Opaque + "."
	case j.req.file != nil && j.req.file.protected() != "":
		return "matches, but no allow rule covers a protected path."
	case h.rule.Path != nil && h.part != nil:
		return "allows the path, but not the command."
	}
	return "matches, but does not lift that check."
}

func (j *judgement) narrowMisses(set *rule.Set, m *misses) {
	const mostParts = 10
	req := j.req
	for i := range req.parts[:min(len(req.parts), mostParts)] {
		if p := &req.parts[i]; set.Restrictive() || j.decideCommand(p).verdict != model.VerdictAllow {
			j.commandMisses(set, p, m)
		}
	}
	if req.file != nil {
		j.pathMisses(set, m)
	}
	for _, r := range set.Specific(toolSkill) {
		if f := flaw.Of(r); f != nil && req.tool == toolSkill && strings.Contains(req.subject, strings.Trim(r.Specifier, "/:* ")) {
			m.add(r, "does not match. "+f.Cause)
		}
	}
	if req.tool == toolWebFetch {
		for _, r := range set.Specific(toolWebFetch) {
			m.add(r, domainMiss(r, pattern.Host(req.subject)))
		}
	}
	for _, r := range set.Malformed() {
		name, _, _ := strings.Cut(strings.TrimSpace(r.Text), "(")
		if j.resembles(name, r.Text) {
			m.add(r, "is skipped as a "+r.Err.Error()+".")
		}
	}
}

// resembles reports whether a malformed rule seems to be meant for the call.
func (j *judgement) resembles(tool, text string) bool {
	if !pattern.NewGlob(strings.ToLower(tool)).Match(strings.ToLower(j.req.tool)) {
		return false
	}
	return tool == text || strings.Contains(text, pattern.FirstWord(j.req.subject))
}

func (j *judgement) commandMisses(set *rule.Set, p *part, m *misses) {
	const mostWords = 12
	if len(p.Words) == 0 || p.hidden {
		return
	}
	matching := j.commandRules(set, p)
	note := func(rules []*rule.Rule, why string) {
		for _, r := range rules {
			if !slices.Contains(matching, r) {
				m.add(r, why)
			}
		}
	}
	const mostRunners = 4
	inner := programs.Words(p.Part)[len(p.Assigns):]
	for range mostRunners {
		by, command, ok := programs.Hidden(inner)
		if inner = command; ok {
			note(set.ForCommand(nil, strings.Join(inner, " ")), "does not match, because `"+by+"` hides the command from it.")
		}
	}
	words := slices.Concat(p.Assigns, p.Words)
	for size := 1; size < min(len(words), mostWords); size++ {
		for from := 0; from+size <= min(len(words), mostWords); from++ {
			if cut := words[from : from+size]; inTheWay(p, words, from, size) {
				rest := written(slices.Concat(words[:from], words[from+size:]))
				note(set.ForCommand(nil, rest), "does not match, because of `"+written(cut)+"`.")
			}
		}
	}
	if quoted := p.Words[0]; strings.Contains(quoted.Value, " ") {
		note(set.ForCommand(nil, quoted.Value+strings.TrimPrefix(p.Text, quoted.Raw)), "does not match: the quotes around a "+
			"program's path with a space count, so the rule needs them too.")
	}
	for _, text := range p.DenyForms() {
		note(set.ForCommand(nil, text), "does not match: allow rules see the command as written, with its quotes, "+
			"its spaces and its program's folder.")
	}
	if script, ok := p.Script(); ok {
		for _, inner := range shell.Parse(script).Parts {
			note(set.ForCommand(nil, inner.Text), "does not see inside the text given to "+p.Program()+".")
		}
	}
	for _, r := range set.ForProgram(p.Program()) {
		note([]*rule.Rule{r}, wildcardMiss(r, p.Text))
	}
}

// inTheWay reports whether some words could be all that keeps a rule from matching: what comes before the program,
// options before a subcommand, or the last arguments.
func inTheWay(p *part, words []shell.Word, from, size int) bool {
	if from == 0 {
		return size <= len(p.Assigns) || slices.Contains(p.DenyForms(), written(words[size:]))
	}
	return from > len(p.Assigns) && (strings.HasPrefix(words[from].Raw, "-") || from+size == len(words))
}

func written(words []shell.Word) string {
	raw := make([]string, len(words))
	for i, w := range words {
		raw[i] = w.Raw
	}
	return strings.Join(raw, " ")
}

// wildcardMiss explains the ways in which a wildcard does not mean what it seems to.
func wildcardMiss(r *rule.Rule, text string) string {
	meant := func(specifier string) bool { return pattern.NewCommand(specifier).Match(text) }
	stem, _ := r.Command.Stem()
	switch {
	case stem != "" && strings.HasPrefix(text, stem):
		return "needs a space after `" + stem + "`; Bash(" + stem + "*) would match."
	case r.Command.Kind == pattern.Wildcard && meant(strings.ReplaceAll(r.Specifier, ":*", " *")):
		return "does not match, because :* works only at the end; write a space and a *."
	case r.Command.Kind == pattern.Prefix && meant(strings.TrimSuffix(r.Specifier, ":*")+"*"):
		return "does not match, because other stars are literal in a rule that ends in :*."
	case strings.HasSuffix(r.Specifier, " *") && meant(strings.TrimSuffix(r.Specifier, " *")):
		return "needs one more argument: a final * is optional only when it is the rule's only one."
	}
	return ""
}

func (j *judgement) pathMisses(set *rule.Set, m *misses) {
	a := j.req.file
	matches := func(p pattern.Path, anchor pattern.Anchor, scope model.Scope) bool {
		return j.folders.Matches(p, anchor, scope, a.paths[0])
	}
	for _, r := range set.Specific(a.pathTool()) {
		switch p, scope := r.Path.Path, r.Scope; {
		case p.Anchor == pattern.AtCwd && !matches(p, p.Anchor, scope) && matches(p, pattern.AtHome, scope):
			m.add(r, "does not match: a relative pattern starts at the working directory, in any settings file; write `"+
				flaw.AtHome(r)+"`.")
		case p.Anchor != pattern.AtSettings || matches(p, p.Anchor, scope):
		case matches(p, pattern.AtRoot, scope):
			m.add(r, "does not match: a single slash is relative to the settings file; write `/"+r.Specifier+"`.")
		case matches(p, pattern.AtCwd, scope):
			m.add(r, "does not match: here a single slash starts at "+j.short(j.settings.Places.Anchor(scope))+
				"; write `."+r.Specifier+"`.")
		}
	}
	if !a.writes {
		return
	}
	for _, tool := range []string{toolWrite, "MultiEdit", "NotebookEdit"} {
		for _, r := range set.Specific(tool) {
			if p := pattern.NewPath(r.Specifier, set.Restrictive()); matches(p, p.Anchor, r.Scope) {
				m.add(r, "is never consulted; write Edit("+r.Specifier+"), which covers every tool that edits.")
			}
		}
	}
	if j.req.tool != toolEdit {
		for _, r := range set.Whole(toolEdit) {
			m.add(r, "covers only the Edit tool, not "+j.req.tool+".")
		}
	}
}

func domainMiss(r *rule.Rule, host string) string {
	domain, ok := r.Domain, r.Kind == rule.Domain
	switch {
	case host == "" || ok && domain.Match(host):
	case ok && strings.HasSuffix(host, "."+domain.Host):
		return "does not cover subdomains; WebFetch(domain:*." + domain.Host + ") does."
	case ok && domain.Host == "*."+host:
		return "covers only subdomains, not " + host + " itself."
	case strings.Contains(r.Specifier, host) && (!ok || strings.ContainsAny(domain.Host, "/: ")):
		return "takes a host name alone; write WebFetch(domain:" + host + ")."
	}
	return ""
}
