package cli

import (
	"fmt"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/store"
)

type logReport struct {
	Changes []loggedChange `json:"changes"`
}

type loggedChange struct {
	ID      int          `json:"id"`
	Time    time.Time    `json:"time"`
	Summary string       `json:"summary"`
	Undone  bool         `json:"undone"`
	Skipped bool         `json:"skipped"`
	Damaged bool         `json:"damaged,omitempty"`
	Final   bool         `json:"final,omitempty"`
	Files   []loggedFile `json:"files"`
	// CutShort reports a change that reached Files and not Unchanged.
	CutShort  bool     `json:"cutShort,omitempty"`
	Unchanged []string `json:"unchanged,omitempty"`
}

type loggedFile struct {
	Scope    model.Scope `json:"scope"`
	Path     string      `json:"path"`
	RealPath string      `json:"realPath,omitempty"`
	Diff     string      `json:"diff"`
}

func newLogCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "log",
		SuggestFor: []string{"history"},
		Short:      "Print the changes that permtui has made",
		Long:       "Print the changes that permtui has made in every project, the newest first, with\ntheir diffs.",
		Example: `  permtui log -n 3
  permtui log --json | jq -r '.changes[].summary'`,
		Args: takes(),
	}
	asJSON, limit := jsonFlag(cmd), cmd.Flags().UintP("limit", "n", 0, "print only the latest `N` changes")
	cmd.RunE = a.withSettings(func(*cobra.Command, []string, *model.Settings) error {
		entries, err := a.store.Log()
		if err != nil {
			return err
		}
		if *limit > 0 {
			entries = entries[:min(*limit, uint(len(entries)))]
		}
		if *asJSON {
			return a.out.JSON(logReport{output.Map(entries, logChange)})
		}
		a.printLog(entries)
		return nil
	})
	return cmd
}

func logChange(e store.LogEntry) loggedChange {
	return loggedChange{
		ID: e.ID, Time: e.Time, Summary: e.Summary, Undone: e.Undone, Skipped: e.Skipped, Damaged: e.Damaged,
		Final: e.Final, Files: output.Map(e.Files, logFile), CutShort: len(e.Unchanged) > 0, Unchanged: e.Unchanged,
	}
}

func logFile(f store.FileChange) loggedFile { return loggedFile{f.Scope, f.Path, f.RealPath, f.Diff} }

func (a *app) printLog(entries []store.LogEntry) {
	if len(entries) == 0 {
		a.errOut.Line("permtui has made no change yet.")
	}
	for i, e := range entries {
		if i > 0 {
			a.out.Line("")
		}
		when, state := e.Time.Local().Format(time.DateTime), ""
		switch {
		case e.Damaged:
			when = "time unknown"
		case e.Undone:
			state = " (undone)"
		case e.Final:
			state = " (deleted a secret, which is not kept)"
		case e.Skipped:
			state = " (could not be undone)"
		}
		if len(e.Unchanged) > 0 {
			state += fmt.Sprintf(" (cut short after %d of %d files)", len(e.Files), len(e.Files)+len(e.Unchanged))
		}
		a.out.Line("%s  %s  %s%s",
			output.Warn("#"+strconv.Itoa(e.ID)), output.Faint(when), output.Strong(e.Summary), output.Info(state))
		a.printDiffs(e.Files)
		for _, path := range e.Unchanged {
			a.out.Line("Not changed: %s", a.store.Places().Tilde(path))
		}
	}
}
