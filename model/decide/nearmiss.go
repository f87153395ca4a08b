package decide

import (
	"regexp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/flaw"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// misses collects near misses: at most one for each rule, and only as many as a person would read.
type misses []NearMiss

const (
	mostMisses = 8
	// mostMissParts is how many parts of a line are searched for near misses.
	mostMissParts = 10
)

func (m *misses) add(r *rule.Rule, why string) { m.note(r.Entry, why) }

func (m *misses) note(e *model.Entry, why string) {
	if why != "" && len(*m) < mostMisses && !slices.ContainsFunc(*m, func(n NearMiss) bool { return n.Entry == e }) {
		*m = append(*m, NearMiss{Entry: e, Text: "The " + e.List.Noun() + " " + e.Text + " " + why})
	}
}

// addText adds a near miss that is not about a list entry.
func (m *misses) addText(text string) {
	if len(*m) < mostMisses {
		*m = append(*m, NearMiss{Text: text})
	}
}

// nearMisses finds the rules that would have changed a ruling, had they applied.
func (j *judgement) nearMisses(final ruling) []NearMiss {
	var m misses
	for _, f := range j.settings.InvalidFiles() {
		if !f.Unread {
			m.addText("Claude Code ignores every rule in " + j.tilde(f.Path) + " (" + f.Invalid.Error() + ").")
		}
	}
	matters := map[model.List]bool{
		model.Deny:  final.verdict != model.VerdictDeny,
		model.Ask:   final.verdict == "" || final.verdict == model.VerdictAllow,
		model.Allow: final.verdict != model.VerdictAllow,
	}
	j.settingMisses(final, matters, &m)
	for _, set := range j.inactive() {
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
		j.hookMisses(&m)
		j.classifierMisses(final, &m)
		j.indirectReads(&m)
		j.exclusionMisses(&m)
	}
	if final.rule != nil && final.rule.Restrictive() {
		j.negationMisses(final.rule, &m)
		j.pipeWarning(final, &m)
	}
	if final.verdict == "" && !final.ignoresHookAllow {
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
		return "matches too, but " + string(final.rule.List) + " rules win, even over a narrower rule." +
			j.narrowerRules(final.rule)
	case h.part != nil && j.req.opaque() != "":
		return "matches a part, but not in a line that has " + j.req.opaque() + "."
	case j.req.file != nil && j.req.file.protected() != "":
		return "matches, but no allow rule covers a protected path."
	case h.rule.Path != nil && h.part != nil:
		return "allows the path, but not the command."
	}
	return "matches, but does not override that check."
}

func (j *judgement) narrowMisses(set *rule.Set, m *misses) {
	req := j.req
	for i := range req.parts[:min(len(req.parts), mostMissParts)] {
		if p := &req.parts[i]; set.Restrictive() || j.decideCommand(p).verdict != model.VerdictAllow {
			j.commandMisses(set, p, m)
		}
	}
	if req.file != nil {
		j.pathMisses(set, m)
	}
	j.pipeMisses(set, m)
	j.mcpMisses(set, m)
	for _, r := range set.Specific(toolSkill) {
		if req.tool != toolSkill || !strings.Contains(req.subject, strings.Trim(r.Specifier, "/:* ")) {
			continue
		}
		if f := flaw.Of(r); f != nil {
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

// mcpMisses adds the rules for an MCP tool or its server that Claude Code skips because they have parentheses.
func (j *judgement) mcpMisses(set *rule.Set, m *misses) {
	if !isMCP(j.req.tool) {
		return
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(j.req.tool, model.MCPPrefix), "__")
	server := model.MCPPrefix + name
	for _, r := range slices.Concat(set.Specific(server), set.Specific(server+"__*"), set.Specific(j.req.tool)) {
		if !r.IsParam() {
			m.add(r, "is skipped, because an MCP rule takes no parentheses; write "+r.Tool+".")
		}
	}
}

// settingMisses adds the settings keys that the user might expect to change the verdict, but that Claude Code does not
// use.
func (j *judgement) settingMisses(final ruling, matters map[model.List]bool, m *misses) {
	s := j.settings
	for _, f := range s.Files {
		for _, stray := range f.Strays {
			if matters[stray.List] && !f.Superseded {
				where := s.Places.Where(model.Origin{File: f.Path, Line: stray.Line})
				m.addText("Claude Code does not read " + stray.Written + " (" + where +
					"), so its rules do nothing. Move them to " +
					stray.Meant + ".")
			}
		}
	}
	wanted, blocker := s.Value(model.DefaultMode), s.Disabling(model.ModeAuto)
	if wanted == nil || wanted.Text != string(model.ModeAuto) || blocker == nil || final.verdict != "" {
		return
	}
	remedy := "Remove " + blocker.Label() + " there to use auto mode."
	if blocker.Key == model.Model || blocker.Key == model.Env && blocker.Name != string(model.VarScrub) {
		remedy = "Choose a model of version 4.6 or later to use auto mode."
	}
	m.addText("defaultMode is auto (" + s.Places.Where(wanted.Origin) + "), but " + s.WhyNot(model.ModeAuto) +
		". " + remedy)
}

// classifierMisses adds the auto mode rules that mention the call, if it runs without the classifier deciding.
func (j *judgement) classifierMisses(final ruling, m *misses) {
	if !j.auto || final.verdict != model.VerdictAllow {
		return
	}
	why := "an allow rule comes before the classifier"
	if final.rule == nil {
		why = "the mode runs it without a rule"
	}
	for _, e := range slices.Concat(j.settings.Active(model.HardDeny), j.settings.Active(model.SoftDeny)) {
		if stopper := j.ruleForMention(e.Text); stopper != "" && len(*m) < mostMisses {
			*m = append(*m, NearMiss{Entry: &e, Text: "A " + e.List.Noun() + " mentions this call, but cannot be relied " +
				"on to stop it: " + why + ". The deny rule " + stopper + " does stop it."})
		}
	}
}

// ruleForMention returns a deny rule for the file or the command of the call that a sentence mentions, or "".
func (j *judgement) ruleForMention(sentence string) string {
	const mostWords = 2
	mentions := func(text string) bool {
		return regexp.MustCompile(`(^|[^\w.-])` + regexp.QuoteMeta(strings.ToValidUTF8(text, "")) + `\.?($|[^\w.-])`).
			MatchString(sentence)
	}
	var accesses []access
	if j.req.file != nil {
		accesses = append(accesses, *j.req.file)
	}
	for i := range j.req.parts[:min(len(j.req.parts), mostMissParts)] {
		accesses = append(accesses, j.req.parts[i].accesses...)
	}
	for _, a := range accesses[:min(len(accesses), mostMissParts)] {
		// A name without a dot, such as "tests", is too often an ordinary word.
		if len(a.paths) > 0 && strings.Contains(j.system.Base(a.paths[0]), ".") && mentions(j.system.Base(a.paths[0])) {
			return a.pathTool() + "(" + j.patternFor(a.paths[0]) + ")"
		}
	}
	for i := range j.req.parts[:min(len(j.req.parts), mostMissParts)] {
		words := j.req.parts[i].Command()
		start := rawText(words[:min(len(words), mostWords)])
		if len(words) > 1 && mentions(start) || len(words) == 1 && strings.Contains(sentence, "`"+start+"`") {
			return toolBash + "(" + pattern.Escape(start) + " *)"
		}
	}
	return ""
}
