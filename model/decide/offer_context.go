package decide

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
	"permtui/model/kind"
	"permtui/model/secret"
)

const (
	// nonProductionFolders are folder names that suggest a production counterpart, as infra/dev suggests infra/prod.
	nonProductionFolders = "dev development staging stage sandbox qa preview scratch"
	// targetWords are words that, in a variable's name, suggest that it chooses what a command acts on.
	targetWords = `ENV ENVIRONMENT STAGE STACK PROFILE CONTEXT WORKSPACE NAMESPACE KUBECONFIG DATABASE DB URL HOST DRY
		PGHOST PGDATABASE`
)

// lineContext is what the earlier commands of a line have set up for a later one. A rule for the later command would
// allow it without any of this.
type lineContext struct {
	// moved reports that the command does not run in the start folder, and folder is that folder's name, if known.
	moved  bool
	folder string
	// variables holds the names that were assigned or exported.
	variables []string
	// commands holds the most recent commands that neither change folder nor set variables.
	commands []shell.Part
}

func (e *Engine) startOfLine(cwd string) lineContext {
	if cwd == "" || e.system.Same(cwd, e.settings.Places.Cwd) {
		return lineContext{}
	}
	return lineContext{moved: true, folder: e.system.Base(cwd)}
}

func (c *lineContext) add(p shell.Part) {
	const mostRemembered = 16 // Keeps the work linear in a long line.
	switch words := p.Words; {
	case len(words) == 0:
		c.variables = append(c.variables, variableNames(p.Assigns)...)
	case wordlist.Has("cd pushd popd", p.Program()):
		c.moved, c.folder = true, path.Base(strings.Trim(words[len(words)-1].Raw, `"'`))
	case wordlist.Has("export declare typeset unset", p.Program()):
		c.variables = append(c.variables, variableNames(words[1:])...)
	default:
		c.commands = append(c.commands, p)
	}
	c.variables = c.variables[max(len(c.variables)-mostRemembered, 0):]
	c.commands = c.commands[max(len(c.commands)-mostRemembered, 0):]
}

func variableNames(words []shell.Word) []string {
	var names []string
	for _, w := range words {
		if name, _, _ := strings.Cut(w.Raw, "="); !strings.HasPrefix(name, "-") {
			names = append(names, name)
		}
	}
	return names
}

// hasWordOf reports whether any run of letters in a name is in a list.
func hasWordOf(list, name string) bool {
	words := strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) })
	return wordlist.HasAny(list, words)
}

// whyContextMatters explains why a rule for a command's text would be unsafe: the command may be safe only because of
// its variables, folder, input or earlier commands, which a rule ignores. It returns "" if they do not matter.
func (e *Engine) whyContextMatters(p shell.Part, text string, before lineContext) string {
	dropped := slices.DeleteFunc(slices.Clone(p.Assigns), func(w shell.Word) bool { return strings.Contains(text, w.Raw) })
	variables := append(variableNames(dropped), before.variables...)
	hasInput := p.IsPipedInto() || slices.ContainsFunc(p.Redirects, func(r shell.Redirect) bool { return !r.Writes })
	if len(variables) == 0 && !before.moved && !hasInput && len(before.commands) == 0 {
		return ""
	}
	alone := e.inspector().Line(text)
	part, harmful, command := alone.Main(), alone.IsHarmful(), "A rule for `"+secret.Mask(text)+"`"
	for _, name := range variables {
		if harmful || !alone.IsEveryday() && hasWordOf(targetWords, name) {
			return command + " would allow it with any value of " + secret.Mask(name) + "."
		}
	}
	switch {
	case before.moved && harmful:
		return command + " would allow it in every folder, and it " + secret.Mask(part.Reason) + "."
	case !alone.IsEveryday() && hasWordOf(nonProductionFolders, strings.ToLower(before.folder)):
		return command + " would allow it in every folder, not only in " + before.folder + "."
	case hasInput && harmful,
		p.IsPipedInto() && part.UsesInput && slices.ContainsFunc(reach.Through(exactPattern(text)), takesInput):
		return command + " would allow it with any input."
	case !harmful:
		return ""
	}
	for _, earlier := range slices.Backward(before.commands) {
		if e.mayChooseTarget(earlier, p) {
			return command + " would allow it without `" + secret.Mask(earlier.Text) + "` before it, and it " +
				secret.Mask(part.Reason) + "."
		}
	}
	return ""
}

// mayChooseTarget reports whether a command may decide what a later one acts on, as "kubectl config use-context dev",
// "source .env.test" and "git switch scratch" do.
func (e *Engine) mayChooseTarget(earlier, later shell.Part) bool {
	report := e.inspector().Line(earlier.Text)
	return report.Has(kind.Unknown) || report.Has(kind.Edit) && earlier.Program() == later.Program()
}

// powerShellNeed returns the Need for one command of a PowerShell call. It has no rule if the command is harmful and
// follows another, which may have chosen its folder, its input or its target.
func (j *judgement) powerShellNeed(command string) Need {
	alone := j.Inspect(model.NewCall(toolPowerShell, command))
	if !alone.IsHarmful() || command == j.req.parts[0].Text {
		return commandNeed(toolPowerShell, command, strings.Fields(command))
	}
	return Need{
		Command: command, dependsOnContext: true,
		refusal: "A rule for `" + secret.Mask(command) + "` would allow it without the commands before it, and it " +
			secret.Mask(alone.Main().Reason) + ".",
	}
}

func exactPattern(text string) pattern.Command {
	return pattern.Command{Kind: pattern.Exact, Literals: pattern.Glob{text}}
}

func takesInput(e reach.Example) bool { return e.Input != "" }
