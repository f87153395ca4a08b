package flaw

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/wordlist"
)

// artifact is something that copying and pasting leaves on an entry.
type artifact struct {
	short, cause string
	// apply returns the entries with the artifact removed, or nil if the text does not have it. A single empty entry
	// means that the text is ambiguous.
	apply func(text string) []string
}

// Pasted finds what copying from a page, a chat or a JSON file leaves on an entry. The flaw's Instead is empty if the
// text is ambiguous.
func Pasted(l model.List, text string) *Flaw {
	const mostSteps = 200
	if l.IsAuto() || len(text) > model.MaxRuleBytes {
		return nil
	}
	var f *Flaw
	todo, done := []string{text}, []string{}
	for steps := 0; len(todo) > 0; steps++ {
		m, cleaned := firstArtifact(l, todo[0])
		if cleaned == nil {
			if !slices.Contains(done, todo[0]) {
				done = append(done, todo[0])
			}
			todo = todo[1:]
			continue
		}
		if f == nil {
			f = &Flaw{Code: Inert, Short: m.short, Cause: m.cause}
		} else if !strings.Contains(f.Cause, m.cause) {
			f.Cause += " " + m.cause
		}
		if cleaned[0] == "" || steps > mostSteps*(1+strings.Count(text, "(")) {
			return &Flaw{Code: Inert, Short: m.short, Cause: m.cause + " Type that part again."}
		}
		todo = append(cleaned, todo[1:]...)
	}
	if f == nil || slices.ContainsFunc(done, func(entry string) bool { return model.CheckText(l, entry) != nil }) {
		return nil
	}
	f.Instead, f.Also = done[0], done[1:]
	return f
}

func firstArtifact(l model.List, text string) (artifact, []string) {
	artifacts := []artifact{
		{"invisible character", "It holds a character that cannot be seen, or only looks like a space.", invisible},
		{"quotes, spaces or a comma around it", "It has quotes, spaces or a comma around it.", unwrapped},
		{"list marker", "It starts with the marker of a list.", unbulleted},
		{"several rules in one", "It holds several rules, and each needs an entry of its own.", severalRules},
		{"curly quotes", "It has curly quotes, as a word processor types them.", inside(straightened)},
		{"quoted pattern", "Its pattern is in quotes, which would be matched literally.", inside(unquoted)},
		{"typographic dash", "It has a word processor's dash where a command has - or --.", inside(plainDashes)},
		{
			"space after the colon",
			"A space separates its colon from the *, so the colon would have to be in the command.",
			inside(joinedColon),
		},
		{"several patterns in one", "It holds several patterns, and each needs a rule of its own.", inside(severalPatterns)},
		{"shell prompt", "It starts with a shell's prompt, which is not part of the command.", inside(withoutPrompt)},
		{"dots for a wildcard", "It ends in dots, but a rule's wildcard is *.", inside(starForDots)},
		{"regular expression", "It starts with ^, but a rule is not a regular expression.", inside(withoutCaret)},
		{"backslashes", "Its path has backslashes; forward slashes work on every system.", inside(forwardSlashes)},
		{"stray space", "Its path starts with a space, which would be part of the name.", inside(trimmedPath)},
	}
	if !l.IsRule() {
		artifacts = artifacts[:2]
	}
	for _, m := range artifacts {
		if cleaned := m.apply(text); cleaned != nil {
			return m, cleaned
		}
	}
	return artifact{}, nil
}

func changed(from, to string) []string {
	if from == to || to == "" {
		return nil
	}
	return []string{to}
}

// outsideQuotes rewrites only the text before the first straight quote, since what follows may be a quoted message.
func outsideQuotes(text string, rewrite func(string) string) string {
	end := strings.IndexAny(text+`"`, `"'`)
	return rewrite(text[:end]) + text[end:]
}

func invisible(text string) []string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return nil
	}
	replacer := strings.NewReplacer("\u00a0", " ", "\u202f", " ", "\u200b", "", "\ufeff", "", "\u2060", "", "\u00ad", "")
	return changed(text, outsideQuotes(text, replacer.Replace))
}

// unquote takes one pair of quotes off a text that has no more of their kind inside.
func unquote(text string) (string, bool) {
	for _, pair := range [][2]string{{`"`, `"`}, {`'`, `'`}, {"`", "`"}, {"“", "”"}, {"‘", "’"}} {
		inner, opens := strings.CutPrefix(text, pair[0])
		inner, closes := strings.CutSuffix(inner, pair[1])
		if opens && closes && !strings.Contains(strings.ReplaceAll(inner, `\"`, ""), pair[1]) {
			if pair[0] == `"` {
				inner = strings.ReplaceAll(inner, `\"`, `"`)
			}
			return inner, true
		}
	}
	return text, false
}

func unwrapped(text string) []string {
	bare, _ := unquote(strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(text), ",")))
	return changed(text, bare)
}

func unbulleted(text string) []string {
	for _, marker := range []string{"- ", "* ", "• "} {
		if rest, found := strings.CutPrefix(text, marker); found {
			return changed(text, rest)
		}
	}
	return nil
}

var listItem = sync.OnceValue(func() *regexp.Regexp {
	const open, tool = "[\"'`“‘]?", `(?:[A-Z]\w+|mcp__[\w*-]+)`
	return regexp.MustCompile(
		`(?:^\[?\s*|[,;]\s*|\n\s*|\) +)(?:[-*•] +)?(` + open + `(` + tool + `)(?:\(|["'` + "`" + `”’,;\s\]]|$))`,
	)
})

// severalRules splits a list of rules, however its items are separated, bulleted or quoted.
func severalRules(text string) []string {
	if !strings.ContainsAny(text, ",;\n[") && !strings.Contains(text, ") ") {
		return nil
	}
	var items []string
	start := -1
	for at := 0; at < len(text); {
		m := listItem().FindStringSubmatchIndex(text[at:])
		if m == nil {
			break
		}
		from, name := at+m[2], text[at+m[4]:at+m[5]]
		isTool := model.ToolNamed(name).Name != "" || strings.HasPrefix(name, model.MCPPrefix)
		switch before := strings.TrimRight(text[max(start, 0):from], ",;-*•[ \t\r\n"); {
		case start < 0 && (before != "" || !isTool):
			return nil
		case start < 0:
			start = from
		case strings.Count(strings.ReplaceAll(before, `\"`, ""), `"`)%2 == 1: // It is inside a quoted argument.
		case isTool && (strings.HasSuffix(strings.TrimRight(before, "\"'`”’"), ")") || !strings.Contains(before, "(")):
			items, start = append(items, before), from
		}
		at += m[5]
	}
	if start < 0 || start == 0 && items == nil {
		return nil
	}
	return append(items, strings.TrimRight(text[start:], "],; \t\r\n"))
}

// inside applies a clean-up to the specifier of a well-formed rule.
func inside(apply func(tool, specifier string) []string) func(string) []string {
	return func(text string) []string {
		r, err := model.ParseRule(model.Deny, text)
		if err != nil || r.Bare() {
			return nil
		}
		specifiers := apply(r.Tool, r.Specifier)
		for i, specifier := range specifiers {
			if specifier != "" {
				specifiers[i] = model.Rule{Tool: r.Tool, Specifier: specifier}.String()
			}
		}
		return specifiers
	}
}

func isShell(tool string) bool { return tool == "Bash" || tool == "PowerShell" }

func straightened(tool, specifier string) []string {
	if !isShell(tool) || !strings.ContainsAny(specifier, "“‘”") {
		return nil
	}
	return changed(
		specifier,
		outsideQuotes(specifier, strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'").Replace),
	)
}

func unquoted(tool, specifier string) []string {
	text, open := strings.CutSuffix(strings.TrimSpace(specifier), ":*")
	inner, quoted := unquote(text)
	// A program's path with a space, or a variable, in it does need its quotes.
	if !quoted || isShell(tool) && (text[0] == '`' || strings.ContainsAny(pattern.FirstWord(inner), `/\$`)) {
		return nil
	} else if open {
		inner += ":*"
	}
	return changed(specifier, inner)
}

var dashed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` (-?[‐‑‒–—―−]+-?)([\w-]*)`) })

func plainDashes(tool, specifier string) []string {
	const oneDash = `find java go terraform tofu openssl ffmpeg xcodebuild`
	if !isShell(tool) || !strings.ContainsAny(specifier, "‐‑‒–—―−") ||
		wordlist.Has("echo printf", pattern.FirstWord(specifier)) {
		return nil
	}
	unclear := false
	cleaned := outsideQuotes(specifier, func(text string) string {
		return dashed().ReplaceAllStringFunc(text, func(word string) string {
			m := dashed().FindStringSubmatch(word)
			dash, name := m[1], m[2]
			isWord := len(name) > 2 && strings.ContainsAny(name, "aeiouy")
			switch {
			case tool == "PowerShell" || wordlist.Has(oneDash, pattern.FirstWord(text)):
				return " -" + name
			case len([]rune(dash)) > 1 || name == "" || isWord && (len(name) > 3 || dash == "—"):
				return " --" + name
			}
			unclear = unclear || isWord
			return " -" + name
		})
	})
	if unclear {
		return []string{""}
	}
	return changed(specifier, cleaned)
}

func joinedColon(tool, specifier string) []string {
	start, spaced := strings.CutSuffix(specifier, ": *")
	// These commands and options take free text, in which a colon and a space are ordinary. Bash(timeout: *) names a
	// parameter.
	prose := slices.ContainsFunc(strings.Fields(start), func(w string) bool {
		return wordlist.Has("echo printf grep rg -m -H timeout description run_in_background dangerouslyDisableSandbox", w)
	})
	if !isShell(tool) || !spaced || prose || strings.ContainsAny(start, `"'`) ||
		wordlist.Has(remoteCopiers, pattern.FirstWord(start)) {
		return nil
	}
	return []string{strings.TrimSpace(start) + " *"}
}

func severalPatterns(tool, specifier string) []string {
	words := strings.FieldsFunc(specifier, func(r rune) bool { return r == ' ' || r == ';' || r == '|' })
	isNoPattern := func(word string) bool { return !strings.ContainsAny(word[:1], ".*~") || len(word) < 2 }
	if model.TakesPath(tool) && len(words) > 1 && !strings.ContainsAny(specifier, ",{[(") &&
		!slices.ContainsFunc(words, isNoPattern) {
		return words
	}
	if !strings.ContainsAny(specifier, ",\n") || strings.Contains(specifier, "{") {
		return nil
	}
	parts := strings.FieldsFunc(specifier, func(r rune) bool { return r == ',' || r == '\n' })
	for i := range parts {
		parts[i], _ = unquote(strings.TrimSpace(parts[i]))
	}
	if parts = slices.DeleteFunc(parts, func(p string) bool { return p == "" }); len(parts) < 2 {
		return nil
	}
	all := func(parts []string, is func(string) bool) bool {
		return !slices.ContainsFunc(parts, func(p string) bool { return !is(p) })
	}
	switch {
	case isShell(tool) && all(parts[:len(parts)-1], func(p string) bool {
		return (strings.HasSuffix(p, " *") || strings.HasSuffix(p, ":*")) && !strings.ContainsAny(p, `"'`)
	}):
	case model.TakesPath(tool) && all(parts[:len(parts)-1], func(p string) bool {
		return strings.ContainsAny(p[strings.LastIndexByte(p, '/')+1:], ".*") || strings.HasSuffix(p, "/")
	}):
	case tool == "WebFetch" && strings.HasPrefix(specifier, "domain:"):
		for i, p := range parts {
			parts[i] = "domain:" + strings.TrimPrefix(p, "domain:")
		}
	default:
		return nil
	}
	return parts
}

func withoutPrompt(tool, specifier string) []string {
	if rest, found := strings.CutPrefix(specifier, "$ "); found && isShell(tool) {
		return changed(specifier, rest)
	}
	return nil
}

func starForDots(tool, specifier string) []string {
	for _, dots := range []string{" …", " ..."} {
		start, found := strings.CutSuffix(specifier, dots)
		if found && isShell(tool) && !wordlist.Has("go echo printf bazel", pattern.FirstWord(start)) {
			return []string{start + " *"}
		}
	}
	return nil
}

func withoutCaret(tool, specifier string) []string {
	if specifier[0] != '^' || !isShell(tool) {
		return nil
	}
	return []string{""}
}

func forwardSlashes(tool, specifier string) []string {
	if !model.TakesPath(tool) || !strings.HasPrefix(specifier, `.\`) && !strings.HasPrefix(specifier, `~\`) {
		return nil
	}
	return []string{strings.NewReplacer(`\\`, "/", `\`, "/").Replace(specifier)}
}

func trimmedPath(tool, specifier string) []string {
	if !model.TakesPath(tool) || specifier[0] != ' ' && specifier[0] != '\t' {
		return nil
	}
	return changed(specifier, strings.TrimSpace(specifier))
}

// Bare returns the flaw of a path or a URL that was typed in place of a rule, or nil for any other text. For a path, it
// suggests a Read rule.
func Bare(l model.List, text string) *Flaw {
	text, _ = unquote(strings.TrimSpace(text))
	f := &Flaw{Code: UnknownTool, Short: "names no tool", Cause: "It names no tool."}
	switch {
	case !l.IsRule() || text == "" || strings.ContainsAny(text, "( \t\n"):
	case strings.HasPrefix(text, "https://") || strings.HasPrefix(text, "http://"):
		if withHost(f, text).Instead != "" {
			return f
		}
	case text[0] == '/' && !strings.HasPrefix(text, "//"):
		return f.instead("Read", "/"+text)
	case strings.ContainsAny(text[:1], "~./") || strings.HasPrefix(text, "*.") || strings.HasPrefix(text, "**/"):
		return f.instead("Read", text)
	}
	return nil
}
