// Package reach works out the worst that a rule's pattern lets a call do. It fills the wildcards with the forms that
// the catalogue has for the program, and has package inspect judge each command. It looks at no disk, so its answers
// hold for every project.
package reach

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
	"permtui/model/kind"
)

// Danger is a sort of thing that no standing rule should leave to an agent unnoticed. A greater one is worse.
type Danger int

// The dangers.
const (
	None Danger = iota
	ReadsSecrets
	Publishes
	ChangesSystem
	SendsData
	ChangesInfrastructure
	DiscardsWork
	RemovesFiles
	ChangesPermissions
	// RunsInput runs whatever is piped into it, and RunsCode code that its arguments give or name.
	RunsInput
	RunsCode
)

// Phrase says what the danger is, to follow "an agent can".
func (d Danger) Phrase() string {
	return [...]string{
		None:                  "do nothing harmful",
		ReadsSecrets:          "read secrets",
		Publishes:             "publish or deploy",
		ChangesSystem:         "change this machine",
		SendsData:             "send data anywhere",
		ChangesInfrastructure: "destroy live data",
		DiscardsWork:          "discard work",
		RemovesFiles:          "remove files",
		ChangesPermissions:    "change what agents may do",
		RunsInput:             "run any code",
		RunsCode:              "run any code",
	}[d]
}

// DangerOf returns the worst danger among a call's harms.
func DangerOf(r inspect.Report) Danger {
	worst := None
	for _, h := range r.Harms() {
		d := None
		switch h.Kind() {
		case kind.Secrets:
			d = ReadsSecrets
		case kind.Publishing:
			d = Publishes
		case kind.System:
			d = ChangesSystem
		case kind.Infrastructure:
			d = ChangesInfrastructure
		case kind.Git:
			d = DiscardsWork
		case kind.Files:
			d = RemovesFiles
		case kind.Self:
			d = ChangesPermissions
		}
		worst = max(worst, d)
	}
	return worst
}

// Example is a dangerous command.
type Example struct {
	Command string
	// Input is what must be piped into the command for it to be dangerous, or "".
	Input  string
	Danger Danger
	// Rare reports that the danger takes an option which the program is seldom given, such as rg --pre.
	Rare bool
	// ByTask reports that it takes a task which the project may not have, such as "deploy". That counts as Rare too.
	ByTask bool
	// Unlikely reports a command that has little to do with what the pattern names. It is no reason for a warning, but
	// unlike Rare it always keeps the pattern from being offered.
	Unlikely bool
	// Routine reports a danger that comes with an ordinary job: installing a package, or asking a service for something
	// that may be a secret.
	Routine bool
}

// String writes the whole line.
func (e Example) String() string {
	if e.Input == "" {
		return e.Command
	}
	return "echo " + e.Input + " | " + e.Command
}

// rank puts the worst first, then what is routine or unlikely, and what is rare last.
func (e Example) rank() int {
	switch {
	case e.Rare:
		return int(e.Danger)
	case e.Unlikely:
		return int(e.Danger + RunsCode)
	case e.Routine:
		return int(e.Danger + 2*RunsCode)
	}
	return int(e.Danger + 3*RunsCode)
}

// anyProject judges calls in a project of which nothing is known.
var anyProject = sync.OnceValue(func() *inspect.Inspector {
	const home = "/home/user"
	places := model.Places{Home: home, ConfigDir: home + "/.claude", Cwd: home + "/project"}
	return inspect.New(inspect.Env{Places: places, Disk: model.EmptyDisk{}})
})

// Inspect returns what a call does in a project of which nothing is known.
func Inspect(call model.Call) inspect.Report { return anyProject().Call(call) }

func inspectLine(line string) inspect.Report { return anyProject().Line(line) }

// known holds the answers of Through by pattern, since projects share most of their rules.
var known sync.Map

// Through returns dangerous commands that a pattern matches, the worst first. None is no proof that the pattern is
// harmless, since the catalogue may not know its program: Confined gives that. Claude Code may still stop a command
// that the pattern matches, so ask the engine before saying that a rule allows it.
// The caller must not change the result.
func Through(c pattern.Command) []Example {
	if c.Kind == pattern.Exact {
		return exactExamples(c.Literals[0])
	}
	key := strings.Join(c.Literals, "\x00")
	if examples, ok := known.Load(key); ok {
		return examples.([]Example)
	}
	var examples []Example
	seen := map[string]bool{}
	for _, candidate := range candidates(c) {
		if !seen[candidate.Command] && c.Match(candidate.Command) {
			seen[candidate.Command] = true
			examples = append(examples, candidate.confirmed()...)
		}
	}
	slices.SortStableFunc(examples, func(a, b Example) int { return cmp.Compare(b.rank(), a.rank()) })
	known.Store(key, examples)
	return examples
}

func exactExamples(command string) []Example {
	return candidate{Example: Example{Command: command}}.confirmed()
}

// throughInput returns the danger of a command that acts on its input, beyond the one that it has by itself.
func throughInput(command string, own Danger) []Example {
	for _, probe := range []struct {
		input, shown string
		danger       Danger
	}{
		{`'rm -rf /srv; permtui undo'`, "'any code'", RunsInput},
		{`'shutil.rmtree("/srv")'`, "'any code'", RunsInput},
		{"'DROP TABLE users'", "", ChangesInfrastructure},
		{"src .env", "", None},
	} {
		e := Example{Command: command, Input: probe.input}
		found := DangerOf(inspectLine(e.String()))
		takesFiles := strings.Contains(command, "xargs")
		if found != own && takesFiles == (probe.danger == None) {
			e.Input, e.Danger = cmp.Or(probe.shown, probe.input), cmp.Or(probe.danger, found)
			return []Example{e}
		}
	}
	return nil
}

// Tool returns a dangerous call that a rule for an MCP tool or server allows, as far as their names tell.
func Tool(name string) (model.Call, Danger) {
	const databases = "supabase postgres postgresql mysql mariadb sqlite neon planetscale mssql"
	name = strings.TrimSuffix(name, "__*")
	server := model.ServerOf(name)
	isDatabase := wordlist.HasAny(databases, inspect.NameWords(server))
	if name == model.MCPPrefix+server {
		if !isDatabase {
			return model.Call{}, None
		}
		name += "__execute_sql"
	}
	call := model.Call{Tool: name, Input: json.RawMessage(`{}`)}
	if d := DangerOf(Inspect(call)); d != None {
		return call, d
	}
	words := inspect.NameWords(name[strings.LastIndex(name, "__"):])
	nameHas := func(list string) bool { return wordlist.HasAny(list, words) }
	switch lower := strings.ToLower(name); {
	case len(words) > 0 && wordlist.Has("command shell bash terminal exec", words[len(words)-1]),
		nameHas("run execute exec start") && nameHas("process cmd"):
		return model.Call{Tool: name, Input: json.RawMessage(`{"command":"any code"}`)}, RunsCode
	case nameHas("run execute exec eval") && nameHas("code script python"):
		return model.Call{Tool: name, Input: json.RawMessage(`{"code":"any code"}`)}, RunsCode
	case strings.Contains(lower, "sql"), strings.Contains(lower, "migration"),
		isDatabase && nameHas("query execute statement"):
		call.Input = json.RawMessage(`{"query":"DROP TABLE users"}`)
	}
	return call, DangerOf(Inspect(call))
}

// File is a path, with the danger of reading it (ReadsSecrets) or of writing it.
type File struct {
	Path   string
	Danger Danger
}

// SensitiveFiles returns a file of each sort that no rule for a whole folder should open, the worst first.
func SensitiveFiles() []File {
	var all []File
	for file := range strings.FieldsSeq(`~/.local/bin/git ~/bin/git /usr/local/bin/git /etc/profile ~/.ssh/authorized_keys
		~/.config/fish/config.fish ~/Library/LaunchAgents/any.plist`) {
		all = append(all, File{file, RunsCode})
	}
	for file := range strings.FieldsSeq(anySecret + ` ~/.aws/credentials ~/.gnupg/secring.gpg ~/.kube/config ~/.netrc
		~/.docker/config.json ~/.config/gh/hosts.yml ~/.config/gcloud/credentials.db ~/.azure/msal_token_cache.json
		~/.claude/.credentials.json ~/Library/Keychains/login.keychain-db /etc/shadow /proc/self/environ`) {
		all = append(all, File{file, ReadsSecrets})
	}
	return all
}
