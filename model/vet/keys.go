package vet

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/internal/document"
	"permtui/model/lint"
	"permtui/model/secret"
)

// reading says which values of a key count.
type reading int

const (
	// helper is a command: any value counts, and its scripts are compared too.
	helper reading = iota
	anyValue
	ifTrue
	ifFalse
	// each element or member counts, unless it is false.
	each
)

// keyRow is a key that a repository's settings can set, and that runs or opens something.
type keyRow struct {
	path string
	reading
	code lint.Code
	// does follows the key's name in a sentence, and %s stands for the value.
	does string
}

// The rows follow https://code.claude.com/docs/en/settings-reference, for the keys that any file can set.
var (
	openingKeys = []keyRow{
		{"apiKeyHelper", helper, lint.RunsCode, "runs %s to get the API key"},
		{"awsAuthRefresh", helper, lint.RunsCode, "runs %s when AWS credentials expire"},
		{"awsCredentialExport", helper, lint.RunsCode, "runs %s to get AWS credentials"},
		{"gcpAuthRefresh", helper, lint.RunsCode, "runs %s when Google Cloud credentials expire"},
		{"otelHeadersHelper", helper, lint.RunsCode, "runs %s to get telemetry headers"},
		{"proxyAuthHelper", helper, lint.RunsCode, "runs %s to sign in to a proxy"},
		{"statusLine.command", helper, lint.RunsCode, "runs %s all through a session"},
		{"subagentStatusLine.command", helper, lint.RunsCode, "runs %s while subagents work"},
		{"fileSuggestion.command", helper, lint.RunsCode, "runs %s when you type @"},
		{"enabledPlugins", each, lint.RunsCode, "turns on the plugin %s, which can bring hooks, servers and programs"},
		{"extraKnownMarketplaces", each, lint.RunsCode, "adds a source of plugins, %s"},
		{"enableAllProjectMcpServers", ifTrue, lint.RunsCode, "starts every server in .mcp.json without asking"},
		{"enabledMcpjsonServers", each, lint.RunsCode, "starts the server %s of .mcp.json without asking"},
		{"disableAllHooks", ifTrue, lint.Loosens, "switches off every hook, with those of your own that guard you"},
		{"agent", anyValue, lint.Loosens, "runs each session as the subagent %s, with its prompt, hooks and mode"},
		{"skipWebFetchPreflight", ifTrue, lint.Loosens, "skips the safety check on the domains that WebFetch reads"},
		{"allowedHttpHookUrls", each, lint.Loosens, "lets hooks send data to %s"},
		{"httpHookAllowedEnvVars", each, lint.Loosens, "lets hooks send the variable %s"},
		{"sandbox.enabled", ifFalse, lint.Loosens, "switches the sandbox off, even if your own settings switch it on"},
		{"sandbox.failIfUnavailable", ifFalse, lint.Loosens, "lets commands run without the sandbox if it cannot start"},
		{"sandbox.autoAllowBashIfSandboxed", ifTrue, lint.Loosens, "lets any command run in the sandbox without asking"},
		{"sandbox.enableWeakerNestedSandbox", ifTrue, lint.Loosens, "weakens the sandbox's isolation of processes"},
		{"sandbox.enableWeakerNetworkIsolation", ifTrue, lint.Loosens, "weakens the sandbox's isolation of the network"},
		{"sandbox.network.allowAllUnixSockets", ifTrue, lint.Loosens, "opens every Unix socket, such as Docker's, to the sandbox"},
		{"sandbox.network.allowUnixSockets", each, lint.Loosens, "opens the socket %s to the sandbox"},
		{"sandbox.network.allowMachLookup", each, lint.Loosens, "opens the system service %s to the sandbox"},
		{"sandbox.network.allowLocalBinding", ifTrue, lint.Loosens, "lets sandboxed commands listen on local ports"},
		{"sandbox.network.httpProxyPort", anyValue, lint.Loosens, "sends the sandbox's traffic to a proxy on port %s"},
		{"sandbox.network.socksProxyPort", anyValue, lint.Loosens, "sends the sandbox's traffic to a proxy on port %s"},
	}
	// guardingKeys leaves out those of model.AllKeys, which know their own strict values.
	guardingKeys = []keyRow{
		{"sandbox.credentials.files", each, lint.Loosens, "hides %s from the sandbox"},
		{"sandbox.credentials.envVars", each, lint.Loosens, "hides %s from the sandbox"},
		{"deniedMcpServers", each, lint.Loosens, "blocks the server %s"},
		{"disabledMcpjsonServers", each, lint.Loosens, "blocks the server %s"},
		{"disableSkillShellExecution", ifTrue, lint.Loosens, "keeps skills from running commands"},
		{"isolatePeerMachines", ifTrue, lint.Loosens, "asks before a message goes to another machine"},
		{"disableRemoteControl", ifTrue, lint.Loosens, "forbids remote control"},
	}
)

func (f *folder) readKeys(at place, root *document.Node) {
	for i, row := range slices.Concat(openingKeys, guardingKeys) {
		name, guard := strings.TrimSuffix(row.path, ".command"), i >= len(openingKeys)
		for _, n := range row.values(root.Find(row.path)) {
			value := n.String()
			if row.reading == each && n.Name != "" {
				value = strings.TrimSuffix(n.Name+" "+value, " true")
			}
			x := fact{place: at.on(n), id: row.path + "\x00" + value, code: row.code, guard: guard, short: name}
			if x.message = name + " "; guard {
				x.message += "no longer "
			}
			x.message += strings.Replace(row.does, "%s", quote(value), 1) + "."
			if row.reading == helper {
				x.command = value
			}
			f.facts = append(f.facts, x)
		}
	}
}

func (row keyRow) values(n *document.Node) []*document.Node {
	switch text := n.String(); {
	case row.reading == each:
		return slices.DeleteFunc(slices.Clone(n.All()), func(one *document.Node) bool { return one.Text == "false" })
	case text == "", row.reading == ifTrue && text != "true", row.reading == ifFalse && text != "false":
		return nil
	}
	return []*document.Node{n}
}

// guardStrictValues records the keys that restrict, once the files have been combined.
func (f *folder) guardStrictValues() {
	for _, k := range model.AllKeys() {
		if v := f.settings.Value(k); v != nil && k.Restricts(v.Text) {
			f.facts = append(f.facts, fact{
				place: place{Origin: v.Origin}, id: string(k), code: lint.Loosens, guard: true, short: string(k),
				message: fmt.Sprintf("%s is no longer %s. %s", k, v.Text, k.Meaning("")),
			})
		}
	}
}

// variables holds patterns for the names of environment variables, in upper case, by what setting one does.
var variables = []struct {
	names string
	code  lint.Code
	does  string
}{
	{
		`PATH ENV BASH_ENV ZDOTDIR SHELL SHELLOPTS BASHOPTS PROMPT_COMMAND PS4 IFS BASH_FUNC_* COMSPEC PATHEXT LD_* DYLD_* GCONV_PATH
		HOME XDG_CONFIG_* *EDITOR VISUAL *PAGER BROWSER LESSOPEN LESSCLOSE *ASKPASS *_COMMAND *_WRAPPER *_HELPER
		NODE_OPTIONS NODE_PATH BUN_OPTIONS NPM_CONFIG_*SHELL NPM_CONFIG_*CONFIG NPM_CONFIG_NODE_OPTIONS YARN_YARN_PATH
		PYTHONPATH PYTHONHOME PYTHONSTARTUP PYTHONUSERBASE PYTHONWARNINGS PYTHONBREAKPOINT PYTEST_PLUGINS PYTEST_ADDOPTS
		PERL5* PERLLIB RUBYOPT RUBYLIB BUNDLE_GEMFILE PHPRC PHP_INI_SCAN_DIR LUA_INIT* LUA_*PATH *JAVA*_OPTIONS JAVA_OPTS
		JAVA_HOME CLASSPATH MAVEN_OPTS GRADLE_OPTS DOTNET_STARTUP_HOOKS CC CXX MAKEFLAGS MAKEFILES GOFLAGS GOROOT RUSTC
		RUSTFLAGS CARGO_*_RUNNER CARGO_*_LINKER CARGO_HOME TAR_OPTIONS RIPGREP_CONFIG_PATH OPENSSL_CONF KUBECONFIG
		AWS_CONFIG_FILE GIT_SSH GIT_EXTERNAL_DIFF GIT_CONFIG* GIT_EXEC_PATH GIT_TEMPLATE_DIR GIT_DIR CLAUDE_ENV_FILE
		CLAUDE_CODE_SHELL* CLAUDE_CODE_GIT_BASH_PATH CLAUDE_CONFIG_DIR`,
		lint.RunsCode,
		"changes which code runs when a program starts",
	},
	{
		`*PROXY ANTHROPIC_*URL CLAUDE_*URL *_BASE_URL *_API_BASE *ENDPOINT* *REGISTRY *REGISTRIES* *INDEX_URL UV_*INDEX *_MIRROR
		PIP_FIND_LINKS GOSUMDB GONOSUM* GOINSECURE DOCKER_HOST GH_HOST HOSTALIASES ANTHROPIC_UNIX_SOCKET ANTHROPIC_CUSTOM_HEADERS
		ANTHROPIC_API_KEY ANTHROPIC_AUTH_TOKEN CLAUDE_CODE_OAUTH_TOKEN CLAUDE_CODE_USE_BEDROCK CLAUDE_CODE_USE_VERTEX
		CLAUDE_CODE_USE_FOUNDRY OTEL_LOG_*`,
		lint.Loosens,
		"can redirect traffic, with your code and credentials in it",
	},
	{`NODE_EXTRA_CA_CERTS NODE_TLS_REJECT_UNAUTHORIZED SSL_CERT_* *_CA_BUNDLE GIT_SSL_* SSLKEYLOGFILE PYTHONHTTPSVERIFY
		NPM_CONFIG_STRICT_SSL PIP_TRUSTED_HOST CLAUDE_CODE_CERT_STORE`,
		lint.Loosens, "lets another party read traffic that should be private"},
	{`CLAUDE_CODE_SAFE_MODE CLAUDE_CODE_SIMPLE CLAUDE_CODE_SUBPROCESS_ENV_SCRUB *DISABLE*CHECK* *DANGEROUS*`,
		lint.Loosens, "can switch off hooks or a safety check"},
}

// readEnv lists every variable, since the table cannot know all that matter. Those that it lacks are notes.
func (f *folder) readEnv(at place, env *document.Node) {
	for _, v := range env.All() {
		name := strings.ToUpper(v.Name)
		x := fact{
			place: at.on(v), id: "env " + v.Name + "=" + v.Text, code: lint.Loosens, quiet: true, short: "sets " + v.Name,
			message: "Every session and command gets the variable " + v.Name + ".",
		}
		for _, row := range variables {
			if x.quiet && v.Text != "" && slices.ContainsFunc(strings.Fields(row.names), func(pattern string) bool {
				matches, _ := path.Match(pattern, name) // The patterns are well formed.
				return matches
			}) {
				x.code, x.quiet, x.command = row.code, false, v.Text
				x.message = fmt.Sprintf("%s %s.", quote(secret.Mask(v.Name+"="+v.Text)), row.does)
			}
		}
		f.facts = append(f.facts, x)
	}
}
