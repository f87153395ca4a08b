package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"permtui/cmd/permtui/internal/output"
	"permtui/cmd/permtui/internal/sarif"
	"permtui/model"
	"permtui/model/decide"
	"permtui/model/display"
	"permtui/model/expect"
	"permtui/model/lint"
	"permtui/model/secret"
	"permtui/store"
)

type testReport struct {
	Passed  int          `json:"passed"`
	Failed  int          `json:"failed"`
	Results []testResult `json:"results"`
	// Invalid lists the settings files that Claude Code ignores. Any of them fails the run.
	Invalid []invalidSettings `json:"invalid,omitempty"`
}

type invalidSettings struct {
	place
	Message string `json:"message"`
}

type testResult struct {
	judgedCall
	Mode   model.Mode  `json:"mode"`
	Expect expect.Want `json:"expect"`
	OK     bool        `json:"ok"`
	Line   int         `json:"line"`
}

// judgedCall is a call with its verdict and the reason.
type judgedCall struct {
	Tool    string          `json:"tool"`
	Input   json.RawMessage `json:"input"`
	Verdict model.Verdict   `json:"verdict"`
	Certain bool            `json:"certain"`
	Reason  whyLine         `json:"reason"`
	Doubts  []string        `json:"doubts,omitempty"`
}

func newJudgedCall(r expect.Result) judgedCall {
	return judgedCall{
		Tool: r.Call.Tool, Input: secret.MaskJSON(r.Call.Input), Verdict: r.Verdict, Certain: r.Certain(),
		Reason: newWhyLine(r.Why, r.Rule), Doubts: output.Map(r.Doubts, secret.Mask),
	}
}

func newTestCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [FILE]",
		Short: "Check a file of calls against their expected verdicts",
		Long: `Judge each call in a YAML file, by default .claude/` + expect.FileName + `.
Nothing is run. The exit status is 1 if a verdict is not the expected one or is
not certain, or if a settings file is invalid.

  - call: git push -f origin main
    expect: stopped    # allow, ask, deny, classifier, or stopped: ask or deny
    mode: auto         # default: every permitted mode for stopped, else default
  - tool: Read         # default: Bash
    call: .env         # or the tool's whole input, as input: {file_path: .env}
    expect: deny`,
		Example: `  permtui test
  permtui test --scope project --sarif    # in CI`,
		Args:              takes("[FILE]"),
		ValidArgsFunction: cobra.FixedCompletions([]string{"yaml", "yml"}, cobra.ShellCompDirectiveFilterFileExt),
	}
	as := formatFlags(cmd)
	scope := (&choice[model.Scope]{kind: "SCOPE", parse: parseTestScope}).declare(cmd, "scope",
		"project: judge by the repository's file alone, as if trusted", []string{string(model.Project)})
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		file, err := a.testFile(strings.Join(args, ""))
		if err != nil {
			return err
		}
		if *scope == model.Project {
			settings = a.store.LoadShared()
		}
		results := expect.Run(decide.New(settings, a.store.Disk()), file.Cases)
		return a.reportTests(file.Path, results, settings.InvalidFiles(), *as)
	})
	return cmd
}

func parseTestScope(name string) (model.Scope, error) {
	if !strings.EqualFold(name, string(model.Project)) {
		return "", fmt.Errorf("only project can be judged alone, not %q; leave the flag out to judge by every file", name)
	}
	return model.Project, nil
}

// testFile reads a test file that has tests, and makes an error of each of its mistakes.
func (a *app) testFile(path string) (store.TestFile, error) {
	file, err := a.store.Tests(path)
	name := a.store.Places().Short(file.Path)
	mistakes, malformed := errors.AsType[expect.FileError](err)
	switch {
	case malformed:
		return file, errors.Join(output.Map(mistakes, func(m expect.Mistake) error {
			return fmt.Errorf("%s, line %d: %s", name, m.Line, m.Cause)
		})...)
	case errors.Is(err, fs.ErrNotExist):
		return file, usagef("there is no %s; write one, or add calls to it from t on the screen", name)
	case err != nil:
		return file, fmt.Errorf("%s: %w", name, err)
	case len(file.Cases) == 0:
		return file, usagef("%s has no tests", name)
	}
	return file, nil
}

// reportTests prints the results, and fails if a test did or a settings file is invalid.
func (a *app) reportTests(path string, results []expect.Result, invalid []model.File, as format) (err error) {
	failed := expect.Failed(results)
	report := testReport{Passed: len(results) - len(failed), Failed: len(failed)}
	for _, f := range invalid {
		report.Invalid = append(report.Invalid, invalidSettings{
			place{Scope: f.Scope, File: f.Path, Line: f.Invalid.Line},
			secret.Mask(display.Sentence(f.Invalid.Cause)) + " " + f.InvalidMeaning(),
		})
	}
	switch {
	case as.json:
		report.Results = output.Map(results, func(r expect.Result) testResult {
			return testResult{newJudgedCall(r), r.Mode, r.Expect, r.OK(), r.Line}
		})
		err = a.out.JSON(report)
	case as.sarif:
		err = a.printSARIF(a.testsAsSARIF(path, failed, report.Invalid))
	default:
		a.printTests(path, failed, report)
		for _, f := range invalid {
			a.offerRepair(f)
		}
	}
	if len(failed)+len(invalid) > 0 {
		return cmp.Or(err, errReported)
	}
	return err
}

func (a *app) testsAsSARIF(path string, failed []expect.Result, invalid []invalidSettings) []sarif.Result {
	results := output.Map(invalid, func(f invalidSettings) sarif.Result {
		return reportedFinding{Code: lint.InvalidFile, Severity: lint.Error, place: f.place, Message: f.Message}.sarif()
	})
	places := a.store.Places()
	for _, r := range failed {
		sentences := append([]string{r.Failure(places) + ".", r.Reason(places)}, r.Doubts...)
		results = append(results, sarif.Result{
			Rule: "failed-test", About: "A call does not get the verdict that is expected of it.", Level: "error",
			Message: secret.Mask(strings.Join(sentences, " ")), File: path, Line: r.Line,
		})
	}
	return results
}

func (a *app) printTests(path string, failed []expect.Result, report testReport) {
	places := a.store.Places()
	for _, f := range report.Invalid {
		a.out.Line("%s: %s %s", places.Where(model.Origin(f.place)), output.Bad("failed:"), f.Message)
		a.out.Line("")
	}
	for _, r := range failed {
		a.printFailedTest(places.Short(path), r)
	}
	tally := fmt.Sprintf("%s passed, %s failed", display.Number(report.Passed), display.Number(report.Failed))
	if len(report.Invalid) > 0 {
		tally += ", and " + display.Count(len(report.Invalid), "settings file") + " could not be used"
	}
	a.errOut.Line("%s.", tally)
}

func (a *app) printFailedTest(file string, r expect.Result) {
	call := brief(expect.Label(r.Call, a.store.Places()))
	a.out.Line("%s:%s: %s %s", file, r.Line, output.Bad("failed:"), output.Strong(call))
	a.out.Line("  Expected %s, got %s%s in %s mode.", r.Expectation(), verdictText(r.Verdict), r.Hedge(), r.Mode)
	a.printReason("  ", r.Why, r.Rule)
	for _, doubt := range r.Doubts {
		a.printReason("  ", doubt, nil)
	}
	a.out.Line("")
}
