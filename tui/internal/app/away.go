package app

import (
	"fmt"
	"io"
	"os"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/store/editor"
	"permtui/tui/internal/ui"
)

// errand is something that has the terminal to itself for a while.
type errand func() error

func (e errand) Run() error        { return e() }
func (errand) SetStdin(io.Reader)  {}
func (errand) SetStdout(io.Writer) {}
func (errand) SetStderr(io.Writer) {}

// back is the message that an errand has ended.
type back struct{ err error }

// stepAside hands the terminal over. The keys typed ahead were meant for a screen that may be another by then.
func (a *App) stepAside(e errand) tea.Cmd {
	a.queued = nil
	return tea.Exec(e, func(err error) tea.Msg { return back{err} })
}

// comeBack takes up what Bubble Tea does not, and reads what has changed meanwhile.
func (a *App) comeBack(err error) tea.Cmd {
	if a.title = ""; err != nil {
		a.carryOut(ui.Fail(err))
	}
	return tea.Batch(tea.EnableMouseCellMotion, a.carryOut(a.loadSettings()))
}

func (a *App) editFile(at ui.EditFile) tea.Cmd {
	find := func(ui.Work) (*exec.Cmd, error) { return editor.Command(at.File, at.Line) }
	return a.carryOut(ui.Await("Opening the editor…", find, func(cmd *exec.Cmd) ui.Action {
		return ui.StepAside(func() error {
			cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
			if err := cmd.Run(); err != nil {
				return fmt.Errorf("the editor that $VISUAL or $EDITOR names failed: %w", err)
			}
			return nil
		})
	}))
}
