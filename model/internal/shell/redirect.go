package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// checkRedirected notes the positions of a redirection that Claude Code cannot analyse.
func (w *walker) checkRedirected(s *syntax.Stmt) {
	switch c := s.Cmd.(type) {
	case nil:
		w.opaque("a redirection with no command")
	case *syntax.CallExpr:
		if c.End().After(s.Redirs[0].Pos()) {
			w.stopAnalysis("a word after a redirection")
		}
	case *syntax.DeclClause, *syntax.TestClause:
	default:
		w.stopAnalysis("a redirected loop, condition or group")
	}
}

func (w *walker) redirect(r *syntax.Redirect) (Redirect, bool) {
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		w.document(r)
		return Redirect{}, false
	case syntax.WordHdoc:
		w.line.Unusual = "a here-string"
		w.word(r.Word)
		return Redirect{}, false
	}
	target := w.word(r.Word)
	if strings.HasPrefix(target.Value, "/dev/tcp/") || strings.HasPrefix(target.Value, "/dev/udp/") {
		w.blockAutoAllow("a redirection to the network")
	}
	duplicates := r.Op == syntax.DplOut || r.Op == syntax.DplIn
	switch {
	case r.Op == syntax.RdrInOut || duplicates && target.Value == "-":
		w.stopAnalysis("an unusual redirection")
	case target.Unknown || strings.HasPrefix(target.Raw, "$"):
		w.stopAnalysis("a redirection to a computed name")
	}
	if duplicates && strings.Trim(target.Value, "0123456789-") == "" {
		return Redirect{}, false
	}
	return Redirect{Target: target, Writes: r.Op != syntax.RdrIn && r.Op != syntax.DplIn}, true
}

func (w *walker) document(r *syntax.Redirect) {
	if !quotedMarker(r) {
		w.stopAnalysis("a here-document with an unquoted end marker")
		if r.Hdoc != nil {
			w.substitutions(r.Hdoc)
		}
		if r.Hdoc != nil && r.Hdoc.Lit() == "" {
			w.blockAutoAllow("a here-document with an expansion")
		}
	}
	if r.Hdoc != nil && strings.Contains("\n"+r.Hdoc.Lit(), "\n"+strings.Trim(w.source(r.Word), `'"\`)+" ") {
		w.stopAnalysis("a here-document with a line that starts like its end marker")
	}
	rest, _, _ := strings.Cut(w.src[min(int(r.Word.End().Offset()), len(w.src)):], "\n")
	if strings.TrimSpace(rest) != "" {
		w.stopAnalysis("more text on the line that starts a here-document")
	}
}

func isDocument(r *syntax.Redirect) bool { return r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc }

func quotedMarker(r *syntax.Redirect) bool {
	lit := r.Word.Lit()
	return lit == "" || strings.Contains(lit, `\`)
}

// quotedDocument returns the text of "$(cat <<'EOF' ... EOF)".
func quotedDocument(part syntax.WordPart) (body string, ok bool) {
	quoted, ok := part.(*syntax.DblQuoted)
	if !ok || len(quoted.Parts) != 1 {
		return "", false
	}
	subst, ok := quoted.Parts[0].(*syntax.CmdSubst)
	if !ok {
		return "", false
	}
	return catDocument(subst)
}

func catDocument(subst *syntax.CmdSubst) (body string, ok bool) {
	if len(subst.Stmts) != 1 || len(subst.Stmts[0].Redirs) != 1 {
		return "", false
	}
	call, ok := subst.Stmts[0].Cmd.(*syntax.CallExpr)
	r := subst.Stmts[0].Redirs[0]
	if !ok || len(call.Args) != 1 || call.Args[0].Lit() != "cat" || !isDocument(r) {
		return "", false
	}
	if r.Hdoc != nil {
		body = strings.TrimRight(r.Hdoc.Lit(), "\n")
	}
	return body, quotedMarker(r)
}
