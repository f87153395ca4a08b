package app

import (
	"io"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"permtui/model"
	"permtui/store"
	"permtui/tui/internal/dialog"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

func (a *App) perform(action ui.Action) tea.Cmd {
	switch do := action.(type) {
	case ui.Steps:
		cmds := make([]tea.Cmd, len(do))
		for i, step := range do {
			cmds[i] = a.perform(step)
		}
		return tea.Batch(cmds...)
	case ui.Unchanged:
		return a.perform(do.Then)
	case ui.Later:
		return a.perform(do())
	case ui.Job:
		return a.start(do)
	case ui.Open:
		a.dialogs = append(a.dialogs, &window{Dialog: do.Dialog})
		return a.perform(do.Dialog.Refresh())
	case ui.Close:
		a.dialogs = a.dialogs[:max(len(a.dialogs)-1, 0)]
	case ui.Page:
		return a.perform(ui.Open{Dialog: dialog.NewPager(a.view, do.Title, do.Write)})
	case ui.Say:
		a.status = do
		if do.Tone == theme.Bad {
			a.queued = nil
		}
	case ui.Answered:
		a.answeredAt = a.last.arrived
	case ui.DropKeys:
		a.queued = nil
	case ui.Save:
		return a.perform(a.save(do))
	case ui.Write:
		return a.perform(a.write(do))
	case ui.PreferScope:
		a.config.DefaultScope, a.view.Options.DefaultScope = model.Scope(do), model.Scope(do)
	case ui.Reload:
		return a.perform(a.loadSettings())
	case ui.AwaitBuiltIn:
		return a.perform(a.awaitBuiltIn(do.Then))
	case ui.Show:
		return a.perform(a.show(do))
	case ui.Raise:
		if !a.userActed {
			a.current = slices.Index(a.tabs, do.Tab)
		}
	case ui.Notify:
		return a.notify(string(do))
	case ui.SwitchProject:
		return a.perform(a.switchTo(do.Folder))
	case ui.Copy:
		return a.perform(a.copyText(do))
	case ui.EditFile:
		return a.editFile(do)
	case ui.StepAside:
		return a.handOver(handover(do))
	case ui.Send:
		return func() tea.Msg {
			_, _ = io.WriteString(a.config.Terminal, string(do)) // A terminal that fails here also fails to draw.
			return nil
		}
	}
	return nil
}

func (a *App) start(job ui.Job) tea.Cmd {
	p, awaited := a.project, job.Label != ""
	if awaited {
		a.blocking = &job
	}
	return func() tea.Msg {
		if then := job.Run(p.work); then != nil {
			return result{p, awaited, then}
		}
		return nil
	}
}

func (a *App) show(target ui.Show) ui.Action {
	for i, tab := range a.tabs {
		if tab.Reveal(target) {
			a.current, a.dialogs = i, nil
			return nil
		}
	}
	return ui.Warn("That is no longer in the settings.")
}

func (a *App) switchTo(folder string) ui.Action {
	type opened struct {
		store *store.Project
		first *ui.Snapshot
	}
	machine := a.store.Machine
	open := func(ui.Work) (opened, error) {
		st, err := machine.Open(folder)
		if err != nil {
			return opened{}, err
		}
		return opened{st, firstReading(st)}, nil
	}
	return ui.Await("Opening the project…", open, func(o opened) ui.Action {
		a.cancel()
		a.openProject(o.store, o.first)
		return a.startProject()
	})
}
