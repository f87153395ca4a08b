// Package secret finds tokens, passwords and keys in text, and masks them.
package secret

import (
	"slices"
	"strings"
)

// masked stands in for a secret. It has no star, which would read as a wildcard in a rule.
const masked = "[masked]"

// Mask hides what looks like a secret: keys with a well-known prefix, passwords and keys in URLs and database logins,
// what well-known programs take as a password, and the values of variables, options, headers and JSON keys that are
// named for a secret. It also reads JSON-escaped text, such as the lines of a diff. Variables, wildcards and
// placeholders stay. Text without a secret comes back unchanged, and so does text that is already masked. Its time is
// linear in the text's length.
func Mask(text string) string {
	found := findSecrets(text)
	if len(found) == 0 {
		return text
	}
	var b strings.Builder
	done := 0
	for _, secret := range found {
		b.WriteString(text[done:secret.start])
		b.WriteString(masked)
		done = secret.end
	}
	return b.String() + text[done:]
}

// MaskField is Mask for the value of a field, whose name may be the only sign of a secret, as "password" is. The
// name hides only a plain token, so MasksMeaning needs only the value.
func MaskField(name, text string) string {
	if hidden := Mask(text); hidden != text || kindOf(name) == 0 {
		return hidden
	}
	if member := `"` + name + `": "` + text + `"`; slices.Equal(Find(member), []string{text}) && !MasksMeaning(member) {
		return masked
	}
	return text
}

// MaskDiff is Mask for a unified diff. Each line keeps its place and its sign, even inside a secret of several lines.
func MaskDiff(unified string) string {
	var signs []string
	var text, bodies strings.Builder
	for line := range strings.Lines(unified) {
		sign := line[:min(1, len(line)-1)]
		signs = append(signs, sign)
		text.WriteString(line[len(sign):])
	}
	done := 0
	for _, secret := range findSecrets(text.String()) {
		hidden := strings.TrimRight(text.String()[secret.start:secret.end], " \r\n")
		bodies.WriteString(
			text.String()[done:secret.start] + masked + strings.Repeat("\n"+masked, strings.Count(hidden, "\n")),
		)
		done = secret.start + len(hidden)
	}
	var b strings.Builder
	for line := range strings.Lines(bodies.String() + text.String()[done:]) {
		b.WriteString(signs[0] + line)
		signs = signs[1:]
	}
	return b.String()
}

// Find returns the parts of text that Mask hides, in order.
func Find(text string) []string {
	var secrets []string
	for _, secret := range findSecrets(text) {
		secrets = append(secrets, text[secret.start:secret.end])
	}
	return secrets
}

// MasksMeaning reports whether Mask hides more than plain tokens: a path, several words or a piece of shell syntax, any
// of which may change what a command or a script does.
func MasksMeaning(text string) bool {
	return slices.ContainsFunc(Find(text), func(secret string) bool {
		return strings.IndexAny(secret, "/~.") == 0 || strings.ContainsAny(secret, " \t\n$<>|&;(){}*?\\'\"")
	})
}

// span is a part of a text.
type span struct{ start, end int }

// scanner looks for secrets in one pass over the words of a text.
type scanner struct {
	text  string
	at    int
	found []span

	// previous is the word before this one, and command what is known of the shell command that it is in.
	previous string
	command  command
	address  address
	// piped is the text that the command before this one echoes into it.
	piped span
	// bareEnd and cookiesEnd are where the last value of each sort ended, so that none is scanned twice.
	bareEnd, cookiesEnd int
}

type command struct {
	// program is the last word that names one in secretOptions, programEnd the offset after that word, and quote the
	// quote that was opened after it.
	program    string
	programEnd int
	quote      byte
	// likelyProgram is a second guess, whose options are masked as well. It is a name at the start of a command that
	// program misses: one in another letter case, or one after a quote that was never closed, such as an apostrophe.
	likelyProgram string
	// sets reports a word such as "set", after which a space is enough between a name and its value.
	sets bool
	// storesSecrets reports a subcommand such as "vault kv", after which any name=value holds a secret.
	storesSecrets bool
	echoed        span
}

func findSecrets(text string) []span {
	s := scanner{text: text}
	for s.at < len(text) {
		if start := s.at; inWord(text[start]) {
			s.at = s.skip(start, inWord)
			s.word(start, s.at)
		} else {
			s.at++
			s.punctuation(text[start])
		}
	}
	// A piped secret is known only after the words that follow it.
	slices.SortFunc(s.found, func(a, b span) int { return a.start - b.start })
	merged := s.found[:0]
	for _, secret := range s.found {
		if last := len(merged) - 1; last >= 0 && secret.start <= merged[last].end {
			merged[last].end = max(merged[last].end, secret.end)
		} else {
			merged = append(merged, secret)
		}
	}
	return merged
}

func (s *scanner) punctuation(c byte) {
	switch {
	case c == ':' && s.has(s.at, "//"):
		s.url(s.at + len("//"))
	case c == '<' && s.has(s.at, "<<") && s.command.program == takesInput:
		s.hide(s.value(s.skip(s.at+len("<<"), isSpace)), literal)
	case c == '\\' && s.has(s.at, "\n"):
		s.at++
	case isQuote(c) && s.command.program != "" && s.command.quote == 0 && !s.closesQuote():
		s.command.quote = c
	case c == s.command.quote:
		s.command.quote = 0
	case s.command.quote == 0 && (c == '|' || c == ';' || c == '&' || c == '\n'):
		s.piped = span{}
		if c == '|' {
			s.piped = s.command.echoed
		}
		s.command = command{}
	}
}

// closesQuote reports whether the quote just passed stands right after the program's name, and so was opened before
// it, as in git commit -m "fix login".
func (s *scanner) closesQuote() bool {
	return s.at-1 == s.command.programEnd
}

func (s *scanner) word(start, end int) {
	word := s.text[start:end]
	hidden := s.keyByShape(start, end) || s.pathKey(start) || s.login(start, end) ||
		s.option(s.command.program, word, start) || s.option(s.command.likelyProgram, word, start) ||
		s.operand(word, end) || s.storedValue(word, end)
	if !hidden {
		s.named(word, start)
	}
	s.noteCommand(word, end)
	if isToolchain := s.previous == "cargo" && s.text[start-1] == '+'; !isToolchain {
		s.previous = word
	}
}

// noteCommand keeps what a word says of the command that it is in.
func (s *scanner) noteCommand(word string, end int) {
	switch word {
	case "set", "setx", "setenv", "config":
		s.command.sets = true
	case "echo", "printf":
		at := s.skip(end, isSpace)
		for _, lead := range []string{"-n ", "%s ", "'%s' ", `"%s" `} {
			if s.has(at, lead) {
				at += len(lead)
			}
		}
		if at > end {
			s.command.echoed = s.value(at)
		}
	}
	startsRule := s.has(end, "(") // As in Bash(…), which ends the command of the rule before it.
	s.command.storesSecrets = s.command.storesSecrets && !startsRule || isStoreCommand(s.previous, word)
	switch {
	case readsSecret(s.command.program, s.previous, word):
		s.command.program = takesInput
		s.hide(s.piped, literal)
		s.piped = span{}
	case word == "publish" && slices.Contains(pythonPublishers(), programName(s.previous)):
		s.command.program = pythonUpload
	default:
		s.noteProgram(word, end)
	}
}

// noteProgram keeps a word that names a program in secretOptions.
func (s *scanner) noteProgram(word string, end int) {
	name := programName(word)
	if secretOptions()[name] != nil && s.command.quote == 0 && !s.has(end, ":") {
		s.command.program, s.command.programEnd, s.command.likelyProgram = name, end, ""
		return
	}
	before := strings.TrimRight(s.text[:end-len(word)], " \t")
	startsCommand := before == "" || strings.IndexByte("|;&\n(\"'", before[len(before)-1]) >= 0
	if !startsCommand || !s.has(end, " ") {
		return
	}
	if name = strings.ToLower(name); secretOptions()[name] != nil && !slices.Contains(commonWords(), name) {
		s.command.likelyProgram = name
	}
}

// programName returns a word as the tables spell a program, without the extension that it may have on Windows.
func programName(word string) string {
	if at := len(word) - len(".exe"); at > 0 && word[at] == '.' && strings.EqualFold(word[at:], ".exe") {
		return strings.ToLower(word[:at])
	}
	return word
}

// hide records a value if it is plausible as a secret, and goes on after it. A well-known prefix stays in view.
func (s *scanner) hide(value span, plausible func(string) bool) bool {
	const enoughToJudge = 80
	text := s.text[value.start:s.beforeCode(span{value.start, min(value.end, value.start+enoughToJudge)})]
	if !plausible(text) {
		return false
	}
	value.end = s.beforeCode(value)
	value.start += keyPrefix(text)
	s.found, s.at = append(s.found, value), max(s.at, value.end)
	return true
}

// beforeCode returns where a value ends if a substitution or a redirection in it is left in view.
func (s *scanner) beforeCode(value span) int {
	bare := value.start == 0 || !isQuote(s.text[value.start-1])
	for at := value.start; at < value.end; at++ {
		if c := s.text[at]; c == '`' || s.has(at, "$(") || bare && at > value.start && (c == '<' || c == '>') {
			return at
		}
	}
	return value.end
}

// value returns the shell word or quoted string that starts here, without its quotes or a rule's closing wildcard.
func (s *scanner) value(at int) span {
	if s.has(at, "$'") {
		at++
	}
	v := span{s.skipQuotes(at), 0}
	if v.start == at {
		if at >= s.bareEnd {
			s.bareEnd = s.skip(at, inBareValue)
		}
		v.end = s.bareEnd
	} else {
		quote := s.text[v.start-1]
		if quote == '"' && s.has(at, `""`) || s.has(at, `\"\"`) || s.has(at, "'' ") {
			return span{}
		}
		v.end = s.skip(v.start, func(c byte) bool { return c != quote && c != '\n' && (quote == '"' || c != '"') })
		v.end = v.start + len(strings.TrimRight(s.text[v.start:v.end], `\`))
	}
	for _, wildcard := range []string{"*)", "*"} {
		if rest, found := strings.CutSuffix(s.text[v.start:v.end], wildcard); found {
			v.end = v.start + len(strings.TrimSuffix(strings.TrimSuffix(rest, " "), ":"))
		}
	}
	return v
}

func (s *scanner) has(at int, text string) bool { return strings.HasPrefix(s.text[at:], text) }

// skip returns the end of the run of bytes that starts here.
func (s *scanner) skip(at int, in func(byte) bool) int {
	for at < len(s.text) && in(s.text[at]) {
		at++
	}
	return at
}

// skipQuotes passes quotes, which JSON or a shell may have escaped.
func (s *scanner) skipQuotes(at int) int {
	if after := s.skip(at, func(c byte) bool { return c == '\\' }); after < len(s.text) && isQuote(s.text[after]) {
		return s.skip(after, isQuote)
	}
	return at
}

func isQuote(c byte) bool  { return c == '"' || c == '\'' }
func isSpace(c byte) bool  { return c == ' ' || c == '\t' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func inWord(c byte) bool   { return isLetter(c) || isDigit(c) || c == '_' || c == '-' || c == '.' }

func inBareValue(c byte) bool {
	return inWord(c) || c > ' ' && strings.IndexByte("\"'\\()&;|,`", c) < 0
}
