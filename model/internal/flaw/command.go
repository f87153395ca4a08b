package flaw

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// placeholder replaces each wildcard of a pattern, to make an example of the commands that it was written for.
const placeholder = "…"

// command is a Bash or PowerShell rule under examination.
type command struct {
	pattern.Command
	list model.List
	rule model.Rule
	// example is the most natural command that the pattern describes, and line is that command parsed.
	example string
	line    shell.Line
}

func ofCommand(r *rule.Rule) *Flaw {
	c := command{Command: r.Command, list: r.List, rule: r.Rule}
	c.example = strings.Join(c.Literals, placeholder)
	checks := []func() *Flaw{c.spacing, c.exception, c.prefixMarker, c.innerColon}
	if r.Tool == "Bash" {
		c.line = shell.Parse(c.example)
		checks = []func() *Flaw{
			c.spacing, c.exception, c.fragment, c.prefixMarker, c.innerColon, c.operators, c.opaque, c.subcommand,
		}
	}
	for _, check := range checks {
		if f := check(); f != nil {
			return f
		}
	}
	return nil
}

func (c *command) spacing() *Flaw {
	text := strings.TrimSpace(strings.TrimSuffix(c.rule.Specifier, ":*"))
	switch {
	case c.Kind == pattern.Wildcard:
	case text == "":
		return inert("names no command", "The rule names no command.")
	case strings.TrimSpace(c.example) == c.example:
	case c.endsInRefspec():
		return c.literalColon()
	case c.Kind == pattern.Prefix:
		return inert("stray space", "A space before :* or before the command keeps it from matching.").
			instead(c.rule.Tool, text+" *")
	default:
		return inert("stray space", "Claude Code trims the spaces around a command, but not around a rule.").
			instead(c.rule.Tool, text)
	}
	return nil
}

// exception finds a command rule that starts with "!", which negates only in path rules.
func (c *command) exception() *Flaw {
	if !strings.HasPrefix(c.example, "!") || strings.HasPrefix(c.example, "! ") {
		return nil
	}
	advice := "Narrow the rule that it is meant to limit."
	if c.list == model.Allow {
		advice = "Put the command in the ask or deny list."
	}
	return inert("! makes no exception", "Only a Read or Edit rule can start with !. Here it matches only itself. %s",
		advice)
}

func (c *command) fragment() *Flaw {
	const (
		short   = "piece of a command"
		openers = "for while until if case select {"
		closers = "do done then elif else fi esac } ) ;; EOF"
	)
	first, fixed := c.Program()
	first = strings.TrimSuffix(first, ";")
	stem, _ := c.Stem()
	switch {
	case !fixed:
	case wordlist.Has(closers, first) || wordlist.Has(openers, first) && c.line.Invalid:
		return newFlaw(Fragment, Dead, short, "%q belongs to the shell's syntax and starts no complete command here. "+
			"Claude Code judges the commands inside a loop or a test, not its lines.", first)
	case strings.HasPrefix(first, "__NEW_LINE_"):
		return newFlaw(Fragment, Dead, short, "It holds a marker that an older Claude Code saved for a line break.")
	case strings.HasPrefix(first, "#") && len(c.line.Parts) == 0:
		return newFlaw(Fragment, Misses, short, "It is a shell comment, not a command.")
	case c.line.Invalid && (strings.HasSuffix(stem, ` "`) || strings.HasSuffix(stem, ` '`)):
		return newFlaw(Fragment, Misses, short,
			"It is cut off at an opening quote, and matches only where a space follows that quote.")
	}
	return nil
}

// operators finds the rules that reach across a pipe, a list or a redirection, where Claude Code splits the line.
func (c *command) operators() *Flaw {
	switch {
	case c.line.Invalid || !strings.ContainsAny(c.example, "|&;<>") || rule.Sees(c.list, c.Command, c.line):
		return nil
	case c.list == model.Allow:
		return c.allowedOperators()
	case c.list == model.Deny && c.Kind != pattern.Wildcard:
		return nil
	}
	f := newFlaw(Wildcard, Misses, "spans several commands", "Claude Code splits a line at && and ; before it tries "+
		"this rule, which fits no single command. Write a rule for the command that matters.")
	if c.Kind == pattern.Exact {
		f.Code, f.Effect = Inert, Dead
	}
	switch {
	case c.redirects():
		f.Short, f.Cause = "redirections are not matched",
			"Claude Code removes a command's redirections before it tries this rule. Edit and Read rules guard their files."
		return c.withTarget(f)
	case c.line.Piped:
		f.Short, f.Cause = "needs spaces around |", "Claude Code puts a space on each side of | before it tries this rule."
		return f.instead(c.rule.Tool, strings.ReplaceAll(pattern.Escape(c.line.Bare), placeholder, "*"))
	}
	return f
}

// redirects reports whether the example is one command with a redirection.
func (c *command) redirects() bool {
	return len(c.line.Parts) == 1 && strings.ContainsAny(c.example, "<>")
}

// withTarget suggests, as the correction, an Edit rule for the file that the example redirects to.
func (c *command) withTarget(f *Flaw) *Flaw {
	for _, part := range c.line.Parts {
		for _, r := range part.Redirects {
			switch target := strings.ReplaceAll(r.Target.Raw, placeholder, "*"); {
			case !r.Writes || strings.HasPrefix(target, "/dev/tcp"):
			case strings.HasPrefix(target, "~/"):
				return f.instead("Edit", target)
			case strings.HasPrefix(target, "/"):
				return f.instead("Edit", "/"+target)
			}
		}
	}
	return f
}

func (c *command) allowedOperators() *Flaw {
	const advice = " Allow each command by itself."
	if c.Kind != pattern.Wildcard {
		nested := slices.ContainsFunc(c.line.Parts, func(p shell.Part) bool { return p.Nested })
		if nested || !c.line.Piped && !c.line.Grouped && !c.line.Background {
			return nil
		}
		return inert("spans several commands", "No allow rule matches a whole line that has a pipe, ( ) or &."+advice)
	}
	f := newFlaw(Wildcard, Misses, "spans several commands",
		"Claude Code splits a line at |, && and ; before it tries a wildcard, and this fits no single command."+advice)
	if c.redirects() {
		f.Short, f.Cause = "redirections are not matched",
			"Claude Code removes a command's redirections before it tries a wildcard. Leave them out of the rule."
	}
	// After a wildcard, the operator might stand inside quotes. Before the first, it cannot.
	if start := shell.Parse(c.Literals[0] + placeholder); !start.Invalid && len(start.Parts) > 1 {
		f.Code, f.Effect = Inert, Dead
	}
	return f
}

// opaque finds the allow rules for commands that Claude Code never lets a wildcard allow.
func (c *command) opaque() *Flaw {
	// A wildcard after $ may well stand for HOME, which is fine.
	if c.list != model.Allow || c.line.Invalid || c.line.Opaque == "" || c.Kind == pattern.Exact ||
		strings.Contains(c.example, "$"+placeholder) {
		return nil
	}
	// The placeholder itself may be the cause, as where timeout expects a duration and a command.
	if line := shell.Parse(strings.Join(c.Literals, "1 x")); !line.Invalid && line.Opaque == "" {
		return nil
	}
	f := newFlaw(Wildcard, Misses, "only an exact rule works",
		"No wildcard allows a line with %s. Only a rule for the exact line does.", c.line.Opaque)
	stem, ok := c.Stem()
	if ok && strings.ContainsAny(strings.TrimPrefix(stem, "."), "./") && !strings.Contains(stem, "*") {
		return f.instead(c.rule.Tool, pattern.Escape(stem))
	}
	return f
}
