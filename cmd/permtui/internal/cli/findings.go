package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/display"
	"permtui/model/lint"
)

type findingsReport struct {
	findings []lint.Finding
	// present converts a finding as it is printed. All projects together can have too many to convert at once.
	present  func(lint.Finding) reportedFinding
	Silenced int `json:"silenced"`
	// Diff is what --fix changes.
	Diff string `json:"diff,omitempty"`
	// all reports that the findings are those of every project.
	all bool
}

type reportedFinding struct {
	Code     lint.Code     `json:"code"`
	Severity lint.Severity `json:"severity"`
	List     model.List    `json:"list"`
	Rule     string        `json:"rule"`
	place
	Message string       `json:"message"`
	Fix     *reportedFix `json:"fix,omitempty"`
	// Project is the one that the file belongs to, and Projects are those that repeat a rule. Both need --all.
	Project  string   `json:"project,omitempty"`
	Projects []string `json:"projects,omitempty"`
	// Folded holds the findings of one cause that this one stands for. Message then names some of them too.
	Folded []reportedFinding `json:"folded,omitempty"`

	// heading and lines are Message in the parts that the text report prints on separate lines.
	heading string
	lines   []string
}

type reportedFix struct {
	Summary   string `json:"summary"`
	Automatic bool   `json:"automatic"`
}

func reportFinding(f lint.Finding) reportedFinding {
	reported := reportedFinding{
		Code: f.Code, Severity: f.Severity, List: f.List, Rule: f.Rule, place: place(f.Origin), Message: f.Message,
	}
	if f.Fix != nil {
		reported.Fix = &reportedFix{f.Fix.Summary, f.Fix.Safe}
	}
	return reported
}

// reportFolded is reportFinding for a finding that lint.Fold may have made.
func reportFolded(f lint.Finding, places model.Places) reportedFinding {
	reported := reportFinding(f)
	members, more := f.Listed()
	for _, member := range members {
		line := member.Message
		if member.Rule != "" && (f.Severity == lint.Note || !f.Cause.ListAll) {
			line = member.Rule
		} else if member.Rule != "" {
			line = member.Rule + ": " + line
		}
		where := fmt.Sprintf("line %d", member.Line)
		if member.File != f.File {
			where = fmt.Sprintf("%s:%d", places.Short(member.File), member.Line)
		}
		reported.lines = append(reported.lines, where+": "+line)
	}
	if more > 0 {
		reported.lines = append(reported.lines, fmt.Sprintf("and %s more, which --json lists", display.Number(more)))
	}
	if len(members) > 0 {
		reported.Folded, reported.heading = output.Map(f.Folded, reportFinding), f.Message
		reported.Message += "\n" + strings.Join(reported.lines, "\n")
	}
	return reported
}

// codeList is the --ignore flag, which may be repeated and may hold several codes.
type codeList []lint.Silence

func (*codeList) String() string { return "" }
func (*codeList) Type() string   { return "CODE" }

func (l *codeList) Set(text string) error {
	for name := range strings.SplitSeq(text, ",") {
		code, err := lint.ParseCode(name)
		if err != nil {
			return choiceError{err}
		}
		*l = append(*l, lint.Silence{Code: code})
	}
	return nil
}

func ignoreFlag(cmd *cobra.Command) *codeList {
	ignored := new(codeList)
	cmd.Flags().Var(ignored, "ignore", "leave out the findings with this code, this time; may be repeated")
	must(cmd.RegisterFlagCompletionFunc("ignore", completeCodes))
	return ignored
}

func completeCodes(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return described(lint.Codes(), lint.Code.Meaning), inOrder
}

// applySilences returns the findings to show, and how many the user's lasting silences hide.
func (a *app) applySilences(findings []lint.Finding, ignored codeList) (shown []lint.Finding, silenced int) {
	found := a.ops.ApplySilences(findings, ignored)
	a.warnOfSilences(found.SilenceErr)
	return found.Shown, len(found.Silenced)
}

func (a *app) warnOfSilences(err error) {
	if err != nil {
		a.warn("nothing is silenced: %s", err)
	}
}

// conclude prints a report, and fails if it holds more than notes.
func (a *app) conclude(report findingsReport, as format) (err error) {
	switch {
	case as.json:
		a.out.Batch(func() { err = a.printFindingsJSON(report) })
	case as.sarif:
		err = a.printSARIF(output.Map(output.Map(report.findings, report.present), reportedFinding.sarif))
	default:
		a.out.Batch(func() { a.printFindings(report) })
		a.printTally(report)
	}
	if err == nil &&
		slices.ContainsFunc(report.findings, func(f lint.Finding) bool { return f.Severity != lint.Note }) {
		return errReported
	}
	return err
}

func (a *app) printFindingsJSON(report findingsReport) error {
	list := a.out.JSONList("findings")
	for _, f := range report.findings {
		if err := list.Add(report.present(f)); err != nil {
			return err
		}
	}
	return list.End(report)
}

func (a *app) printFindings(report findingsReport) {
	for _, finding := range report.findings {
		f := report.present(finding)
		where := a.store.Places().Where(model.Origin(f.place))
		a.out.Line("%s: %s [%s]", where, severityText(f.Severity), f.Code)
		if f.Rule != "" {
			a.out.Line("  %s %s", f.List, output.Strong(f.Rule))
		}
		a.out.Line("  %s", cmp.Or(f.heading, f.Message))
		for _, line := range f.lines {
			a.out.Line("    %s", line)
		}
		if f.Fix != nil && f.Fix.Automatic {
			a.out.Line("  %s %s", output.Good("Safe fix:"), f.Fix.Summary)
		} else if f.Fix != nil {
			a.out.Line("  %s %s", output.Info("Offered fix:"), f.Fix.Summary)
		}
		a.out.Line("")
	}
}

// printTally writes on standard error, so that sound settings print nothing to a pipe.
func (a *app) printTally(report findingsReport) {
	bySeverity, safe, offered := map[lint.Severity]int{}, 0, 0
	for _, f := range report.findings {
		bySeverity[f.Severity]++
		if f.Fix != nil && f.Fix.Safe {
			safe++
		} else if f.Fix != nil {
			offered++
		}
	}
	tally := cmp.Or(lint.Tally(bySeverity), "No findings")
	if report.Silenced > 0 {
		tally += "; " + display.Number(report.Silenced) + " silenced (see 'permtui lint silenced')"
	}
	a.errOut.Line("%s.", tally)
	flags, problems := "--fix", "Problems"
	if report.all {
		flags, problems = "--all --fix", "Problems for all projects"
	}
	if safe > 0 {
		a.errOut.Line("To apply %s, run 'permtui lint %s'.", display.Count(safe, "safe fix"), flags)
	}
	if offered > 0 {
		a.errOut.Line("An offered fix may change a verdict, so it is your choice: run 'permtui' and open %s.", problems)
	}
	canMove := func(f lint.Finding) bool { return f.Code == lint.Repeated && f.Fix != nil }
	if slices.ContainsFunc(report.findings, canMove) {
		a.errOut.Line("To say a repeated rule once, run 'permtui move LIST TEXT --to user --all'.")
	}
}

func severityText(s lint.Severity) output.Text {
	switch s {
	case lint.Error:
		return output.Bad(string(s))
	case lint.Warning:
		return output.Warn(string(s))
	}
	return output.Info(string(s))
}
