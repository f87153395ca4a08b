// Command empty is the benchmark's yardstick for an idle screen: a Bubble Tea program that does nothing.
package main

import tea "github.com/charmbracelet/bubbletea"

type screen struct{}

func (screen) Init() tea.Cmd                         { return nil }
func (s screen) Update(tea.Msg) (tea.Model, tea.Cmd) { return s, nil }
func (screen) View() string                          { return "empty" }

func main() {
	if _, err := tea.NewProgram(screen{}, tea.WithAltScreen()).Run(); err != nil {
		panic(err)
	}
}
