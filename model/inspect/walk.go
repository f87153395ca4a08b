package inspect

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"permtui/model/kind"
)

const (
	// longestLine is the length of the longest text that is parsed as a whole. Longer text is cut into commands.
	longestLine = 256 << 10
	// deepest limits how far wrappers are followed into one another.
	deepest = 64
	// mostFolders limits the working directories that a line may be in at one point.
	mostFolders = 4
	// longestFolder is the length of the longest working directory that is followed.
	longestFolder = 512
)

// scope is the state of one shell while its commands are walked.
type scope struct {
	*inspection
	machine *machine
	source  string
	// owner is the part that the commands belong to, if another command wraps them.
	owner *draft
	// cwds holds the folders that the shell may be in if all commands of the current && chain have succeeded, and
	// fallback those that it may be in otherwise.
	cwds, fallback []string
	variables      map[string]word
	// conditional reports commands that may not run.
	conditional bool
	depth       int
}

var parsers = sync.Pool{New: func() any { return syntax.NewParser() }}

func parse(text string) *syntax.File {
	if len(text) > longestLine || nestsTooDeeply(text) {
		return nil
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	tree, err := parser.Parse(strings.NewReader(text), "")
	if err != nil {
		return nil
	}
	return tree
}

// nestsTooDeeply reports more open brackets than the parser's stack should be asked to hold.
func nestsTooDeeply(text string) bool {
	const mostOpen = 5000
	open := 0
	for i := 0; i < len(text) && open <= mostOpen; i++ {
		switch text[i] {
		case '(', '{', '[':
			open++
		case ')', '}', ']':
			open = max(open-1, 0)
		}
	}
	return open > mostOpen
}

// line walks a shell line. The tree may be nil.
func (s *scope) line(text string, tree *syntax.File, in stream) stream {
	if tree == nil {
		tree = parse(text)
	}
	if tree == nil {
		return s.fragments(text)
	}
	outer := s.source
	s.source = text
	out := s.list(tree.Stmts, in)
	s.source = outer
	if s.owner == nil && strings.ContainsFunc(text, isControl) {
		s.newDraft(brief(text), 0, 0).doubt("holds control characters")
	}
	return out
}

func isControl(r rune) bool { return r < ' ' && r != '\t' && r != '\n' }

// fragments looks for harms in a line that cannot be parsed, by cutting it into commands without regard to quotes.
func (s *scope) fragments(text string) stream {
	const keywords = "if then elif else fi while until do done esac !"
	inner := s.subshell()
	if inner.owner == nil {
		inner.owner = s.newDraft(text, 0, 0)
	}
	inner.owner.runsCode("cannot be parsed")
	cuts := strings.NewReplacer("&&", "\n", "||", "\n", ";", "\n", "$(", "\n", "(", "\n", ")", "\n", "`", "\n",
		`"`, "", "'", "", "{", "", "}", "", "<<", " ", "[[", " ", gap, "$_")
	var out stream
	for fragment := range strings.Lines(cuts.Replace(text)) {
		words := strings.Fields(fragment)
		for len(words) > 0 && has(keywords, words[0]) {
			words = words[1:]
		}
		command := strings.Join(words, " ")
		inner.source = strings.Trim(command[:min(len(command), longestLine)], `|&<>\`)
		if tree := parse(inner.source); tree != nil {
			out = out.then(inner.list(tree.Stmts, stream{}))
		}
	}
	return out
}

// subshell returns a copy of the scope, whose changes are lost.
func (s *scope) subshell() *scope {
	copied := *s
	copied.variables, copied.fallback = maps.Clone(s.variables), nil
	return &copied
}

func (s *scope) list(stmts []*syntax.Stmt, in stream) stream {
	outer := s.fallback
	var out stream
	for i, stmt := range stmts {
		s.fallback = nil
		next := s.statement(stmt, in)
		if i == 0 {
			out = next
		} else {
			out = out.then(next)
		}
		s.cwds = union(s.cwds, s.fallback)
	}
	s.fallback = outer
	return out
}

// union joins two sets of folders. Too many become one that is not known.
func union(a, b []string) []string {
	for _, folder := range b {
		if !slices.Contains(a, folder) {
			a = append(slices.Clip(a), folder)
		}
	}
	if len(a) > mostFolders {
		return append(slices.Clone(a[:mostFolders-1]), gap)
	}
	return a
}

// partFor returns the part for a statement. Its text runs from one node to another.
func (s *scope) partFor(stmt *syntax.Stmt, from, to syntax.Node) *draft {
	if s.owner != nil {
		return s.owner
	}
	if s.byNode == nil {
		s.byNode = map[syntax.Node]*draft{}
	}
	if s.byNode[stmt] == nil {
		start, end := s.span(from, to)
		d := s.newDraft(s.source[start:end], start, end)
		for _, r := range stmt.Redirs {
			start, end = s.span(r, r.Word)
			d.Start, d.End = min(d.Start, start), max(d.End, end)
		}
		s.byNode[stmt] = d
	}
	return s.byNode[stmt]
}

func (s *scope) span(from, to syntax.Node) (start, end int) {
	end = min(int(to.End().Offset()), len(s.source))
	return min(int(from.Pos().Offset()), end), end
}

func (s *scope) statement(stmt *syntax.Stmt, in stream) stream {
	if stmt.Background || stmt.Coprocess {
		s = s.subshell()
	}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		c := s.newCommand(s.partFor(stmt, cmd, cmd), in)
		return c.redirected(stmt.Redirs, func() { c.call(cmd) })
	case *syntax.DeclClause:
		c := s.newCommand(s.partFor(stmt, cmd, cmd), in)
		return c.redirected(stmt.Redirs, func() { c.declare(cmd) })
	}
	if len(stmt.Redirs) == 0 {
		return s.compound(stmt, in)
	}
	c := s.newCommand(s.partFor(stmt, stmt.Redirs[0], stmt.Redirs[len(stmt.Redirs)-1].Word), in)
	return c.redirected(stmt.Redirs, func() {
		switch {
		case stmt.Cmd != nil:
			c.out = s.compound(stmt, c.in)
		case stmt.Redirs[0].Op == syntax.RdrIn: // $(<file)
			c.out = c.in
		default:
			c.out = textStream("")
		}
	})
}

func (s *scope) compound(stmt *syntax.Stmt, in stream) stream {
	switch cmd := stmt.Cmd.(type) {
	case nil:
		return stream{}
	case *syntax.BinaryCmd:
		return s.binary(cmd, in)
	case *syntax.Block:
		return s.list(cmd.Stmts, in)
	case *syntax.Subshell:
		return s.subshell().list(cmd.Stmts, in)
	case *syntax.TimeClause:
		if cmd.Stmt == nil {
			return stream{}
		}
		return s.statement(cmd.Stmt, in)
	case *syntax.IfClause:
		var out stream
		for branch := cmd; branch != nil; branch = branch.Else {
			out = out.then(s.maybe(slices.Concat(branch.Cond, branch.Then), in))
		}
		return out
	case *syntax.WhileClause:
		return s.whileLoop(stmt, cmd, in)
	case *syntax.ForClause:
		return s.forLoop(stmt, cmd, in)
	case *syntax.FuncDecl:
		return s.function(stmt, cmd)
	case *syntax.TestClause:
		s.newCommand(s.partFor(stmt, cmd, cmd), in).test(cmd)
		return stream{}
	}
	c := s.newCommand(s.partFor(stmt, stmt.Cmd, stmt.Cmd), in)
	c.part.doubt("uses shell syntax that permtui does not follow")
	return c.nested(stmt.Cmd)
}

func (s *scope) binary(cmd *syntax.BinaryCmd, in stream) stream {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		piped := s.subshell().statement(cmd.X, in)
		last := s.subshell()
		out := last.statement(cmd.Y, piped)
		s.keepEither(last) // In zsh the last stage runs in the shell itself.
		return out
	}
	out := s.statement(cmd.X, in)
	if cmd.Op == syntax.OrStmt || cmd.X.Negated {
		if exits(cmd.Y) && cmd.Op == syntax.OrStmt && !cmd.X.Negated && !s.conditional {
			s.fallback = nil
			return out.then(s.subshell().statement(cmd.Y, in))
		}
		s.cwds = union(s.cwds, s.fallback)
	}
	outer := s.conditional
	s.conditional = true
	out = out.then(s.statement(cmd.Y, in))
	s.conditional = outer
	if cmd.Op == syntax.OrStmt {
		s.cwds = union(s.cwds, s.fallback)
	}
	return out
}

// keepEither makes the scope hold whether or not the changes of a subshell last.
func (s *scope) keepEither(other *scope) {
	s.cwds = union(s.cwds, other.cwds)
	for name, value := range other.variables {
		if s.variables[name].text != value.text {
			s.set(name, word{text: gap, origin: value.origin})
		}
	}
}

// exits reports a statement that ends the shell.
func exits(stmt *syntax.Stmt) bool {
	if block, ok := stmt.Cmd.(*syntax.Block); ok && len(block.Stmts) > 0 {
		stmt = block.Stmts[len(block.Stmts)-1]
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && !stmt.Background && len(call.Args) > 0 && call.Args[0].Lit() == "exit"
}

// maybe walks commands that may not run.
func (s *scope) maybe(stmts []*syntax.Stmt, in stream) stream {
	before, outer := s.cwds, s.conditional
	s.conditional = true
	out := s.list(stmts, in)
	s.cwds, s.conditional = union(s.cwds, before), outer
	return out
}

// repeat walks the body of a loop whose rounds are not known. One walk stands for all if it changes nothing.
func (s *scope) repeat(loop *syntax.Stmt, body []*syntax.Stmt, in stream) stream {
	before := s.subshell()
	out := s.maybe(body, in)
	same := slices.Equal(before.cwds, s.cwds)
	for name, value := range before.variables {
		same = same && s.variables[name].text == value.text
	}
	if !same {
		s.partFor(loop, loop.Cmd, loop.Cmd).doubt("changes its folder or a variable in a loop")
	}
	return out
}

// forLoop walks the body once for each value, as far as the budget goes.
func (s *scope) forLoop(stmt *syntax.Stmt, loop *syntax.ForClause, in stream) stream {
	c := s.newCommand(s.partFor(stmt, loop, loop.Loop), in)
	c.part.Program = "for"
	over, ok := loop.Loop.(*syntax.WordIter)
	if !ok || len(over.Items) == 0 || loop.Select {
		c.part.doubt("uses shell syntax that permtui does not follow")
		return c.nested(loop.Loop).then(s.repeat(stmt, loop.Do, in))
	}
	c.checkName(over.Name.Value, false)
	start, end := s.span(loop, loop)
	var out stream
	for i, value := range c.expandAll(over.Items) {
		if i > 0 && !s.spendUnreserved(end-start) {
			c.part.doubt("loops over more values than permtui follows")
			break
		}
		value.splits, value.chosen = false, true
		s.set(over.Name.Value, value)
		out = out.then(s.repeat(stmt, loop.Do, in))
	}
	s.set(over.Name.Value, word{text: gap})
	return out
}

// function judges a function's body where it is defined.
func (s *scope) function(stmt *syntax.Stmt, decl *syntax.FuncDecl) stream {
	inner := s.subshell()
	inner.owner = s.partFor(stmt, decl, decl)
	inner.owner.runsCode("defines a function")
	if programs, forks := s.survey(decl.Body); decl.Name != nil && forks && slices.Contains(programs, decl.Name.Value) {
		inner.owner.addHarm(kind.Processes, "a fork bomb")
	}
	return inner.statement(decl.Body, stream{})
}

// survey returns the programs that a short statement names, and whether it starts one in the background.
func (s *scope) survey(root *syntax.Stmt) (programs []string, forks bool) {
	if start, end := s.span(root, root); end-start > longestFolder {
		return nil, false
	}
	syntax.Walk(root, func(node syntax.Node) bool {
		if stmt, ok := node.(*syntax.Stmt); ok {
			forks = forks || stmt.Background && stmt != root
			if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
				programs = append(programs, ProgramName(call.Args[0].Lit()))
			}
		}
		return true
	})
	return programs, forks
}

// whileLoop judges a while or until loop. One that never ends and never pauses must not start processes.
func (s *scope) whileLoop(stmt *syntax.Stmt, loop *syntax.WhileClause, in stream) stream {
	programs, forks := s.survey(stmt)
	if forks && len(programs) > 0 && has("true : false", programs[0]) && !hasAny("sleep wait break exit read", programs) {
		s.partFor(stmt, loop, loop).addHarm(kind.Processes, "a fork bomb")
	}
	return s.repeat(stmt, slices.Concat(loop.Cond, loop.Do), in)
}

// test judges [[ … ]]. Its arithmetic runs any substitution that a value holds.
func (c *command) test(clause *syntax.TestClause) {
	c.part.Program = "[["
	syntax.Walk(clause, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.BinaryTest:
			if has("-eq -ne -le -ge -lt -gt", node.Op.String()) {
				c.part.doubt("does arithmetic, which can run commands")
			}
		case *syntax.UnaryTest:
			if has("-v -R", node.Op.String()) {
				c.part.doubt("does arithmetic, which can run commands")
			}
		case *syntax.Word:
			c.expandWhole(node)
			return false
		}
		return true
	})
}

// nested walks the commands inside syntax that is not followed otherwise.
func (c *command) nested(root syntax.Node) stream {
	var out stream
	syntax.Walk(root, func(node syntax.Node) bool {
		stmt, ok := node.(*syntax.Stmt)
		if ok {
			out = out.then(c.shell.maybe([]*syntax.Stmt{stmt}, c.in))
		}
		return !ok
	})
	return out
}
