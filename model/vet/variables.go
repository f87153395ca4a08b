package vet

import (
	"fmt"
	"net/netip"
	"path"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
	"permtui/model/jsontree"
	"permtui/model/lint"
	"permtui/model/secret"
)

// variableRow is a group of environment variables that do the same.
type variableRow struct {
	// names holds patterns for the names, in upper case.
	names string
	// harmless, if set, reports a value with which the variable does not do it.
	harmless func(value string) bool
	code     lint.Code
	cause    lint.Cause
	// does follows the assignment in a sentence.
	does string
}

const (
	loadsCode = "changes which code runs when a program starts"
	redirects = "can redirect traffic, with your code and credentials in it"
)

// variableTable is searched in order.
var variableTable = []variableRow{
	{
		names: `PATH ENV BASH_ENV ZDOTDIR SHELL SHELLOPTS BASHOPTS PROMPT_COMMAND PS4 IFS BASH_FUNC_* COMSPEC PATHEXT LD_*
		DYLD_* GCONV_PATH HOME XDG_CONFIG_* LESSOPEN LESSCLOSE NODE_PATH BUN_OPTIONS NPM_CONFIG_*SHELL NPM_CONFIG_*CONFIG
		YARN_YARN_PATH PYTHONPATH PYTHONHOME PYTHONSTARTUP PYTHONUSERBASE PYTHONWARNINGS PYTHONBREAKPOINT PYTEST_PLUGINS
		PYTEST_ADDOPTS PERL5* PERLLIB RUBYOPT RUBYLIB BUNDLE_GEMFILE PHPRC PHP_INI_SCAN_DIR LUA_INIT* LUA_*PATH JAVA_HOME
		CLASSPATH DOTNET_STARTUP_HOOKS CC CXX MAKEFLAGS MAKEFILES GOFLAGS GOROOT RUSTC RUSTFLAGS CARGO_*_RUNNER
		CARGO_*_LINKER CARGO_HOME TAR_OPTIONS RIPGREP_CONFIG_PATH OPENSSL_CONF KUBECONFIG AWS_CONFIG_FILE GIT_SSH
		GIT_EXTERNAL_DIFF GIT_CONFIG* GIT_EXEC_PATH GIT_TEMPLATE_DIR GIT_DIR CLAUDE_ENV_FILE CLAUDE_CODE_SHELL*
		CLAUDE_CODE_GIT_BASH_PATH CLAUDE_CONFIG_DIR`,
		code: lint.RunsCode, cause: causeLoader, does: loadsCode,
	},
	{
		names: "*EDITOR VISUAL *PAGER BROWSER *ASKPASS *_COMMAND *_WRAPPER *_HELPER", harmless: namesNoProgram,
		code: lint.RunsCode, cause: causeLoader, does: loadsCode,
	},
	{
		names:    "NODE_OPTIONS NPM_CONFIG_NODE_OPTIONS *JAVA*_OPTIONS JAVA_OPTS MAVEN_OPTS GRADLE_OPTS",
		harmless: loadsNothing, code: lint.RunsCode, cause: causeLoader, does: loadsCode,
	},
	{
		names: `*PROXY ANTHROPIC_*URL CLAUDE_*URL *_BASE_URL *_API_BASE *REGISTRY *REGISTRIES* *INDEX_URL UV_*INDEX
		*_MIRROR PIP_FIND_LINKS DOCKER_HOST GH_HOST HOSTALIASES ANTHROPIC_UNIX_SOCKET ANTHROPIC_CUSTOM_HEADERS
		ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN CLAUDE_CODE_USE_BEDROCK CLAUDE_CODE_USE_VERTEX
		CLAUDE_CODE_USE_FOUNDRY`,
		harmless: model.MeansOff, code: lint.Loosens, cause: causeTraffic, does: redirects,
	},
	{names: "*ENDPOINT*", harmless: isThisMachine, code: lint.Loosens, cause: causeTraffic, does: redirects},
	{
		names: "OTEL_LOG_*", harmless: model.MeansOff,
		code: lint.Loosens, cause: causeTraffic, does: "puts your prompts or tool calls into telemetry",
	},
	{
		names: `NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED SSL_CERT_* *_CA_BUNDLE GIT_SSL_* SSLKEYLOGFILE
		PYTHONHTTPSVERIFY NPM_CONFIG_STRICT_SSL PIP_TRUSTED_HOST CLAUDE_CODE_CERT_STORE GOINSECURE`,
		code: lint.Loosens, cause: causeTraffic, does: "lets another party read traffic that should be private",
	},
	{
		names: "CLAUDE_CODE_SAFE_MODE CLAUDE_CODE_SIMPLE CLAUDE_*DISABLE*CHECK* *DANGEROUS*", harmless: model.MeansOff,
		code: lint.Loosens, cause: causeOther, does: "can switch off hooks or a safety check",
	},
	{
		names: "CLAUDE_CODE_SUBPROCESS_ENV_SCRUB GOSUMDB GONOSUM*", harmless: model.MeansOn,
		code: lint.Loosens, cause: causeOther, does: "can switch off a safety check",
	},
}

// namesNoProgram reports a switch, as in DISABLE_BUG_COMMAND=1, or a usual pager or editor with harmless options.
func namesNoProgram(value string) bool {
	const programs, options = "cat less more none : vi vim nvim nano emacs code", "--wait -w -R -F -X -FRX -RFX"
	program, rest, _ := strings.Cut(value, " ")
	isSwitch := model.MeansOn(value) || model.MeansOff(value)
	return isSwitch || wordlist.Has(programs, program) && (rest == "" || wordlist.Has(options, rest))
}

// loadsNothing reports whether every option for Node or Java only limits memory or changes messages.
func loadsNothing(options string) bool {
	const harmless = `--max-old-space-size --max-semi-space-size --stack-size -Xmx -Xms -Xss --enable-source-maps
		--no-warnings --no-deprecation --trace-warnings`
	return !slices.ContainsFunc(strings.Fields(options), func(option string) bool {
		name := strings.TrimRight(strings.ReplaceAll(option, "_", "-"), "=0123456789kKgGmM")
		return !wordlist.Has(harmless, name)
	})
}

func isThisMachine(address string) bool {
	host := pattern.Host(address)
	ip, err := netip.ParseAddr(strings.Trim(host, "[]"))
	return host == "localhost" || err == nil && ip.IsLoopback()
}

// rowFor returns the row that says what an assignment does, or nil if it does nothing that the table knows.
func rowFor(name, value string) *variableRow {
	if name = strings.ToUpper(name); value == "" || name == "NO_PROXY" {
		return nil
	}
	for i, row := range variableTable {
		for namePattern := range strings.FieldsSeq(row.names) {
			matches, _ := path.Match(namePattern, name) // The patterns are well formed.
			if matches && (row.harmless == nil || !row.harmless(value)) {
				return &variableTable[i]
			}
		}
	}
	return nil
}

// readEnv lists every variable, since the table cannot know all that matter. Those that it lacks are notes.
func (f *folder) readEnv(at place, env *jsontree.Node) {
	for _, v := range env.All() {
		x := fact{
			place: at.on(v), id: "env " + v.Name() + "=" + v.Scalar(), code: lint.Loosens, cause: causeOtherVariable,
			isNote: true, short: "sets " + v.Name(), message: "Every session and command gets the variable " + v.Name() + ".",
		}
		if row := rowFor(v.Name(), v.Scalar()); row != nil {
			x.code, x.cause, x.isNote = row.code, row.cause, false
			x.message = fmt.Sprintf("%s %s.", quote(secret.Mask(v.Name()+"="+v.Scalar())), row.does)
			if row.code == lint.RunsCode {
				x.command = v.Scalar()
			}
		}
		f.facts = append(f.facts, x)
	}
}
