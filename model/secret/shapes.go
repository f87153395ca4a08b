package secret

import (
	"slices"
	"strings"
	"sync"
	"unicode"
)

// keyPrefixes holds the starts of well-known services' keys, by their first byte. A longer one comes before its start.
var keyPrefixes = sync.OnceValue(func() *[256][]string {
	var byFirst [256][]string
	const all = `sk-ant- sk-proj- sk- sk_live_ sk_test_ rk_live_ rk_test_ sk_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat-
		glrt- gldt- glptt- glsa_ xoxa- xoxb- xoxc- xoxe- xoxp- xoxr- xoxs- xapp- AIza GOCSPX- ya29. npm_ pypi- hf_ sbp_
		sb_secret_ whsec_ dop_v1_ shpat_ shpss_ gsk_ xai- SG. hvs. hvb. ATATT lin_api_ ntn_ figd_ dckr_pat_ tskey- sntrys_
		sntryu_ pplx- r8_ nvapi- PMAK- dapi AGE-SECRET-KEY- dp.st. dp.pt. pul- vcp_ nfp_ fo1_ fm2_ tvly- lsv2_ sq0atp-
		sq0csp- HRKU- pscale_tkn_ pscale_pw_ rubygems_`
	for prefix := range strings.FieldsSeq(all) {
		byFirst[prefix[0]] = append(byFirst[prefix[0]], prefix)
	}
	return &byFirst
})

// keyPrefix returns the length of the well-known prefix, if word starts with a key that has one.
func keyPrefix(word string) int {
	const shortestKey, enoughToJudge = 16, 64
	if len(word) < shortestKey {
		return 0
	}
	for _, prefix := range keyPrefixes()[word[0]] {
		key, found := strings.CutPrefix(word, prefix)
		if found && len(key) >= shortestKey && generated(key[:min(len(key), enoughToJudge)]) {
			return len(prefix)
		}
	}
	// An AWS access key's id has a fixed length, and need have no digit.
	if (strings.HasPrefix(word, "AKIA") || strings.HasPrefix(word, "ASIA")) && len(word) == 20 &&
		word == strings.ToUpper(word) {
		return len("AKIA")
	}
	return 0
}

// keyByShape hides a key that the word holds or leads to, and that needs no name to be known as one.
func (s *scanner) keyByShape(start, end int) bool {
	word := s.text[start:end]
	switch {
	case strings.HasPrefix(word, "KEY-----") && s.previous == "PRIVATE", word == "BLOCK-----" && s.previous == "KEY":
		return !strings.Contains(s.text[max(start-len("-----END ENCRYPTED PRIVATE "), 0):start], "--END ") &&
			s.privateKey(end)
	case word == "services" && s.previous == "hooks.slack.com", word == "webhooks" && s.previous == "api":
		return s.webhook(start, end)
	case len(word) < 8:
		return false
	case s.has(end, ":AA") && strings.Trim(strings.TrimPrefix(word, "bot"), "0123456789") == "": // A Telegram bot's.
		key := span{end + 1, s.skip(end+1, inWord)}
		return key.end-key.start >= 30 && s.hide(key, generated)
	}
	end = start + len(strings.TrimRight(word, ".-"))
	for at := start; at < end; at++ {
		// A JSON-escaped line break may stand right before a key.
		escaped := at == start+1 && start > 0 && s.text[start-1] == '\\'
		if at > start && !escaped && s.text[at-1] != '-' && s.text[at-1] != '.' {
			continue
		}
		if rest := s.text[at:end]; keyPrefix(rest) > 0 || at <= start+1 && isWebToken(rest) {
			return s.hide(span{at, end}, literal)
		}
	}
	return false
}

// webhook hides the path after the word, which is all that it takes to post to a Slack or Discord channel.
func (s *scanner) webhook(start, end int) bool {
	if s.previous == "api" && !strings.HasSuffix(s.text[:start], "discord.com/api/") || !s.has(end, "/") {
		return false
	}
	path := span{end + 1, s.skip(end, func(c byte) bool { return c == '/' || c != '.' && inWord(c) })}
	return path.end-path.start >= 16 && s.hide(path, generated)
}

// isWebToken reports whether a word is a JSON Web Token.
func isWebToken(word string) bool {
	if !strings.HasPrefix(word, "eyJ") {
		return false
	}
	header, rest, _ := strings.Cut(word, ".")
	claims, _, _ := strings.Cut(rest, ".")
	return len(header) > 10 && len(claims) >= 8
}

// privateKey hides the body of a PEM block, whose line breaks may be escaped.
func (s *scanner) privateKey(at int) bool {
	skipBreaks := func(at int) int {
		for {
			at = s.skip(at, func(c byte) bool { return c <= ' ' })
			letter := s.skip(at, func(c byte) bool { return c == '\\' })
			if letter == at || !s.has(letter, "n") && !s.has(letter, "r") {
				return at
			}
			at = letter + 1
		}
	}
	inBase64 := func(c byte) bool { return isLetter(c) || isDigit(c) || c == '+' || c == '/' || c == '=' }
	body := span{skipBreaks(at), 0}
	body.end = body.start
	for next := s.skip(body.end, inBase64); next > body.end; next = s.skip(body.end, inBase64) {
		body.end = skipBreaks(next)
	}
	return s.hide(body, func(text string) bool { return len(text) > 1 })
}

// cookies hides a list such as "theme=dark; sid=1f9c…" if any of its values is random.
func (s *scanner) cookies(at int) bool {
	if at < s.cookiesEnd {
		return false
	}
	list, session := span{s.skipQuotes(at), 0}, false
	for at = list.start; ; at = s.skip(at+1, isSpace) {
		name := s.skip(at, inWord)
		if name == at || !s.has(name, "=") {
			break
		}
		at = s.skip(name+1, func(c byte) bool { return c != '*' && inBareValue(c) || c == '|' || c == ',' })
		list.end, session = at, session || random(s.text[name+1:at])
		if !s.has(at, ";") {
			break
		}
	}
	s.cookiesEnd = list.end
	return session && s.hide(list, func(text string) bool { return !strings.Contains(text, masked) })
}

var (
	placeholders = words(`true false null none yes off test dummy fake example placeholder changeme redacted
		token secret password pass key string required`)
	otherStarts = words("your op:// env: file: fd: process.env os.environ os.getenv")
	keyFiles    = words(".json .pem .key .txt .yaml")
)

// literal reports whether value is a value at all, and not a variable, an option, a path, a wildcard or a placeholder.
func literal(value string) bool {
	if len(value) < 3 || strings.IndexByte("$%<{`-/*=", value[0]) >= 0 ||
		strings.HasPrefix(strings.TrimLeft(value, ".~"), "/") {
		return false
	}
	leads := func(start string) bool {
		return len(value) >= len(start) && strings.EqualFold(value[:len(start)], start)
	}
	is := func(word string) bool { return len(value) == len(word) && leads(word) }
	return strings.Trim(value, "xX.…* ") != "" && !strings.Contains(value, masked) &&
		!slices.ContainsFunc(placeholders(), is) && !slices.ContainsFunc(otherStarts(), leads)
}

// opaque reports whether value is long enough for a key, and is not the name of a file that holds one.
func opaque(value string) bool {
	isFile := func(ext string) bool { return strings.HasSuffix(value, ext) }
	return len(value) >= 6 && literal(value) && !slices.ContainsFunc(keyFiles(), isFile)
}

// random reports whether value is unlike a word or a name, for places where those also stand.
func random(value string) bool {
	mixed := len(value) >= 8 && strings.ContainsFunc(value, unicode.IsDigit) &&
		strings.ContainsFunc(value, unicode.IsLetter)
	return (mixed || generated(value)) && !strings.Contains(value, " ") && opaque(value)
}

// generated reports whether value holds a long run of the kind that a key generator writes.
func generated(value string) bool {
	const shortestRun, longestWord = 10, 24
	run, digits := 0, false
	for _, c := range []byte(value) {
		run, digits = run+1, digits || isDigit(c)
		if !isLetter(c) && !isDigit(c) && c != '+' {
			run, digits = 0, false
		}
		if run > longestWord || run >= shortestRun && digits {
			return literal(value)
		}
	}
	return false
}
