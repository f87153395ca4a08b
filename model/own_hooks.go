package model

import (
	"regexp"
	"slices"
	"strings"
	"sync"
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

// Words returns a handler's executable and its arguments, whether it has args or is a plain shell command.
func (h Hook) Words() (program string, args []string) {
	line := strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(h.Command), "exec "))
	if len(h.Args) > 0 || line == "" {
		return h.Command, h.Args
	}
	end := " "
	if line[0] == '"' || line[0] == '\'' {
		end, line = line[:1], line[1:]
	}
	program, rest, _ := strings.Cut(line, end)
	return program, strings.Fields(strings.ReplaceAll(strings.ReplaceAll(rest, `"`, ""), `'`, ""))
}

// KindArgs returns the kinds that a "hook pre" handler is given. It is empty for any other handler.
func (h Hook) KindArgs() KindArgs {
	if h.Event != EventPreToolUse {
		return nil
	}
	_, args := h.Words()
	if len(args) < 3 || args[0] != "hook" || args[1] != OwnHookName(h.Event) {
		return nil
	}
	return KindArgsAmong(args[2:])
}

// DecidesEveryCall reports whether Claude Code runs the handler for every tool, and waits for its answer. After a
// denial there is nothing to wait for.
func (h Hook) DecidesEveryCall() bool {
	return (h.Matcher == "" || h.Matcher == "*") && h.If == "" && (!h.Async || h.Event == EventPermissionDenied)
}
