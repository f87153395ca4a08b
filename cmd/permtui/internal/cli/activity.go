package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/activity"
	"permtui/model/secret"
	"permtui/store/history"
)

type activityReport struct {
	Calls   []listedCall    `json:"calls"`
	Summary activitySummary `json:"summary"`
}

type listedCall struct {
	ID       string            `json:"id"`
	Time     string            `json:"time"`
	Session  string            `json:"session"`
	Cwd      string            `json:"cwd"`
	Tool     string            `json:"tool"`
	Input    json.RawMessage   `json:"input"`
	By       activity.By       `json:"by"`
	Subagent string            `json:"subagent,omitempty"`
	Scope    model.Scope       `json:"scope,omitempty"`
	Prompt   activity.Reason   `json:"prompt,omitempty"`
	Answer   activity.Duration `json:"answer,omitempty"`
	// Likely and LikelyRules come from today's settings, and are never fact.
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
		Long: `Print the calls that ran in this project, the newest first, each with its cause
as the transcript records it: person, rule, read-only, mode, classifier, hook or
unknown. Where the record is silent, today's rules give a likely cause.

The summary says how often you were asked, and for what: since TIME, or else in
the last seven days. TIME is a length such as 90m or 2d, a date, or "today".`,
		Example: `  permtui activity --since 1h
  permtui activity --all --by classifier --tool Bash
  permtui activity --summary`,
		Args: takes(),
	}
	asJSON, all := jsonFlag(cmd), allFlag(cmd, "read the sessions of every project")
	sinceText := cmd.Flags().String("since", "", "only the calls since `TIME`")
	onlySummary := cmd.Flags().Bool("summary", false, "print only the summary")
	var filter activity.Filter
	cmd.Flags().StringVar(&filter.Session, "session", "", "only the session with this `NAME`, or whose id starts so")
	cmd.Flags().StringVar(&filter.Tool, "tool", "", "only the calls of the tool `NAME`")
	by := (&choice[activity.By]{kind: "SOURCE", parse: activity.ParseBy}).
		declare(cmd, "by", "only the calls with this cause", described(activity.Causes(), activity.By.Meaning))
	must(cmd.RegisterFlagCompletionFunc("tool", cobra.FixedCompletions(model.Tools(), inOrder)))
	cmd.RunE = a.withStore(func(cmd *cobra.Command, _ []string) (err error) {
		now, options, period := time.Now(), history.Options{Brief: !*asJSON}, "in the last 7 days"
		from := activity.WeekStart(now)
		if cmd.Flags().Changed("since") {
			if from, err = activity.ParseSince(*sinceText, now); err != nil {
				return usagef("--since: %w", err)
			}
			period = "since " + from.Local().Format("2006-01-02 15:04")
		}
		if cmd.Flags().Changed("since") || *onlySummary {
			options.Since = from
		}
		source := a.transcripts()
		if *all {
			source.Roots = nil
		}
		log, progress := history.NewLog(source, options), a.errOut.Progress("Reading the transcripts")
		_, err = log.Refresh(cmd.Context(), progress.Update)
		if progress.Done(); err != nil {
			return err
		}
		a.warnOfSkipped(log.Skipped())
		filter.By = *by
		calls, summary := filter.Of(log.Calls()), activity.Summarise(log.Calls(), from, now)
		if *onlySummary {
			calls = nil
		}
		guesser := activity.NewGuesser(a.store.Disk(), a.store.SettingsAt)
		if *asJSON {
			return a.out.JSON(newActivityReport(calls, summary, guesser))
		}
		a.out.Batch(func() { a.printActivity(calls, guesser) })
		a.printSummary(summary, period, *onlySummary)
		return nil
	})
	return cmd
}

func newActivityReport(calls []*activity.Call, s activity.Summary, guesser *activity.Guesser) activityReport {
	report := activityReport{Summary: activitySummary{s.Since, s.Calls, s.Asked, s.Refused, map[string]int{}}}
	for _, topic := range s.Topics {
		report.Summary.For[topic.Name] = topic.Count
	}
	report.Calls = output.Map(calls, func(c *activity.Call) listedCall {
		guess := guesser.Guess(c)
		listed := listedCall{
			ID: c.ID, Time: c.Time().UTC().Format(asInTranscripts), Session: c.Session, Cwd: c.Cwd, Tool: c.Tool, Input: c.Input,
			By: c.By, Subagent: c.Subagent, Scope: c.Scope, Prompt: c.Prompt, Answer: c.Lasts,
			LikelyRules: output.Map(guess.Rules, func(e model.Entry) string { return e.Text }),
		}
		if c.By == activity.Unknown {
			listed.Likely = guess.By
		}
		return listed
	})
	return report
}

func (a *app) printActivity(calls []*activity.Call, guesser *activity.Guesser) {
	const longest = 300
	for _, c := range calls {
		guess, call := guesser.Guess(c), secret.Mask(c.String())
		if first, _, more := strings.Cut(call, "\n"); more || len(first) > longest {
			call = strings.ToValidUTF8(first[:min(len(first), longest)], "") + " …"
		}
		note := c.SessionLabel()
		if len(guess.Rules) > 0 {
			note = guess.Phrase() + " · " + note
		}
		a.out.Line(
			"%s  %s  %s  %s",
			output.Faint(c.Time().Local().Format(time.DateTime)),
			output.Info(fmt.Sprintf("%-16s", guess.Label(c))),
			output.Strong(call),
			output.Faint(note),
		)
	}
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
