package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/activity"
	"permtui/model/kind"
	"permtui/store/ops"
)

type listedCall struct {
	ID      string          `json:"id"`
	Time    string          `json:"time"`
	Session string          `json:"session"`
	Cwd     string          `json:"cwd"`
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input"`
	Kinds   []kind.Kind     `json:"kinds"`
	Failed  bool            `json:"failed"`
	By      activity.By     `json:"by"`
	// ByKinds names the kinds in Allow for which permtui's hook let the call run.
	ByKinds  []string          `json:"byKinds,omitempty"`
	Subagent string            `json:"subagent,omitempty"`
	Scope    model.Scope       `json:"scope,omitempty"`
	Prompt   activity.Reason   `json:"prompt,omitempty"`
	Answer   activity.Duration `json:"answer,omitempty"`
	// Likely and LikelyRules come from today's settings, and may be wrong.
	Likely      activity.By `json:"likely,omitempty"`
	LikelyRules []string    `json:"likelyRules,omitempty"`
}

type activitySummary struct {
	Since   time.Time      `json:"since"`
	Calls   int            `json:"calls"`
	Asked   int            `json:"asked"`
	Refused int            `json:"refused"`
	For     map[string]int `json:"askedFor"`
}

func newActivityCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "activity",
		SuggestFor: []string{"history", "calls"},
		Short:      "Print what the agents ran, and what let each call run",
		Long: `Print the calls that ran in this project, the newest first, each with its kinds
and with its cause as the transcript records it: person, rule, read-only, mode,
classifier, hook or unknown. Where the transcript does not say, today's rules
give a likely cause. --by person includes the calls that you likely allowed.

The summary says how often you were asked, and for what: since TIME, or else in
the last seven days. It counts every call, whatever the other flags choose.
TIME is a length such as 90m or 2d, a time such as 18:30, a date, or "today".`,
		Example: `  permtui activity --all --since 12h --risky
  permtui activity --kind outward,unknown --by classifier
  permtui activity --summary`,
		Args: takes(),
	}
	asJSON, all, mask := jsonFlag(cmd), allFlag(cmd, "read the sessions of every project"), revealFlag(cmd)
	sinceText := cmd.Flags().String("since", "", "only the calls since `TIME`")
	onlySummary := cmd.Flags().Bool("summary", false, "print only the summary")
	filter := activityFilterFlags(cmd)
	cmd.RunE = a.withStore(func(cmd *cobra.Command, _ []string) (err error) {
		q := ops.ActivityQuery{Filter: filter(), All: *all, SummarySince: activity.WeekStart(time.Now())}
		period := "in the last 7 days"
		if cmd.Flags().Changed("since") {
			if q.Since, err = activity.ParseSince(*sinceText, time.Now()); err != nil {
				return usagef("--since: %w", err)
			}
			q.SummarySince, period = q.Since, "since "+q.Since.Local().Format("2006-01-02 15:04")
		}
		list := a.out.JSONList("calls")
		var show func(activity.Row) error
		printed := false
		switch {
		case *onlySummary:
			q.Since = q.SummarySince
		case *asJSON:
			show = func(r activity.Row) error { return list.Add(listCall(r, mask)) }
		default:
			show = func(r activity.Row) error {
				printed = true
				return a.printCall(r, mask)
			}
		}
		a.out.Reveal(mask.reveal)
		s, err := a.readActivity(cmd.Context(), q, show)
		if err != nil {
			return err
		}
		if *asJSON {
			topics := map[string]int{}
			maps.Copy(topics, s.Topics)
			return list.End(struct {
				Summary activitySummary `json:"summary"`
			}{activitySummary{s.Since, s.Calls, s.Asked, s.Refused, topics}})
		}
		if !printed && !*onlySummary && s.Calls > 0 {
			a.errOut.Line("No call matches. The summary counts them all.")
		}
		a.printSummary(s, period, *onlySummary)
		return nil
	})
	return cmd
}

// activityFilterFlags declares the flags that choose calls, and returns a function that reads them.
func activityFilterFlags(cmd *cobra.Command) func() activity.Filter {
	var filter activity.Filter
	cmd.Flags().StringVar(&filter.Session, "session", "", "only the session with this `NAME`, or whose id starts with it")
	cmd.Flags().StringVar(&filter.Tool, "tool", "", "only the calls of the tool `NAME`")
	must(cmd.RegisterFlagCompletionFunc("tool", cobra.FixedCompletions(model.Tools(), inOrder)))
	cmd.Flags().BoolVar(&filter.Risky, "risky", false, "only the calls that a protection covers")
	by := (&choice[activity.By]{kind: "SOURCE", parse: activity.ParseBy}).
		declare(cmd, "by", "only the calls with this cause", described(activity.Causes(), activity.By.Meaning))
	addKinds := func(text string) (string, error) {
		names, err := activity.ParseKinds(text)
		filter.Kinds += " " + names // The flag may be repeated.
		return text, err
	}
	(&choice[string]{kind: "NAME", parse: addKinds}).
		declare(cmd, "kind", "only the calls of any of these kinds or harms", described(kind.All(), kind.Kind.Title))
	return func() activity.Filter {
		filter.By = *by
		return filter
	}
}

// readActivity gives each call to show, unless that is nil, and returns the summary.
func (a *app) readActivity(
	ctx context.Context, q ops.ActivityQuery, show func(activity.Row) error,
) (activity.Summary, error) {
	// The index of a long history stays in memory, and by default the heap would grow to several times its size.
	const gcPercent = 70
	debug.SetGCPercent(gcPercent)
	progress := a.errOut.Progress("Reading the transcripts")
	endProgress := sync.OnceFunc(progress.Done)
	q.Progress = progress.Update
	var visit func(activity.Row) error
	if show != nil {
		visit = func(r activity.Row) error {
			endProgress()
			return show(r)
		}
	}
	var totals ops.ActivityTotals
	var err error
	a.out.Batch(func() { totals, err = a.ops.Activity(ctx, q, a.ops.NewExplainer(), visit) })
	endProgress()
	a.warnOfSkipped(totals.Skipped)
	return totals.Summary, err
}

func listCall(r activity.Row, mask *masker) listedCall {
	listed := listedCall{
		ID: r.ID, Time: r.Time().UTC().Format(asInTranscripts), Session: r.Session, Cwd: r.Cwd, Tool: r.Tool,
		Input: mask.json(r.Input), Kinds: kindsOf(r.Report), Failed: r.Outcome == activity.Failed,
		By: r.By, Subagent: r.Subagent, Scope: r.Scope, Prompt: r.Prompt, Answer: r.Lasts,
		ByKinds:     strings.FieldsFunc(r.AllowedKinds, func(c rune) bool { return strings.ContainsRune("@, ", c) }),
		LikelyRules: output.Map(r.Guess.Rules, mask.text),
	}
	if r.By == activity.Unknown {
		listed.Likely = r.Guess.By
	}
	return listed
}

func (a *app) printCall(r activity.Row, mask *masker) error {
	call := r.Tool + "(" + r.Gist(mask.text) + ")"
	if r.Outcome == activity.Failed {
		call += " failed"
	}
	kinds, tone := output.Map(r.Report.Kinds(), kind.Kind.Entry), output.Faint
	if r.Report.IsHarmful() {
		tone = output.Warn
	}
	note := r.Where.Project() + " · " + r.SessionLabel()
	if len(r.Guess.Rules) > 0 && r.Guess.Phrase() != r.Cause() {
		note = r.Guess.Phrase() + " · " + note
	}
	a.out.Line("%s  %s  %s  %s%s", output.Faint(r.Time().Local().Format(time.DateTime)),
		output.Info(fmt.Sprintf("%-17s", r.Cause())), output.Strong(call),
		tone(strings.Join(append(kinds, ""), " ")), output.Faint(" "+note))
	return a.out.Err()
}

// printSummary writes on standard error, unless the summary is all that was asked for.
func (a *app) printSummary(s activity.Summary, period string, alone bool) {
	const mostTopics = 10
	to := a.errOut
	if alone {
		to = a.out
	}
	to.Line("%s", s.Headline(period))
	if s.Asked > 0 {
		to.Line("For: %s.", s.Mostly(mostTopics))
	}
	if caveat := s.Caveat(); caveat != "" {
		to.Line("%s", caveat)
	}
}
