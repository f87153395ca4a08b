// Package protect checks whether each of the seven protections is in force, and makes the change that switches it on: a
// kind in the user's settings, or a short list of plain rules where permtui's hook cannot be used. It also drafts deny
// rules, and finds the spellings that such a rule misses.
package protect

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/kind"
)

// Names returns the names of the protections, in display order.
func Names() []string {
	var names []string
	for _, k := range kind.Protections() {
		names = append(names, string(k))
	}
	return names
}

// Named returns the protections with these names, in display order. A name may have an "@", and any letter case. No
// name gives all of them.
func Named(names ...string) ([]kind.Kind, error) {
	if len(names) == 0 {
		return kind.Protections(), nil
	}
	if split := kind.Split(strings.Join(names, " ")); len(split) > 0 {
		names = split
	}
	var kinds []kind.Kind
	for _, name := range names {
		k, _ := kind.Parse(name)
		if harm, isHarm := kind.ParseHarm(name); isHarm {
			return nil, fmt.Errorf("%s is one harm of a protection; add it with: permtui add %s '%s'",
				name, ListOf(harm.Kind()), harm.Entry())
		} else if !k.IsProtection() {
			return nil, fmt.Errorf("unknown protection %q; use %s", name, strings.Join(Names(), ", "))
		}
		kinds = append(kinds, k)
	}
	return kind.Sorted(kinds), nil
}

// ListOf returns the list that a protection goes in.
func ListOf(k kind.Kind) model.List {
	if k == kind.Secrets {
		return model.Deny
	}
	return model.Ask
}

// Limits says, in sentences, what no protection can see, and when a kind is not enforced.
func Limits() []string {
	return []string{
		"A protection judges the call, and not what a script or a program does once it runs.",
		"Kinds need permtui's hook. It does not run under claude --bare or --safe-mode, or in a repository " +
			"that sets disableAllHooks.",
	}
}

// storedList returns the strictest list that has a protection's kind, or "".
func storedList(s *model.Settings, k kind.Kind) model.List {
	for _, l := range []model.List{model.Deny, model.Ask} {
		if slices.Contains(s.KindArgs().Names(l), k.Entry()) {
			return l
		}
	}
	return ""
}

// harmsOff returns the harms of a protection that neither Ask nor Deny applies to.
func harmsOff(s *model.Settings, k kind.Kind) []kind.Harm {
	args := s.KindArgs()
	return slices.DeleteFunc(k.Harms(), func(h kind.Harm) bool {
		return args.Holder(model.Deny, h.Entry()) != "" || args.Holder(model.Ask, h.Entry()) != ""
	})
}
