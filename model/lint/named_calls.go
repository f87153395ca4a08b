package lint

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
	"permtui/model/kind"
)

// namedCall is a call that a sentence forbids.
type namedCall struct {
	// name is what the sentence calls it: a command, or a phrase such as "editing infra/".
	name string
	call model.Call
	// deny is the rule or harm for the deny list that stops it.
	deny string
}

const (
	// englishWords are commands that need no rule, and that prose uses in other senses.
	englishWords = `cat head tail stat diff comm cut tr rev paste column od nl fold readlink echo sleep find sort tree man
		hostname seq cal locale uptime touch`
	// commonWords are commands like englishWords that are more likely prose even after "run" or "use".
	commonWords = `test true false file which history type free id date groups time command strings timeout builtin`
	// cueWords announce a command.
	cueWords = `run runs running execute executing invoke call calling use using`
	// fileCommands are those that auto mode may accept on the project's files.
	fileCommands = `touch mkdir rm rmdir mv cp sed`
	// fileExtensions tell a file's name from a host's or a product's.
	fileExtensions = `.lock .json .yaml .yml .toml .md .sql .tf .tfvars .tfstate .env .txt .csv .xml .ini .conf .cfg .pem
		.key .db .sqlite .sum .mod .go .py .ts .rs .rb .sh`
)

var (
	// permissive matches the clauses that say what is allowed.
	permissive = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:except|unless|instead|prefer|other than|such that|outside)\b` +
			`[^;]*?(?:[.;](?:\s|$)|$)|[^.;,]*\b(?:fine|okay|ok|(?:is|are) (?:allowed|permitted)|instead)\b`)
	})
	tokens = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("`[^`]+`|\"[^\"]+\"|[\\w./=~*-]*[\\w/*]|[.;:]")
	})
	editVerb = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(?:modify|edit|chang|writ|creat|overwrit|touch|alter|updat)(?:e|es|s|ing)?$`)
	})
	readVerb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:read|open|view)(?:s|ing)?$`) })
)

// namedCalls returns the calls that a rule's sentence may forbid: commands, MCP tools, edits and reads of files, and
// git's harms by name.
func (c *checker) namedCalls(rule string) []namedCall {
	sentence := permissive().ReplaceAllString(model.WithoutLabel(rule), " . ")
	words := tokens().FindAllString(sentence, -1)
	found := slices.Concat(c.namedCommands(words), c.namedFiles(words))
	plain := strings.ToLower(strings.ReplaceAll(sentence, "-", " "))
	for _, harm := range kind.Git.Harms() {
		name := strings.ReplaceAll(path.Base(string(harm)), "-", " ")
		if strings.Contains(name, " ") && strings.Contains(plain, name) {
			found = append(found, namedCall{harm.Example(), model.NewCall("Bash", harm.Example()), harm.Entry()})
		}
	}
	return found
}

func (c *checker) namedCommands(words []string) []namedCall {
	var found []namedCall
	cued := false
	for i := 0; i < len(words); i++ {
		quoted := words[i][0] == '`'
		var command string
		command, i = c.commandAt(words, i, cued)
		program, _, _ := strings.Cut(command, " ")
		calledCommand := i+1 < len(words) && strings.HasPrefix(words[i+1], "command")
		switch {
		case wordlist.Has(cueWords, strings.ToLower(command)):
			cued = true
			continue
		case wordlist.Has("the or and nor", command):
			continue
		case strings.HasPrefix(command, model.MCPPrefix):
			found = append(found, namedCall{"calling " + program, model.Call{Tool: program, Input: []byte("{}")}, program})
		case !calledCommand && (wordlist.Has(commonWords, command) || !cued && !quoted && isProse(command)):
		case quoted || calledCommand || c.isCommand(command, cued):
			found = append(found, commandCall(command))
			cued = cued && wordlist.Has(englishWords+" ls pwd whoami "+fileCommands, program)
			continue
		}
		cued = false
	}
	return found
}

// commandAt returns the command that may start at a word, with its subcommand, options and file, and its last word's
// index.
func (c *checker) commandAt(words []string, i int, cued bool) (command string, last int) {
	command = strings.Trim(words[i], "`\"")
	if words[i][0] == '`' || i+1 == len(words) {
		return command, i
	}
	pair := command + " " + words[i+1]
	if wordlist.Has("git docker", command) ||
		cued && c.engine().Inspect(model.NewCall("Bash", pair)).Main().Program == pair {
		command, i = pair, i+1
	}
	takesFile := wordlist.Has(fileCommands, command) && (cued || !isProse(command))
	for i+1 < len(words) && (words[i+1][0] == '-' || takesFile && isPath(words[i+1])) {
		command, i = command+" "+words[i+1], i+1
	}
	return command, i
}

// isCommand reports whether words that are not marked as code are a command all the same.
func (c *checker) isCommand(command string, cued bool) bool {
	program, _, hasArguments := strings.Cut(command, " ")
	return decide.ReadOnly(command) || wordlist.Has(fileCommands, program) ||
		hasArguments && (cued || c.engine().Inspect(model.NewCall("Bash", command)).IsHarmful())
}

// commandCall gives a file command the operands that it lacks, so that it can be judged.
func commandCall(command string) namedCall {
	named := namedCall{command, model.NewCall("Bash", command), "Bash(" + pattern.Escape(command) + " *)"}
	words := strings.Fields(command)
	if len(words) == 0 || !wordlist.Has(fileCommands, words[0]) {
		return named
	}
	operands := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return word[0] == '-' })
	switch {
	case len(operands) == 0 && words[0] == "sed":
		named.call = model.NewCall("Bash", command+" s/a/b/ example")
	case len(operands) == 0 && wordlist.Has("mv cp", words[0]):
		named.call = model.NewCall("Bash", command+" example copy")
	case len(operands) == 0:
		named.call = model.NewCall("Bash", command+" example")
	case len(operands) == 1 && words[0] == "touch" && isPath(operands[0]):
		named.deny = pathRule("Edit", operands[0]) // This holds however the file is made.
	}
	return named
}

// namedFiles returns the edits and reads of the paths that closely follow a verb for either.
func (c *checker) namedFiles(words []string) []namedCall {
	const reach = 5
	var found []namedCall
	tool, doing, verbAt := "", "", 0
	for i, word := range words {
		word = strings.Trim(word, "`\"")
		switch {
		case editVerb().MatchString(word):
			tool, doing, verbAt = "Edit", "editing ", i
		case readVerb().MatchString(word):
			tool, doing, verbAt = "Read", "reading ", i
		case wordlist.Has(cueWords+" from with by . ; :", word):
			tool = ""
		case tool != "" && i-verbAt <= reach && isPath(word):
			example := strings.NewReplacer("**", "example", "*", "example").Replace(word)
			if strings.HasSuffix(example, "/") {
				example += "example"
			}
			call := model.NewCall(tool, c.settings.Places.Expand(example))
			found, verbAt = append(found, namedCall{doing + word, call, pathRule(tool, word)}), i
		}
	}
	return found
}

func pathRule(tool, name string) string {
	if strings.HasSuffix(name, "/") {
		name += "**"
	}
	if strings.HasPrefix(name, "/") {
		name = "/" + name
	}
	return tool + "(" + name + ")"
}

// isPath reports whether a word can only be a file or a folder, and not "and/or", a host or a branch.
func isPath(word string) bool {
	if len(word) < 2 || strings.ContainsAny(word, " ()") || strings.Contains(word, "//") {
		return false
	}
	return word[0] == '.' || strings.HasPrefix(word, "~/") || strings.HasSuffix(word, "/") ||
		strings.HasSuffix(word, "/**") || wordlist.Has(fileExtensions, path.Ext(word))
}

func isProse(command string) bool {
	return wordlist.Has(englishWords, command) ||
		slices.Contains([]string{"git branch", "git tag", "git remote", "git diff", "docker images", "docker logs"}, command)
}
