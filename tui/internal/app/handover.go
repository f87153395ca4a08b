package app

import (
	"fmt"
	"io"
	"os"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/tui/internal/ui"
)

// handover is a function that has the terminal to itself while it runs, such as the user's editor.
type handover func() error

func (h handover) Run() error        { return h() }
func (handover) SetStdin(io.Reader)  {}
func (handover) SetStdout(io.Writer) {}
func (handover) SetStderr(io.Writer) {}

// handoverEnded is the message that the screen has the terminal again.
type handoverEnded struct{ err error }

// handOver gives the terminal up. It drops the keys typed ahead, since the screen may have changed when it returns.
func (a *App) handOver(h handover) tea.Cmd {
	a.queued, a.handedOver = nil, true
	return tea.Exec(h, func(err error) tea.Msg { return handoverEnded{err} })
}

// resume restores the title and the mouse, which Bubble Tea does not, and reads what has changed meanwhile.
func (a *App) resume(err error) tea.Cmd {
	a.handedOver, a.title = false, ""
	if err != nil {
		a.perform(ui.Fail(err))
	}
	return tea.Batch(tea.EnableMouseCellMotion, a.perform(a.loadSettings()))
}

func (a *App) editFile(at ui.EditFile) tea.Cmd {
	find := func(ui.Work) (*exec.Cmd, error) { return editorCommand(at.File, at.Line) }
	return a.perform(ui.Await("Opening the editor…", find, func(cmd *exec.Cmd) ui.Action {
		return ui.StepAside(func() error {
			cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("the editor that $VISUAL or $EDITOR names failed: %w", err)
			}
			return nil
		})
	}))
}
