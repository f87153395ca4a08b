package flaw

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

func pathIgnored(r *rule.Rule, tool string) *Flaw {
	const cause = "Claude Code checks paths against Read and Edit rules only, not %s rules."
	return inert(r.Tool+" ignores paths", cause, r.Tool).instead(tool, r.Specifier)
}

var negatedClass = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|[^\\])\[[!^][^\]]+\]`) })

func ofPath(r *rule.Rule) *Flaw {
	p := r.Path
	if p.Negated {
		return nil
	}
	if f := ofPathStart(r); f != nil {
		return f
	}
	_, alternatives, _ := strings.Cut(r.Specifier, "{")
	alternatives, _, closed := strings.Cut(alternatives, "}")
	switch {
	case len(p.Segments) == 0:
		return inert("names no file", "The pattern names a start folder and nothing in it.").
			instead(r.Tool, strings.TrimSpace(r.Specifier)+"**")
	case slices.Contains(p.Segments, ".."):
		return inert(".. matches nothing",
			`A pattern matches only below its start, so ".." matches nothing. Start it with ~/ or // instead.`)
	case r.Specifier == ".":
		return inert(". matches nothing", `In a pattern, "." does not stand for a folder.`).instead(r.Tool, "./**")
	case slices.Contains(p.Segments, "."):
		return inert(". matches nothing", `Inside a pattern, "." does not stand for a folder.`)
	case closed && strings.Contains(alternatives, ","):
		return newFlaw(Wildcard, Misses, "braces are literal",
			"Braces do not list alternatives in a path pattern: they match only themselves. Write a rule for each name.")
	case strings.Contains(r.Specifier, "[") && negatedClass().MatchString(r.Specifier):
		return newFlaw(Wildcard, Misses, "a class is never negated",
			"Claude Code does not negate a character class: [!a] and [^a] match a, and not the other characters. "+
				"List those instead.")
	case strings.HasSuffix(r.Specifier, ":*"):
		return newFlaw(Wildcard, Misses, ":* is for commands", `In a path, ":*" needs a colon in the file's name.`).
			instead(r.Tool, strings.TrimSuffix(r.Specifier, ":*"))
	}
	return nil
}

// ofPathStart finds the spellings of an absolute path that Claude Code reads as a name in the working directory.
func ofPathStart(r *rule.Rule) *Flaw {
	relative := func(start, meant string) *Flaw {
		return newFlaw(Anchor, Misses, "not an absolute path",
			"%s is read as a plain name inside the working directory.", start).instead(r.Tool, meant)
	}
	slashed := strings.ReplaceAll(pattern.Unescape(r.Specifier), `\`, "/")
	first, rest, _ := strings.Cut(slashed, "/")
	if rest = pattern.Escape(rest); rest == "" {
		rest = pattern.AnyFolders
	}
	switch {
	case r.Specifier == "~" || slices.Contains([]string{"$HOME", "${HOME}", "%USERPROFILE%"}, first):
		return relative(first, "~/"+rest)
	case slices.Contains([]string{"$PWD", "${PWD}", "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}"}, first):
		return relative(first, "./"+rest)
	case len(first) == 2 && first[1] == ':' && unicode.IsLetter(rune(first[0])):
		return relative(first, "//"+path.Join(strings.ToLower(first[:1]), rest))
	}
	return nil
}

// AtHome rewrites a rule whose pattern starts at the working directory, to start at the home folder.
func AtHome(r *rule.Rule) string {
	below := strings.TrimPrefix(r.Specifier, "./")
	if !strings.HasPrefix(below, ".") && !strings.Contains(strings.TrimSuffix(below, "/"), "/") {
		below = "**/" + below
	}
	return r.Tool + "(~/" + strings.Replace(below, "**/.", ".", 1) + ")"
}
