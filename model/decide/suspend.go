package decide

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// launchers are the commands that run any code they are given. These are the ones whose allow rules Claude Code was
// seen to suspend in auto mode.
var launchers = [...]string{
	"python", "py", "pypy", "node", "nodejs", "deno", "tsx", "bun", "ruby", "perl", "php", "lua", "tclsh", "expect",
	"osascript", "npx", "pnpx", "bunx", "bash", "sh", "zsh", "fish", "dash", "ash", "ksh", "mksh", "csh", "tcsh", "pwsh",
	"powershell", "cmd", "busybox", "ssh", "sudo", "doas", "su", "pkexec", "chroot", "env", "eval", "exec", "xargs",
	"parallel", "timeout", "nohup", "nice", "time", "command", "stdbuf", "strace",
	"npm run", "yarn run", "pnpm run", "bun run", "deno run", "deno task", "deno eval", "npm exec", "yarn exec",
	"pnpm exec", "npm x", "bun x", "yarn dlx", "pnpm dlx", "pnpm tsx",
}

// powerShellLaunchers are the cmdlets that run any code they are given.
const powerShellLaunchers = "invoke-expression invoke-command start-process start-job"

// Suspended says in a sentence why auto mode ignores an entry. It is empty if auto mode uses it, and for any entry
// but an allow rule. Plan mode ignores the same rules while it uses the classifier.
func Suspended(s *model.Settings, entry model.Entry) (why string) {
	r, err := model.ParseRule(entry.List, entry.Text)
	if entry.List != model.Allow || err != nil {
		return ""
	}
	return suspension(r, s.On(model.ClassifyAllShell))
}

// Suspended calls the package's Suspended with the engine's settings.
func (e *Engine) Suspended(entry model.Entry) (why string) { return Suspended(e.settings, entry) }

func suspension(r model.Rule, classifyAll bool) string {
	switch tool := model.CurrentName(r.Tool); {
	case tool == toolAgent || tool == toolMonitor:
		return "Auto mode suspends every allow rule for " + tool + "."
	case tool != toolBash && tool != toolPowerShell:
		return ""
	case classifyAll:
		return "With classifyAllShell, auto mode suspends every shell allow rule."
	case r.Bare() || strings.HasPrefix(strings.TrimSpace(r.Specifier), "*"):
		return "Auto mode suspends this rule, because it allows any program."
	}
	if launcher := launcherOf(r); launcher != "" {
		return "Auto mode suspends this rule, because it lets " + launcher + " run any code."
	}
	return ""
}

// launcherOf returns the interpreter or launcher, such as "python" or "npm run", through which a Bash or PowerShell
// rule allows any code. It returns "" if the rule has none, or names exactly what it runs.
func launcherOf(r model.Rule) string {
	if r.Tool != toolBash && r.Tool != toolPowerShell {
		return ""
	}
	text, open := strings.CutSuffix(r.Specifier, ":*")
	words := skipAssignments(strings.Fields(text))
	if r.Tool == toolPowerShell && len(words) > 0 && wordlist.Has(powerShellLaunchers, pattern.PowerShell(words[0])) {
		return words[0]
	}
	if open {
		words = append(words, "*")
	}
	return unrestrictedLauncher(words)
}

func skipAssignments(words []string) []string {
	for len(words) > 0 && strings.Index(words[0], "=") > 0 {
		words = words[1:]
	}
	return words
}

func unrestrictedLauncher(words []string) string {
	if len(words) == 0 {
		return ""
	}
	program := strings.TrimSuffix(strings.ToLower(words[0][strings.LastIndexByte(words[0], '/')+1:]), ".exe")
	found, rest := "", words
	for _, launcher := range launchers {
		name, verb, _ := strings.Cut(launcher, " ")
		switch {
		case verb == "" && abbreviates(program, name):
			return launcher
		case strings.TrimRight(program, "0123456789.*") != name:
		case verb == "":
			found, rest = launcher, words[1:]
		case len(words) > 1 && abbreviates(words[1], verb):
			return launcher
		case len(words) > 1 && words[1] == verb:
			found, rest = launcher, words[2:]
		}
	}
	if found == "timeout" && len(rest) > 0 && rest[0][0] >= '0' && rest[0][0] <= '9' {
		rest = rest[1:]
	}
	if found != "" && (strings.HasSuffix(program, "*") || allowsAnyCode(skipAssignments(rest))) {
		return found
	}
	return ""
}

// abbreviates reports whether a word is the start of a name followed by a star, as "pyth*" is for "python".
func abbreviates(word, name string) bool {
	start, _, starred := strings.Cut(word, "*")
	return starred && start != "" && strings.HasPrefix(name, start)
}

// allowsAnyCode reports whether the arguments after a launcher in a rule still let it run any code.
func allowsAnyCode(args []string) bool {
	exact := !slices.ContainsFunc(args, func(a string) bool { return strings.Contains(a, "*") })
	switch {
	case len(args) == 0 || strings.HasPrefix(strings.TrimLeft(args[0], "./~"), "*"):
		return true
	case args[0] == "-m" && len(args) > 1:
		return !exact && (!strings.Contains(args[1], ".") || strings.Contains(args[1], "*"))
	case args[0] == "-e" || args[0] == "-c":
		return !exact || len(args) == 1
	}
	return strings.HasPrefix(args[0], "-") || unrestrictedLauncher(args) != ""
}

// ReadOnly reports whether every part of a command line is one that Claude Code runs in any mode without a rule, so
// that auto mode's classifier never sees it. It does not look at where the line's paths lead.
func ReadOnly(command string) bool {
	line := shell.Parse(command)
	changes := func(p shell.Part) bool {
		return !p.ReadOnly() || slices.ContainsFunc(p.Redirects, func(r shell.Redirect) bool {
			return r.Writes && r.Target.Value != "/dev/null"
		})
	}
	return len(line.Parts) > 0 && line.Opaque == "" && !slices.ContainsFunc(line.Parts, changes)
}
