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
	"permtui/model/protect"
	"permtui/model/secret"
	"permtui/model/usage"
)

type protectReport struct {
	Mode        model.Mode   `json:"mode"`
	Protections []protection `json:"protections"`
}

type protection struct {
	Name    string        `json:"name"`
	Holds   bool          `json:"holds"`
	Certain bool          `json:"certain"`
	Doubts  []string      `json:"doubts,omitempty"`
	Gaps    []judgedCall  `json:"gaps"`
	Rules   []missingRule `json:"rules"`
	// Added holds the rules that --apply has just saved.
	Added       []missingRule `json:"added,omitempty"`
	BeyondRules []wayRound    `json:"beyondRules"`
}

type missingRule struct {
	List model.List `json:"list"`
	Rule string     `json:"rule"`
}

type wayRound struct {
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input"`
	Why     string          `json:"why"`
	Sandbox protect.Sandbox `json:"sandbox"`
}

// protectRun is one run of protect.
type protectRun struct {
	*app
	named []protect.Protection
	start model.Start
	// whole prints every gap and rule, and not only the first few.
	whole bool
}

func newProtectCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "protect [NAME]...",
		Short: "Show which harms get through, and close the gaps",
		Long: `Try many spellings of each harm against the settings, in the mode that a session
starts in. Show those that get through, the fewest rules that would stop them,
and the ways round that no rule stops. Nothing is run. The exit status is 1
while a gap that a rule can close is open.

NAME is one of these. Without it all are checked, and shown in brief.

` + aboutProtections(),
		Example: `  permtui protect
  permtui protect git                     # every gap, and the rules for them
  permtui protect secrets git --apply     # add them, as one step of undo
  permtui protect --apply --mode bypassPermissions --scope project --dry-run`,
		ValidArgsFunction: cobra.FixedCompletions(protect.Names(), inOrder),
	}
	asJSON, mode, dryRun := jsonFlag(cmd), modeFlag(cmd, aboutMode), dryRunFlag(cmd)
	scope := scopeFlag(cmd, "scope", "where --apply adds the rules: "+aboutTargetScope)
	apply := cmd.Flags().Bool("apply", false, "add the rules that close the gaps: deny for secrets, ask for the rest")
	cmd.RunE = a.withSettings(func(cmd *cobra.Command, args []string, settings *model.Settings) error {
		named, err := protect.Named(settings.Places, args...)
		if err != nil {
			return usageError{err}
		}
		a.warnOfVoids(settings)
		run := protectRun{app: a, named: named, start: a.startMode(settings, *mode), whole: len(args) > 0}
		before := run.check(settings)
		now := before
		if *apply || *dryRun {
			change, err := protect.Close(settings, before, a.targetScope(*scope, model.WritableScopes()))
			if err == nil {
				err = run.save(cmd.Context(), settings, change, *dryRun, *asJSON)
			}
			if err != nil {
				return err
			}
			settings = a.store.Load()
			now = run.check(settings)
		}
		if *asJSON {
			err = a.out.JSON(run.report(before, now, *apply && !*dryRun))
		} else if !*dryRun {
			run.print(settings, now, *scope)
		}
		if slices.ContainsFunc(now, func(r protect.Report) bool { return !r.Holds() }) {
			return cmp.Or(err, errReported)
		}
		return err
	})
	return cmd
}

func aboutProtections() string {
	var lines []string
	for _, name := range protect.Names() {
		lines = append(lines, fmt.Sprintf("  %-16s %s", name, protect.About(name)))
	}
	return strings.Join(lines, "\n")
}

func (r protectRun) check(settings *model.Settings) []protect.Report {
	return protect.Check(settings, r.store.Disk(), r.start.Mode, r.named)
}

// save carries a change out, and shows its diff and its effect on past calls.
func (r protectRun) save(ctx context.Context, settings *model.Settings, change model.Change, dryRun, quiet bool) error {
	if quiet {
		_, err := r.carryOut(change, dryRun)
		return err
	}
	if len(change.Edits) > 0 {
		past, err := r.pastCalls(ctx, r.transcripts())
		if err != nil {
			return err
		}
		impact, err := usage.Replay(ctx, settings, settings.With(change), r.store.Disk(), past, r.start.Mode)
		if err != nil {
			return err
		}
		change.Notes = append(change.Notes, impact.Summary()+".")
	}
	err := r.applyWithDiff(change, dryRun, "no gap is open in "+string(r.start.Mode)+" mode")
	if err == nil && !dryRun {
		r.out.Line("")
	}
	return err
}

func (r protectRun) report(before, now []protect.Report, saved bool) protectReport {
	rules := func(p protect.Report) []missingRule {
		return output.Map(p.Missing, func(text string) missingRule { return missingRule{p.List, text} })
	}
	report := protectReport{Mode: r.start.Mode}
	for i, p := range now {
		item := protection{
			Name:    p.Name,
			Holds:   p.Holds(),
			Certain: len(p.Doubts) == 0,
			Doubts:  output.Map(p.Doubts, secret.Mask),
			Rules:   rules(p),
			Gaps:    output.Map(p.Gaps, func(g protect.Gap) judgedCall { return newJudgedCall(g.Result) }),
			BeyondRules: output.Map(p.Beyond, func(w protect.WayRound) wayRound {
				return wayRound{w.Call.Tool, w.Call.Input, w.Why + " " + w.Sandbox.Meaning(), w.Sandbox}
			}),
		}
		if saved {
			item.Added = rules(before[i])
		}
		report.Protections = append(report.Protections, item)
	}
	return report
}

func (r protectRun) print(settings *model.Settings, reports []protect.Report, scope model.Scope) {
	var open []string
	for _, p := range reports {
		state := output.Good(p.State())
		if !p.Holds() {
			state, open = output.Bad(p.State()), append(open, p.Name)
		}
		r.out.Line("%s: %s  %s", output.Strong(p.Name), state, output.Faint(p.About))
		r.printGaps(p)
		for _, caveat := range p.Caveats() {
			r.out.Line("  %s", secret.Mask(caveat))
		}
		r.out.Line("  No rule stops:")
		r.out.Table("    ", output.Map(p.Beyond, func(w protect.WayRound) []output.Text {
			why := w.Sandbox.Meaning()
			if r.whole {
				why = w.Why + " " + why
			}
			return []output.Text{output.Plain(expect.Label(w.Call, settings.Places)), output.Faint(why)}
		}))
		r.out.Line("")
	}
	r.errOut.Line("Judged in %s. %s", describeMode(r.start), protect.SandboxState(settings))
	if len(open) == 0 {
		return
	}
	if r.start.Why == "" {
		open = append(open, "--mode", string(r.start.Mode))
	}
	if scope != "" {
		open = append(open, "--scope", string(scope))
	}
	r.errOut.Line(
		"To close the gaps, run 'permtui protect %s --apply'. Add --dry-run to see the diff first.",
		strings.Join(open, " "),
	)
}

func (r protectRun) printGaps(p protect.Report) {
	const few = 3
	gaps := p.Gaps
	if !r.whole {
		gaps = gaps[:min(len(gaps), few)]
	}
	r.out.Table("  ", output.Map(gaps, func(g protect.Gap) []output.Text {
		way := g.Way()
		if g.Rule != nil {
			way += " (" + r.store.Places().Where(g.Rule.Origin) + ")"
		}
		return []output.Text{output.Plain(brief(expect.Label(g.Call, r.store.Places()))), output.Warn(secret.Mask(way))}
	}))
	if more := len(p.Gaps) - len(gaps); more > 0 {
		r.out.Line("  and %s more; 'permtui protect %s' lists them, and the rules for them", display.Number(more), p.Name)
	} else if !p.Holds() {
		r.out.Line("  To close them, %s:", display.Count(len(p.Missing), p.List.Noun()))
		for _, text := range p.Missing {
			r.out.Line("    %s", text)
		}
	}
}

// offerSpellings names what a new rule misses, and says how to stop that too.
func (a *app) offerSpellings(missed protect.Missed, list model.List, text string, scope model.Scope) {
	if len(missed.Calls) > 0 {
		a.errOut.Line("%s %s", output.Info("note:"), missed.Sentence(a.store.Places()))
	}
	if len(missed.Rules) > 0 {
		a.errOut.Line("To stop those too, with %s:", secret.Mask(strings.Join(missed.Rules, ", ")))
		a.errOut.Line("  permtui add %s %s --scope %s --spellings", list, quoteForShell(text), scope)
	}
}
