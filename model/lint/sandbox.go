package lint

import (
	"fmt"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
)

// checkExclusion returns the findings about an entry of sandbox.excludedCommands.
func (c *checker) checkExclusion(e *model.Entry) []Finding {
	if r, err := model.ParseRule(model.Allow, e.Text); err == nil && r.Tool == "Bash" && !r.Bare() {
		return []Finding{
			about(e, Inert, Warning, "takes no Bash( )", "An excluded command is a pattern alone, so this matches nothing. "+
				"Did you mean "+r.Specifier+"?").fixedBy(c.exclusionFix(e, r.Specifier)),
		}
	}
	if example := runsAnyCode(e.Text); example != "" {
		return []Finding{about(e, Broad, Warning, "runs any code outside",
			fmt.Sprintf("This takes any code out of the sandbox, as in `%s`. Exclude only the commands that need it.", example))}
	}
	if pattern.NewCommand(e.Text).Kind == pattern.Exact && !strings.Contains(e.Text, " ") {
		f := about(e, MisplacedWildcard, Warning, "only the bare command", fmt.Sprintf(
			"This excludes %s only when it has no arguments; any other use stays in the sandbox. \"%s *\" excludes them all",
			e.Text,
			e.Text,
		))
		if example := runsAnyCode(e.Text + " *"); example != "" {
			f.Message += fmt.Sprintf(", and with them any code, as in `%s`", example)
		}
		f.Message += "."
		return []Finding{f.fixedBy(c.exclusionFix(e, e.Text+" *"))}
	}
	return nil
}

func (c *checker) exclusionFix(e *model.Entry, meant string) *Fix {
	if runsAnyCode(meant) != "" {
		return nil
	}
	return manualFix(c.settings.Replace(*e, meant, e.Scope))
}

// runsAnyCode returns a command that a pattern matches and that runs whatever code it is given, or "".
func runsAnyCode(text string) string {
	c := pattern.NewCommand(text)
	for _, h := range reach.Through(c) {
		if !h.Rare && !h.Unlikely && h.Danger >= reach.RunsInput {
			return h.Command
		}
	}
	return ""
}

// anyDomain reports an allowed domain that stands for every host, or for a whole top-level domain.
func anyDomain(e *model.Entry) []Finding {
	host, _, _ := strings.Cut(e.Text, ":")
	if !strings.HasPrefix(host, "*") || strings.Count(host, ".") > 1 {
		return nil
	}
	return []Finding{about(e, Broad, Warning, "any host",
		"Sandboxed commands can then send data to any host without asking. Name the hosts that they need.")}
}
