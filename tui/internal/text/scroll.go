package text

import "permtui/model/display"

// Scroll is a position in lines that may not fit their window.
type Scroll struct {
	top, height, total int
}

// Window returns the lines that show in a window of this height, and remembers both sizes.
func (s *Scroll) Window(lines []string, height int) []string {
	s.height, s.total = max(height, 0), len(lines)
	s.By(0)
	return lines[s.top:min(s.top+s.height, s.total)]
}

// By moves down, or up if lines is negative.
func (s *Scroll) By(lines int) { s.top = max(min(s.top+lines, s.total-s.height), 0) }

// Page returns the number of lines that one page key moves.
func (s *Scroll) Page() int { return max(s.height-1, 1) }

// Total returns the number of lines, shown or not.
func (s *Scroll) Total() int { return s.total }

// Above counts the lines hidden above the window.
func (s *Scroll) Above() int { return s.top }

// Below counts the lines hidden below the window.
func (s *Scroll) Below() int { return max(s.total-s.top-s.height, 0) }

// Hidden says what lies outside the window. It is empty when everything shows.
func (s *Scroll) Hidden() string {
	switch {
	case s.Below() > 0:
		return "↓ " + display.Count(s.Below(), "more line")
	case s.Above() > 0:
		return "↑ " + display.Count(s.Above(), "more line")
	}
	return ""
}

// Around is Window, scrolled as little as it takes to show the lines from one index up to another.
func (s *Scroll) Around(lines []string, height, from, to int) []string {
	s.top = min(max(s.top, to-height), from)
	return s.Window(lines, height)
}
