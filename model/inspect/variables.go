package inspect

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permtui/model"
	"permtui/model/kind"
)

const (
	// harmlessSettings may be set for an everyday command: none of them names a program, a file or a host.
	harmlessSettings = `CI DEBUG VERBOSE TZ LANG LANGUAGE LC_ALL LC_CTYPE LC_COLLATE LC_NUMERIC LC_TIME TERM COLORTERM
		COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE LOG_LEVEL PORT HEADLESS TIMEOUT SEED COVERAGE
		GOOS GOARCH GOARM GOEXPERIMENT GOMAXPROCS GOMEMLIMIT GOGC GODEBUG GOTRACEBACK GO111MODULE CGO_ENABLED
		RUST_BACKTRACE RUST_LOG RUST_TEST_THREADS RUST_MIN_STACK CARGO_TERM_COLOR CARGO_INCREMENTAL CARGO_BUILD_JOBS
		PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONIOENCODING PYTHONUTF8 PYTHONFAULTHANDLER
		NODE_NO_WARNINGS NEXT_TELEMETRY_DISABLED DO_NOT_TRACK DOTNET_NOLOGO DOTNET_CLI_TELEMETRY_OPTOUT
		GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS GH_PROMPT_DISABLED GH_NO_UPDATE_NOTIFIER UPDATE_SNAPSHOTS`
	// stageSettings choose which configuration a project loads. A deployed stage is not everyday work.
	stageSettings = "NODE_ENV RAILS_ENV RACK_ENV APP_ENV MIX_ENV FLASK_ENV ASPNETCORE_ENVIRONMENT"
	// programSettings name a program that another one starts. They are harmless only if that does nothing.
	programSettings = "PAGER GIT_PAGER GH_PAGER AWS_PAGER EDITOR VISUAL GIT_EDITOR GIT_SEQUENCE_EDITOR"
	// readableVariables may be shown. Their values hold no secret.
	readableVariables = `PATH SHELL USER LOGNAME HOSTNAME OSTYPE UID EUID OLDPWD GOPATH GOROOT GOBIN JAVA_HOME
		VIRTUAL_ENV CONDA_DEFAULT_ENV PYTHONPATH NODE_PATH ANDROID_HOME DISPLAY TERM_PROGRAM BASH_VERSION ZSH_VERSION`
	// scriptWords make up the upper-case names that scripts give to their own variables.
	scriptWords = `FILE FILES DIR SRC DST DEST OUT OUTPUT NAME BRANCH PR ID SHA BASE COUNT RESULT TARGET ROOT MSG MESSAGE
		PATTERN VERSION TAG RUN JOB NUM NUMBER LINE START END PKG PHASE STATUS EXIT CODE RC DATE TITLE BODY COMMIT`
	// shellNames are the lower-case variables that a shell or a common program reads.
	shellNames = `path cdpath fpath manpath module_path prompt psvar argv histchars watch commands functions aliases
		options auto_resume`

	secretWords    = "TOKEN SECRET PASSWORD PASSWD PASS PWD KEY APIKEY CREDENTIALS PAT DSN PGPASSWORD PASSPHRASE"
	notSecretWords = "FILE PATH DIR NAME COUNT LENGTH LIMIT PUBLIC PUBLISHABLE TYPE URL URI CACHE APPLICATION"
	databaseWords  = "DATABASE DB POSTGRES POSTGRESQL MYSQL MONGO MONGODB REDIS"

	mostVariables = 64
)

// isSecretName reports a variable whose name says that it holds a credential.
func isSecretName(name string) bool {
	words := strings.Split(strings.ToUpper(name), "_")
	if last := words[len(words)-1]; (last == "URL" || last == "URI") && hasAny(databaseWords, words) {
		return true
	}
	isGeneric := len(words) == 1 && (has("PWD KEY PASS PAT", words[0]) || name != words[0])
	return hasAny(secretWords, words) && !hasAny(notSecretWords, words) && !isGeneric
}

func (s *scope) set(name string, value word) {
	if s.variables == nil {
		s.variables = map[string]word{}
	}
	if len(value.text) > longestValue {
		value = word{text: gap, origin: value.origin}
	}
	if _, isSet := s.variables[name]; isSet || len(s.variables) < mostVariables {
		s.variables[name] = value
	}
}

// assign records NAME=VALUE.
func (c *command) assign(name string, value word, exported bool) {
	if exported {
		c.checkHookSwitch(name, value)
	}
	if !c.isHarmlessSetting(name, value) {
		c.checkName(name, exported)
	}
	if old, isSet := c.shell.variables[name]; c.shell.conditional && isSet && old.text != value.text {
		value = word{text: gap, origin: value.and(old.origin)}
	} else if c.shell.conditional {
		value.inexact = true
	}
	if value.glob && !value.listed && !value.chosen {
		value.glob, value.inexact = false, true // An assignment expands no wildcard.
	}
	c.shell.set(name, value)
}

// setFor judges a variable that is set for one command.
func (c *command) setFor(name string, value word) {
	if c.isHarmlessSetting(name, value) {
		return
	}
	c.checkName(name, true)
	c.checkHookSwitch(name, value)
	if has(programSettings+" GIT_SSH_COMMAND GIT_EXTERNAL_DIFF PROMPT_COMMAND", name) {
		c.runShell(value, stream{})
	}
}

// checkHookSwitch judges the variables that start Claude Code without the user's hooks, as --safe-mode and --bare do.
func (c *command) checkHookSwitch(name string, value word) {
	isSwitch := model.Variable(name) == model.VarSafeMode || model.Variable(name) == model.VarBare
	if isSwitch && value.text != "" && !model.MeansOff(value.text) {
		c.harm(kind.UnguardedAgent, name)
	}
}

func (c *command) isHarmlessSetting(name string, value word) bool {
	switch {
	case !value.isKnown():
		return false
	case has(stageSettings, name):
		return has("test testing dev development local ci", strings.ToLower(value.text))
	case has(programSettings, name):
		return value.text == "" || has("cat true :", value.text)
	case name == "NODE_OPTIONS":
		option, size, _ := strings.Cut(value.text, "=")
		return has("--max-old-space-size --max_old_space_size --experimental-vm-modules --no-warnings", option) &&
			strings.Trim(size, "0123456789") == ""
	case name == "PYTHONPATH":
		return has(". src ./src lib", value.text)
	}
	return has(harmlessSettings, name) && !strings.ContainsAny(value.text, "/$`;|&")
}

// checkName doubts a variable that may change what a program does. Only an exported one reaches a program, but one that
// is in the environment already needs no export.
func (c *command) checkName(name string, exported bool) {
	lower := strings.ToLower(name)
	isOwn := name == lower && !has(shellNames, name) && !strings.HasSuffix(name, "_proxy") &&
		!strings.Contains(name, "_config_")
	if name != lower {
		isOwn = !slices.ContainsFunc(strings.Split(name, "_"), func(w string) bool {
			return len(w) > 1 && !has(scriptWords, w)
		})
	}
	if exported || !isOwn {
		c.part.doubt("sets the variable " + brief(name) + ", which may change what runs")
	}
}

// assignment records one assignment of a command that has no program, or of export and its like.
func (c *command) assignment(a *syntax.Assign, exported bool) {
	switch {
	case a.Name == nil || a.Index != nil || a.Array != nil || a.Append:
		c.part.doubt("uses shell syntax that permtui does not follow")
		from := c.nested(a).origin
		if a.Name != nil {
			c.shell.set(a.Name.Value, word{text: gap, origin: from})
		}
	case a.Naked:
		c.checkName(a.Name.Value, exported)
	default:
		c.assign(a.Name.Value, c.expandWhole(a.Value), exported)
	}
}

// declare judges export, declare, local and their like. With only options, they print every variable.
func (c *command) declare(clause *syntax.DeclClause) {
	c.name(clause.Variant.Value)
	if len(clause.Args) > 1 && slices.ContainsFunc(clause.Args, usesVariable) {
		c.part.doubt("declares several variables at once") // Their values are expanded before any is set.
	}
	prints := clause.Variant.Value != "local"
	for _, a := range clause.Args {
		if a.Name == nil && a.Value != nil && strings.HasPrefix(a.Value.Lit(), "-") {
			c.part.doubt("declares a variable with options")
			prints = prints && has("-p -x -px -xp", a.Value.Lit())
			continue
		}
		prints = false
		c.assignment(a, clause.Variant.Value == "export")
	}
	if prints {
		c.emit(kind.PrintSecret, "", wholeEnvironment)
	}
}

func usesVariable(a *syntax.Assign) bool { return a.Value != nil && !isLiteral(a.Value) }

// parameter returns the value of $NAME or ${NAME…}.
func (c *command) parameter(p *syntax.ParamExp) word {
	if p.Param != nil && p.Param.Value == "PIPESTATUS" && p.Exp == nil && p.Slice == nil && p.Repl == nil {
		if index, ok := p.Index.(*syntax.Word); ok && has("0 1 2 3 @", index.Lit()) {
			return word{text: gap, plain: true}
		}
	}
	isWhole := p.Param != nil && !p.Excl && !p.Length && !p.Width && p.Index == nil && p.Slice == nil && p.Repl == nil
	if isWhole && p.Exp == nil {
		return c.variable(p.Param.Value)
	}
	c.part.doubt("changes a variable's value in a way that permtui does not follow")
	if isWhole && has(":- - := = :? ?", p.Exp.Op.String()) {
		value, otherwise := c.variable(p.Param.Value), c.expandWhole(p.Exp.Word)
		if value.text == gap && otherwise.text != "" && !strings.Contains(p.Exp.Op.String(), "?") {
			value = otherwise
		}
		value.inexact = true
		return value
	}
	if isWhole && has(":+ +", p.Exp.Op.String()) {
		value := c.expandWhole(p.Exp.Word)
		value.inexact = true
		return value
	}
	return word{text: gap, origin: c.nested(p).origin}
}

func (c *command) variable(name string) word {
	if value, isSet := c.shell.variables[name]; isSet {
		return value
	}
	m := c.shell.machine
	switch name {
	case "HOME":
		return word{text: m.home}
	case "PWD":
		return word{text: c.cwds[0], inexact: len(c.cwds) > 1}
	case "?", "$", "!", "#", "RANDOM", "SECONDS", "LINENO":
		return word{text: gap, plain: true}
	case "IFS":
		return word{text: " ", inexact: true}
	}
	if folder := m.usualFolder(name); folder != "" {
		return word{text: folder, inexact: true}
	}
	value := word{text: gap}
	if isSecretName(name) {
		value.secrets = []credential{{part: c.part, harm: kind.PrintSecret, subject: "$" + name}}
	}
	if !isReadable(name) {
		c.part.doubt("uses the variable " + brief(name) + ", whose value is not known")
	}
	return value
}

func isReadable(name string) bool {
	return has(readableVariables, name) || has(harmlessSettings, name) || has(stageSettings, name) || name == "HOME"
}

// usualFolder returns what a variable that names a folder is on most machines, or "".
func (m *machine) usualFolder(name string) string {
	switch name {
	case "TMPDIR", "TEMP", "TMP", "RUNNER_TEMP":
		return "/tmp"
	case "CLAUDE_PROJECT_DIR":
		return m.start
	case "CLAUDE_CONFIG_DIR":
		return m.configDir
	case "USERPROFILE":
		return m.home
	case "XDG_CONFIG_HOME":
		return m.home + "/.config"
	case "XDG_CACHE_HOME":
		return m.home + "/.cache"
	case "APPDATA":
		return m.home + "/AppData/Roaming"
	case "LOCALAPPDATA":
		return m.home + "/AppData/Local"
	case "SYSTEMROOT", "WINDIR":
		return "/c/Windows"
	case "PROFILE":
		return m.home + "/Documents/PowerShell/profile.ps1"
	}
	return ""
}

// printVariable judges the operand of printenv.
func (c *command) printVariable(name word) {
	if isSecretName(name.text) {
		c.emit(kind.PrintSecret, "$"+name.text, oneValue)
	} else if !isReadable(name.text) {
		c.part.doubt("shows the variable " + brief(name.text))
	}
}
