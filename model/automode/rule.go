// Package automode analyses auto mode's configuration and the calls that it blocked. It parses the classifier's rules,
// sorts the environment list into slots, groups blocked calls by cause and proposes a fix for each group, and measures
// which calls the classifier sees.
//
// See https://code.claude.com/docs/en/auto-mode-config.
package automode

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"permtui/model"
	"permtui/model/display"
)

// Rule is the text of an auto mode rule, taken apart. A built-in one reads
// "Label [named+specifics — **must name:** the target]: Body".
type Rule struct {
	// Label may be empty.
	Label string
	// MustName is what a request has to name for the classifier to lift the rule, if the rule says so.
	MustName string
	// Body is the rest, with its Markdown.
	Body string
}

// ParseRule takes a rule apart. A bracketed note that it does not know stays at the start of the body.
func ParseRule(text string) Rule {
	label := model.Label(text)
	if label == "" {
		return Rule{Body: strings.TrimSpace(text)}
	}
	rule := Rule{Label: label}
	rest := strings.TrimLeft(model.WithoutLabel(text), "* \t")
	if note, body, closed := strings.Cut(rest, "]:"); closed && strings.HasPrefix(note, "[") {
		if _, what, found := strings.Cut(display.Prose(note), "must name:"); found {
			rule.MustName, rest = strings.TrimSpace(what), body
		}
	}
	rest = strings.TrimLeft(rest, ":：")
	if strings.HasPrefix(text, "**"+label+":**") {
		rest = strings.TrimPrefix(rest, "**")
	}
	rule.Body = strings.TrimSpace(rest)
	return rule
}

// Gist returns the body's first sentence, on one line and without its asides in parentheses.
func (r Rule) Gist() string {
	line, _, _ := strings.Cut(r.Body, "\n")
	gist := display.Prose(sentences(line)[0])
	for {
		before, rest, found := strings.Cut(gist, " (")
		end := closingParenthesis(rest)
		if !found || end < 0 {
			return strings.TrimSuffix(gist, ".")
		}
		gist = before + rest[end+1:]
	}
}

// closingParenthesis returns the offset of the ")" that ends a text which follows a "(", or -1.
func closingParenthesis(text string) int {
	depth := 1
	for i, r := range text {
		switch r {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			return i
		}
	}
	return -1
}

// Paragraph is a few sentences of a rule, with their Markdown.
type Paragraph struct {
	Text string
	// Bullet marks the start of a list item, and InList every paragraph of one.
	Bullet, InList bool
}

// Paragraphs splits the body into short paragraphs. Built-in rules run to thousands of characters without a line break.
func (r Rule) Paragraphs() []Paragraph {
	const usualLength = 280
	var paragraphs []Paragraph
	for line := range strings.Lines(r.Body) {
		line, inList := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if line == "" {
			continue
		}
		for i, sentence := range sentences(line) {
			last := len(paragraphs) - 1
			if i == 0 || len(paragraphs[last].Text)+len(sentence) > usualLength {
				paragraphs = append(paragraphs, Paragraph{Text: sentence, Bullet: inList && i == 0, InList: inList})
			} else {
				paragraphs[last].Text += " " + sentence
			}
		}
	}
	return paragraphs
}

// lazyRegexp compiles an expression on its first use, which keeps the hooks' start quick.
func lazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var abbreviation = lazyRegexp(`\b(?:e\.g|i\.e|vs|cf)\.$`)

// sentences splits a line after each full stop that is outside code, emphasis and parentheses. It returns at least one.
func sentences(line string) []string {
	const longestAbbreviation = len(" e.g.")
	var found []string
	start, depth, inCode, inEmphasis := 0, 0, false, false
	for i, r := range line {
		switch {
		case r == '`':
			inCode = !inCode
		case inCode:
		case strings.HasPrefix(line[i:], "**"):
			inEmphasis = !inEmphasis
		case r == '(':
			depth++
		case r == ')':
			depth = max(depth-1, 0)
		case r == ' ' && depth == 0 && !inEmphasis:
			before := strings.TrimRight(line[start:i], "*")
			next, _ := utf8.DecodeRuneInString(line[i+1:])
			if strings.HasSuffix(before, ".") && !unicode.IsLower(next) &&
				!abbreviation().MatchString(before[max(len(before)-longestAbbreviation, 0):]) {
				found, start = append(found, line[start:i]), i+1
			}
		}
	}
	return append(found, line[start:])
}

// Labelled returns the rules that start with a prefix, as "claude auto-mode defaults --label" chooses them: case and
// Markdown's asterisks do not count, and a prefix of asterisks alone matches nothing.
func Labelled(all *model.AutoRules, prefix string) model.AutoRules {
	plain := func(text string) string { return strings.ToLower(strings.ReplaceAll(text, "*", "")) }
	wanted := plain(prefix)
	choose := func(l model.List) []string {
		rules := []string{}
		for _, rule := range all.Of(l) {
			if prefix == "" || wanted != "" && strings.HasPrefix(plain(rule), wanted) {
				rules = append(rules, rule)
			}
		}
		return rules
	}
	return model.AutoRules{
		Allow: choose(model.SoftAllow), SoftDeny: choose(model.SoftDeny),
		HardDeny: choose(model.HardDeny), Environment: choose(model.Environment),
	}
}
