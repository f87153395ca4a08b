package model

// listRow is all that permtui knows about a list.
type listRow struct {
	list List
	// path is the list's place in a settings file, with dots between the keys.
	path                 string
	kind                 EntryType
	title, noun, meaning string
	restricts            bool
	ignoredIn            []Scope
	// needsTrust marks a list that a repository's files add to only once it is trusted.
	needsTrust bool
	// managedOnlyBy is the key with which a managed policy drops the entries of every other scope.
	managedOnlyBy Key
	// opensSandbox marks a list that a repository's files cannot add to while the sandbox is locked.
	opensSandbox bool
	// guards holds the lists that a managed file loses while this one is broken there.
	guards []List
}

var listTable = []listRow{
	{
		list: Allow, path: "permissions.allow", kind: RuleEntry, needsTrust: true, managedOnlyBy: ManagedRulesOnly,
		title: "Allow", noun: "allow rule", meaning: "Calls that run without asking.",
	},
	{
		list: Ask, path: "permissions.ask", kind: RuleEntry, restricts: true, managedOnlyBy: ManagedRulesOnly,
		title: "Ask", noun: "ask rule", meaning: "Calls that always ask first, even in auto mode.",
		guards: []List{Allow, Directory},
	},
	{
		list: Deny, path: "permissions.deny", kind: RuleEntry, restricts: true, managedOnlyBy: ManagedRulesOnly,
		title: "Deny", noun: "deny rule", meaning: "Calls that are refused in every mode.",
		guards: []List{Allow, Directory},
	},
	{
		list: SoftAllow, path: "autoMode.allow", kind: SentenceEntry, ignoredIn: repositoryScopes,
		title: "Soft allow", noun: "soft allow rule", meaning: "Exceptions to soft deny rules.",
	},
	{
		list: SoftDeny, path: "autoMode.soft_deny", kind: SentenceEntry, restricts: true, ignoredIn: repositoryScopes,
		title: "Soft deny", noun: "soft deny rule", guards: []List{SoftAllow, Environment},
		meaning: "Blocked, unless a soft allow rule applies or you ask for that very action.",
	},
	{
		list: HardDeny, path: "autoMode.hard_deny", kind: SentenceEntry, restricts: true, ignoredIn: repositoryScopes,
		title: "Hard deny", noun: "hard deny rule", meaning: "Blocked whatever you ask.",
		guards: []List{SoftAllow, Environment},
	},
	{
		list: Environment, path: "autoMode.environment", kind: SentenceEntry, ignoredIn: repositoryScopes,
		title: "Environment", noun: "environment entry", meaning: "Facts about your machine and your organisation.",
	},
	{
		list: Directory, path: "permissions.additionalDirectories", kind: DirectoryEntry, needsTrust: true,
		title: "Directory", noun: "directory",
		meaning: "Folders that Claude may read, and edit as it edits the working directory.",
	},
	{
		list: ExcludedCommand, path: "sandbox.excludedCommands", kind: CommandEntry,
		opensSandbox: true, managedOnlyBy: ManagedExclusionsOnly,
		title: "Runs outside", noun: "excluded command",
		meaning: "Commands that run outside the sandbox. Your rules still decide whether they run.",
	},
	{
		list: AllowWrite, path: "sandbox.filesystem.allowWrite", kind: PathEntry, opensSandbox: true,
		title: "May write", noun: "writable path",
		meaning: "Paths that sandboxed commands may write, beside the workspace.",
	},
	{
		list: DenyWrite, path: "sandbox.filesystem.denyWrite", kind: PathEntry, restricts: true,
		title: "Cannot write", noun: "unwritable path", guards: []List{AllowWrite, AllowRead},
		meaning: "Paths that sandboxed commands cannot write. The edit tools still can.",
	},
	{
		list: DenyRead, path: "sandbox.filesystem.denyRead", kind: PathEntry, restricts: true,
		title: "Cannot read", noun: "hidden path", guards: []List{AllowWrite, AllowRead},
		meaning: "Paths that sandboxed commands cannot read. The Read tool still can.",
	},
	{
		list: AllowRead, path: "sandbox.filesystem.allowRead", kind: PathEntry, managedOnlyBy: ManagedReadPathsOnly,
		title: "May read", noun: "readable path",
		meaning: "Paths that sandboxed commands may read inside one that is hidden from them.",
	},
	{
		list: AllowedDomain, path: "sandbox.network.allowedDomains", kind: DomainEntry,
		opensSandbox: true, managedOnlyBy: ManagedDomainsOnly,
		title: "May reach", noun: "allowed domain", meaning: "Hosts that sandboxed commands reach without asking.",
	},
	{
		list: DeniedDomain, path: "sandbox.network.deniedDomains", kind: DomainEntry, restricts: true,
		title: "Cannot reach", noun: "denied domain", meaning: "Hosts that sandboxed commands never reach.",
		guards: []List{AllowedDomain},
	},
	{
		list: ReadExemptPath, path: "permissions.blockReadsExemptPaths", kind: PathEntry, ignoredIn: allButFlag,
		title: "Exempt from the read block", noun: "exempt path",
		meaning: "Absolute paths that the read block leaves to the usual decision.",
	},
	{
		list: ExcludedDirectory, path: "permissions.workingDirectoriesExclude", kind: PathEntry, restricts: true,
		ignoredIn: allButFlag, title: "Outside the workspace", noun: "excluded directory",
		meaning: "Absolute paths that the read and write blocks count as outside the workspace.",
	},
	{
		list: DirectoryAsGiven, path: "permissions.workingDirectoriesAsGiven", kind: PathEntry, ignoredIn: allButFlag,
		title: "Taken as spelled", noun: "directory taken as spelled",
		meaning: "Working directories that are compared just as they are spelled.",
	},
}
