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
	"permtui/model/secret"
	"permtui/store"
)

type testReport struct {
	Passed  int          `json:"passed"`
	Failed  int          `json:"failed"`
	Results []testResult `json:"results"`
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
		r.Call.Tool, maskedInput(r.Call), r.Verdict, r.Certain(), newWhyLine(r.Why, r.Rule), output.Map(r.Doubts, secret.Mask),
	}
}

// maskedInput returns a call's input, with the secrets in its fields masked.
func maskedInput(call model.Call) json.RawMessage {
	var fields map[string]any
	_ = json.Unmarshal(call.Input, &fields) // A case's input is an object.
	for _, f := range call.Fields() {
		if masked := secret.Mask(f.Text); masked != f.Text {
			fields[f.Name] = masked
		}
	}
	data, _ := json.Marshal(fields) // It was JSON before.
	return data
}

func newTestCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "test [FILE]",
		Short: "Check a file of calls against their expected verdicts",
		Long: `Judge each call in a YAML file, by default .claude/` + expect.FileName + `.
Nothing is run. The exit status is 1 if a verdict is not the expected one, or is
not certain.

  - call: git push -f origin main
    expect: stopped    # allow, ask, deny, classifier, or stopped: ask or deny
    mode: auto         # default: default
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
		a.warnOfVoids(settings)
		return a.reportTests(file.Path, expect.Run(decide.New(settings, a.store.Disk()), file.Cases), *as)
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

func (a *app) reportTests(path string, results []expect.Result, as format) (err error) {
	failed, places := expect.Failed(results), a.store.Places()
	switch {
	case as.json:
		err = a.out.JSON(
			testReport{len(results) - len(failed), len(failed), output.Map(results, func(r expect.Result) testResult {
				return testResult{newJudgedCall(r), r.Mode, r.Expect, r.OK(), r.Line}
			})},
		)
	case as.sarif:
		err = a.printSARIF(output.Map(failed, func(r expect.Result) sarif.Result {
			return sarif.Result{
				Rule: "failed-test", About: "A call does not get the verdict that is expected of it.", Level: "error",
				Message: secret.Mask(strings.Join(append([]string{r.Failure(places) + ".", r.Reason(places)}, r.Doubts...), " ")),
				File:    path, Line: r.Line,
			}
		}))
	default:
		for _, r := range failed {
			a.printFailedTest(places.Short(path), r)
		}
		a.errOut.Line("%s passed, %s failed.", display.Number(len(results)-len(failed)), display.Number(len(failed)))
	}
	if len(failed) > 0 {
		return cmp.Or(err, errReported)
	}
	return err
}

func (a *app) printFailedTest(file string, r expect.Result) {
	a.out.Line("%s:%s: %s %s", file, r.Line, output.Bad("failed:"), output.Strong(brief(expect.Label(r.Call, a.store.Places()))))
	a.out.Line("  Expected %s, got %s%s in %s mode.", r.Expect, verdictText(r.Verdict), r.Hedge(), r.Mode)
	a.printReason("  ", r.Why, r.Rule)
	for _, doubt := range r.Doubts {
		a.printReason("  ", doubt, nil)
	}
	a.out.Line("")
}
