package shell

import "strings"

// names is a list of words separated by white space. Searching the text needs no table to be built at start-up.
type names string

func (n names) has(word string) bool {
	if word == "" || strings.ContainsAny(word, " \t\n") {
		return false
	}
	for list, from := string(n), 0; ; {
		i := strings.Index(list[from:], word)
		if i < 0 {
			return false
		}
		start, end := from+i, from+i+len(word)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return true
		}
		from = start + 1
	}
}

// The lists hold what Claude Code was seen to do, and its own may be longer.
const (
	// safeVariables may be assigned before a command without hiding it from allow rules.
	safeVariables names = `CI NODE_ENV TZ TERM COLORTERM NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLUMNS LINES
		LS_COLORS LSCOLORS GREP_COLOR GREP_COLORS GCC_COLORS TIME_STYLE BLOCKSIZE BLOCK_SIZE LANGUAGE CHARSET LC_TIME
		GOOS GOARCH CGO_ENABLED GO111MODULE GOEXPERIMENT RUST_BACKTRACE RUST_LOG PYTHONUNBUFFERED
		PYTHONDONTWRITEBYTECODE PYTEST_DEBUG PYTEST_DISABLE_PLUGIN_AUTOLOAD GIT_TERMINAL_PROMPT DEBIAN_FRONTEND
		ANTHROPIC_API_KEY`

	// localeVariables are safe with C, POSIX or a UTF-8 locale.
	localeVariables names = `LANG LC_ALL LC_CTYPE`

	// knownVariables may stand inside quoted text without making a line opaque.
	knownVariables names = `USER PWD PATH OLDPWD SHELL LOGNAME HOSTNAME UID EUID PPID RANDOM SECONDS LINENO TMPDIR
		BASH_VERSION BASHPID SHLVL ? $ #`

	// shellVariables change how later commands are found or run, so setting one makes a line opaque.
	shellVariables names = `PATH HOME SHELL IFS LANG LC_ALL CDPATH ENV BASH_ENV PS4 LD_PRELOAD LD_LIBRARY_PATH
		PWD SHLVL TMPDIR`

	// wrappers run their arguments as a command, and every rule sees past them.
	wrappers names = `timeout time nice nohup stdbuf command builtin noglob`

	// readOnlyWrappers are the wrappers under which a read-only command still needs no rule.
	readOnlyWrappers names = `timeout command builtin noglob`

	// evaluators run other commands in a way that makes a line opaque.
	evaluators names = `eval source . exec trap nocorrect watch setsid ionice flock alias hash coproc enable fc let
		strace ltrace chrt taskset script unshare nsenter`

	// findActions make find run commands or change files.
	findActions names = `-exec -execdir -ok -okdir -delete -fprint -fprint0 -fprintf -fls -files0-from`

	// findPaths are the tests of find whose value is checked as a path.
	findPaths names = `-newer -anewer -cnewer -samefile -path -ipath -wholename -iwholename -lname -ilname`

	// readers have their operands checked against the workspace and Read rules.
	readers names = `cd ls cat head tail wc stat diff cmp comm cut rev paste column od hexdump strings nl tac fold find
		sort uniq base64 file grep egrep fgrep rg fd fdfind jq awk gawk md5sum sha1sum sha256sum fmt pr expand unexpand
		tsort`

	// writers have their operands checked against the workspace and Edit rules.
	writers names = `touch mkdir rm rmdir cp mv tee sed`

	// fileCommands are the writers that acceptEdits and auto mode run without a rule.
	fileCommands names = `mkdir touch rm rmdir cp sed`

	// xargsHides are the programs, beside the writers, whose allow rules do not cover them after xargs.
	xargsHides names = `awk gawk sort uniq rg fd find jq`

	// shells take a line after -c, in which Claude Code looks for critical removals.
	shells names = `sh bash zsh dash`
)

// runner describes the arguments of a program that runs another command. Deny and ask rules also match that inner
// command, and allow rules do not.
func runner(program string) (valueOptions names, operands int, ok bool) {
	switch program {
	case "env":
		return `-u -C --unset --chdir`, 0, true
	case "sudo", "doas":
		return `-u -g -h -p -C -D -R -T -U --user --group`, 0, true
	case "xargs":
		return `-I -n -P -L -s -d -E -a`, 0, true
	case "watch", "ionice":
		return `-n -c --interval`, 0, true
	case "strace", "ltrace":
		return `-o -e -p -s`, 0, true
	case "flock", "chrt", "taskset":
		return `-w -E --timeout`, 1, true
	case "exec", "setsid", "nocorrect", "script", "unshare", "nsenter":
		return ``, 0, true
	}
	return "", 0, false
}
