package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (w *walker) assign(a *syntax.Assign) Word {
	var word Word
	if a.Value != nil {
		word = w.value(a.Value)
		if strings.HasPrefix(word.Raw, "~") {
			w.stopAnalysis("a ~ in a variable's value")
		}
	}
	if a.Array != nil || a.Index != nil {
		w.stopAnalysis("an array")
	}
	if a.Array != nil {
		w.substitutions(a.Array)
	}
	if a.Name != nil && !a.Naked {
		word.Value = a.Name.Value + "=" + word.Value
	} else if a.Name != nil {
		word.Value = a.Name.Value
	}
	word.Raw = w.source(a)
	return word
}

// value reads the word that is assigned or looped over. If that word is only a command substitution, its commands just
// become parts of the line.
func (w *walker) value(n *syntax.Word) Word {
	if subst, ok := n.Parts[0].(*syntax.CmdSubst); ok && len(n.Parts) == 1 {
		w.nested(subst.Stmts)
		return Word{Raw: w.source(n), Value: output, Unknown: true}
	}
	if body, ok := quotedDocument(n.Parts[0]); ok && len(n.Parts) == 1 {
		return Word{Raw: w.source(n), Value: body}
	}
	return w.word(n)
}

func (w *walker) remember(assignment Word) {
	if name, value, ok := strings.Cut(assignment.Value, "="); ok {
		if w.vars == nil {
			w.vars = map[string]string{}
		}
		// Without a bound, a=$a$a repeated would double the value each time.
		if len(value) > MaxLine/10 {
			value = unknown
		}
		w.vars[name] = value
	}
}

// noteVariables records the variables that a part sets for the rest of the line.
func (w *walker) noteVariables(p Part) {
	for _, a := range p.Assigns {
		name, _, _ := strings.Cut(a.Value, "=")
		if name == "IFS" || len(p.Words) == 0 && shellVariables.has(name) {
			w.stopAnalysis("an assignment to " + name)
			w.blockAutoAllow("an assignment to " + name)
		}
		if len(p.Words) == 0 {
			w.remember(a)
		}
	}
	if len(p.Words) == 0 && len(p.Assigns) > 1 {
		w.stopAnalysis("several assignments in a row")
	}
	for _, arg := range p.Words[min(1, len(p.Words)):] {
		switch {
		case p.Program() == "read":
			w.remember(Word{Value: arg.Value + "=" + unknown})
		case p.Program() == "unset" && shellVariables.has(arg.Value):
			w.stopAnalysis("unset " + arg.Value)
			w.blockAutoAllow("unset " + arg.Value)
		}
	}
}

// variable returns the value of an expansion. Claude Code accepts more variables inside other quoted text than on their
// own.
func (w *walker) variable(p *syntax.ParamExp, quoted, inText bool) string {
	if p.Param == nil || !p.Short && w.source(p) != "${"+p.Param.Value+"}" {
		w.stopAnalysis("a variable in braces")
		w.substitutions(p)
		return unknown
	}
	name := p.Param.Value
	value, set := w.vars[name]
	if slices.Contains(w.looped, name) {
		w.blockAutoAllow("a loop's variable")
	}
	switch {
	case name == "HOME" && !set && (p.Short || quoted):
		return Home
	case set && p.Short && !strings.Contains(value, unknown):
		w.opaque("a variable that the line itself sets")
		return value
	case !p.Short || !inText || !set && !knownVariables.has(name):
		w.stopAnalysis("the variable " + w.source(p))
	}
	return unknown
}
