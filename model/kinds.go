package model

import (
	"errors"
	"slices"

	"permtui/model/kind"
)

// The standings that only a kind can have. With any of them, permtui cannot confirm that the kind is enforced.
const (
	HarmOff         Standing = "switched off"
	KindUnknown     Standing = "unknown kind"
	KindNotEveryday Standing = "cannot be allowed"
	HooksOff        Standing = "hooks disabled"
	HookLimited     Standing = "hook is limited"
	HookMissing     Standing = "hook's program is gone"
	HookOther       Standing = "hook runs another permtui"
)

// kindMeaning is Standing.Meaning for the standings of a kind.
func (s Standing) kindMeaning() string {
	const fix = " Run `permtui hooks install`."
	switch s {
	case HarmOff:
		return "This harm is left out of its protection, so the hook lets such calls pass."
	case KindUnknown:
		return "This version of permtui does not know this name, and skips it. The other kinds still apply."
	case KindNotEveryday:
		return "Allow takes only @read, @build, @edit and @fetch, so the hook skips this."
	case HooksOff:
		return "permtui's hook enforces kinds, and a setting keeps Claude Code from running it."
	case HookLimited:
		return "permtui's hook enforces kinds, and its entry has a matcher, an \"if\", \"async\" or a short timeout." + fix
	case HookMissing:
		return "permtui's hook enforces kinds, and the program that it runs no longer exists." + fix
	case HookOther:
		return "permtui's hook enforces kinds, and it runs another permtui, which may not know them." + fix
	}
	return ""
}

// errKindScope refuses a kind outside the user's settings.
var errKindScope = errors.New("a kind is stored with permtui's hook, so it can only be in user settings")

// KindArgs returns the kinds that the file gives to permtui's hook.
func (f *File) KindArgs() KindArgs {
	var args KindArgs
	for _, h := range f.Hooks {
		for _, arg := range h.KindArgs() {
			if !args.has(arg) {
				args = append(args, arg)
			}
		}
	}
	return args
}

// KindArgs returns the stored kinds, whether or not the hook can run.
func (s *Settings) KindArgs() KindArgs {
	if user := s.File(User); user != nil {
		return user.KindArgs()
	}
	return nil
}

// KindHook returns the handler that holds the kinds, or nil if there are none.
func (s *Settings) KindHook() *Hook {
	if user := s.File(User); user != nil {
		for i, h := range user.Hooks {
			if len(h.KindArgs()) > 0 {
				return &user.Hooks[i]
			}
		}
	}
	return nil
}

// KindStanding says whether the hook enforces the stored kinds, and if not, why. It is Active if there are none.
func (s *Settings) KindStanding() Standing {
	limited := func(h Hook) bool { return len(h.KindArgs()) > 0 && !h.DecidesEveryCall() }
	switch user := s.File(User); {
	case s.KindHook() == nil:
		return Active
	case s.HooksOff(User) != nil:
		return HooksOff
	case user.HookProgram == Active && slices.ContainsFunc(user.Hooks, limited):
		return HookLimited
	default:
		return user.HookProgram
	}
}

// Kinds returns the kinds and harms that stand in the allow, ask or deny list, whatever their standing. Entries leaves
// them out, since they are not rules; Find returns both.
func (s *Settings) Kinds(l List) []Entry {
	if !l.IsRule() {
		return nil
	}
	var entries []Entry
	for _, name := range s.KindArgs().Names(l) {
		entries = append(entries, s.kindEntry(l, name))
	}
	return entries
}

// AllKinds returns the Kinds of Deny, Ask and Allow, in that order.
func (s *Settings) AllKinds() []Entry {
	return slices.Concat(s.Kinds(Deny), s.Kinds(Ask), s.Kinds(Allow))
}

// FindKind returns a kind or a harm as an entry of the list, or nil if it is not in it. A harm is in the list with its
// protection, unless it is an exception. Removing that entry switches the one harm off.
func (s *Settings) FindKind(l List, text string) *Entry {
	if !IsKindText(l, text) {
		return nil
	}
	args, name := s.KindArgs(), KindName(text)
	if args.Holder(l, name) == "" && !args.has(kindArg(l, name)) {
		return nil
	}
	return new(s.kindEntry(l, name))
}

// Harms returns an entry for each harm of a protection that is in a list. One that is an exception has HarmOff.
func (s *Settings) Harms(protection Entry) []Entry {
	k, _ := kind.Parse(protection.Text)
	if protection.List == Allow {
		return nil
	}
	var entries []Entry
	for _, h := range k.Harms() {
		e := protection
		e.Text = h.Entry()
		if s.FindKind(e.List, e.Text) == nil {
			e.Standing = HarmOff
		}
		entries = append(entries, e)
	}
	return entries
}

func (s *Settings) kindEntry(l List, name string) Entry {
	e := Entry{Origin: s.KindHook().Origin, List: l, Text: name, IsKind: true, Standing: s.KindStanding()}
	if !isKnownKind(name) {
		e.Standing = KindUnknown
	} else if !fitsList(l, name) {
		e.Standing = KindNotEveryday
	}
	return e
}

// KindDoes says what a call of a kind, or with a harm, does, as a phrase that follows "the call". It is "" for an
// unknown name.
func KindDoes(name string) string {
	if harm, ok := kind.ParseHarm(name); ok {
		return harm.Does()
	}
	k, _ := kind.Parse(name)
	return k.Does()
}

// KindMeaning says in a sentence or two what a kind or a harm does in a list.
func KindMeaning(l List, text string) string {
	name := KindName(text)
	does := KindDoes(name)
	switch {
	case !fitsList(l, name):
		return ""
	case l == Deny:
		return "Denies, in every mode and project, a call that " + does + "."
	case l == Ask:
		return "Asks first, in every mode and project, before a call that " + does + "."
	}
	meaning := "In default and acceptEdits mode, allows a command that " + does + "."
	switch k, _ := kind.Parse(name); k {
	case kind.Build:
		return meaning + " Those run the project's own code, which in acceptEdits the agent can change first."
	case kind.Edit:
		return meaning + " A command that changes a file's contents still prompts, except in acceptEdits."
	}
	return meaning
}

// ChangesKinds reports whether the edit adds a kind to a list, or removes one.
func (e Edit) ChangesKinds() bool { return e.Op == OpRemoveKind || e.AddsKind() }

// AddsKind reports whether the edit adds a kind. Saving it also installs the hook, or points it at this permtui.
func (e Edit) AddsKind() bool {
	return (e.Op == OpAdd || e.Op == OpPrepend) && IsKindText(e.List, e.Text)
}

// applyToKinds is File.apply for an edit that changes the kinds, or removes the hooks.
func (f *File) applyToKinds(e Edit) {
	args := f.KindArgs().With(e)
	hook := Hook{Origin: Origin{Scope: f.Scope, File: f.Path}, Event: EventPreToolUse, Command: "permtui"}
	f.Hooks = slices.DeleteFunc(slices.Clone(f.Hooks), func(h Hook) bool {
		holdsKinds := len(h.KindArgs()) > 0
		if holdsKinds && !e.AddsKind() {
			hook = h
		}
		return holdsKinds
	})
	if e.AddsKind() {
		f.HookProgram = Active
	}
	if e.Op != OpRemoveHooks && len(args) > 0 {
		hook.Args = slices.Concat([]string{"hook", OwnHookName(hook.Event)}, args)
		f.Hooks = append(f.Hooks, hook)
	}
}

// addKind is addTo for a kind. It has its edit even if the kind is there, so that saving repairs the hook's entry.
func (s *Settings) addKind(l List, text string) Change {
	name := KindName(text)
	change := Change{
		Summary: "Add " + name + " to the " + string(l) + " list",
		Edits:   []Edit{{Op: OpAdd, Scope: User, List: l, Text: name}},
	}
	if by := s.HooksOff(User); by != nil {
		change.Notes = append(change.Notes, "It has no effect here: permtui's hook enforces kinds, and "+by.Label()+
			" in "+by.Source()+" keeps the hook from running.")
	}
	return change
}

// keptExceptions returns the edits that switch off, in the list that a protection moves to, the harms that were off in
// the list that it leaves.
func (s *Settings) keptExceptions(e Entry, to List) []Edit {
	var edits []Edit
	args := s.KindArgs()
	for _, harm := range args.Exceptions(e.List, e.Text) {
		if args.Holder(to, harm) == "" {
			edits = append(edits, Edit{Op: OpRemoveKind, Scope: User, List: to, Text: harm})
		}
	}
	return edits
}
