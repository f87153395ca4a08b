package model

// valueKind says how a key's JSON value becomes the text of a Value.
type valueKind int

const (
	valueBool     valueKind = iota + 1
	valueDisable            // the one word "disable"
	valueMode               // a mode's name
	valueText               // any string
	valuePresent            // "true", whatever is there
	valueSurfaces           // true, false, or the words of a list with spaces between them
	valueMembers            // an object, each member of which is a Value with a Name
)

// precedence says when a key's strict value wins over a higher scope's.
type precedence int

const (
	highestWins precedence = iota
	strictWins
	// repositoryCannotLoosen keeps the project and local files from overriding a strict value.
	repositoryCannotLoosen
	// repositoryCannotLoosenIfLocked does so only while the sandbox is locked.
	repositoryCannotLoosenIfLocked
)

// managedSources says which managed sources can set a key.
type managedSources int

const (
	// mergedSources is the selected source, and with managedSourcesBehavior "merge" the lower administrators' too.
	mergedSources managedSources = iota
	selectedSource
	everyAdminSource
)

// keyRow is all that permtui knows about a key, but for its shape, which is in internal/schema/settings.txt.
type keyRow struct {
	key Key
	// paths holds the key's dotted places in a settings file, with spaces between them. The default is its name.
	paths string
	kind  valueKind
	// group is set for a key that permtui edits.
	group KeyGroup
	// on is the meaning of true and "disable", and off that of the other values and of none.
	title, on, off string
	// unset is what applies when no file sets the key. A boolean's default is false.
	unset string
	// strict is the value that restricts.
	strict  string
	wins    precedence
	sources managedSources
	// ignoredIn holds the scopes in which Claude Code disregards ignoredValues, or any value if that is nil.
	ignoredIn     []Scope
	ignoredValues []string
	// ifInvalid is what a bad value in a managed file is read as. Without it, the key is absent. A bad value of a section
	// that holds the key counts as one too, unless ownValueOnly is set.
	ifInvalid    string
	ownValueOnly bool
	// literal marks a boolean for which a managed file cannot write "true" or "false" in quotes.
	literal bool
}

var keyTable = []keyRow{
	{
		key: DefaultMode, paths: "permissions.defaultMode", kind: valueMode, group: GroupModes,
		ifInvalid: string(ModeDefault), ownValueOnly: true, sources: selectedSource,
		ignoredIn: repositoryScopes, ignoredValues: []string{string(ModeAuto), string(ModeBypass)},
		title: "Default mode", on: "Sessions start in auto on Pro, Max and Team plans, and in default otherwise.",
	},
	{
		key: DisableAutoMode, paths: "disableAutoMode permissions.disableAutoMode", kind: valueDisable,
		ifInvalid: textDisable,
		group:     GroupModes, strict: textDisable, title: "Forbid auto mode",
		on: "Auto mode cannot be used; such sessions start in default.", off: "Auto mode can be used.",
	},
	{
		key: DisableBypass, paths: "permissions.disableBypassPermissionsMode", kind: valueDisable, ifInvalid: textDisable,
		group: GroupModes, strict: textDisable, title: "Forbid bypass mode",
		on: "bypassPermissions cannot be used.", off: "bypassPermissions can be used.",
	},
	{
		key: AutoModeDuringPlan, kind: valueBool, group: GroupModes, unset: textTrue, strict: textFalse, wins: strictWins,
		ifInvalid: textFalse, sources: everyAdminSource,
		ignoredIn: projectScope, title: "Auto mode while planning",
		on: "In plan mode, the classifier decides commands.", off: "In plan mode, commands ask you.",
	},
	{
		key: SkipDangerousPrompt, kind: valueBool, group: GroupModes, ignoredIn: projectScope, ifInvalid: textFalse,
		title: "Skip the bypass warning",
		on:    "bypassPermissions starts without its warning.", off: "bypassPermissions warns before it starts.",
	},
	{
		key: ClassifyAllShell, paths: "autoMode.classifyAllShell", kind: valueBool, group: GroupAuto, ifInvalid: textTrue,
		strict: textTrue, wins: strictWins, ignoredIn: repositoryScopes, title: "Classify every command",
		on: "In auto mode every Bash and PowerShell allow rule is suspended. Each command then waits for the " +
			"classifier, may cost tokens, and can count toward the pause. Read-only commands stay free.",
		off: "In auto mode narrow shell allow rules skip the classifier.",
	},
	{
		key: BlockReads, paths: "permissions.blockReadsOutsideWorkingDirectories", kind: valueBool, group: GroupLimits,
		ifInvalid: textTrue,
		strict:    textTrue, wins: strictWins, title: "Block reads outside",
		on: "Read, Glob and Grep are denied outside the workspace, whatever is allowed. A command asks if it names " +
			"an outside path or hides what it reads.",
		off: "Rules and the mode decide reads outside the workspace.",
	},
	{
		key: BlockWrites, paths: "permissions.blockWritesOutsideWorkingDirectories", kind: valueBool, group: GroupLimits,
		ifInvalid: textTrue,
		strict:    textTrue, wins: strictWins, title: "Block edits outside",
		on: "The edit tools are denied outside the workspace and on settings files, whatever is allowed. " +
			"Commands can still write there.",
		off: "Rules and the mode decide edits outside the workspace.",
	},
	{
		key: DenyInsteadOfPrompting, paths: "permissions.denyInsteadOfPrompting", kind: valueBool, group: GroupLimits,
		ifInvalid: textTrue,
		strict:    textTrue, wins: strictWins, ignoredIn: repositoryScopes, title: "Deny instead of asking",
		on: "Whatever would ask is denied, by ask rules too.", off: "A call that needs your answer waits for it.",
	},
	{
		key: SandboxEnabled, kind: valueBool, group: GroupSandbox, strict: textTrue, wins: repositoryCannotLoosenIfLocked,
		ifInvalid: textTrue, ownValueOnly: true,
		title: "Sandbox",
		on:    "Shell commands run in a sandbox that limits their files and hosts. It does not hold Read or the edit tools.",
		off:   "Shell commands run with all your access to files and the network.",
	},
	{
		key: SandboxAutoAllow, kind: valueBool, group: GroupSandbox, title: "Auto-allow in the sandbox",
		ifInvalid: textFalse,
		on: "A sandboxed command needs no allow rule, except in auto and plan. Deny rules and ask rules with a " +
			"pattern still come first; a bare Bash ask rule does not.",
		off: "A sandboxed command is decided like any other.",
	},
	{
		key: SandboxAllowUnsandboxed, kind: valueBool, group: GroupSandbox, unset: textTrue, strict: textFalse,
		ifInvalid: textFalse,
		wins:      repositoryCannotLoosen, title: "Commands may leave it",
		on:  "Claude can take a command out of the sandbox. An allow rule for the command lets it do so unasked.",
		off: "Only excluded commands run outside the sandbox.",
	},
	{
		key: SandboxFailIfUnavailable, kind: valueBool, group: GroupSandbox, strict: textTrue,
		wins: repositoryCannotLoosenIfLocked, title: "Stop if it cannot start",
		on:  "Claude Code does not start if the sandbox cannot.",
		off: "If the sandbox cannot start, commands run without it.",
	},

	{
		key: ManagedRulesOnly, kind: valueBool, strict: textTrue, ignoredIn: allButManaged, ifInvalid: textTrue,
		title: "Only managed rules", on: "Drops the allow, ask and deny rules of every other scope.",
	},
	{
		key: ManagedHooksOnly, kind: valueBool, strict: textTrue, ignoredIn: allButManaged, ifInvalid: textTrue,
		title: "Only managed hooks", on: "Switches off the user's hooks and those of the user's plugins.",
	},
	{
		key: ManagedExclusionsOnly, kind: valueBool, strict: textTrue, ignoredIn: allButManaged, ifInvalid: textTrue,
		title: "Only managed exclusions", on: "Drops the excluded commands of every other scope.",
	},
	{
		key: ManagedDomainsOnly, kind: valueBool, strict: textTrue, ignoredIn: allButManaged, ifInvalid: textTrue,
		sources: everyAdminSource,
		title:   "Only managed domains", on: "Drops the allowed domains of every other scope, and locks the sandbox.",
	},
	{
		key: ManagedReadPathsOnly, kind: valueBool, strict: textTrue, ignoredIn: allButManaged, ifInvalid: textTrue,
		sources: everyAdminSource,
		title:   "Only managed readable paths", on: "Drops the readable paths of every other scope.",
	},
	{
		key: ManagedSourcesBehavior, kind: valueText, unset: "first-wins", ignoredIn: allButManaged, sources: selectedSource,
		title: "Managed sources", on: `With "merge" in the highest managed source, the lower ones count too.`,
	},
	{
		key:       WebFetchSkipAsk,
		paths:     "permissions.webFetchAllowRulesSkipAsk",
		kind:      valueBool,
		ignoredIn: allButManaged,
		ifInvalid: textFalse,
		title:     "Managed sites skip the ask",
		on:        "A managed WebFetch(domain:…) allow rule beats a managed bare WebFetch ask.",
	},
	{
		key: BlockFileToolReads, paths: "permissions.blockFileToolReadsOutsideWorkingDirectories", kind: valueBool,
		strict: textTrue, wins: strictWins, literal: true, ignoredIn: allButFlag,
		title: "Block file tools' reads outside", on: "Read, Glob and Grep are denied outside the workspace.",
	},
	{
		key: SandboxFilesystemOff, kind: valueBool, ignoredIn: repositoryScopes, ifInvalid: textFalse,
		sources: everyAdminSource,
		title:   "No file limits in the sandbox", on: "The sandbox limits only the network.",
	},
	{
		key: SandboxCredentials, kind: valueText, unset: "standard", ignoredIn: repositoryScopes, ifInvalid: "standard",
		title: "Credential stores", on: `The sandbox hides ~/.ssh and other credential stores, unless this is "none".`,
	},
	{
		key: DisableAllHooks, kind: valueBool, literal: true,
		// The project file cannot switch back on what the user has switched off. The local file can.
		ignoredIn: projectScope, ignoredValues: []string{textFalse},
		title: "No hooks", on: "Switches off the hooks of the user and of plugins.",
	},
	{key: Model, kind: valueText, title: "Model", on: "A model without auto mode turns auto into default."},
	{
		key: AutoMemoryDirectory, kind: valueText,
		title: "Memory folder", on: "Claude reads every file there, and writes Markdown files, without asking.",
	},
	{key: PlansDirectory, kind: valueText, title: "Plans folder", on: "Claude writes its session's plan there freely."},
	{
		key: PolicyHelper, kind: valuePresent, ignoredIn: allButManaged, sources: selectedSource,
		title: "Policy program", on: "A program can replace the managed policy. permtui does not run it.",
	},
	{
		key: StrictPluginOnly, kind: valueSurfaces, strict: textTrue, ignoredIn: allButManaged, ifInvalid: textTrue,
		title: "Only from plugins", on: "Skills, agents, hooks or MCP servers count only from plugins and the policy.",
	},
	{
		key: Env, kind: valueMembers, sources: everyAdminSource,
		title: "Environment variables", on: "Some change the mode, or switch hooks off.",
	},
	{key: EnabledPlugins, kind: valueMembers, title: "Plugins", on: "A plugin's hooks can decide a call."},
}
