package workspace

import (
	"cmp"
	"fmt"
	"slices"

	"permtui/model"
	"permtui/model/display"
	"permtui/tui/internal/dialog/setting"
	"permtui/tui/internal/entries"
	"permtui/tui/internal/look"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
)

func (t *tab) banner(d *text.Doc) {
	t.WriteInvalidFiles(d, model.Directory)
	entries.WritePolicyHelper(t.View, d)
	if model.CompareVersions(t.NewestVersion, model.CheckedVersion) > 0 {
		d.Flag(
			theme.Warn,
			fmt.Sprintf("Your sessions run Claude Code %s, which is newer than the %s that permtui was checked against. "+
				"Some verdicts may differ.", t.NewestVersion, model.CheckedVersion),
		)
	}
}

func (t *tab) describe(it item, d *text.Doc) {
	switch it.kind {
	case addRow:
		d.Say(
			theme.Plain,
			cmp.Or(it.list.Meaning(), "A command that runs outside the sandbox, or a path or a host that it opens or closes."),
		)
	case foldRow:
		for _, member := range it.members {
			if !member.Command {
				state := member.Cells[2]
				d.Row(text.In(theme.Plain, member.Cells[0].Text+"  "), text.In(state.Tone, state.Text))
			}
		}
	case vetRow:
		d.Flag(look.SeverityTone(it.finding.Severity), it.finding.Message)
		d.Say(theme.Faint, t.Where(it.finding.Origin))
	case cwdRow:
		d.Say(theme.Plain, t.Settings.Places.Cwd+" is where a session starts. Claude reads here without asking.")
		trustUnknown := slices.ContainsFunc(t.Settings.Files, func(f model.File) bool { return f.TrustUnread != "" })
		if !t.Settings.Trusted && !trustUnknown {
			d.Say(theme.Faint, "Claude Code's trust dialog has not been accepted for this folder.")
		}
	case entryRow:
		entries.Describe(t.View, *it.entry, d)
	case keyRow:
		setting.Describe(t.View, it.key, d)
	case protectionsRow:
		t.protected.Describe(d)
	case hooksRow:
		d.Say(theme.Plain, t.Hooks.Advice)
		d.Gap()
		for _, h := range t.Hooks.Each {
			if h.Installed {
				d.Flag(theme.Good, "hook "+h.Name+" "+h.Purpose)
			} else {
				d.Flag(theme.Faint, "hook "+h.Name+" "+h.Purpose+" (not installed)")
			}
		}
	case fileRow:
		t.describeFile(it.file, d)
	}
}

func (t *tab) describeFile(f *model.File, d *text.Doc) {
	d.Say(theme.Strong, t.PathOf(f.Path, f.RealPath))
	purpose := fmt.Sprintf("The %s settings, for %s.", f.Scope, f.Scope.Reach())
	switch {
	case f.Superseded:
		d.Flag(theme.Warn, model.Superseded.Meaning())
	case f.Invalid != nil:
		d.Flag(theme.Bad, t.InvalidText(*f))
	case !f.Exists && !f.Scope.ReadOnly():
		d.Say(theme.Plain, purpose+" The file is created when you first save there.")
	case !f.Exists:
		d.Say(theme.Plain, purpose+" There are none.")
	default:
		d.Say(theme.Plain, fmt.Sprintf("%s It holds %s.", purpose, display.Count(len(f.Entries), "entry")))
		if t.Settings.NeedsTrust(f) {
			d.Flag(theme.Warn,
				"Its allow rules and directories wait until you accept Claude Code's trust dialog for this folder.")
		}
	}
	for _, fault := range slices.Concat(f.Skipped, f.Overridden) {
		d.Flag(theme.Warn, "Skipped at "+fault.Error()+".")
	}
	if f.Exists {
		d.Flag(theme.Faint, f.Scope.WhyReadOnly())
	}
}
