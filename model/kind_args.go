package model

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model/internal/wordlist"
	"permtui/model/kind"
)

// KindArgs is how kinds are stored: as arguments of permtui's "hook pre" entry in the user's settings.
//
//	--ask=@git               the kind @git is in Ask
//	--deny=@files/outside    one harm is in Deny
//	--ask-except=@git/clean  that harm is left out of Ask's @git
//
// Any other argument of the form --name=@value may come from a later version. It is kept, and has no effect.
type KindArgs []string

const exceptSuffix = "-except"

// KindArgsAmong returns the arguments that have the form of KindArgs.
func KindArgsAmong(args []string) KindArgs {
	var found KindArgs
	for _, arg := range args {
		if option, value, _ := strings.Cut(arg, "="); strings.HasPrefix(option, "--") && strings.HasPrefix(value, "@") {
			found = append(found, arg)
		}
	}
	return found
}

func kindArg(l List, name string) string { return "--" + string(l) + "=" + name }

func exceptionArg(l List, name string) string { return "--" + string(l) + exceptSuffix + "=" + name }

// IsKindText reports whether text, as an entry of the list, is meant as a kind or a harm and not as a rule.
func IsKindText(l List, text string) bool {
	return l.IsRule() && strings.HasPrefix(strings.TrimSpace(text), "@")
}

// SplitKinds returns the names in a text such as "@read, @build", or nil if the text is not meant as kinds.
func SplitKinds(l List, text string) []string {
	if !IsKindText(l, strings.TrimLeft(text, " \t\r\n,'\"")) {
		return nil
	}
	names := kind.Split(text)
	for i, name := range names {
		names[i] = "@" + name
	}
	return names
}

// KindName returns a kind or a harm as it is stored: in lower case, without space around it.
func KindName(text string) string { return strings.ToLower(strings.TrimSpace(text)) }

// KindNames returns every kind that the list takes, each followed by its harms.
func KindNames(l List) []string {
	var names []string
	for _, k := range kind.All() {
		if l.IsRule() && (l != Allow || k.IsEveryday()) {
			names = append(names, k.Entry())
			for _, h := range k.Harms() {
				names = append(names, h.Entry())
			}
		}
	}
	return names
}

func isKnownKind(name string) bool {
	_, isKind := kind.Parse(name)
	_, isHarm := kind.ParseHarm(name)
	return isKind || isHarm
}

func fitsList(l List, name string) bool {
	k, _ := kind.Parse(name)
	return isKnownKind(name) && (l != Allow || k.IsEveryday())
}

// checkKind returns why a list does not take a kind or a harm, or nil.
func checkKind(l List, text string) error {
	name := KindName(text)
	switch {
	case fitsList(l, name):
		return nil
	case isKnownKind(name):
		return fmt.Errorf("%s cannot be allowed: Allow takes only @read, @build, @edit and @fetch", name)
	}
	if nearest := wordlist.Nearest(name, KindNames(l)); nearest != "" {
		return fmt.Errorf("there is no kind %s; did you mean %s?", name, nearest)
	}
	kinds := slices.DeleteFunc(KindNames(l), func(name string) bool { return strings.Contains(name, "/") })
	return fmt.Errorf("there is no kind %s; the %s list takes %s", name, l, strings.Join(kinds, ", "))
}

// parentKind returns the protection that a harm belongs to, such as "@git". A kind is its own parent.
func parentKind(name string) string {
	parent, _, _ := strings.Cut(name, "/")
	return parent
}

func (a KindArgs) has(arg string) bool {
	return slices.ContainsFunc(a, func(other string) bool { return strings.EqualFold(other, arg) })
}

func (a KindArgs) without(arg string) KindArgs {
	return slices.DeleteFunc(slices.Clone(a), func(other string) bool { return strings.EqualFold(other, arg) })
}

func (a KindArgs) valuesAfter(prefix string) []string {
	var values []string
	for _, arg := range a {
		if value, ok := strings.CutPrefix(strings.ToLower(arg), prefix); ok && !slices.Contains(values, value) {
			values = append(values, value)
		}
	}
	return values
}

// Names returns the kinds and harms that stand in a list, known or not.
func (a KindArgs) Names(l List) []string { return a.valuesAfter(kindArg(l, "")) }

// Exceptions returns the harms that are left out of a protection in a list.
func (a KindArgs) Exceptions(l List, protection string) []string {
	return slices.DeleteFunc(a.valuesAfter(exceptionArg(l, "")), func(name string) bool {
		return parentKind(name) != protection || a.has(kindArg(l, name))
	})
}

// Holder returns the entry by which a kind or a harm is in a list: its own, or its protection's. It is "" if there is
// none, or if the list does not take the name.
func (a KindArgs) Holder(l List, name string) string {
	switch parent := parentKind(name); {
	case a.has(kindArg(l, name)) && fitsList(l, name):
		return name
	case a.has(kindArg(l, parent)) && !a.has(exceptionArg(l, name)) && fitsList(l, name):
		return parent
	}
	return ""
}

// With returns the arguments after an edit that adds or removes a kind. Removing a harm from a protection stores an
// exception, so that harms which a later version adds still apply.
func (a KindArgs) With(e Edit) KindArgs {
	l, name := e.List, KindName(e.Text)
	parent := parentKind(name)
	if e.Op != OpRemoveKind {
		if a = a.without(exceptionArg(l, name)); a.has(kindArg(l, name)) || a.has(kindArg(l, parent)) {
			return a
		}
		return append(a, kindArg(l, name))
	}
	a = a.without(kindArg(l, name))
	if name == parent {
		for _, harm := range a.Exceptions(l, name) {
			a = a.without(exceptionArg(l, harm))
		}
	} else if a.Holder(l, name) != "" {
		a = append(a, exceptionArg(l, name))
	}
	return a
}

// Held returns every kind and harm that a list applies to: its entries, and each protection's harms but the exceptions.
func (a KindArgs) Held(l List) []string {
	var held []string
	exceptions := a.valuesAfter(exceptionArg(l, ""))
	for _, name := range a.Names(l) {
		if !fitsList(l, name) {
			continue
		}
		held = append(held, name)
		k, _ := kind.Parse(name)
		for _, h := range k.Harms() {
			if harm := h.Entry(); !slices.Contains(exceptions, harm) {
				held = append(held, harm)
			}
		}
	}
	return held
}
