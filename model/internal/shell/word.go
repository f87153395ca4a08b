package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// argument reads a command's word. As the value of an option, "$(cat <<'EOF' ... EOF)" is plain text.
func (w *walker) argument(n *syntax.Word, afterOption bool) Word {
	if body, ok := quotedDocument(n); ok && afterOption {
		w.complex("a here-document")
		return Word{Raw: w.source(n), Value: body}
	}
	return w.word(n)
}

func quotedDocument(n *syntax.Word) (body string, ok bool) {
	quoted, ok := n.Parts[len(n.Parts)-1].(*syntax.DblQuoted)
	if !ok || len(n.Parts) != 1 || len(quoted.Parts) != 1 {
		return "", false
	}
	subst, ok := quoted.Parts[0].(*syntax.CmdSubst)
	if !ok || len(subst.Stmts) != 1 || len(subst.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, ok := subst.Stmts[0].Cmd.(*syntax.CallExpr)
	r := subst.Stmts[0].Redirs[0]
	if !ok || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || r.Hdoc == nil || !quotedMarker(r) {
		return "", false
	}
	return strings.TrimRight(r.Hdoc.Lit(), "\n"), true
}

func (w *walker) word(n *syntax.Word) Word {
	word := Word{Raw: w.source(n)}
	if strings.HasPrefix(word.Raw, "~") {
		w.complex("a ~")
	}
	for _, part := range n.Parts {
		word.Value += w.unquoted(part, &word)
	}
	if strings.Contains(word.Raw, "{") && syntax.SplitBraces(&syntax.Word{Parts: n.Parts}) && hasBraceList(word.Raw) {
		w.opaque("a brace expansion")
	}
	if strings.Contains(word.Value, "\n#") {
		w.opaque("a quoted line that starts with #")
	}
	return word
}

func hasBraceList(raw string) bool {
	_, rest, _ := strings.Cut(raw, "{")
	inner := rest[:max(strings.LastIndexByte(rest, '}'), 0)]
	return strings.Contains(inner, ",") || strings.Contains(inner, "..")
}

func (w *walker) unquoted(part syntax.WordPart, word *Word) string {
	switch p := part.(type) {
	case *syntax.Lit:
		word.Glob = word.Glob || hasGlob(p.Value)
		w.noteDollar(p.Value)
		return unescape(p.Value, "")
	case *syntax.SglQuoted:
		if p.Dollar {
			w.opaque("text with escape codes")
		}
		return p.Value
	case *syntax.DblQuoted:
		return w.quoted(p, word)
	}
	return w.expansion(part, word, false)
}

func (w *walker) quoted(q *syntax.DblQuoted, word *Word) string {
	var value string
	hasText := false
	for _, part := range q.Parts {
		_, isText := part.(*syntax.Lit)
		hasText = hasText || isText
	}
	for _, part := range q.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			w.noteDollar(lit.Value)
			value += unescape(lit.Value, "$`\"\\")
		} else {
			value += w.expansion(part, word, hasText)
		}
	}
	return value
}

func (w *walker) noteDollar(text string) {
	if strings.Contains(text, "$") {
		w.complex("a $")
	}
}

// expansion reads a variable, a substitution or arithmetic. Some are checked only inside other quoted text.
func (w *walker) expansion(part syntax.WordPart, word *Word, inText bool) string {
	w.complex("a $")
	what := "a nested command"
	switch p := part.(type) {
	case *syntax.ParamExp:
		what = "a variable"
		if p.Short && p.Param.Value == "HOME" {
			return Home
		}
		if p.Short && inText && knownVariables.has(p.Param.Value) {
			what = ""
		}
	case *syntax.ArithmExp:
		what = "a variable"
		if strings.Trim(w.source(p)[1:], "0123456789+-*/%() ") == "" {
			what = ""
		}
	case *syntax.CmdSubst:
		if inText {
			what = ""
		}
	}
	if what != "" {
		w.line.Dynamic = true
		w.opaque(what)
	}
	w.substitutions(part)
	word.Unknown = true
	return w.source(part)
}

func hasGlob(text string) bool {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '*', '?', '[':
			return true
		}
	}
	return false
}

// unescape removes the backslash before each of the special characters, or before any character if none is given.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (special == "" || strings.IndexByte(special, text[i+1]) >= 0) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out)
}
