package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/expect"
	"permtui/model/kind"
	"permtui/model/protect"
	"permtui/model/secret"
	"permtui/store/ops"
)

type protectReport struct {
	Mode        model.Mode   `json:"mode"`
	Protections []protection `json:"protections"`
	Limits      []string     `json:"limits"`
}

type protection struct {
	Name    string        `json:"name"`
	Holds   bool          `json:"holds"`
	By      protect.Basis `json:"by,omitempty"`
	Error   string        `json:"error,omitempty"`
	Certain bool          `json:"certain"`
	Doubts  []string      `json:"doubts,omitempty"`
	// Samples counts the harmful calls that were judged, and Stopped those that are stopped in every mode.
	Samples int          `json:"samples"`
	Stopped int          `json:"stopped"`
	Gaps    []judgedCall `json:"gaps"`
	// Rules holds the kinds and rules that --apply would add, and Added those that it has just saved.
	Rules       []missingRule `json:"rules"`
	Added       []missingRule `json:"added,omitempty"`
	BeyondRules []bypass      `json:"beyondRules"`
}

type missingRule struct {
	List model.List `json:"list"`
	Rule string     `json:"rule"`
}

type bypass struct {
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input"`
	Why     string          `json:"why"`
	Sandbox protect.Sandbox `json:"sandbox"`
}

// protectRun is one run of protect.
type protectRun struct {
	*app
	named []kind.Kind
	start model.Start
	scope model.Scope
	// whole prints every gap and bypass, and not only the first few.
	whole bool
}

func newProtectCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "protect [NAME]...",
		Short: "Show which protections hold, and switch them on",
		Long: `Say whether each protection holds, which harmful calls get through, and what no
protection can stop. Nothing is run. The exit status is 1 while one does not
hold in the mode that a session starts in.

--apply puts '@secrets' in Deny, with twelve Read rules, and the other six in
Ask. permtui's hook enforces them in every mode and project. In the project or
local scope, or where hooks are disabled, it writes a short list of plain rules,
which stop less. The rules that an earlier permtui wrote there are taken out.

NAME is one of these. Without it all are checked, and shown in brief.

` + aboutProtections(),
		Example: `  permtui protect
  permtui protect git                      # every gap and bypass
  permtui protect --apply                  # all seven, as one step of undo
  permtui protect secrets git --apply --scope project --dry-run`,
		ValidArgsFunction: cobra.FixedCompletions(protect.Names(), inOrder),
	}
	asJSON, mode, dryRun := jsonFlag(cmd), modeFlag(cmd, aboutMode), dryRunFlag(cmd)
	scope := scopeFlag(cmd, "scope", "where --apply adds them (default: user)")
	apply := cmd.Flags().Bool("apply", false, "switch the protections on: deny for secrets, ask for the rest")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, args []string, before *model.Settings) error {
		named, err := protect.Named(args...)
		if err != nil {
			return usageError{err}
		}
		a.warnOfInvalidFiles(before)
		run := protectRun{a, named, a.startMode(before, *mode), cmp.Or(*scope, model.User), len(args) > 0}
		settings := before
		if *apply || *dryRun {
			if err := run.save(cmd.Context(), before, *dryRun, *asJSON); err != nil {
				return err
			}
			settings = a.store.Load()
		}
		reports := protect.Check(settings, a.store.Disk(), run.start.Mode, named)
		if *asJSON {
			err = a.out.JSON(run.report(before, settings, reports, *apply && !*dryRun))
		} else if !*dryRun {
			run.print(settings, reports)
		}
		if slices.ContainsFunc(reports, func(r protect.Report) bool { return !r.Holds() }) {
			return cmp.Or(err, errReported)
		}
		return err
	})
	return cmd
}

func aboutProtections() string {
	var lines []string
	for _, k := range kind.Protections() {
		lines = append(lines, fmt.Sprintf("  %-16s %s", k, k.Title()))
	}
	return strings.Join(lines, "\n")
}

// save switches the protections on, and shows the diff and the effect on past calls.
func (r protectRun) save(ctx context.Context, settings *model.Settings, dryRun, quiet bool) error {
	change, err := protect.Apply(settings, r.store.Disk(), r.named, r.scope)
	if err != nil {
		return err
	}
	if quiet {
		_, err := r.saveOrPlan(change, dryRun)
		return err
	}
	if len(change.Edits) > 0 {
		past, err := r.past(ctx, ops.ReachesOthers(settings, change))
		if err != nil {
			return err
		}
		impact, err := r.ops.Replay(ctx, settings, change, past, r.start.Mode)
		if err != nil {
			return err
		}
		change.Notes = append(change.Notes, impact.Summary()+".")
	}
	err = r.applyWithDiff(change, dryRun, string(r.scope)+" settings have them already")
	if err == nil && !dryRun {
		r.out.Line("")
	}
	return err
}

func (r protectRun) report(before, now *model.Settings, reports []protect.Report, saved bool) protectReport {
	missing := func(s *model.Settings, k kind.Kind) []missingRule {
		return output.Map(protect.Missing(s, k, r.scope), func(e model.Edit) missingRule {
			return missingRule{e.List, e.Text}
		})
	}
	report := protectReport{Mode: r.start.Mode, Limits: protect.Limits()}
	for _, p := range reports {
		item := protection{
			Name: string(p.Kind), Holds: p.Holds(), By: p.Basis, Error: p.Problem(),
			Certain: len(p.Doubts) == 0, Doubts: output.Map(p.Doubts, secret.Mask),
			Samples: p.Samples, Stopped: p.Stopped, Rules: []missingRule{},
			Gaps: output.Map(p.Gaps, func(g protect.Gap) judgedCall { return newJudgedCall(g.Result) }),
			BeyondRules: output.Map(p.Bypasses, func(b protect.Bypass) bypass {
				return bypass{b.Call.Tool, b.Call.Input, b.Why + " " + b.Sandbox.Meaning(), b.Sandbox}
			}),
		}
		if !p.Holds() {
			item.Rules = missing(now, p.Kind)
		}
		if saved {
			item.Added = missing(before, p.Kind)
		}
		report.Protections = append(report.Protections, item)
	}
	return report
}

func (r protectRun) print(settings *model.Settings, reports []protect.Report) {
	var improvable []string
	for _, p := range reports {
		state := output.Bad(p.State())
		if p.Basis == protect.ByMode {
			state = output.Warn(p.State())
		} else if p.Holds() {
			state = output.Good(p.State())
		}
		if p.Basis != protect.ByKind && len(protect.Missing(settings, p.Kind, r.scope)) > 0 {
			improvable = append(improvable, string(p.Kind))
		}
		r.out.Line("%s: %s  %s", output.Strong(string(p.Kind)), state, output.Faint(p.Kind.Title()))
		if problem := p.Problem(); problem != "" {
			r.out.Line("  %s %s", output.Bad("error:"), problem)
		}
		r.printGaps(p)
		for _, caveat := range p.Caveats() {
			r.out.Line("  %s", secret.Mask(caveat))
		}
		if r.whole {
			r.printBypasses(p)
		}
	}
	r.out.Line("")
	for _, limit := range protect.Limits() {
		r.out.Line("%s", limit)
	}
	r.errOut.Line("Judged in %s. %s", describeMode(r.start), protect.SandboxState(settings))
	if !r.whole {
		r.errOut.Line("'permtui protect NAME' lists every gap of one, and the calls that get past it.")
	}
	if len(improvable) == 0 {
		return
	}
	if len(improvable) == len(kind.Protections()) {
		improvable = nil
	}
	improvable = append(improvable, "--apply")
	if r.scope != model.User {
		improvable = append(improvable, "--scope", string(r.scope))
	}
	r.errOut.Line("To switch them on in every mode, run 'permtui protect %s'. Add --dry-run to see the diff first.",
		strings.Join(improvable, " "))
}

func (r protectRun) printGaps(p protect.Report) {
	const few = 3
	gaps := p.Gaps
	if !r.whole {
		gaps = gaps[:min(len(gaps), few)]
	}
	places := r.store.Places()
	r.out.Table("  ", output.Map(gaps, func(g protect.Gap) []output.Text {
		way := g.Way()
		if g.Rule != nil {
			way += " (" + places.Where(g.Rule.Origin) + ")"
		}
		return []output.Text{output.Plain(brief(expect.Label(g.Call, places))), output.Warn(secret.Mask(way))}
	}))
	if more := len(p.Gaps) - len(gaps); more > 0 {
		r.out.Line("  and %s more", display.Number(more))
	}
}

func (r protectRun) printBypasses(p protect.Report) {
	r.out.Line("  It cannot stop:")
	r.out.Table("    ", output.Map(p.Bypasses, func(b protect.Bypass) []output.Text {
		return []output.Text{
			output.Plain(expect.Label(b.Call, r.store.Places())), output.Faint(b.Why + " " + b.Sandbox.Meaning()),
		}
	}))
}

// offerSpellings names what a new rule misses, and says how to stop that too.
func (a *app) offerSpellings(missed protect.Missed, list model.List, text string, scope model.Scope) {
	if len(missed.Calls) > 0 {
		a.errOut.Line("%s %s", output.Info("note:"), missed.Sentence(a.store.Places()))
	}
	if len(missed.Rules) > 0 {
		a.errOut.Line("To stop more of them, with %s:", secret.Mask(strings.Join(missed.Rules, ", ")))
		a.errOut.Line("  permtui add %s %s --scope %s --spellings", list, quoteForShell(text), scope)
	}
}
