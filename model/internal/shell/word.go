package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// argument reads a command's word, in which "$(cat <<'EOF' ... EOF)" can be plain text.
func (w *walker) argument(n *syntax.Word, afterOption bool) Word {
	last := n.Parts[len(n.Parts)-1]
	before := w.between(n.Pos(), last.Pos())
	body, ok := quotedDocument(last)
	if !ok || before != "" && (len(n.Parts) > 2 || !strings.HasSuffix(before, "=")) {
		word := w.word(n)
		if word.Unknown && strings.HasPrefix(word.Value, "-") && !strings.HasPrefix(word.Value, "---") {
			w.stopAnalysis("an option with a computed value")
		}
		return word
	}
	long := strings.Contains(body, "\n")
	if before == "" && !afterOption && (!long || strings.HasPrefix(body, "-")) {
		w.stopAnalysis("a here-document as an operand")
	}
	if long {
		body = "\n" // Rules do not see the text of a document of several lines.
	}
	return Word{Raw: w.source(n), Value: before + body}
}

func (w *walker) word(n *syntax.Word) Word {
	word := Word{Raw: w.source(n)}
	bare := false
	for _, part := range n.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			word.Glob = word.Glob || hasGlob(lit.Value)
			bare = bare || strings.Contains(lit.Value, "{")
		}
		word.Value += w.unquoted(part)
	}
	word.Unknown = strings.Contains(word.Value, unknown)
	if bare && hasSeparator(word.Raw) || len(n.Parts) > 1 && hasBraceList(word.Raw) {
		w.stopAnalysis("a brace expansion")
	}
	if hidesComment(word.Value) {
		w.opaque("a quoted line that starts with #")
	}
	if _, rest, ok := strings.Cut(word.Value, "/proc/"); ok && strings.Contains(rest, "/environ") {
		w.opaque("a process's environment")
		w.blockAutoAllow("a process's environment")
	}
	return word
}

func hasSeparator(text string) bool {
	return strings.Contains(text, ",") || strings.Contains(text, "..")
}

// hasBraceList reports braces around a comma or "..", with no white space between them.
func hasBraceList(raw string) bool {
	if !strings.Contains(raw, "{") {
		return false
	}
	for field := range strings.FieldsSeq(raw) {
		_, rest, _ := strings.Cut(field, "{")
		if hasSeparator(rest[:max(strings.LastIndexByte(rest, '}'), 0)]) {
			return true
		}
	}
	return false
}

func hidesComment(value string) bool {
	for more := strings.Contains(value, "#"); more; {
		if _, value, more = strings.Cut(value, "\n"); strings.HasPrefix(strings.TrimLeft(value, " \t"), "#") {
			return true
		}
	}
	return false
}

func (w *walker) unquoted(part syntax.WordPart) string {
	switch p := part.(type) {
	case *syntax.Lit:
		if strings.HasSuffix(p.Value, "$") && !strings.HasSuffix(p.Value, `\$`) {
			w.stopAnalysis("a lone $")
		}
		return unescape(p.Value, "")
	case *syntax.SglQuoted:
		if p.Dollar {
			w.stopAnalysis("text with escape codes")
		}
		return p.Value
	case *syntax.DblQuoted:
		if p.Dollar {
			w.stopAnalysis("translated text")
		}
		return w.quoted(p)
	}
	return w.expansion(part, false, false)
}

func (w *walker) quoted(q *syntax.DblQuoted) string {
	// With less text than this around it, an expansion could be a whole option or path.
	const leastText = 2
	text := 0
	for _, part := range q.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			text += len(lit.Value)
		} else if w.source(part) == "$HOME" {
			text += leastText
		}
	}
	var value strings.Builder
	for _, part := range q.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			value.WriteString(unescape(lit.Value, "$`\"\\"))
		} else {
			value.WriteString(w.expansion(part, true, text >= leastText))
		}
	}
	return value.String()
}

// expansion reads a variable, a substitution or arithmetic.
func (w *walker) expansion(part syntax.WordPart, quoted, inText bool) string {
	switch p := part.(type) {
	case *syntax.ParamExp:
		return w.variable(p, quoted, inText)
	case *syntax.ArithmExp:
		if strings.Trim(w.source(p)[1:], "0123456789+-*/%() ") == "" {
			return "0"
		}
		w.stopAnalysis("arithmetic on a variable")
	case *syntax.CmdSubst:
		if _, document := catDocument(p); document || !inText {
			w.stopAnalysis("a nested command")
		}
		w.substitutions(part)
		return output
	default:
		w.stopAnalysis("a command used as a file, or an extended glob")
	}
	w.substitutions(part)
	return unknown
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
