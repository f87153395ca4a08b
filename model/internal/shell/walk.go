package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// walker fills a Line from a syntax tree. Its methods for statements return their text for Line.Bare.
type walker struct {
	src  string
	line Line
	// nesting counts the substitutions around the current node, and blocks counts the conditions and loops around it.
	nesting, blocks int
	// vars holds the values of the variables that the line has set.
	vars map[string]string
	// looped holds the variables of its loops.
	looped []string
}

func (w *walker) opaque(what string) {
	if w.line.Opaque == "" {
		w.line.Opaque = what
	}
}

// stopAnalysis notes something at which Claude Code stops analysing the line.
func (w *walker) stopAnalysis(what string) {
	w.line.Dynamic = true
	w.opaque(what)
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
	var b strings.Builder
	for i, s := range list {
		if i > 0 && list[i-1].Semicolon.IsValid() {
			b.WriteString(" ; ")
		} else if i > 0 {
			b.WriteString("\n")
		}
		b.WriteString(w.stmt(s))
	}
	return b.String()
}

func (w *walker) stmt(s *syntax.Stmt) string {
	if s.Background {
		w.line.Background = true
		w.opaque("a background &")
	}
	first := len(w.line.Parts)
	text := w.command(s.Cmd)
	if len(w.line.Parts) > first {
		w.place(s)
	}
	if len(s.Redirs) == 0 {
		return text
	}
	if len(w.line.Parts) == first {
		w.add(Part{})
		w.place(s)
		text = w.source(s)
	}
	w.checkRedirected(s)
	last := len(w.line.Parts) - 1
	for _, r := range s.Redirs {
		if redirect, ok := w.redirect(r); ok {
			w.line.Parts[last].Redirects = append(w.line.Parts[last].Redirects, redirect)
		}
	}
	return text
}

// place records the byte offsets of the latest part, if the statement is a simple command.
func (w *walker) place(s *syntax.Stmt) {
	p := &w.line.Parts[len(w.line.Parts)-1]
	if p.End != 0 {
		return
	}
	end := s.Pos()
	if s.Cmd != nil {
		end = s.Cmd.End()
	}
	for _, r := range s.Redirs {
		if r.Word.End().After(end) {
			end = r.Word.End()
		}
	}
	p.Start, p.End = int(s.Pos().Offset()), min(int(end.Offset()), len(w.src))
}

func (w *walker) command(cmd syntax.Command) string {
	switch c := cmd.(type) {
	case nil:
		return ""
	case *syntax.CallExpr:
		return w.call(c)
	case *syntax.BinaryCmd:
		w.line.Chained = w.line.Chained && c.Op == syntax.AndStmt
		if s := c.Y; len(s.Redirs) > 1 && slices.ContainsFunc(s.Redirs, isDocument) {
			w.stopAnalysis("a redirected here-document after " + c.Op.String())
		}
		if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
			return w.pipe(c)
		}
		return w.stmt(c.X) + " " + c.Op.String() + " " + w.stmt(c.Y)
	case *syntax.TimeClause:
		return w.timed(c)
	case *syntax.DeclClause:
		w.declaration(c)
	case *syntax.TestClause:
		w.test(c)
	default:
		w.blocks++
		w.compound(cmd)
		w.blocks--
	}
	return w.source(cmd)
}

func (w *walker) pipe(c *syntax.BinaryCmd) string {
	if strings.Contains(w.between(c.X.End(), c.Y.Pos()), "\\\n") {
		w.opaque("a backslash and a line break beside a pipe")
	}
	from := w.stage(c.X)
	next := len(w.line.Parts)
	to := w.stage(c.Y)
	for i := next; i < len(w.line.Parts); i++ {
		if p := &w.line.Parts[i]; !p.Nested {
			p.pipedInto = true
			break
		}
	}
	return from + " " + c.Op.String() + " " + to
}

func (w *walker) stage(s *syntax.Stmt) string {
	if w.nesting+w.blocks > 0 {
		w.opaque("a pipe inside a loop, a condition or a nested command")
	} else {
		w.line.Piped = true
	}
	text := w.stmt(s)
	if _, simple := s.Cmd.(*syntax.CallExpr); simple {
		w.line.Parts[len(w.line.Parts)-1].Stage = w.source(s)
	}
	return text
}

func (w *walker) compound(cmd syntax.Command) {
	w.line.Chained, w.line.Compound = false, true
	switch cmd.(type) {
	case *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.Subshell:
	default:
		w.blockAutoAllow("a function, a group in braces, a case or arithmetic")
	}
	switch c := cmd.(type) {
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			w.stmts(c.Cond)
			w.stmts(c.Then)
		}
	case *syntax.WhileClause:
		w.stmts(c.Cond)
		w.stmts(c.Do)
	case *syntax.ForClause:
		w.loop(c.Loop)
		w.stmts(c.Do)
	case *syntax.Subshell:
		w.line.Grouped = true
		w.opaque("a group in parentheses")
		w.stmts(c.Stmts)
	case *syntax.Block:
		w.stopAnalysis("a group in braces")
		w.stmts(c.Stmts)
	case *syntax.CaseClause:
		w.stopAnalysis("a case statement")
		w.word(c.Word)
		for _, item := range c.Items {
			w.stmts(item.Stmts)
		}
	case *syntax.FuncDecl:
		w.stopAnalysis("a function")
		w.stmt(c.Body)
	default:
		w.stopAnalysis("arithmetic or a coprocess")
		w.substitutions(cmd)
	}
}

func (w *walker) loop(l syntax.Loop) {
	iter, ok := l.(*syntax.WordIter)
	if !ok {
		w.stopAnalysis("a counting loop")
		return
	}
	for _, item := range iter.Items {
		w.value(item)
	}
	if shellVariables.has(iter.Name.Value) {
		w.stopAnalysis("a loop over " + iter.Name.Value)
	}
	delete(w.vars, iter.Name.Value)
	w.looped = append(w.looped, iter.Name.Value)
}

// timed treats the keyword time as Claude Code does: as a wrapper of the first command.
func (w *walker) timed(c *syntax.TimeClause) string {
	words := []Word{literal("time")}
	if c.PosixFormat {
		words = append(words, literal("-p"))
	}
	first, text := len(w.line.Parts), ""
	if c.Stmt != nil {
		text = w.stmt(c.Stmt)
	}
	for i := first; i < len(w.line.Parts); i++ {
		if p := &w.line.Parts[i]; p.Nested == (w.nesting > 0) && p.Program() != "time" {
			if len(p.Assigns) > 0 {
				w.opaque("an assignment after time")
			}
			timed := joined(nil, slices.Concat(words, p.Assigns, p.Words))
			p.Text, p.Assigns, p.Words = timed.Text, nil, timed.Words
			break
		}
	}
	return "time " + text
}

func literal(text string) Word { return Word{Raw: text, Value: text} }

func (w *walker) test(c *syntax.TestClause) {
	words := []Word{literal("[[")}
	syntax.Walk(c.X, func(n syntax.Node) bool {
		word, isWord := n.(*syntax.Word)
		if isWord {
			w.word(word)
		}
		return !isWord
	})
	for field := range strings.FieldsSeq(w.between(c.X.Pos(), c.End())) {
		words = append(words, Word{Raw: field, Value: field, Glob: !strings.ContainsAny(field, `"'`) && hasGlob(field)})
	}
	w.add(joined(nil, words))
}

func (w *walker) declaration(c *syntax.DeclClause) {
	words := []Word{literal(c.Variant.Value)}
	for _, a := range c.Args {
		word := w.assign(a)
		if word.Unknown || c.Variant.Value != "export" && strings.HasPrefix(word.Value, "-") {
			w.stopAnalysis(c.Variant.Value + " with an option or a computed value")
			w.blockAutoAllow(c.Variant.Value)
		}
		w.remember(word)
		words = append(words, word)
	}
	w.add(joined(nil, words))
}

func (w *walker) call(c *syntax.CallExpr) string {
	p := Part{Text: w.source(c), Words: make([]Word, len(c.Args))}
	start := int(c.Pos().Offset())
	for _, a := range c.Assigns {
		word := w.assign(a)
		word.offset = int(a.Pos().Offset()) - start
		p.Assigns = append(p.Assigns, word)
	}
	for i, arg := range c.Args {
		p.Words[i] = w.argument(arg, i > 0 && strings.HasPrefix(p.Words[i-1].Raw, "-"))
		p.Words[i].offset = int(arg.Pos().Offset()) - start
	}
	w.noteVariables(p)
	if what := uncheckable(p); what != "" {
		w.opaque(what)
		w.blockAutoAllow(what)
	}
	w.add(p)
	return p.Text
}

func (w *walker) add(p Part) {
	p.Nested = w.nesting > 0
	w.line.Parts = append(w.line.Parts, p)
	w.blockAutoAllow(p.autoAllowObstacle())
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
	if slices.ContainsFunc(list, func(s *syntax.Stmt) bool { return s.Semicolon.IsValid() }) {
		w.stopAnalysis("a ; inside a nested command")
	}
	w.nesting++
	w.stmts(list)
	w.nesting--
}
