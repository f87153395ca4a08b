package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/store/projects"
)

const aboutLists = `LIST is allow, ask or deny for a rule; soft-allow, soft-deny, hard-deny or
environment for a sentence of auto mode; directory; or for the sandbox
excluded-command, allow-write, deny-write, allow-read, deny-read, allowed-domain
or denied-domain.`

const aboutKinds = `A kind, such as '@git', stands for what a call does, however it is spelled. Ask
and deny take any kind, or one harm of a protection, such as '@git/force-push'.
Allow takes '@read', '@build', '@edit' and '@fetch'. permtui's hook enforces
kinds: adding one installs it, in your user settings.`

type listReport struct {
	Rules    []listedRule  `json:"rules"`
	Settings []listedValue `json:"settings"`
	Files    []listedFile  `json:"files"`
}

// place is a model.Origin in JSON.
type place struct {
	Scope model.Scope `json:"scope"`
	File  string      `json:"file"`
	Line  int         `json:"line"`
}

type listedRule struct {
	List model.List `json:"list"`
	Rule string     `json:"rule"`
	place
	ReadOnly bool           `json:"readOnly"`
	Ignored  model.Standing `json:"ignored,omitempty"`
	Project  string         `json:"project,omitempty"`
	// Except holds the harms of a protection that are switched off.
	Except []string `json:"except,omitempty"`
}

type listedValue struct {
	Key   model.Key `json:"key"`
	Value string    `json:"value"`
	place
	Project string `json:"project,omitempty"`
}

type listedFile struct {
	Scope    model.Scope `json:"scope"`
	Path     string      `json:"path"`
	RealPath string      `json:"realPath,omitempty"`
	Exists   bool        `json:"exists"`
	Error    *string     `json:"error"`
	Project  string      `json:"project,omitempty"`
}

func newListCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "list [LIST]",
		Aliases: []string{"ls"},
		Short:   "Print the rules of every settings file",
		Long: `Print every kind and rule with its list, scope and place, and say which have no
effect. Without LIST, also print the mode and the switches that are in effect.

With --all, print the user and managed settings once, and then the files of
every project.

` + aboutLists,
		Example: `  permtui list
  permtui list deny --all
  permtui list allow --json | jq -r '.rules[].rule'`,
		Args:              takes("[LIST]"),
		ValidArgsFunction: byPosition(completeLists),
	}
	asJSON, all := jsonFlag(cmd), allFlag(cmd, "print the rules of every project")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, args []string, settings *model.Settings) error {
		lists, keys := model.Lists(), model.Keys()
		if len(args) > 0 {
			list, err := model.ParseList(args[0])
			if err != nil {
				return usageError{err}
			}
			lists, keys = []model.List{list}, nil
		}
		var survey projects.Survey
		if *all {
			var err error
			if survey, err = a.readProjects(cmd.Context()); err != nil {
				return err
			}
			settings = settings.Shared()
		}
		a.warnOfInvalidFiles(settings)
		if settings.On(model.PolicyHelper) {
			a.warn("a policyHelper program can replace the managed policy. permtui does not run it, so rules may be missing.")
		}
		report := listReport{Rules: []listedRule{}, Settings: []listedValue{}}
		report.add(settings, "", lists, keys)
		for _, own := range survey.Apart() {
			a.warnOfInvalidFiles(own)
			report.add(own, own.Places.Cwd, lists, keys)
		}
		if *asJSON {
			return a.out.JSON(report)
		}
		a.printList(report, settings.Places)
		a.pointToProjects(*all)
		return nil
	})
	return cmd
}

// add lists what some settings hold. They are one project's own if that is named.
func (report *listReport) add(settings *model.Settings, project string, lists []model.List, keys []model.Key) {
	for _, f := range settings.Files {
		report.Files = append(report.Files, listFile(f, project))
	}
	for _, list := range lists {
		for _, e := range slices.Concat(settings.Kinds(list), settings.Entries(list)) {
			listed := listedRule{list, e.Text, place(e.Origin), e.Scope.ReadOnly(), e.Standing, project, nil}
			if e.IsKind {
				listed.Except = settings.KindArgs().Exceptions(list, e.Text)
			}
			report.Rules = append(report.Rules, listed)
		}
	}
	for _, key := range keys {
		if v := settings.Value(key); v != nil {
			report.Settings = append(report.Settings, listedValue{key, v.Text, place(v.Origin), project})
		}
	}
}

func listFile(f model.File, project string) listedFile {
	listed := listedFile{Scope: f.Scope, Path: f.Path, RealPath: f.RealPath, Exists: f.Exists, Project: project}
	if f.Invalid != nil {
		listed.Error = new(f.Invalid.Error())
	}
	return listed
}

func (a *app) printList(report listReport, places model.Places) {
	if len(report.Rules)+len(report.Settings) == 0 {
		a.errOut.Line("No rules. To add one, run 'permtui add LIST TEXT'.")
	}
	where := func(p place) output.Text { return output.Faint(places.Where(model.Origin(p))) }
	a.out.Table("", output.Map(report.Rules, func(r listedRule) []output.Text {
		if len(r.Except) > 0 {
			r.Rule += " except " + strings.Join(r.Except, ", ")
		}
		return []output.Text{
			listText(r.List), output.Plain(string(r.Scope)), output.Plain(r.Rule), where(r.place),
			output.Warn(string(r.Ignored)),
		}
	}))
	if len(report.Rules) > 0 && len(report.Settings) > 0 {
		a.out.Line("")
	}
	a.out.Table("", output.Map(report.Settings, func(v listedValue) []output.Text {
		return []output.Text{output.Info(string(v.Key)), output.Plain(string(v.Scope)), output.Plain(v.Value), where(v.place)}
	}))
}

func listText(l model.List) output.Text {
	switch l {
	case model.Allow, model.SoftAllow:
		return output.Good(string(l))
	case model.Ask, model.SoftDeny:
		return output.Warn(string(l))
	case model.Deny, model.HardDeny:
		return output.Bad(string(l))
	}
	return output.Info(string(l))
}
