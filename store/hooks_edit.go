package store

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/jsontree"
	"permtui/store/internal/journal"
)

// hookSpec is one of permtui's hooks: https://code.claude.com/docs/en/hooks.
type hookSpec struct {
	event string
	// verb is the argument after "hook".
	verb string
	// options holds the handler's other members, as JSON.
	options string
	purpose string
	// optional marks a hook without which the others still count as installed.
	optional bool
}

// waitTimeout is how many seconds a hook may wait.
const waitTimeout = 86400

func hookSpecs() []hookSpec {
	return []hookSpec{
		{"PermissionDenied", "denied", fmt.Sprintf(`"asyncRewake": true, "timeout": %d`, waitTimeout), "wakes a session to retry", false},
		{"PreToolUse", "pre", `"timeout": 5`, "lets an approved call through once", false},
		{"PermissionRequest", "prompt", fmt.Sprintf(`"timeout": %d`, waitTimeout), "answers a waiting prompt", true},
	}
}

// homePrefix starts the command of an executable in the home folder, so that the entry works on another machine too.
const homePrefix = "$HOME/"

func (h hookSpec) handler(command string) *jsontree.Node {
	if strings.HasPrefix(command, homePrefix) { // Only a shell expands it, and Claude Code starts none for args.
		handler := jsontree.Literal(`{"type": "command", "command": "", ` + h.options + `}`)
		handler.Set("command", jsontree.Quote(`exec "`+command+`" hook `+h.verb))
		return handler
	}
	handler := jsontree.Literal(
		`{"type": "command", "command": "", "args": ["hook", "` + h.verb + `"], ` + h.options + `}`,
	)
	handler.Set("command", jsontree.Quote(command))
	return handler
}

// ownPaths returns the executables that count as permtui whatever their names: self, and any that has installed the
// hooks, which shows in a PermissionDenied handler with permtui's very arguments and timeout.
func ownPaths(hooks []model.Hook, self string) []string {
	own := []string{self}
	for _, h := range hooks {
		command, args := split(h.Command, h.Args)
		if h.Event == "PermissionDenied" && slices.Equal(args, []string{"hook", "denied"}) && h.Timeout == waitTimeout {
			own = append(own, command)
		}
	}
	return own
}

// hasOwnName reports whether an executable is called permtui, with or without a version.
func hasOwnName(command string) bool {
	return regexp.MustCompile(`(^|[/\\])permtui([-_.@]?v?\d+(\.\d+)*)?(\.exe)?$`).MatchString(command)
}

// program returns the executable of a handler that runs this hook, with args or as a plain shell command. It is empty
// for any other handler. own is from ownPaths.
func (h hookSpec) program(command string, args, own []string) string {
	command, args = split(command, args)
	if slices.Equal(args, []string{"hook", h.verb}) && (slices.Contains(own, command) || hasOwnName(command)) {
		return command
	}
	return ""
}

// split returns a handler's executable and its arguments, whether it has args or is a plain shell command.
func split(command string, args []string) (string, []string) {
	if words := strings.Fields(strings.TrimPrefix(command, "exec ")); len(args) == 0 && len(words) > 0 {
		return strings.Trim(words[0], `"'`), words[1:]
	}
	return command, args
}

func (h hookSpec) owns(handler *jsontree.Node, own []string) bool {
	var args []string
	for _, arg := range handler.Find("args").Children() {
		args = append(args, arg.Text())
	}
	return h.program(handler.Find("command").Text(), args, own) != ""
}

func matchesAll(matcher string) bool { return matcher == "" || matcher == "*" }

// installHooks leaves exactly one handler for each hook. It rewrites one that is there, or else adds a group of its own.
func installHooks(root *jsontree.Node, command string, own []string) error {
	var kept []*jsontree.Node
	for _, spec := range hookSpecs() {
		groups, err := root.Ensure(jsontree.Array, "hooks", spec.event)
		if err != nil {
			return err
		}
		handler := spec.installed(groups, own)
		if handler == nil {
			handler = groups.Append(jsontree.Literal(`{"hooks": []}`)).Find("hooks").Append(spec.handler(command))
		}
		if spec.handler(command).Find("args") == nil {
			handler.Delete("args")
		}
		for _, member := range spec.handler(command).Children() {
			handler.Set(member.Name(), member)
		}
		kept = append(kept, handler)
	}
	removeHooks(root, own, kept)
	return nil
}

// installed returns the first of permtui's handlers that runs for every tool, or nil.
func (h hookSpec) installed(groups *jsontree.Node, own []string) *jsontree.Node {
	for _, group := range groups.Children() {
		for _, handler := range group.Find("hooks").Children() {
			if matchesAll(group.Find("matcher").Text()) && h.owns(handler, own) {
				return handler
			}
		}
	}
	return nil
}

// removeHooks removes permtui's handlers but those to keep, and every container that this leaves empty.
func removeHooks(root *jsontree.Node, own []string, keep []*jsontree.Node) {
	for _, spec := range hookSpecs() {
		groups := root.Find("hooks", spec.event)
		for _, group := range slices.Clone(groups.Children()) {
			handlers := group.Find("hooks")
			before := len(handlers.Children())
			for _, handler := range slices.Clone(handlers.Children()) {
				if spec.owns(handler, own) && !slices.Contains(keep, handler) {
					handler.Remove()
				}
			}
			if before > 0 && len(handlers.Children()) == 0 {
				group.Remove()
				groups.Prune()
				root.Find("hooks").Prune()
			}
		}
	}
}

// withoutTrace improves on the bytes that removing the hooks gives. Only the journal knows whether the file, or an empty
// container in it, was there before them, and it is asked if nothing but their installation has changed the file since.
func (m *Machine) withoutTrace(d *draft, removed []byte, self string) []byte {
	entries, err := m.entries()
	if err != nil || journal.Same(removed, d.before) {
		return removed
	}
	text := d.before
	for e := range entries {
		if e.InstallsHooks && e.Files[0].Path == d.path && journal.Same(e.Files[0].After, text) {
			text = e.Files[0].Before
			if len(ownHooks(model.ParseFile(d.scope, d.path, text).Hooks, self)) == 0 {
				return text
			}
		}
	}
	return removed
}
