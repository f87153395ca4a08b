package flaw

import (
	"slices"
	"strings"
	"unicode"

	"permtui/model"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/internal/wordlist"
)

const (
	// withSubcommands take options and then a subcommand, whose name never holds a colon.
	withSubcommands = `git gh docker podman kubectl oc helm terraform aws gcloud az cargo go npm pip systemctl`
	// remoteCopiers take host:path.
	remoteCopiers = `scp rsync rclone`
	// colonUsers take words such as host:path, test:unit and image:tag.
	colonUsers = remoteCopiers + ` chown run rake rails task artisan gradle ./gradlew mvn ./mvnw yarn pnpm bun composer
		nx turbo mise just make pull tag cp`
	// globUsers are often given a lone star, for the shell to expand.
	globUsers = `rm ls cat chmod chown chgrp cp mv du wc add`
)

// prefixMarker finds what keeps a closing ":*" from working as a wildcard.
func (c *command) prefixMarker() *Flaw {
	if c.Kind != pattern.Prefix {
		return nil
	}
	words, text := strings.Fields(c.example), strings.TrimSuffix(c.rule.Specifier, ":*")
	last := words[len(words)-1]
	halfWord := strings.ContainsAny(last[len(last)-1:], "-_=") && strings.ContainsFunc(last, unicode.IsLetter) ||
		strings.HasSuffix(last, "://") || len(words) == 1 && strings.HasSuffix(last, "/")
	switch {
	case meansWildcard(words):
		f := newFlaw(Wildcard, Misses, "* is literal before :*",
			"In a rule that ends in :*, every other * matches only a star.")
		if wordlist.Has(remoteCopiers, words[0]) { // The colon ends a host's name, and must stay.
			return f.instead(c.rule.Tool, text+":**")
		}
		return f.instead(c.rule.Tool, strings.TrimSuffix(text, "*")+"*")
	case halfWord:
		return newFlaw(Wildcard, Misses, ":* needs a whole word",
			":* matches only after a space, so it cannot complete %q.", last).instead(c.rule.Tool, text+"*")
	}
	return nil
}

// endsInRefspec reports whether a rule ends in " :*" for a command in which a leading colon has a meaning, as in git
// push :main.
func (c *command) endsInRefspec() bool {
	start, ok := strings.CutSuffix(c.rule.Specifier, " :*")
	start = strings.ReplaceAll(start, "*", "x")
	isHarmful := func(line string) bool { return reach.Inspect(model.NewCall("Bash", line)).IsHarmful() }
	return ok && isHarmful(start+" :x") && !isHarmful(start+" x")
}

func (c *command) literalColon() *Flaw {
	return newFlaw(Wildcard, Misses, "the colon is swallowed",
		"A closing :* is a wildcard of its own, so the rule does not match a word that starts with a colon.").
		instead(c.rule.Tool, c.rule.Specifier+"*")
}

// meansWildcard reports whether a star among the words is unlikely to be a glob that the shell expands.
func meansWildcard(words []string) bool {
	takesGlobs := wordlist.HasAny(globUsers, words)
	for i, word := range words {
		if strings.Contains(word, "*") && (i == 0 || !takesGlobs && !strings.ContainsAny(word, `./"'`)) {
			return true
		}
	}
	return false
}

// innerColon finds a ":*" or a colon that was meant to separate the words of a command.
func (c *command) innerColon() *Flaw {
	words := strings.Fields(c.example)
	before, after, found := strings.Cut(c.rule.Specifier, ":*")
	if found && after != "" && plainWords(before) {
		meant := before + " *" + strings.TrimLeft(after, " ")
		if c.list != model.Allow && !strings.HasSuffix(meant, "*") {
			meant += "*"
		}
		if stem, ok := strings.CutSuffix(meant, ":*"); ok {
			meant = stem + "*"
		}
		return newFlaw(Wildcard, Misses, ":* works only at the end",
			"Anywhere but at the end, the colon of :* is literal, so the command would need one after %q.", before).
			instead(c.rule.Tool, meant)
	}
	if len(words) > 1 && wordlist.Has(withSubcommands, words[0]) && strings.Contains(words[1], ":") &&
		plainWords(words[1][:1]) &&
		words[1][0] != '-' {
		return newFlaw(Wildcard, Misses, "the colon is literal",
			"A colon does not separate the words of a command, and %s has no subcommand %q.", words[0],
			strings.ReplaceAll(words[1], placeholder, "*")).instead(c.rule.Tool, strings.Replace(c.rule.Specifier, ":", " ", 1))
	}
	return nil
}

// plainWords reports whether text is only names and options, of a command that gives colons no meaning.
func plainWords(text string) bool {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(" -_", r)
	}
	return text != "" && !strings.ContainsFunc(text, odd) && !strings.HasSuffix(text, "localhost") &&
		!wordlist.HasAny(colonUsers, strings.Fields(text))
}

// subcommand finds a wildcard between a program and its subcommand.
func (c *command) subcommand() *Flaw {
	words := strings.Fields(c.example)
	star := slices.Index(words, placeholder)
	isName := func(w string) bool { return !strings.HasPrefix(w, "-") && !strings.Contains(w, placeholder) }
	if star < 1 || !wordlist.Has(withSubcommands, words[0]) || slices.ContainsFunc(words[1:star], isName) ||
		!slices.ContainsFunc(words[star:], isName) {
		return nil
	}
	bare, open := strings.CutSuffix(c.rule.Specifier, " *")
	missed := ""
	if open {
		missed = ` With another wildcard in the rule, the closing " *" is not optional, so it misses "` +
			strings.TrimSuffix(c.example, " "+placeholder) + `" with nothing after it.`
	}
	switch {
	case c.list == model.Allow:
		return newFlaw(Wildcard, Partial, "* before the subcommand",
			"A wildcard before the subcommand also accepts other options and subcommands in its place.%s", missed)
	case open:
		return newFlaw(Wildcard, Partial, "misses the bare command", "%s", missed[1:]).instead(c.rule.Tool, bare+"*")
	}
	return nil
}
