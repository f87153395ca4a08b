package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/internal/rule"
	"permtui/model/internal/shell"
)

// commandMisses adds the Bash rules that would match a command if it were written a little differently.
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
	commands := reach.Inspect(model.NewCall(toolBash, p.Text)).Main().Commands
	for i := 1; i < len(commands); i++ {
		// A rule can miss a command because of a wrapper before it, or of options before its subcommand.
		program, rest, _ := strings.Cut(commands[i], " ")
		by := strings.TrimSpace(strings.TrimSuffix(strings.TrimSuffix(commands[i-1], rest), program+" "))
		note(set.ForCommand(nil, commands[i]), "does not match, because `"+by+"` hides the command from it.")
	}
	words := slices.Concat(p.Assigns, p.Words)
	for size := 1; size < min(len(words), mostWords); size++ {
		for from := 0; from+size <= min(len(words), mostWords); from++ {
			if mayBlockMatch(p, words, from, size) {
				omitted := words[from : from+size]
				rest := rawText(slices.Concat(words[:from], words[from+size:]))
				note(set.ForCommand(nil, rest), "does not match, because of `"+rawText(omitted)+"`.")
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
	for _, r := range set.ForProgram(p.Program()) {
		note([]*rule.Rule{r}, wildcardMiss(r, p.Text))
	}
}

// mayBlockMatch reports whether words[from:from+size] could be the only reason that a rule does not match. That can be
// so for the words before the program, options before a subcommand, and the last arguments.
func mayBlockMatch(p *part, words []shell.Word, from, size int) bool {
	if from == 0 {
		return size <= len(p.Assigns) || slices.Contains(p.DenyForms(), rawText(words[size:]))
	}
	return from > len(p.Assigns) && (strings.HasPrefix(words[from].Raw, "-") || from+size == len(words))
}

func rawText(words []shell.Word) string {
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

// pipeMisses adds the deny and ask rules with a pipe that match some of a line's commands, but not the whole line.
func (j *judgement) pipeMisses(set *rule.Set, m *misses) {
	if !set.Restrictive() || j.req.line == nil || !j.req.line.Piped {
		return
	}
	parts := j.req.parts[:min(len(j.req.parts), mostMissParts)]
	for first := range parts {
		stretch := parts[first].Text
		for _, last := range parts[first+1:] {
			stretch += " | " + last.Text
			for _, r := range set.ForCommand(nil, stretch) {
				if strings.Contains(r.Specifier, "|") && last.Stage != "" {
					m.add(r, "does not match, because a rule with a pipe is compared only with the whole line. "+
						pipeRemedy(&last))
				}
			}
		}
	}
}

// pipeWarning says that the rule which stops a pipeline would miss it inside a longer line.
func (j *judgement) pipeWarning(final ruling, m *misses) {
	r, parts := final.rule, j.req.parts
	startsAPipe := strings.Contains(r.Specifier, "|") && !strings.HasPrefix(r.Specifier, "*")
	if startsAPipe && final.part == nil && j.req.line != nil && len(parts) > 1 {
		m.add(r, "is compared only with the whole line, so it misses the same pipe after another command, such as cd. "+
			pipeRemedy(&parts[len(parts)-1]))
	}
}

func pipeRemedy(last *part) string {
	return toolBash + "(" + pattern.Escape(last.Text) + ") matches that command anywhere in a line."
}
