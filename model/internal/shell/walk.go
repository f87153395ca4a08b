package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// walker fills a Line from a syntax tree. Its methods for statements return their text for Line.Bare.
type walker struct {
	src   string
	line  Line
	depth int
	// vars holds the variables that the line has set to plain text.
	vars map[string]string
}

func (w *walker) opaque(what string) {
	if w.line.Opaque == "" {
		w.line.Opaque = what
	}
}

func (w *walker) complex(what string) {
	if w.line.Complex == "" {
		w.line.Complex = what
	}
}

func (w *walker) source(n syntax.Node) string { return w.between(n.Pos(), n.End()) }

func (w *walker) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(w.src))
	return w.src[min(int(from.Offset()), end):end]
}

func (w *walker) stmts(list []*syntax.Stmt) string {
	if len(list) == 1 {
		return w.stmt(list[0])
	}
	texts := make([]string, len(list))
	for i, s := range list {
		texts[i] = w.stmt(s)
	}
	return strings.Join(texts, " ; ")
}

func (w *walker) stmt(s *syntax.Stmt) string {
	if s.Background || s.Coprocess {
		w.line.Background = true
		w.opaque("a background &")
	}
	if s.Negated {
		w.complex("a !")
	}
	text := w.command(s.Cmd)
	if len(s.Redirs) > 0 && len(w.line.Parts) == 0 || s.Cmd == nil {
		w.add(Part{})
	}
	last := len(w.line.Parts) - 1
	for _, r := range s.Redirs {
		if redirect, ok := w.redirect(r); ok {
			w.line.Parts[last].Redirects = append(w.line.Parts[last].Redirects, redirect)
		}
	}
	return text
}

func (w *walker) command(cmd syntax.Command) string {
	switch c := cmd.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return w.call(c)
	case *syntax.BinaryCmd:
		w.line.Piped = w.line.Piped || c.Op == syntax.Pipe || c.Op == syntax.PipeAll
		if c.Op == syntax.PipeAll {
			w.complex("|&")
		}
		return w.stmt(c.X) + " " + c.Op.String() + " " + w.stmt(c.Y)
	case *syntax.TimeClause:
		return w.timed(c)
	case *syntax.DeclClause:
		w.declaration(c)
	case *syntax.TestClause:
		w.complex("a [[ test")
		w.substitutions(c)
		w.add(joined(nil, []Word{{Raw: "[[", Value: "[["}, {Raw: strings.TrimSpace(w.source(c)[2:])}}))
	default:
		w.compound(cmd)
	}
	return w.source(cmd)
}

func (w *walker) compound(cmd syntax.Command) {
	switch c := cmd.(type) {
	case *syntax.IfClause:
		w.complex("an if")
		for ; c != nil; c = c.Else {
			w.stmts(c.Cond)
			w.stmts(c.Then)
		}
	case *syntax.WhileClause:
		w.complex("a loop")
		w.stmts(c.Cond)
		w.stmts(c.Do)
	case *syntax.ForClause:
		w.complex("a loop")
		w.loop(c.Loop)
		w.stmts(c.Do)
	case *syntax.Subshell:
		w.line.Grouped = true
		w.opaque("a group in parentheses")
		w.stmts(c.Stmts)
	case *syntax.Block:
		w.opaque("a group in braces")
		w.stmts(c.Stmts)
	case *syntax.CaseClause:
		w.opaque("a case statement")
		w.word(c.Word)
		for _, item := range c.Items {
			w.stmts(item.Stmts)
		}
	case *syntax.FuncDecl:
		w.opaque("a function")
		w.stmt(c.Body)
	default:
		w.opaque("a shell construct that it does not analyse")
		w.substitutions(cmd)
	}
}

func (w *walker) loop(l syntax.Loop) {
	iter, ok := l.(*syntax.WordIter)
	if !ok {
		w.opaque("an arithmetic loop")
		return
	}
	delete(w.vars, iter.Name.Value)
	for _, item := range iter.Items {
		w.word(item)
	}
}

// timed treats the keyword time as Claude Code does: as a wrapper of the first command.
func (w *walker) timed(c *syntax.TimeClause) string {
	words := []Word{{Raw: "time", Value: "time"}}
	if c.PosixFormat {
		words = append(words, Word{Raw: "-p", Value: "-p"})
	}
	first, text := len(w.line.Parts), ""
	if c.Stmt != nil {
		text = w.stmt(c.Stmt)
	}
	for i := first; i < len(w.line.Parts); i++ {
		if p := &w.line.Parts[i]; !p.Nested || w.depth > 0 {
			timed := joined(nil, append(append(words, p.Assigns...), p.Words...))
			p.Text, p.Assigns, p.Words = timed.Text, nil, timed.Words
			break
		}
	}
	return "time " + text
}

func (w *walker) declaration(c *syntax.DeclClause) {
	w.complex("an assignment")
	words := []Word{{Raw: c.Variant.Value, Value: c.Variant.Value}}
	for _, a := range c.Args {
		words = append(words, w.assign(a, true))
	}
	w.add(joined(nil, words))
}

func (w *walker) call(c *syntax.CallExpr) string {
	p := Part{Text: w.source(c), Words: make([]Word, len(c.Args))}
	start := int(c.Pos().Offset())
	for _, a := range c.Assigns {
		w.complex("an assignment")
		word := w.assign(a, len(c.Args) == 0)
		word.offset = int(a.Pos().Offset()) - start
		p.Assigns = append(p.Assigns, word)
	}
	spaced := true
	for i, arg := range c.Args {
		p.Words[i] = w.argument(arg, i > 0 && strings.HasPrefix(p.Words[i-1].Raw, "-"))
		p.Words[i].offset = int(arg.Pos().Offset()) - start
		spaced = spaced && (i == 0 || strings.Trim(w.between(c.Args[i-1].End(), arg.Pos()), " \t") == "")
	}
	if !spaced {
		p = joined(p.Assigns, p.Words)
	}
	if p.Program() == "[" {
		w.complex("a [ test")
	}
	if what := launches(p); what != "" {
		w.opaque(what)
	}
	w.add(p)
	return p.Text
}

func (w *walker) add(p Part) {
	p.Nested = w.depth > 0
	w.line.Parts = append(w.line.Parts, p)
}

func (w *walker) assign(a *syntax.Assign, lasting bool) Word {
	var word Word
	if a.Value != nil {
		word = w.word(a.Value)
	}
	if a.Array != nil || a.Index != nil {
		w.opaque("an array")
		w.substitutions(a)
	}
	if a.Name != nil && !a.Naked {
		word.Value = a.Name.Value + "=" + word.Value
	} else if a.Name != nil {
		word.Value = a.Name.Value
	}
	word.Raw = w.source(a)
	return word
}

func (w *walker) redirect(r *syntax.Redirect) (Redirect, bool) {
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		w.complex("a here-document")
		if !quotedMarker(r) {
			w.line.Dynamic = true
			w.opaque("a here-document with an unquoted end marker")
			if r.Hdoc != nil {
				w.substitutions(r.Hdoc)
			}
		}
		return Redirect{}, false
	case syntax.WordHdoc:
		w.complex("a here-string")
		w.word(r.Word)
		return Redirect{}, false
	}
	target := w.word(r.Word)
	if (r.Op == syntax.DplOut || r.Op == syntax.DplIn) && strings.Trim(target.Value, "0123456789-") == "" {
		return Redirect{}, false
	}
	return Redirect{Target: target, Writes: r.Op != syntax.RdrIn && r.Op != syntax.DplIn}, true
}

func quotedMarker(r *syntax.Redirect) bool {
	lit := r.Word.Lit()
	return lit == "" || strings.Contains(lit, `\`)
}

// substitutions adds the commands that are nested anywhere in a node.
func (w *walker) substitutions(n syntax.Node) {
	syntax.Walk(n, func(n syntax.Node) bool {
		switch s := n.(type) {
		case *syntax.CmdSubst:
			w.nested(s.Stmts)
		case *syntax.ProcSubst:
			w.nested(s.Stmts)
		default:
			return true
		}
		return false
	})
}

func (w *walker) nested(list []*syntax.Stmt) {
	w.depth++
	w.stmts(list)
	w.depth--
}

// checkText applies the checks that Claude Code makes on the text, whatever its syntax.
func (w *walker) checkText() {
	if strings.Contains(w.src, `\ `) {
		w.opaque("a backslash before a space")
	}
}
