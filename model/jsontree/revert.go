package jsontree

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Equal reports whether two values mean the same, however they are written.
func Equal(a, b *Node) bool { return a.canonical() == b.canonical() }

func (n *Node) canonical() string {
	var parts []string
	switch n.Kind() {
	case 0:
		return ""
	case String:
		return strconv.Quote(n.text)
	case Array:
		for _, child := range n.children {
			parts = append(parts, child.canonical())
		}
		return "[" + strings.Join(parts, ",") + "]"
	case Object:
		members := n.members()
		for _, name := range slices.Sorted(maps.Keys(members)) {
			parts = append(parts, strconv.Quote(name)+":"+members[name].canonical())
		}
		return "{" + strings.Join(parts, ",") + "}"
	}
	return n.literal
}

// Revert takes back, in the object n, the change that turned before into after, and keeps whatever else has changed
// since. It fails, with n half edited, if a value of that change has been given a third one.
func (n *Node) Revert(before, after *Node) error { return n.revertMembers(before, after, "") }

func (n *Node) revertMembers(before, after *Node, prefix string) error {
	was, became, done := before.members(), after.members(), map[string]bool{}
	for _, member := range slices.Concat(before.Children(), after.Children()) {
		name := member.name
		if !done[name] && !Equal(was[name], became[name]) {
			if err := n.revertMember(name, was[name], became[name], prefix); err != nil {
				return err
			}
		}
		done[name] = true
	}
	return nil
}

func (n *Node) revertMember(name string, was, became *Node, prefix string) error {
	now := n.Find(name)
	switch {
	case Equal(now, was):
	case sameContainers(was, became, now):
		return n.revertContainer(name, was, became, prefix)
	case !Equal(now, became):
		return changedAgain(prefix + name)
	case was == nil:
		n.Delete(name)
	default:
		n.Set(name, was)
	}
	return nil
}

func changedAgain(name string) error { return fmt.Errorf("%s has been changed again since", name) }

// sameContainers reports whether the values that are present are all arrays or all objects.
func sameContainers(values ...*Node) bool {
	values = slices.DeleteFunc(values, func(v *Node) bool { return v == nil })
	return values[0].isContainer() && !slices.ContainsFunc(values, func(v *Node) bool { return v.kind != values[0].kind })
}

func (n *Node) revertContainer(name string, was, became *Node, prefix string) error {
	absent := n.Find(name) == nil
	kind := max(was.Kind(), became.Kind())
	now, err := n.Ensure(kind, name)
	if err != nil {
		return err
	}
	if kind == Object {
		err = now.revertMembers(was, became, prefix+name+".")
	} else if !now.revertElements(was, became) {
		err = changedAgain(prefix + name)
	}
	if was == nil || absent && became != nil {
		now.Prune()
	}
	return err
}

// revertElements removes the elements that the change added, and puts back those that it removed, each after the
// element that it followed. It does neither where that has been done already. It refuses if an added container is
// missing and an unknown one is there, which may be the same one, edited.
func (n *Node) revertElements(before, after *Node) bool {
	was, became, now := before.byValue(), after.byValue(), n.byValue()
	if hasOwnContainer(became, was, now) && hasOwnContainer(now, was, became) {
		return false
	}
	for value := range became {
		for extra := len(became[value]) - len(was[value]); extra > 0 && len(now[value]) > len(was[value]); extra-- {
			last := len(now[value]) - 1
			now[value][last].Remove()
			now[value] = now[value][:last]
		}
	}
	var previous *Node
	seen := map[string]int{}
	for _, element := range before.Children() {
		value := element.canonical()
		nth := seen[value]
		seen[value]++
		if nth < len(now[value]) {
			previous = now[value][nth]
		} else if nth >= len(became[value]) {
			previous = n.Insert(slices.Index(n.children, previous)+1, element)
		}
	}
	return true
}

// hasOwnContainer reports whether elements has a container that neither of the others has.
func hasOwnContainer(elements, other, another map[string][]*Node) bool {
	for value, nodes := range elements {
		if nodes[0].isContainer() && other[value] == nil && another[value] == nil {
			return true
		}
	}
	return false
}

func (n *Node) byValue() map[string][]*Node {
	elements := map[string][]*Node{}
	for _, child := range n.Children() {
		value := child.canonical()
		elements[value] = append(elements[value], child)
	}
	return elements
}
