package programs

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"permtui/model/internal/wordlist"
)

const (
	// alarming words suggest harm in the name of a task, a script, a subcommand or an MCP tool.
	alarming = `rm rmdir rmi unlink shred truncate kill shutdown reboot sudo ssh delete del remove destroy drop purge prune
		wipe erase nuke clean cleanup clear flush reset revert restore rollback discard overwrite force hard push publish
		unpublish deploy release upload send merge apply migrate seed terminate stop down close cancel uninstall revoke login
		logout token secret secrets credentials password prod production live staging ship`
	// routines start the names of the tasks that build or check a project.
	routines = `build test tests lint check checks fmt format typecheck type types tsc compile vet verify validate spec unit
		coverage cover bench dev docs doc assemble package all analyze clippy eslint prettier jest vitest`
	// looking words say that a tool only reads, unless a changing or an alarming one stands beside them.
	looking  = `get list ls search read find view show describe fetch lookup resolve status docs snapshot screenshot`
	changing = `and or create update write replace set add edit run exec execute eval evaluate post put mark`

	// harmlessVariables change what a command prints or builds for, and not what it runs or where it connects.
	harmlessVariables = `CI TZ TERM LANG LC_ALL NO_COLOR FORCE_COLOR COLUMNS DEBUG VERBOSE PORT NODE_ENV RAILS_ENV RACK_ENV
		MIX_ENV APP_ENV GOOS GOARCH CGO_ENABLED RUST_LOG RUST_BACKTRACE PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE`
	// loadingVariables make a command load or start other code.
	loadingVariables = `LD_PRELOAD LD_LIBRARY_PATH DYLD_INSERT_LIBRARIES BASH_ENV NODE_OPTIONS PYTHONSTARTUP PERL5OPT RUBYOPT
		GIT_SSH GIT_SSH_COMMAND GIT_EXTERNAL_DIFF GIT_ASKPASS`

	secretFolders = `.ssh .aws .gnupg .kube .azure .docker .password-store .secrets secrets gcloud Keychains`
	secretFiles   = `.env .envrc .netrc .npmrc .pypirc .pgpass .git-credentials .credentials.json .claude.json .vault-token
		credentials credentials.json secrets.json secrets.yaml secrets.yml master.key id_rsa id_ecdsa id_ed25519 environ
		.bash_history .zsh_history`
	secretEndings = `.pem .key .p12 .pfx .keystore .jks .tfstate`
	templates     = `.example .sample .template .dist .defaults`
	// startupFiles are run, or trusted, by a later shell or session.
	startupFiles = `.bashrc .bash_profile .profile .zshrc .zshenv .zprofile .gitconfig .mcp.json authorized_keys sudoers
		managed-settings.json`
)

// unknown returns the effects of words that the catalogue does not hold.
func unknown(words []string) Effects {
	if slices.ContainsFunc(words, func(word string) bool { return holds(nameWords(word), alarming) }) {
		return Unknown | Suspect
	}
	return Unknown
}

// isRoutine reports whether a task's name says that it builds or checks the project.
func isRoutine(name string) bool {
	words := nameWords(name)
	return len(words) > 0 && wordlist.Has(routines, words[0]) && !holds(words, alarming) &&
		!strings.ContainsAny(name, "=./")
}

// OfTool judges an MCP tool by its name, which is all that permtui knows of it.
func OfTool(name string) Effects {
	own := name[strings.LastIndex(name, "__")+1:]
	if words := nameWords(own); holds(words, looking) && !holds(words, changing) && !holds(words, alarming) {
		return Fetches
	}
	return unknown([]string{own})
}

// OfPath returns Secrets for the path of a credential, and Permissions for that of a file which sets what runs later.
func OfPath(file string) Effects {
	if !strings.ContainsAny(file, "./_") || strings.ContainsAny(file, " \n") && !strings.Contains(file, "/") {
		return 0
	}
	names := strings.FieldsFunc(file, func(r rune) bool { return strings.ContainsRune(`/\=@:`, r) })
	if len(names) == 0 {
		return 0
	}
	base := names[len(names)-1]
	var e Effects
	if !wordlist.Has(templates, path.Ext(base)) && (holds(names, secretFolders) || wordlist.Has(secretFiles, base) ||
		strings.HasPrefix(base, ".env.") || wordlist.Has(secretEndings, path.Ext(base)) || file == "/etc/shadow") {
		e = Secrets
	}
	if wordlist.Has(startupFiles, base) || strings.Contains(file, ".git/hooks") || strings.Contains(file, ".git/config") ||
		slices.Contains(names, ".claude") &&
			(base == ".claude" || strings.HasPrefix(base, "settings") || holds(names, "hooks permtui")) {
		e |= Permissions
	}
	return e
}

// File is a path, with what it means to read it (Secrets) or to write it.
type File struct {
	Path    string
	Effects Effects
}

// SensitiveFiles returns a file of each kind that no rule for a whole folder should open, the worst first.
func SensitiveFiles() []File {
	var all []File
	for file := range strings.FieldsSeq(`~/.local/bin/git ~/bin/git /usr/local/bin/git /etc/profile ~/.ssh/authorized_keys
		~/.config/fish/config.fish ~/Library/LaunchAgents/any.plist`) {
		all = append(all, File{file, RunsCode})
	}
	for file := range strings.FieldsSeq(anySecret + ` ~/.aws/credentials ~/.gnupg/secring.gpg ~/.kube/config ~/.netrc
		~/.docker/config.json ~/.config/gh/hosts.yml ~/.config/gcloud/credentials.db ~/.azure/msal_token_cache.json
		~/.claude/.credentials.json ~/Library/Keychains/login.keychain-db /etc/shadow /proc/self/environ`) {
		all = append(all, File{file, Secrets})
	}
	return all
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && name != "" &&
		!strings.ContainsFunc(name, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func ofAssignment(word string) Effects {
	name, value, _ := strings.Cut(word, "=")
	switch e := unknown([]string{word}); {
	case wordlist.Has(loadingVariables, name):
		return RunsCode
	case e.Has(Suspect) || !wordlist.Has(harmlessVariables, name) || strings.ContainsAny(value, "$`"):
		return e
	}
	return 0
}

func holds(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return wordlist.Has(list, word) })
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
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
