package flaw

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
	"permtui/model/internal/shell"
	"permtui/model/internal/wordlist"
)

// Target is a guess at what a deny or ask rule was written to stop, where its text suggests that it does not. Only the
// verdict on the call can confirm the guess, since the rule or another one may match it after all.
type Target struct {
	// Short names the mistake in a few words, and Cause explains it in a sentence.
	Short, Cause string
	// Meant holds the rules that do what this one seems to.
	Meant []string
	// Command is a Bash line that the rule should stop and does not. If it is empty, examples of Meant are used.
	Command string
	Reach   Reach
}

// Reach says how much of its target a rule does stop.
type Reach int

// How much a rule can stop.
const (
	// StopsNone is for a rule that matches no ordinary use of its target.
	StopsNone Reach = iota
	// StopsOneForm is for a rule that matches its target only when it is written exactly as in the rule.
	StopsOneForm
	// StopsOneFormOfHarm is like StopsOneForm, but the author may have intended it. It is a mistake only if the other
	// forms do harm or reach beyond this machine.
	StopsOneFormOfHarm
	// StopsMost is for a rule that misses its target only as a part of a longer line.
	StopsMost
)

const (
	// needArguments do nothing, or print their usage, when they are given only options.
	needArguments = withSubcommands + ` sudo doas pkexec rm rmdir unlink shred mv cp ln dd truncate chmod chown
		chgrp curl wget ssh scp sftp rsync nc ncat netcat socat kill pkill killall eval exec source mkfs fdisk parted umount
		diskutil iptables useradd userdel usermod launchctl service apt apt-get dnf yum brew npx pnpm twine gem tofu pulumi
		dropdb shutdown`
	// needOperands are the subcommands that do nothing without a further word.
	needOperands = `rm rmi delete destroy-all exec run kill stop clone checkout restore uninstall`
	// gitSubcommands are the subcommands of git that people write a rule for, and that are not also programs.
	gitSubcommands = `push commit rebase checkout stash filter-branch`
	sqlStatements  = `(?i:drop|truncate|alter) (?i:table|database|schema|index|user)|(?i:delete from|insert into)|` +
		`DROP|TRUNCATE|DELETE|ALTER|GRANT|UPDATE|FLUSHALL|FLUSHDB`
)

// TargetOf returns a guess for a well-formed deny or ask rule, or nil if its text suggests no mistake.
func TargetOf(r *rule.Rule) *Target {
	if r.IsParam() || r.Kind == rule.Path && (r.Path.Negated || r.Path.WindowsOnly) {
		return nil
	}
	guesses := []func(*rule.Rule) *Target{alternatives, regularExpression}
	if r.Kind == rule.Command && r.Tool == "Bash" {
		guesses = append(guesses, characterClass, startsWithNoProgram, otherProgramName, withoutArguments, wholePipeline)
	} else if r.Kind == rule.Command {
		guesses = append(guesses, withoutArguments)
	}
	for _, guess := range guesses {
		if t := guess(r); t != nil {
			return t
		}
	}
	return nil
}

func ruleText(tool, specifier string) string {
	return model.Rule{Tool: tool, Specifier: specifier}.String()
}

// choice matches "{a,b}" and "(a|b)". It does not match "${a,b}", "$(a|b)", or a | with spaces around it.
var choice = sync.OnceValue(func() *regexp.Regexp {
	const item = `[\w.*/~-]*(?: [\w.*/~-]+)*`
	return regexp.MustCompile(`(?:^|[^$])(\{` + item + `(?:, ?` + item + `)+\}|\(` + item + `(?:\|` + item + `)+\))`)
})

// alternatives finds a rule that offers a choice of words, as a shell or a regular expression would.
func alternatives(r *rule.Rule) *Target {
	const mostRules = 16
	if !strings.ContainsAny(r.Text, "{|") || strings.ContainsAny(r.Text, `'"`) {
		return nil
	}
	var meant []string
	for todo := []string{r.Specifier}; len(todo) > 0 && len(todo)+len(meant) <= mostRules; todo = todo[1:] {
		text := todo[0]
		at := choice().FindStringSubmatchIndex(text)
		if at == nil {
			if isRegularExpression(r, text) {
				text = asGlob(text)
			}
			meant = append(meant, ruleText(r.Tool, text))
			continue
		}
		for item := range strings.SplitSeq(strings.ReplaceAll(text[at[2]+1:at[3]-1], "|", ","), ",") {
			todo = append(todo, text[:at[2]]+strings.TrimSpace(item)+text[at[3]:])
		}
	}
	if len(meant) < 2 {
		return nil
	}
	return &Target{
		Short: "alternatives are literal", Meant: meant,
		Cause: "A rule has no alternatives: braces, commas and pipes match only themselves.",
	}
}

var (
	// regexpMarks matches what has a meaning in a regular expression, and hardly occurs in a command or a name.
	regexpMarks = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\\[sSwdb](?:[+*]|$)|^\\b|\.\+|^\^|[\w*)]\$$|\.\*\\[.|]|^\.\*.+\.\*$`)
	})
	// dotStar matches the start of a command up to a ".*" that is not part of a file name.
	dotStar = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\.\*\w|(\w+)(?: [a-z]+| (?:\w+ )?-[\w-]+)?\.\*|(\w+)(?: \w+)? \.\* ?-)`)
	})
	globParts = sync.OnceValue(func() *strings.Replacer {
		return strings.NewReplacer(`\.`, ".", `\|`, "|", `\/`, "/", `\-`, "-", `\b`, "", `\s+`, " ", `\s*`, " ", `\s`, " ",
			".*", "*", ".+", "*", `\w+`, "*", `\w*`, "*", `\S+`, "*", `\S*`, "*", `\d+`, "*", `\d*`, "*")
	})
)

func isRegularExpression(r *rule.Rule, text string) bool {
	if strings.ContainsAny(text, `'"`) || !strings.ContainsAny(text, `.\^$`) {
		return false // Quotes may hold a real one, for grep or sed.
	}
	if r.Kind != rule.Command {
		return regexpMarks().MatchString(strings.TrimPrefix(text, "domain:")) || strings.HasPrefix(text, ".*/")
	}
	m := dotStar().FindStringSubmatch(text)
	if m == nil {
		return regexpMarks().MatchString(text)
	}
	// The next word of a file command may well be a file, as in "rm secrets.*", and mkfs.ext4 is a program.
	program := m[1] + m[2]
	namesFile := wordlist.Has(globUsers+" mkfs", program) && !strings.Contains(m[0], "-") && m[0] != "rm.*"
	return program == "" || wordlist.Has(needArguments, program) && !namesFile || regexpMarks().MatchString(text)
}

func asGlob(expression string) string {
	return globParts().Replace(strings.TrimSuffix(strings.TrimPrefix(expression, "^"), "$"))
}

func regularExpression(r *rule.Rule) *Target {
	t := &Target{
		Short: "written as a regular expression",
		Cause: "A rule is not a regular expression: * is its wildcard, and a dot, ^ or $ matches only itself.",
	}
	switch {
	case r.Kind == rule.Tool && strings.Contains(r.Tool, ".*"):
		t.Meant = []string{asGlob(r.Tool)}
	case r.Kind != rule.Tool && r.Kind != rule.Other && isRegularExpression(r, r.Specifier):
		glob := asGlob(r.Specifier)
		if r.Kind == rule.Path && strings.HasPrefix(glob, "*/") {
			glob = "*" + glob
		} else if r.Kind == rule.Path && strings.HasPrefix(r.Specifier, `\.`) {
			glob = "*" + glob // Without ^, the expression matches the end of a name.
		}
		t.Meant = []string{ruleText(r.Tool, glob)}
		if r.Tool == "Bash" {
			t.Command = pattern.Squeeze(strings.TrimSpace(strings.ReplaceAll(glob, "*", " example ")))
		}
	default:
		return nil
	}
	return t
}

// bracketedOptions matches one-letter options in brackets, as in "rm -[rf]".
var bracketedOptions = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` -\[([A-Za-z]{1,8})\]`) })

// characterClass finds a command rule that offers a choice of options, as a file pattern would.
func characterClass(r *rule.Rule) *Target {
	at := bracketedOptions().FindStringSubmatchIndex(r.Specifier)
	if at == nil || strings.ContainsAny(r.Specifier, `'"`) {
		return nil
	}
	t := &Target{Short: "brackets are literal", Cause: "In a command rule, brackets match only themselves."}
	for _, letter := range r.Specifier[at[2]:at[3]] {
		t.Meant = append(t.Meant, ruleText(r.Tool, r.Specifier[:at[0]]+" -"+string(letter)+r.Specifier[at[1]:]))
	}
	return t
}

// plainText returns a command pattern without its closing wildcard.
func plainText(r *rule.Rule) string {
	return strings.TrimRight(strings.TrimSuffix(r.Specifier, ":*"), " *")
}

var (
	sqlStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:` + sqlStatements + `)(?:[ *]|$)`) })
	cmdlet   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Z][a-z]+-[A-Z][A-Za-z]+$`) })
)

// startsWithNoProgram finds a rule that names a piece from the middle of a command.
func startsWithNoProgram(r *rule.Rule) *Target {
	text := plainText(r)
	first, filled := pattern.FirstWord(text), strings.ReplaceAll(pattern.Unescape(text), "*", "example")
	t := &Target{Short: "names no program", Meant: []string{ruleText(r.Tool, "*"+text+"*")}}
	const cause = "A rule is matched from the start of a command, and this starts with "
	switch {
	case sqlStart().MatchString(text):
		t.Cause, t.Command = cause+"a statement for a database.", "psql -c '"+filled+" example'"
		if strings.HasPrefix(text, "FLUSH") {
			t.Command = "redis-cli " + filled
		}
	case len(first) > 1 && first[0] == '-':
		t.Cause, t.Command = cause+"an option.", "git push "+filled
		if !wordlist.Has("--force -f --force-with-lease --no-verify --delete --mirror", first) {
			t.Command = "example " + filled
		}
		t.Meant = []string{ruleText(r.Tool, "* "+text+"*")}
	case wordlist.Has(gitSubcommands, first), strings.HasPrefix(text, "reset --"):
		t.Cause, t.Meant = cause+"a subcommand of git.", []string{ruleText(r.Tool, "git "+text+" *")}
	case strings.HasPrefix(first, ".env") && !strings.Contains(first, "/") && first == text:
		t.Cause, t.Meant = cause+"the name of a file.", []string{ruleText("Read", first)}
	default:
		return nil
	}
	return t
}

// otherProgramName finds a rule that spells its program in a way that commands do not.
func otherProgramName(r *rule.Rule) *Target {
	first := pattern.FirstWord(plainText(r))
	renamed := func(name string) []string { return []string{ruleText(r.Tool, name+r.Specifier[len(first):])} }
	switch {
	case cmdlet().MatchString(first):
		return &Target{
			Short: "a PowerShell command", Cause: "A Bash rule does not apply to the PowerShell tool.",
			Meant: []string{ruleText("PowerShell", r.Specifier)},
		}
	case first != strings.ToLower(first) && wordlist.Has(needArguments, strings.ToLower(first)):
		return &Target{
			Short: "letter case counts", Cause: "A Bash rule is case-sensitive.",
			Meant: renamed(strings.ToLower(first)),
		}
	case wordlist.Has("/bin /sbin /usr/bin /usr/sbin /usr/local/bin", path.Dir(first)) && !strings.Contains(first, "*"):
		return &Target{
			Short: "only with its folder", Meant: renamed(path.Base(first)), Reach: StopsOneForm,
			Cause: "The rule matches the program only by this path, while a rule for its bare name matches both.",
		}
	}
	return nil
}

// withoutArguments finds an exact rule for a command that is normally given more words.
func withoutArguments(r *rule.Rule) *Target {
	const mostWords = 3
	words := strings.Fields(r.Specifier)
	if r.Command.Kind != pattern.Exact || len(words) == 0 || strings.ContainsAny(r.Specifier, `|&;<>()'"`) {
		return nil
	}
	t := &Target{
		Short: "only without arguments", Meant: []string{ruleText(r.Tool, r.Specifier+" *")},
		Cause: "Without a *, a rule matches only this exact command, with nothing after it.",
	}
	if len(words) > 1 && words[0] == "sudo" {
		words = words[1:]
	}
	isOption := func(word string) bool { return word[0] == '-' }
	operands := slices.DeleteFunc(slices.Clone(words[1:]), isOption)
	switch {
	case strings.HasSuffix(r.Specifier, "=") && r.Tool == "Bash": // As in "dd if=".
		t.Meant, t.Command = []string{ruleText(r.Tool, r.Specifier+"*")}, r.Specifier+"example"
		return t
	case strings.HasSuffix(r.Specifier, ":") && wordlist.Has(needArguments, strings.TrimSuffix(words[0], ":")) &&
		!strings.Contains(r.Specifier, "@"): // The * of ":*" is missing.
		t.Meant = []string{ruleText(r.Tool, strings.TrimSuffix(r.Specifier, ":")+" *")}
		return t
	case wordlist.Has("--help --version -h -v -V -l -i -s", words[len(words)-1]):
		return nil
	case len(operands) == 0 && (wordlist.Has(needArguments, words[0]) || cmdlet().MatchString(words[0])),
		len(operands) == 1 && wordlist.Has(withSubcommands, words[0]) && wordlist.Has(needOperands, operands[0]),
		len(operands) == 1 && wordlist.Has("chmod chown", words[0]):
		t.Reach = StopsNone
	case len(words) > 1 && len(operands) < mostWords && !strings.ContainsAny(strings.Join(operands, ""), "./~$"):
		t.Reach = StopsOneFormOfHarm
	default:
		return nil
	}
	if r.Tool == "Bash" {
		t.Command = r.Specifier + " example"
	}
	return t
}

// wholePipeline finds a rule for a pipe, which Claude Code compares with the whole line.
func wholePipeline(r *rule.Rule) *Target {
	if !strings.Contains(r.Specifier, "|") || r.Command.Literals[0] == "" {
		return nil
	}
	example := strings.TrimSpace(strings.Join(r.Command.Literals, "example"))
	isOpen := strings.HasSuffix(r.Specifier, "*")
	if isOpen && r.Command.Kind == pattern.Wildcard {
		literals := r.Command.Literals
		example = strings.TrimSpace(strings.Join(literals[:len(literals)-1], "example"))
	}
	line := shell.Parse(example)
	if line.Invalid || !line.Piped || line.Compound {
		return nil
	}
	meant := strings.ReplaceAll(pattern.Escape(line.Bare), "example", "*")
	t := &Target{
		Short: "only as a whole line", Command: "cd /tmp && " + line.Bare, Reach: StopsOneForm,
		Meant: []string{ruleText(r.Tool, "*"+meant+"*")},
		Cause: "A rule with a pipe is compared with the whole line, so it misses the same pipe after another command.",
	}
	if isOpen {
		t.Reach = StopsMost
	}
	return t
}
