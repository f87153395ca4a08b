package hooks

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/jsontree"
)

// spec is one of permtui's hooks: https://code.claude.com/docs/en/hooks.
type spec struct {
	event string
	// options holds the handler's members other than its command, as JSON.
	options string
	purpose string
	// optional marks a hook without which the others still count as installed.
	optional bool
}

var (
	waitOption = fmt.Sprintf(`"timeout": %d`, model.OwnHookWait)

	deniedSpec = spec{
		event: model.EventPermissionDenied, options: `"asyncRewake": true, ` + waitOption,
		purpose: "wakes a session to retry",
	}
	preSpec = spec{
		event: model.EventPreToolUse, options: `"timeout": 5`,
		purpose: "enforces kinds, and lets an approved call through once",
	}
	promptSpec = spec{
		event: model.EventPermissionRequest, options: waitOption, purpose: "answers a waiting prompt", optional: true,
	}

	specs = []spec{deniedSpec, preSpec, promptSpec}
)

// Handles reports whether an edit is one for Apply.
func Handles(e model.Edit) bool {
	return e.Op == model.OpInstallHooks || e.Op == model.OpRemoveHooks || e.ChangesKinds()
}

// Apply makes an edit of the hooks or the kinds in root, which is the JSON of the file f.
func (in Installer) Apply(root *jsontree.Node, f *model.File, e model.Edit) error {
	if f.Scope != model.User {
		return errors.New("permtui's hooks, and so the kinds, can only be in user settings")
	}
	d := document{root: root, own: in.ownPrograms(f)}
	switch e.Op {
	case model.OpRemoveHooks:
		for _, s := range specs {
			d.removeExcept(s, nil)
		}
		return nil
	case model.OpRemoveKind:
		d.removeKind(e)
		return nil
	}
	command, err := in.command()
	if err != nil {
		return err
	}
	if e.AddsKind() {
		return d.install(preSpec, command, d.kinds().With(e))
	}
	return errors.Join(d.install(deniedSpec, command, nil), d.install(preSpec, command, d.kinds()),
		d.install(promptSpec, command, nil))
}

// document is a settings file that is being edited.
type document struct {
	root *jsontree.Node
	own  model.OwnPrograms
}

// handler is one of permtui's handlers in a document.
type handler struct {
	model.Hook
	node, group *jsontree.Node
}

// handlers returns permtui's handlers for a hook.
func (d document) handlers(s spec) []handler {
	var found []handler
	for _, group := range d.root.Find("hooks", s.event).Children() {
		for _, node := range group.Find("hooks").Children() {
			h := model.Hook{Event: s.event, Matcher: group.Find("matcher").Text(), Command: node.Find("command").Text()}
			for _, arg := range node.Find("args").Children() {
				h.Args = append(h.Args, arg.Text())
			}
			if d.own.Runs(h) {
				found = append(found, handler{h, node, group})
			}
		}
	}
	return found
}

func (d document) kinds() model.KindArgs {
	var f model.File
	for _, h := range d.handlers(preSpec) {
		f.Hooks = append(f.Hooks, h.Hook)
	}
	return f.KindArgs()
}

// install leaves exactly one handler for a hook. It rewrites one that runs for every tool, or else adds a group.
func (d document) install(s spec, command string, kinds model.KindArgs) error {
	groups, err := d.root.Ensure(jsontree.Array, "hooks", s.event)
	if err != nil {
		return err
	}
	var node *jsontree.Node
	hook, handlers := model.Hook{Event: s.event}, d.handlers(s)
	if i := slices.IndexFunc(handlers, handler.DecidesEveryCall); i >= 0 {
		hook, node = handlers[i].Hook, handlers[i].node
	} else {
		node = groups.Append(jsontree.Literal(`{"hooks": [{"type": "command"}]}`)).Find("hooks").Children()[0]
	}
	args := hook.ArgsWithKinds(kinds)
	if strings.HasPrefix(command, homePrefix) { // Only a shell expands it, and Claude Code starts none for args.
		node.Set("command", jsontree.Quote(`exec "`+command+`" `+shellWords(args)))
		node.Delete("args")
	} else {
		node.Set("command", jsontree.Quote(command))
		setArgs(node, args)
	}
	node.Set("type", jsontree.Quote("command"))
	node.Delete("async")
	node.Delete("if")
	for _, option := range jsontree.Literal("{" + s.options + "}").Children() {
		node.Set(option.Name(), option)
	}
	d.removeExcept(s, node)
	return nil
}

// setArgs changes only the elements that differ, so that a diff shows just those.
func setArgs(handler *jsontree.Node, args []string) {
	if handler.Find("args").Kind() != jsontree.Array {
		handler.Set("args", jsontree.Literal("[]"))
	}
	list := handler.Find("args")
	for i, arg := range args {
		for len(list.Children()) > i && list.Children()[i].Text() != arg {
			list.Children()[i].Remove()
		}
		if len(list.Children()) == i {
			list.Append(jsontree.Quote(arg))
		}
	}
	for len(list.Children()) > len(args) {
		list.Children()[len(args)].Remove()
	}
}

// shellWords joins arguments for a shell. Only one that was written by hand can need quotes.
func shellWords(args []string) string {
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789-=@/"
	words := slices.Clone(args)
	for i, word := range words {
		if word == "" || strings.Trim(word, plain) != "" {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'"'"'`) + "'"
		}
	}
	return strings.Join(words, " ")
}

// removeKind leaves each handler's program as it is. A handler that was there only for the kinds goes with the last.
func (d document) removeKind(e model.Edit) {
	for _, h := range d.handlers(preSpec) {
		before := h.KindArgs()
		after := before.With(e)
		switch {
		case slices.Equal(before, after):
		case len(after) == 0 && len(d.handlers(deniedSpec)) == 0:
			d.remove(h)
		case len(h.Args) > 0:
			setArgs(h.node, h.ArgsWithKinds(after))
		default:
			h.node.Set("command", jsontree.Quote(h.WithArgs(shellWords(h.ArgsWithKinds(after)))))
		}
	}
}

// removeExcept removes permtui's handlers for a hook, but for one to keep.
func (d document) removeExcept(s spec, keep *jsontree.Node) {
	for _, h := range d.handlers(s) {
		if h.node != keep {
			d.remove(h)
		}
	}
}

// remove takes out a handler, and every container that this leaves empty.
func (d document) remove(h handler) {
	h.node.Remove()
	if len(h.group.Find("hooks").Children()) == 0 {
		h.group.Remove()
		d.root.Find("hooks", h.Event).Prune()
		d.root.Find("hooks").Prune()
	}
}
