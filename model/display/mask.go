package display

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// masked stands in for a secret. It has no star, which would read as a wildcard in a rule.
const masked = "[masked]"

// Mask hides what looks like a secret: bearer and basic tokens, keys with a well-known prefix, passwords in URLs, and
// the values of variables, options, headers and JSON keys that are named for one. It also reads JSON-escaped text,
// such as the lines of a diff. Variables, wildcards and placeholders stay. Text without a secret comes back unchanged,
// and so does text that is already masked.
func Mask(text string) string {
	lower := strings.ToLower(text)
	for _, form := range secretForms() {
		if slices.ContainsFunc(form.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			text = form.mask(text)
		}
	}
	return text
}

// secretForm is one way to write a secret.
type secretForm struct {
	// clues spare most text the pattern: each match holds one of them, in lower case.
	clues []string
	// pattern captures the secret in whichever of its groups takes part.
	pattern *regexp.Regexp
	// plausible tells a secret from something else in its place.
	plausible func(value string) bool
}

func (f secretForm) mask(text string) string {
	var b strings.Builder
	done := 0
	for _, match := range f.pattern.FindAllStringSubmatchIndex(text, -1) {
		group := 2 + slices.IndexFunc(match[2:], func(at int) bool { return at >= 0 })
		start, end := match[group], match[group+1]
		// The colon of a rule's closing ":*" is no part of the value.
		if strings.HasSuffix(text[start:end], ":") && strings.HasPrefix(text[end:], "*") {
			end--
		}
		if f.plausible(text[start:end]) {
			b.WriteString(text[done:start] + masked)
			done = end
		}
	}
	if done == 0 {
		return text
	}
	return b.String() + text[done:]
}

// secretForms compiles on first use, since the hook, which starts before every tool call, masks nothing.
var secretForms = sync.OnceValue(func() []secretForm {
	const (
		// A JSON-escaped line break may stand right before a word.
		start  = `(?:\b|\\[nrt])`
		quote  = `(?:\\*["'])?`
		bare   = `([^\s"'\\()&;|,*` + "`" + `]+)`
		value  = `(?:\\*"([^"\\\n*]+)|'+([^'\\\n*]+)|` + bare + `)`
		cookie = `[\w.-]+=[^\s"'\\();*]*`

		password = `(?:password|passwd|passphrase|[_-]pass|[_-]pwd)`
		key      = `(?:token|secret|credentials?|(?:api|access|secret|private|auth|license|master|encryption|` +
			`signing|service|role|admin|app|account|subscription)[_-]?key|secret_key_base)`
		prefixes = `sk-(?:ant-|proj-)?|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|AIza|` +
			`npm_|pypi-|hf_|sbp_|whsec_|dop_v1_|shpat_|gsk_|xai-|ya29\.|SG\.|hvs\.`
	)
	passwords := strings.Fields("pass pwd")
	keys := strings.Fields("token secret credential key")
	named := slices.Concat(passwords, keys)
	form := func(clues []string, plausible func(string) bool, pattern string) secretForm {
		return secretForm{clues, regexp.MustCompile(pattern), plausible}
	}
	return []secretForm{
		form([]string{"private key-"}, literal, `PRIVATE KEY-----(?:\s|\\+[nr])*([\w+/=](?:[\w+/=\s]|\\+[nr])+)`),
		form(strings.Fields("sk- k_live_ k_test_ ghp_ gho_ ghu_ ghs_ ghr_ _pat_ pat- xox xapp- aiza npm_ pypi- hf_ sbp_ "+
			"whsec_ dop_v1_ shpat_ gsk_ xai- ya29. sg. hvs."), generated, start+`(?:`+prefixes+`)(\w[\w.-]{14,}\w)`),
		form([]string{"akia", "asia"}, literal, start+`A[KS]IA([0-9A-Z]{16})\b`),
		form([]string{"eyj"}, literal, start+`(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`),
		form([]string{"hooks"}, generated, `(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/([\w/-]{16,})`),
		form([]string{"authorization"}, literal,
			`(?i)authorization`+quote+`\s*[:=]\s*`+quote+`(?:bearer|basic|token|apikey|bot) +`+bare),
		form([]string{"authorization"}, random, `(?i)authorization`+quote+`\s*[:=]\s*`+quote+bare),
		form([]string{"bearer"}, random, `(?i)\bbearer +`+bare),
		form([]string{"@"}, literal, `://[^\s/:@"']*:([^\s/"'\\*]+)@`),
		form([]string{"@"}, generated, `https?://(\w{20,})@`),
		form([]string{"curl"}, literal, `\bcurl\b[^\n|;&]*? (?:-u ?|--user[ =])`+quote+`[^\s:"']*:`+bare),
		form([]string{"mysql", "mariadb"}, literal, `\b(?:mysql\w*|mariadb) (?:[^\n|;&]*? )?-p`+value),
		form([]string{"sshpass", "login", "redis-cli"}, literal,
			`\b(?:sshpass -p ?|docker login (?:[^\n|;&]*? )?-p |redis-cli (?:[^\n|;&]*? )?-a )`+value),
		form(passwords, literal, `(?i)`+password+`=`+value),
		form(passwords, literal, `(?i)\s--(?:\w+-)*(?:password|passphrase) +`+value),
		form(passwords, literal, `(?i)`+password+`\\*["']+\s*:\s*\\*["']+([^"'\\\n*]+)`),
		form(keys, opaque, `(?i)`+key+`=`+value),
		form(keys, random, `(?i)\s--(?:\w+-)*`+key+` +`+value),
		form(named, random, `(?i)(?:`+password+`|`+key+`)`+quote+`(?:\s*:\s*| += +)`+value),
		form(named, random, `(?i)\b(?:set|config) +(?:-\S+ +)*[\w.:/@-]*(?:`+password+`|`+key+`) +`+value),
		form([]string{"_key", "key=", "sig="}, generated,
			`(?:[A-Z]_KEY`+quote+`(?:=|\s*:\s*)|[?&](?:key|sig)=)`+quote+`([\w+/=%-]{16,})`),
		form([]string{"cookie", "curl"}, holdsSession,
			`(?i)(?:\bcookie`+quote+`: *|--cookie[ =]|\bcurl\b[^\n|;&]*? -b )`+quote+`(`+cookie+`(?:; *`+cookie+`)*)`),
		form([]string{"bot", ":aa"}, generated, `\bbot\d{6,}:([\w-]{16,})|\b\d{8,}:(AA[\w-]{30,})`),
	}
})

// literal reports whether value is a value at all, and not a variable, an option, a path or a placeholder.
func literal(value string) bool {
	const placeholders = " true false null none yes off test dummy fake example placeholder changeme redacted token " +
		"secret password pass key string "
	lower := strings.ToLower(value)
	leads := func(prefix string) bool { return strings.HasPrefix(lower, prefix) }
	return len(value) >= 3 && strings.Trim(lower, "x.…") != "" && !strings.Contains(value, masked) &&
		!strings.Contains(placeholders, " "+lower+" ") &&
		!slices.ContainsFunc(strings.Fields("$ % < { ` - / ./ ../ ~/ your op:// env: file:"), leads)
}

// opaque reports whether value is long enough for a key, and is not the name of a file that holds one.
func opaque(value string) bool {
	isFile := func(ext string) bool { return strings.HasSuffix(value, ext) }
	return len(value) >= 6 && literal(value) && !slices.ContainsFunc(strings.Fields(".json .pem .key .txt .yaml"), isFile)
}

// random reports whether value is unlike a word or a name, for places where those also stand.
func random(value string) bool {
	mixed := strings.ContainsFunc(value, unicode.IsDigit) && strings.ContainsFunc(value, unicode.IsLetter)
	return opaque(value) && !strings.Contains(value, " ") && (mixed && len(value) >= 8 || generated(value))
}

// holdsSession reports whether any of a list of cookies has a random value.
func holdsSession(cookies string) bool {
	return slices.ContainsFunc(strings.Split(cookies, ";"), func(cookie string) bool {
		_, value, _ := strings.Cut(cookie, "=")
		return random(value)
	})
}

// generated reports whether value holds a long run of the kind that a key generator writes.
func generated(value string) bool {
	const shortestRun, longestWord = 10, 24
	runs := strings.FieldsFunc(value, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsPunct(r) })
	return literal(value) && slices.ContainsFunc(runs, func(run string) bool {
		return len(run) > longestWord || len(run) >= shortestRun && strings.ContainsFunc(run, unicode.IsDigit)
	})
}
