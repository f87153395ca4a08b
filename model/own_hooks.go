package model

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

// The events that permtui's hooks run on. See https://code.claude.com/docs/en/hooks.
const (
	EventPreToolUse        = "PreToolUse"
	EventPermissionRequest = "PermissionRequest"
	EventPermissionDenied  = "PermissionDenied"
)

// OwnHookWait is how many seconds permtui's two waiting hooks may wait. It also tells them from another program's.
const OwnHookWait = 86400

// KindDenialPrefix starts the reason with which permtui's hook denies a call for its kind. A transcript does not name
// the hook that denied a call, so such denials are recognised by this text, and it must not change.
const KindDenialPrefix = "permtui stopped this call"

// OwnHookName returns the argument after "hook" with which permtui runs on an event, or "" if it does not.
func OwnHookName(event string) string {
	switch event {
	case EventPreToolUse:
		return "pre"
	case EventPermissionRequest:
		return "prompt"
	case EventPermissionDenied:
		return "denied"
	}
	return ""
}

// OwnPrograms lists the executables that count as permtui, whatever their names.
type OwnPrograms []string

// OwnPrograms returns the executables that have installed permtui's hooks in the file. They are recognised by a
// PermissionDenied handler with exactly permtui's arguments and timeout.
func (f *File) OwnPrograms() OwnPrograms {
	var own OwnPrograms
	for _, h := range f.Hooks {
		if h.Event != EventPermissionDenied || h.Timeout != OwnHookWait {
			continue
		}
		if program, args := h.Words(); slices.Equal(args, []string{"hook", OwnHookName(h.Event)}) {
			own = append(own, program)
		}
	}
	return own
}

var ownProgramName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[/\\])permtui([-_.@]?v?\d+(\.\d+)*)?(\.exe)?$`)
})

// Runs reports whether a handler runs one of permtui's hooks. Its executable is then one of these, or is called permtui
// with or without a version, or is given kinds.
func (own OwnPrograms) Runs(h Hook) bool {
	if len(h.KindArgs()) > 0 {
		return true
	}
	program, args := h.Words()
	if name := OwnHookName(h.Event); name == "" || !slices.Equal(args, []string{"hook", name}) {
		return false
	}
	return slices.Contains(own, program) || ownProgramName().MatchString(program)
}

// Words returns a handler's executable and its arguments, whether it has args or is a plain shell command. A shell
// command that does more than start one program with fixed arguments is returned whole, without arguments: it is
// someone's own script, and rewriting it would lose the rest.
func (h Hook) Words() (program string, args []string) {
	if len(h.Args) > 0 {
		return h.Command, h.Args
	}
	words := plainCommandWords(h.Command)
	if len(words) == 0 {
		return h.Command, nil
	}
	for _, word := range words[1:] {
		if expands(word) {
			return h.Command, nil
		}
		args = append(args, unquotedWord(h.Command, word))
	}
	return unquotedWord(h.Command, words[0]), args
}

// WithArgs returns the handler's shell command with other arguments, which must be quoted for a shell. The command
// must be one for which Words returns arguments.
func (h Hook) WithArgs(quoted string) string {
	return h.Command[:plainCommandWords(h.Command)[0].End().Offset()] + " " + quoted
}

// plainCommandWords returns the words of a line that is one simple command and nothing else, without a leading "exec".
func plainCommandWords(line string) []*syntax.Word {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil || len(file.Stmts) != 1 {
		return nil
	}
	stmt := file.Stmts[0]
	call, isCall := stmt.Cmd.(*syntax.CallExpr)
	if !isCall || stmt.Negated || stmt.Background || len(stmt.Redirs) > 0 || len(call.Assigns) > 0 {
		return nil
	}
	if call.Args[0].Lit() == "exec" {
		return call.Args[1:]
	}
	return call.Args
}

// expands reports whether a shell would make something else of a word than its text.
func expands(word *syntax.Word) bool {
	found := false
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			found = found || strings.ContainsAny(part.Value, `~*?[{\`)
		case *syntax.SglQuoted:
			found = found || part.Dollar
		case *syntax.DblQuoted:
			found = found || len(part.Parts) > 0 && (&syntax.Word{Parts: part.Parts}).Lit() == ""
		default:
			found = true
		}
	}
	return found
}

// unquotedWord returns a word of the line without its quotes. Variables stay as they are written, and so do the
// backslashes of a Windows path.
func unquotedWord(line string, word *syntax.Word) string {
	var text strings.Builder
	for _, part := range word.Parts {
		written := line[part.Pos().Offset():part.End().Offset()]
		switch part.(type) {
		case *syntax.SglQuoted, *syntax.DblQuoted:
			text.WriteString(written[1 : len(written)-1])
		default:
			text.WriteString(strings.ReplaceAll(written, `\ `, " "))
		}
	}
	return text.String()
}

// KindArgs returns the kinds that a "hook pre" handler is given. It is empty for any other handler.
func (h Hook) KindArgs() KindArgs {
	if h.Event != EventPreToolUse {
		return nil
	}
	program, args := h.Words()
	if len(args) < 3 || args[0] != "hook" || args[1] != OwnHookName(h.Event) {
		return nil
	}
	kinds := KindArgsAmong(args[2:])
	namesKinds := func(l List) bool { return len(kinds.Names(l)) > 0 }
	if !slices.ContainsFunc(RuleLists(), namesKinds) && !ownProgramName().MatchString(program) {
		return nil // Another program may have a "hook pre" too, and an argument such as --config=@file.
	}
	return kinds
}

// ArgsWithKinds returns the arguments of a "hook pre" handler with these kinds in place of its own. Its other
// arguments, such as --managed-dir, stay where they are. They serve only the kinds, and so go with the last one.
func (h Hook) ArgsWithKinds(kinds KindArgs) []string {
	plain := []string{"hook", OwnHookName(h.Event)}
	own := h.KindArgs()
	if len(own) == 0 || len(kinds) == 0 {
		return append(plain, kinds...)
	}
	_, args := h.Words()
	args = slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return own.has(arg) && !kinds.has(arg) })
	return append(args, slices.DeleteFunc(slices.Clone(kinds), own.has)...)
}

// DecidesEveryCall reports whether Claude Code runs the handler for every tool, and waits at least a second for its
// answer. After a denial there is nothing to wait for.
func (h Hook) DecidesEveryCall() bool {
	waits := (!h.Async || h.Event == EventPermissionDenied) && (h.Timeout == 0 || h.Timeout >= 1)
	return (h.Matcher == "" || h.Matcher == "*") && h.If == "" && waits
}
