package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
)

// runners holds, by program, the ways to start a command whose further words are code or another command.
var runners = sync.OnceValue(func() map[string][]string {
	byProgram := map[string][]string{}
	for way := range strings.SplitSeq(runnerList, ",") {
		words := strings.Fields(way)
		byProgram[words[0]] = append(byProgram[words[0]], strings.Join(append([]string{""}, words[1:]...), " "))
	}
	return byProgram
})

const runnerList = `bash -c, bash, sh -c, sh, zsh -c, fish -c, dash -c, ksh -c, pwsh -Command, powershell -Command,
	cmd /c, python -c, python, node -e, node, deno eval, deno run, bun -e, tsx, ruby -e, perl -e, php -r, lua -e,
	osascript -e, npx, npx -y, bunx, uvx, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, uv run, pipx run,
	poetry run, pipenv run, bundle exec, devbox run, direnv exec, mise exec, sudo, doas, su -c, ssh, env, xargs,
	timeout, time, nice, nohup, command, Invoke-Expression, iex, Start-Process`

// checkReach reports an allow rule that allows far more than a command, and one that auto mode suspends.
func (c *checker) checkReach(r *rule) []Finding {
	if r.List != model.Allow {
		return nil
	}
	var findings []Finding
	if what := anyCode(r); what != "" {
		findings = append(findings, about(r.Entry, Broad, Warning, "runs any code", "This allows "+what+", so an agent "+
			"can run any code without asking, and can get around deny rules that way. Allow the commands that you need."))
	} else if runsPermtui(r) {
		findings = append(findings, about(r.Entry, Broad, Warning, "lets an agent run permtui", "This lets an agent "+
			"change your permissions with permtui, without asking. Allow only the commands that read, such as permtui list."))
	}
	if why := r.suspension(); why != "" && c.settings.Disabling(model.ModeAuto) == nil {
		findings = append(findings, about(r.Entry, Suspended, Note, "suspended in auto mode",
			why+" The classifier decides its calls there; the other modes use the rule."))
	}
	return findings
}

// anyCode names what an allow rule matches that runs arbitrary code, or returns "".
func anyCode(r *rule) string {
	if r.kind == toolRule && among("Bash PowerShell Monitor", r.Tool) {
		return "every command"
	} else if r.kind != commandRule || r.command.Kind == pattern.Exact {
		return ""
	}
	start := r.command.Literals[0]
	if start == "" {
		return "any program"
	}
	for _, program := range programs(r) {
		for _, way := range runners()[bareName(program)] {
			for _, code := range []string{"", ".py", ".js", ".sh"} {
				if r.command.Match(program + way + " " + anything + code) {
					return fmt.Sprintf("%q", program+way+" …"+code)
				}
			}
		}
	}
	return ""
}

// programs returns how a command rule's matches can start, up to the end of the program's name. Where a wildcard cuts
// the name short, they are its completions among the runners and permtui.
func programs(r *rule) []string {
	start := r.command.Literals[0]
	words := strings.Split(start, " ")
	at := slices.IndexFunc(words, func(w string) bool { return !strings.Contains(w, "=") })
	if at < 0 {
		return nil
	}
	written := strings.Join(words[:at+1], " ")
	found := []string{written}
	if written == start && r.command.Kind == pattern.Wildcard {
		typed := words[at][strings.LastIndexByte(words[at], '/')+1:]
		for way := range strings.SplitSeq(runnerList+", permtui", ",") {
			if rest, ok := strings.CutPrefix(strings.Fields(way)[0], typed); ok && typed != "" {
				found = append(found, written+rest)
			}
		}
	}
	return found
}

// bareName strips what hides a program: assignments, its folder, its version and ".exe".
func bareName(program string) string {
	name := path.Base(program[strings.LastIndexByte(program, ' ')+1:])
	return strings.TrimRight(strings.TrimSuffix(strings.Trim(name, `"'`), ".exe"), "0123456789.")
}

// runsPermtui reports whether an allow rule matches a use of permtui that changes settings.
func runsPermtui(r *rule) bool {
	const changing = "add remove move set unset undo"
	if r.kind != commandRule {
		return false
	}
	for _, program := range programs(r) {
		if bareName(program) != "permtui" {
			continue
		}
		arguments := strings.Fields(strings.TrimPrefix(r.command.Literals[0], program))
		if r.command.Match(program+" add "+anything) ||
			slices.ContainsFunc(arguments, func(w string) bool { return among(changing+" reset uninstall", w) }) {
			return true
		}
	}
	return false
}
