package text

import (
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/viewport"

	"permtui/model/display"
)

// Scroll is a viewport on lines that may be different at each call. It says what is out of sight.
type Scroll struct {
	port  viewport.Model
	lines []string
}

// Window returns the lines that show in a window of this height.
func (s *Scroll) Window(lines []string, height int) []string {
	return s.Around(lines, height, len(lines), 0)
}

// Around is Window, scrolled as little as it takes to show the lines from one index up to another.
func (s *Scroll) Around(lines []string, height, from, to int) []string {
	if !slices.Equal(lines, s.lines) {
		s.lines = slices.Clone(lines)
		s.port.SetContent(strings.Join(lines, "\n"))
	}
	s.port.Height = max(min(height, len(lines)), 0)
	s.port.SetYOffset(min(max(s.port.YOffset, to-height), from))
	switch s.port.Height {
	case 0:
		return nil
	case len(lines):
		return slices.Clip(lines)
	}
	return strings.Split(s.port.View(), "\n")
}

// By moves down, or up if lines is negative.
func (s *Scroll) By(lines int) { s.port.SetYOffset(s.port.YOffset + lines) }

// Page returns the number of lines that one page key moves.
func (s *Scroll) Page() int { return max(s.port.Height-1, 1) }

// Total returns the number of lines, shown or not.
func (s *Scroll) Total() int { return len(s.lines) }

// Above counts the lines hidden above the window.
func (s *Scroll) Above() int { return min(s.port.YOffset, len(s.lines)) }

// Below counts the lines hidden below the window.
func (s *Scroll) Below() int { return max(len(s.lines)-s.port.YOffset-s.port.Height, 0) }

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
