package usage

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// wordSet is a list of words.
type wordSet map[string]bool

func (s wordSet) has(word string) bool { return s[word] }

func words(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// drafter writes the narrow rules that could allow a call. It errs on the side of writing none.
type drafter struct {
	places model.Places
	// destructive words rule out any command or tool that holds one.
	destructive wordSet
	// exactOnly programs and subcommands can be turned to anything by their arguments, so they get no wildcard.
	exactOnly wordSet
	// checkers take no subcommand, and do the same with any arguments.
	checkers wordSet
	// groups are programs and subcommands that a further subcommand follows.
	groups wordSet
	// interpreters run the script that follows them.
	interpreters wordSet
}

func newDrafter(places model.Places) *drafter {
	return &drafter{
		places: places,
		destructive: words(`rm rmdir rmi unlink shred dd mkfs truncate mv chmod chown chgrp kill killall pkill shutdown
			reboot sudo doas su ssh scp rsync crontab launchctl delete del remove destroy drop purge prune wipe erase nuke
			clean cleanup clear flush flushall flushdb reset revert restore rollback discard overwrite force hard push
			publish unpublish deploy release upload send merge rebase apply migrate terminate stop down close cancel
			uninstall revoke login logout token secret secrets credentials password prod production permtui`),
		exactOnly: words(`api exec x dlx run eval install i add ci update upgrade get create edit set config checkout
			switch branch tag gc reflog filter-branch update-ref submodule bisect clone cp tool sync
			curl wget sed awk find tee tar ln env printenv export xargs psql mysql sqlite3 redis-cli mongosh echo printf cat
			nc ncat netcat socat telnet ftp sftp deno lua osascript pwsh powershell open touch`),
		checkers: words(`pytest jest vitest mocha rspec phpunit tsc eslint prettier stylelint mypy pyright flake8 pylint
			black isort gofmt goimports staticcheck rustfmt rubocop shellcheck hadolint yamllint markdownlint mkdir`),
		groups: words(`gh glab aws az gcloud compose container image volume network system stash remote worktree mod pr
			issue repo workflow rollout`),
		interpreters: words(`python python3 node ruby perl php bash sh zsh tsx`),
	}
}

// need is one thing that a call needs allowed, as the rules that would do it. Either may be empty.
type need struct {
	// command is the part of a command line that the need stands for.
	command string
	// wide has a wildcard, and exact has none.
	wide, exact string
}

// needs returns a need for each part of a command line, and one for a call of another tool.
func (d *drafter) needs(call model.Call) []need {
	switch {
	case call.Tool == "Bash":
		parts := shell.Parse(call.Subject()).Parts
		needs := make([]need, 0, len(parts))
		for _, p := range parts {
			if forms := p.AllowForms(); len(forms) > 0 {
				needs = append(needs, d.command(p, forms[len(forms)-1].Text))
			}
		}
		return needs
	case call.Tool == "Read":
		return []need{{wide: d.folder(call.Subject())}}
	case call.Tool == "WebFetch":
		if host := pattern.Host(call.Subject()); host != "" && !strings.Contains(host, "*") {
			return []need{{exact: "WebFetch(domain:" + host + ")"}}
		}
	case call.Tool == "Skill" && isName(call.Subject()):
		return []need{{exact: "Skill(" + call.Subject() + ")"}}
	case call.Tool == "WebSearch" || strings.HasPrefix(call.Tool, model.MCPPrefix) && reads(call.Tool):
		return []need{{exact: call.Tool}}
	}
	return nil
}

// command drafts for one part of a line, whose plainest text is given.
func (d *drafter) command(p shell.Part, text string) need {
	const longestExact = 120
	n := need{command: p.Text}
	if len(text) <= longestExact && !strings.ContainsAny(text, "*\n\x00") {
		n.exact = "Bash(" + pattern.Escape(text) + ")"
	}
	fields := strings.Fields(text)
	if length := d.stemLength(fields); length > 0 && !strings.ContainsAny(strings.Join(fields[:length], " "), `*"'\()$`) {
		n.wide = "Bash(" + strings.Join(fields[:length], " ") + " *)"
	}
	return n
}

// stemLength returns how many of a command's first words say what it does, or 0 if it takes all of them.
func (d *drafter) stemLength(fields []string) int {
	at := slices.IndexFunc(fields, func(w string) bool { return !strings.Contains(w, "=") })
	if at < 0 {
		return 0
	}
	program, next := path.Base(fields[at]), append(slices.Clone(fields[at+1:]), "", "")
	switch {
	case d.exactOnly[program]:
		return 0
	case d.checkers[program] || strings.Contains(fields[at], "/") && strings.HasSuffix(program, ".sh"):
		return at + 1
	case d.interpreters[program] && path.Ext(next[0]) != "" && next[0][0] != '-', program == "npx" && d.checkers[next[0]]:
		return at + 2
	case next[0] == "run" && (d.checkers[next[1]] || isName(next[1]) && wordlist.Has("npm pnpm yarn bun", program)):
		return at + 3
	case program == "git" && next[0] == "add", program == "kubectl" && next[0] == "get":
		return at + 2
	case d.interpreters[program] || program == "npx" || !isName(next[0]) || d.exactOnly[next[0]] && program != "gh":
		return 0
	case !d.groups[program] && !d.groups[next[0]]:
		return at + 2
	case isName(next[1]) && !d.exactOnly[next[1]] && next[0] != "api" &&
		(!wordlist.Has("aws az gcloud", program) || reads(next[1])):
		return at + 3
	}
	return 0
}

// isName reports whether a word can be a subcommand, as opposed to an option, a file or a value.
func isName(word string) bool {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_:", r)
	}
	return word != "" && unicode.IsLetter(rune(word[0])) && !strings.ContainsFunc(word, odd)
}

// nameWords splits text at whatever is no letter, and where a capital follows a small letter.
func nameWords(text string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range text {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return letterRuns(spaced.String())
}

func letterRuns(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// reads reports whether the name of an MCP tool or a subcommand says that it only looks.
func reads(name string) bool {
	const looking = `get list ls search read find view show describe fetch lookup resolve status docs snapshot screenshot`
	own := nameWords(name[strings.LastIndex(name, "__")+1:])
	return slices.ContainsFunc(own, func(w string) bool { return wordlist.Has(looking, w) }) &&
		!slices.ContainsFunc(own, func(w string) bool { return wordlist.Has("and or create update write replace", w) })
}

// harmful reports whether a drafted rule is for something that cannot be taken back, or that reaches other people.
func (d *drafter) harmful(r model.Rule) bool {
	if r.Tool == "WebFetch" {
		return false
	}
	fields := strings.Fields(r.Specifier)
	sends := func(w string) bool {
		return wordlist.Has("-d -F -T --request --form --json", w) || strings.HasPrefix(w, "-X") || strings.HasPrefix(w, "--data")
	}
	undoes := func(w string) bool { return wordlist.Has("-f -D -d -- . --amend --no-verify", w) }
	return slices.ContainsFunc(nameWords(r.String()), d.destructive.has) ||
		(slices.Contains(fields, "curl") || slices.Contains(fields, "api")) && slices.ContainsFunc(fields, sends) ||
		slices.Contains(fields, "git") && !slices.Contains(fields, "add") && slices.ContainsFunc(fields, undoes)
}

// folder returns the rule for reading the folder of a file, unless that is hidden, the system's or all of home.
func (d *drafter) folder(file string) string {
	const shallowest = 2
	dir := filepath.Dir(d.places.Expand(file))
	names := pattern.Names(filepath.ToSlash(dir))
	_, holdsHome := model.Below(dir, d.places.Home)
	if holdsHome || len(names) < shallowest || wordlist.Has("etc proc sys dev root run", names[0]) ||
		slices.ContainsFunc(names, func(name string) bool { return name[0] == '.' }) {
		return ""
	}
	return "Read(" + d.places.PathPattern(dir) + "/**)"
}
