package lint

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// unreachable reports the commands that a soft or hard deny rule names and that need no approval of the classifier.
func (c *checker) unreachable(e *model.Entry) []Finding {
	var commands, rules []string
	var change model.Change
	seen := map[mention]bool{}
	for _, m := range mentions(e.Text) {
		if seen[m] {
			continue
		}
		seen[m] = true
		call := model.NewCall("Bash", m.command)
		passes := decide.ReadOnly(m.command) || m.certain && len(c.engine().Matches(call)) > 0
		if !passes || c.engine().Judge(call, model.ModeAuto) != model.VerdictAllow || slices.Contains(commands, m.command) {
			continue
		}
		rule := "Bash(" + pattern.Escape(m.command) + " *)"
		added, _ := c.settings.Add(model.Deny, rule, model.User) // A void user file takes no fix, which leaves no edit.
		commands, rules = append(commands, m.command), append(rules, rule)
		change.Edits = append(change.Edits, added.Edits...)
	}
	if len(commands) == 0 {
		return nil
	}
	denies := strings.Join(rules, " and ")
	change.Summary = "Add " + denies + " to the deny list of user settings"
	f := about(e, Unreachable, Note, "may not stop "+commands[0], fmt.Sprintf("%q is read-only, so it needs no approval. "+
		"Auto mode's check can still block it, but not in every session. A deny rule always does: %s.", commands[0], denies))
	byRule := func(command string) bool {
		return c.engine().Outcome(model.NewCall("Bash", command), model.ModeAuto).Rule != nil
	}
	if i := slices.IndexFunc(commands, byRule); i >= 0 {
		f.Severity, f.Short, f.Message = Warning, "cannot stop "+commands[i], fmt.Sprintf(
			"%q is allowed by a rule, so it runs "+
				"without the classifier, and this rule cannot stop it. A deny rule can: %s.",
			commands[i],
			denies,
		)
	}
	f.Fix = offer(change, nil)
	return []Finding{f}
}

// mention is words of a sentence that may be a command.
type mention struct {
	command string
	// certain is true if the sentence marks the words as a command.
	certain bool
}

const (
	// englishWords are read-only commands that prose uses in other senses.
	englishWords = `cat head tail stat diff comm cut tr rev paste column od nl fold readlink echo sleep find sort tree man
		hostname seq cal locale uptime`
	// commonWords are such commands that are more likely prose even after "run" or "use".
	commonWords = `test true false file which history type free id date groups time command strings timeout builtin`
)

var (
	permissive = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:except|unless|instead|prefer|other than|such that)\b[^;]*?(?:[.;](?:\s|$)|$)|` +
			`[^.;,]*\b(?:fine|okay|ok|(?:is|are) (?:allowed|permitted)|instead)\b`)
	})
	tokens = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("`[^`]+`|\"[^\"]+\"|[\\w./=~-]*\\w|[.;:]") })
)

// mentions returns the commands that a sentence may forbid.
func mentions(sentence string) []mention {
	sentence = model.WithoutLabel(sentence)
	words := tokens().FindAllString(permissive().ReplaceAllString(sentence, " . "), -1)
	var found []mention
	cued := false
	for i := 0; i < len(words); i++ {
		command, quoted := strings.Trim(words[i], "`\""), words[i][0] == '`'
		// A program such as git is read-only or not by its subcommand, and any command by its options.
		if wordlist.Has("git docker", words[i]) && i+1 < len(words) {
			i++
			command += " " + words[i]
		}
		for ; i+1 < len(words) && words[i+1][0] == '-'; i++ {
			command += " " + words[i+1]
		}
		named := i+1 < len(words) && strings.HasPrefix(words[i+1], "command")
		switch {
		case wordlist.Has("run runs running execute executing invoke call calling use using", strings.ToLower(command)):
			cued = true
			continue
		case wordlist.Has("the or and nor", command):
			continue
		case named || !wordlist.Has(commonWords, command) && (cued || quoted || !isProse(command)):
			found = append(found, mention{command: command, certain: quoted})
			cued = cued && wordlist.Has(englishWords+" ls pwd whoami", command)
			continue
		}
		cued = false
	}
	return found
}

func isProse(command string) bool {
	return wordlist.Has(englishWords, command) ||
		slices.Contains([]string{"git branch", "git tag", "git remote", "git diff", "docker images", "docker logs"}, command)
}
