package jsontree

import "strings"

func lineBreaks(space string) int { return strings.Count(space, "\n") }

func (n *Node) root() *Node {
	for n.parent != nil {
		n = n.parent
	}
	return n
}

// newline returns the text's line end.
func (n *Node) newline() string {
	root := n.root()
	space := root.lead + root.tail + root.trail
	if len(root.children) > 0 {
		space += root.children[0].lead
	}
	if strings.Contains(space, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indent returns the indentation of the line that n starts on.
func (n *Node) indent() string {
	if at := strings.LastIndexByte(n.lead, '\n'); at >= 0 {
		return n.lead[at+1:]
	}
	if n.parent == nil {
		return ""
	}
	return n.parent.indent()
}

// step returns how much deeper than n its children are indented: as much as n is deeper than its parent.
func (n *Node) step() string {
	if n.parent == nil {
		return "  "
	}
	return strings.TrimPrefix(n.indent(), n.parent.indent())
}

// firstSpace returns the space before and after the first child of an empty container. The space that is there stays.
func (n *Node) firstSpace() (lead, tail string) {
	ownLine := n.newline() + n.indent() + n.step()
	switch {
	case lineBreaks(n.tail) > 0:
		return ownLine, n.tail
	case len(n.tail) > 0 || n.staysOnOneLine():
		return n.tail, n.tail
	}
	return ownLine, n.newline() + n.indent()
}

// staysOnOneLine reports whether an empty container shares its line, or is an array among arrays that each have one.
func (n *Node) staysOnOneLine() bool {
	if n.parent == nil {
		return false
	}
	if lineBreaks(n.lead) == 0 {
		return true
	}
	oneLine := false
	for _, sibling := range n.parent.children {
		if n.kind == Array && sibling.kind == Array && len(sibling.children) > 0 {
			oneLine = lineBreaks(sibling.children[0].lead) == 0
			if !oneLine {
				break
			}
		}
	}
	return oneLine
}

// spaceAfterComma returns what a container with children puts after a comma, without blank lines.
func (n *Node) spaceAfterComma() string {
	last := n.children[len(n.children)-1]
	switch {
	case lineBreaks(last.lead) > 0:
		at := strings.LastIndexByte(last.lead, '\n')
		return last.lead[len(strings.TrimSuffix(last.lead[:at], "\r")):]
	case len(n.children) > 1:
		return last.lead
	case strings.HasSuffix(n.colonStyle(), " "):
		return " "
	}
	return ""
}

// spaceBeforeComma is empty, but for the style that starts each line with the comma.
func (n *Node) spaceBeforeComma() string {
	if count := len(n.children); count > 1 && lineBreaks(n.children[count-1].lead) == 0 {
		return n.children[count-2].trail
	}
	return ""
}

// colonStyle returns the colon and its space, as the nearest member writes them.
func (n *Node) colonStyle() string {
	for ; n != nil; n = n.parent {
		if n.kind == Object && len(n.children) > 0 && lineBreaks(n.children[0].colon) == 0 {
			return n.children[0].colon
		}
	}
	return ": "
}
