package lint

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/internal/wordlist"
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
	cmd /c, python -c, python -m, python, node -e, node, deno eval, deno run, bun -e, tsx, ruby -e, perl -e, php -r, lua -e,
	osascript -e, npx, npx -y, bunx, uvx, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, uv run, pipx run,
	poetry run, pipenv run, bundle exec, devbox run, direnv exec, mise exec, sudo, doas, su -c, ssh, env, xargs,
	timeout, time, nice, nohup, command, Invoke-Expression, iex, Start-Process, go run, docker run,
	docker run --rm, docker exec, docker exec -it, podman run, podman exec, kubectl exec`

// broad reports an allow rule that allows far more than a command.
func broad(r *checkedRule) []Finding {
	if r.List != model.Allow {
		return nil
	} else if what := anyCode(r); what != "" {
		return []Finding{about(r.Entry, Broad, Warning, "runs any code", "This allows "+what+", so an agent can run "+
			"any code without asking, and can get around deny rules that way. Allow the commands that you need.")}
	} else if runsPermtui(r) {
		return []Finding{about(r.Entry, Broad, Warning, "lets an agent run permtui", "This lets an agent change your "+
			"permissions with permtui, without asking. Allow only the commands that read, such as permtui list.")}
	}
	return nil
}

// anyCode names what an allow rule matches that runs arbitrary code, or returns "".
func anyCode(r *checkedRule) string {
	if r.Kind == rule.Tool && wordlist.Has("Bash PowerShell Monitor", r.Tool) {
		return "every command"
	} else if r.Kind != rule.Command || r.Command.Kind == pattern.Exact {
		return ""
	}
	start := r.Command.Literals[0]
	if start == "" {
		return "any program"
	}
	for _, program := range programs(r) {
		for _, way := range runners()[bareName(program)] {
			// Nearly every build tool can be made to run code, so a rule for all of one, such as npm *, is let be.
			if way != "" && way[1] != '-' && strings.TrimSpace(start) == program && r.suspension() == "" {
				continue
			}
			for _, code := range []string{"", ".py", ".js", ".sh"} {
				if r.Command.Match(program + way + " " + rule.Anything + code) {
					return fmt.Sprintf("%q", program+way+" …"+code)
				}
			}
		}
	}
	return ""
}

// programs returns how a command rule's matches can start, up to the end of the program's name. Where a wildcard cuts
// the name short, they are its completions among the runners and permtui.
func programs(r *checkedRule) []string {
	const (
		// leaders stand before the program that they run.
		leaders      = "sudo doas env xargs nohup nice time command go uv poetry run"
		mostPrograms = 16
	)
	start := r.Command.Literals[0]
	words := strings.Split(start, " ")
	var found []string
	for at, word := range words {
		if strings.Contains(word, "=") {
			continue
		}
		written := strings.Join(words[:at+1], " ")
		found = append(found, written)
		typed := word[strings.LastIndexByte(word, '/')+1:]
		if typed != "" && written == start && r.Command.Kind == pattern.Wildcard {
			for _, name := range append(slices.Sorted(maps.Keys(runners())), "permtui") {
				if rest, ok := strings.CutPrefix(name, typed); ok {
					found = append(found, written+rest)
				}
			}
		}
		if !wordlist.Has(leaders, word) || len(found) > mostPrograms {
			break
		}
	}
	return found
}

// bareName strips what hides a program: assignments, its folder, its version and ".exe".
func bareName(program string) string {
	name := path.Base(program[strings.LastIndexByte(program, ' ')+1:])
	return strings.TrimRight(strings.TrimSuffix(strings.Trim(name, `"'`), ".exe"), "0123456789.")
}
