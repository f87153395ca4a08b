package vet

import (
	"fmt"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/jsontree"
	"permtui/model/lint"
)

// valueFilter says which values of a key count.
type valueFilter int

const (
	// asCommand counts any value, and compares the scripts that it runs too.
	asCommand valueFilter = iota
	anyValue
	ifTrue
	ifFalse
	// each element or member counts, unless it is false.
	each
)

// keyRow is a key that a repository's settings can set.
type keyRow struct {
	path string
	valueFilter
	// does follows the key's name in a sentence, and %s stands for the value.
	does string
}

// keyGroup holds the keys that are reported alike.
type keyGroup struct {
	code  lint.Code
	cause lint.Cause
	// restricts marks keys that are reported when they are removed, and not when they are added.
	restricts bool
	rows      []keyRow
}

// keyGroups follows https://code.claude.com/docs/en/settings-reference. It leaves out the restricting keys of
// model.AllKeys, which know their own strict values.
var keyGroups = []keyGroup{
	{code: lint.RunsCode, cause: causeHelper, rows: []keyRow{
		{"apiKeyHelper", asCommand, "runs %s to get the API key"},
		{"awsAuthRefresh", asCommand, "runs %s when AWS credentials expire"},
		{"awsCredentialExport", asCommand, "runs %s to get AWS credentials"},
		{"gcpAuthRefresh", asCommand, "runs %s when Google Cloud credentials expire"},
		{"otelHeadersHelper", asCommand, "runs %s to get telemetry headers"},
		{"proxyAuthHelper", asCommand, "runs %s to sign in to a proxy"},
		{"statusLine.command", asCommand, "runs %s all through a session"},
		{"subagentStatusLine.command", asCommand, "runs %s while subagents work"},
		{"fileSuggestion.command", asCommand, "runs %s when you type @"},
	}},
	{code: lint.RunsCode, cause: causePlugin, rows: []keyRow{
		{"enabledPlugins", each, "turns on the plugin %s"},
		{"extraKnownMarketplaces", each, "adds a source of plugins, %s"},
		{"additionalMarketplaces", each, "adds a source of plugins, %s"},
	}},
	{code: lint.RunsCode, cause: causeServer, rows: []keyRow{
		{"enableAllProjectMcpServers", ifTrue, "starts every server in .mcp.json without asking"},
		{"enabledMcpjsonServers", each, "starts the server %s of .mcp.json without asking"},
	}},
	{code: lint.Loosens, cause: causeOutsidePath, rows: []keyRow{
		{"autoMemoryDirectory", anyValue, "lets Claude read all of %s, and write Markdown there, without asking"},
	}},
	{code: lint.Loosens, cause: causeTraffic, rows: []keyRow{
		{"allowedHttpHookUrls", each, "lets hooks send data to %s"},
		{"httpHookAllowedEnvVars", each, "lets hooks send the variable %s"},
		{"sandbox.network.httpProxyPort", anyValue, "sends the sandbox's traffic to a proxy on port %s"},
		{"sandbox.network.socksProxyPort", anyValue, "sends the sandbox's traffic to a proxy on port %s"},
	}},
	{code: lint.Loosens, cause: causeSandbox, rows: []keyRow{
		{"sandbox.enabled", ifFalse, "switches the sandbox off, even if your own settings switch it on"},
		{"sandbox.failIfUnavailable", ifFalse, "lets commands run without the sandbox if it cannot start"},
		{"sandbox.autoAllowBashIfSandboxed", ifTrue, "lets any command run in the sandbox without asking"},
		{"sandbox.filesystem.disabled", ifTrue, "lifts the sandbox's limits on files"},
		{"sandbox.enableWeakerNestedSandbox", ifTrue, "weakens the sandbox's isolation of processes"},
		{"sandbox.enableWeakerNetworkIsolation", ifTrue, "weakens the sandbox's isolation of the network"},
		{"sandbox.network.allowAllUnixSockets", ifTrue, "opens every Unix socket, such as Docker's, to the sandbox"},
		{"sandbox.network.allowUnixSockets", each, "opens the socket %s to the sandbox"},
		{"sandbox.network.allowMachLookup", each, "opens the system service %s to the sandbox"},
		{"sandbox.network.allowLocalBinding", ifTrue, "lets sandboxed commands listen on local ports"},
	}},
	{code: lint.Loosens, cause: causeOther, rows: []keyRow{
		{"disableAllHooks", ifTrue, "switches off every hook, your own and permtui's protections included"},
		{"disableAllHooks", ifFalse, "switches hooks back on, even if your own settings switch them off"},
		{"agent", anyValue, "runs each session as the subagent %s, with its prompt, hooks and mode"},
		{"skipWebFetchPreflight", ifTrue, "skips the safety check on the domains that WebFetch reads"},
		{"skipDangerousModePermissionPrompt", ifTrue, "starts bypassPermissions without its warning"},
	}},
	{code: lint.Loosens, cause: causeOther, restricts: true, rows: []keyRow{
		{"sandbox.credentials.files", each, "no longer hides %s from the sandbox"},
		{"sandbox.credentials.envVars", each, "no longer hides %s from the sandbox"},
		{"deniedMcpServers", each, "no longer blocks the server %s"},
		{"disabledMcpjsonServers", each, "no longer blocks the server %s"},
		{"disableSkillShellExecution", ifTrue, "no longer keeps skills from running commands"},
		{"isolatePeerMachines", ifTrue, "no longer asks before a message goes to another machine"},
		{"disableRemoteControl", ifTrue, "no longer forbids remote control"},
	}},
}

func (f *folder) readKeys(at place, root *jsontree.Node, places model.Places) {
	for _, group := range keyGroups {
		for _, row := range group.rows {
			name := strings.TrimSuffix(row.path, ".command")
			for _, n := range row.values(root.Find(strings.Split(row.path, ".")...)) {
				value := n.String()
				if row.valueFilter == each && n.Name() != "" {
					value = strings.TrimSuffix(n.Name()+" "+value, " true")
				}
				if hasNoEffect(model.Key(row.path), value, at.Scope, places) {
					continue
				}
				x := fact{
					place: at.on(n), id: row.path + "\x00" + value, code: group.code, cause: group.cause,
					restricts: group.restricts, short: name,
					message: name + " " + strings.Replace(row.does, "%s", quote(value), 1) + ".",
				}
				if row.valueFilter == asCommand {
					x.command = value
				}
				f.facts = append(f.facts, x)
			}
		}
	}
}

// hasNoEffect reports a value of a key that opens nothing where it stands.
func hasNoEffect(k model.Key, value string, scope model.Scope, places model.Places) bool {
	return k.IgnoredIn(scope, value) || k == model.AutoMemoryDirectory && places.MemoryFolder(value) == ""
}

func (row keyRow) values(n *jsontree.Node) []*jsontree.Node {
	switch text := n.String(); {
	case row.valueFilter == each:
		return slices.DeleteFunc(n.All(), func(one *jsontree.Node) bool { return one.Scalar() == "false" })
	case text == "", row.valueFilter == ifTrue && text != "true", row.valueFilter == ifFalse && text != "false":
		return nil
	}
	return []*jsontree.Node{n}
}

// readStrictValues records the keys that restrict, once the files have been combined.
func (f *folder) readStrictValues() {
	for _, k := range model.AllKeys() {
		if v := f.settings.Value(k); v != nil && k.Restricts(v.Text) {
			f.facts = append(f.facts, fact{
				place: place{Origin: v.Origin}, id: string(k), code: lint.Loosens, cause: causeOther, restricts: true,
				short: string(k), message: fmt.Sprintf("%s is no longer %s. %s", k, v.Text, k.Meaning("")),
			})
		}
	}
}
