package cli

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"permtui/cmd/permtui/internal/output"
	"permtui/model"
	"permtui/model/decide"
	"permtui/model/inspect"
	"permtui/model/kind"
	"permtui/model/secret"
)

type whyReport struct {
	Verdict    model.Verdict `json:"verdict"`
	Certain    bool          `json:"certain"`
	Mode       model.Mode    `json:"mode"`
	ModeSource string        `json:"modeSource,omitempty"`
	Kinds      []kind.Kind   `json:"kinds"`
	Does       string        `json:"does"`
	Parts      []whyPart     `json:"parts"`
	Steps      []whyLine     `json:"steps"`
	Doubts     []string      `json:"doubts"`
	NearMisses []whyLine     `json:"nearMisses"`
	Fix        []string      `json:"fix"`
	Caution    string        `json:"caution,omitempty"`
	NoFix      string        `json:"noFix,omitempty"`
}

// whyPart is what one command of a line does, or a call of another tool.
type whyPart struct {
	Part  string      `json:"part"`
	Kinds []kind.Kind `json:"kinds"`
	Harms []kind.Harm `json:"harms,omitempty"`
	Does  string      `json:"does"`
}

// whyLine is a step or a near miss. It has a rule and a place if a rule is behind it.
type whyLine struct {
	Part    string        `json:"part,omitempty"`
	Verdict model.Verdict `json:"verdict,omitempty"`
	Message string        `json:"message"`
	List    model.List    `json:"list,omitempty"`
	Rule    string        `json:"rule,omitempty"`
	*place
}

func newWhyCmd(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:        "why [COMMAND]",
		SuggestFor: []string{"try", "explain"},
		Short:      "Say what Claude Code would do with a call, and why",
		Long: `Predict the verdict on a call: allow, ask, deny, or classifier where auto mode
decides. Say what each part of it does and which rule decides it, then name the
rules that nearly match, and the narrowest rule that would let it run. Nothing
is run, and the exit status is 0 for any verdict.

COMMAND is a Bash command, in quotes. With --tool it is that tool's path, URL or
other subject; or give the tool's whole input with --input.`,
		Example: `  permtui why 'cd web && npm run build'
  permtui why 'git push origin main' --mode auto
  permtui why --tool Read .env
  permtui why --tool WebFetch --input '{"url": "https://go.dev"}' --json`,
		Args: takes("[COMMAND]"),
	}
	asJSON, chosen := jsonFlag(cmd), modeFlag(cmd, aboutMode)
	tool := cmd.Flags().String("tool", "", "the `NAME` of the tool (default: Bash)")
	input := cmd.Flags().String("input", "", "the tool's input, as a `JSON` object")
	must(cmd.RegisterFlagCompletionFunc("tool", cobra.FixedCompletions(model.Tools(), inOrder)))
	cmd.RunE = a.withSettings(func(_ *cobra.Command, args []string, settings *model.Settings) error {
		call, err := parseCall(*tool, *input, args, settings.Places)
		if err != nil {
			return err
		}
		a.warnOfInvalidFiles(settings)
		start := a.startMode(settings, *chosen)
		engine := decide.New(settings, a.store.Disk())
		decision, does := engine.ExplainFrom(call, start), engine.Inspect(call)
		if decision.Mode != start.Mode {
			start = model.Start{Mode: decision.Mode, Why: settings.WhyNot(start.Mode)}
		}
		if *asJSON {
			return a.out.JSON(newWhyReport(decision, does, start))
		}
		decision.AddKinds(does)
		a.printDecision(decision, start)
		return nil
	})
	return cmd
}

func parseCall(tool, input string, args []string, places model.Places) (model.Call, error) {
	if model.ToolNamed(tool).Name == "" {
		tool = cmp.Or(model.ParseTool(tool), tool)
	}
	var fields map[string]json.RawMessage
	switch {
	case input != "" && len(args) > 0:
		return model.Call{}, usagef("give COMMAND or --input, not both")
	case input != "":
		if err := json.Unmarshal([]byte(input), &fields); err != nil && !json.Valid([]byte(input)) {
			return model.Call{}, usagef("--input is not valid JSON: %w", err)
		} else if fields == nil {
			return model.Call{}, usagef(`--input must be a JSON object, as in {"command": "ls"}`)
		}
		return model.Call{Tool: cmp.Or(tool, "Bash"), Input: json.RawMessage(input)}, nil
	case tool == "" && len(args) == 0:
		return model.Call{}, usagef("give a COMMAND, or --tool and --input")
	case tool == "":
		return model.NewCall("Bash", args[0]), nil
	case model.MainField(tool) != "":
		call, err := decide.ParseCall(tool+"("+strings.Join(args, "")+")", places)
		if err != nil {
			return call, usagef("%w, or give its whole input with --input", err)
		}
		return call, nil
	case len(args) > 0:
		return model.Call{}, usagef("give the input of %s as JSON, with --input", tool)
	}
	return model.NewCall(tool, ""), nil
}

func newWhyReport(d decide.Decision, does inspect.Report, start model.Start) whyReport {
	return whyReport{
		Verdict: d.Verdict, Certain: d.Certain, Mode: start.Mode, ModeSource: start.Why,
		Kinds: append([]kind.Kind{}, does.Kinds()...), Does: secret.Mask(does.Does()),
		Parts: output.Map(does.Parts, func(p inspect.Part) whyPart {
			return whyPart{secret.Mask(p.Text), p.Kinds, p.Harms, secret.Mask("It " + p.Reason + ".")}
		}),
		Steps: output.Map(d.Steps, func(s decide.Step) whyLine {
			line := newWhyLine(s.Text, s.Entry)
			line.Part, line.Verdict = secret.Mask(s.Part), s.Verdict
			return line
		}),
		NearMisses: output.Map(d.NearMisses, func(m decide.NearMiss) whyLine { return newWhyLine(m.Text, m.Entry) }),
		Doubts:     output.Map(d.Doubts, secret.Mask),
		Fix:        append([]string{}, d.Fix...),
		Caution:    d.Caution,
		NoFix:      secret.Mask(d.NoFix),
	}
}

func newWhyLine(text string, e *model.Entry) whyLine {
	line := whyLine{Message: secret.Mask(text)}
	if e != nil {
		line.List, line.Rule, line.place = e.List, secret.Mask(e.Text), new(place(e.Origin))
	}
	return line
}

func (a *app) printDecision(d decide.Decision, start model.Start) {
	certainty := ""
	if !d.Certain {
		certainty = " (not certain)"
	}
	a.out.Line("%s%s in %s", verdictText(d.Verdict), certainty, describeMode(start))
	for i, s := range d.Steps {
		if i == 0 || s.Part != d.Steps[i-1].Part || s.Verdict != d.Steps[i-1].Verdict {
			a.out.Line("\n  %s  %s", verdictText(s.Verdict), output.Strong(s.Part))
		}
		for _, p := range s.Does {
			kinds, reason := s.Describe(p)
			a.out.Line("    %s  %s", kindsText(kinds, p), reason)
		}
		a.printReason("    ", s.Text, s.Entry)
	}
	if len(d.Doubts) > 0 {
		a.out.Line("\n%s", output.Warn("Not certain:"))
	}
	for _, doubt := range d.Doubts {
		a.printReason("  ", doubt, nil)
	}
	if len(d.NearMisses) > 0 {
		a.out.Line("\n%s", output.Strong("Near misses:"))
	}
	for _, miss := range d.NearMisses {
		a.printReason("  ", miss.Text, miss.Entry)
	}
	if len(d.Fix) > 0 {
		a.out.Line("\n%s", output.Strong("To let it run:"))
	}
	for _, rule := range d.Fix {
		a.out.Line("  permtui add allow %s", quoteForShell(rule))
	}
	if d.Caution != "" {
		a.out.Line("\n%s %s", output.Warn("Caution:"), d.Caution)
	}
	if d.NoFix != "" {
		a.out.Line("\n%s", d.NoFix)
	}
}

func (a *app) printReason(indent, text string, e *model.Entry) {
	a.out.Line("%s%s", indent, text)
	if e != nil {
		a.out.Line("%s  %s", indent, output.Faint(string(e.Scope)+" settings, "+a.store.Places().Where(e.Origin)))
	}
}

// quoteForShell makes a rule safe to paste. A rule starts with a tool's name, so it cannot pass for a flag.
func quoteForShell(rule string) string {
	quoted, _ := syntax.Quote(strings.ReplaceAll(secret.Mask(rule), "\x00", `\x00`), syntax.LangBash) // Only NUL fails.
	return quoted
}

func kindsText(kinds string, p inspect.Part) output.Text {
	switch {
	case len(p.Harms) > 0:
		return output.Bad(kinds)
	case p.IsEveryday():
		return output.Faint(kinds)
	}
	return output.Warn(kinds)
}

func verdictText(v model.Verdict) output.Text {
	switch v {
	case model.VerdictAllow:
		return output.Good(string(v))
	case model.VerdictAsk:
		return output.Warn(string(v))
	case model.VerdictDeny:
		return output.Bad(string(v))
	}
	return output.Info(string(v))
}
