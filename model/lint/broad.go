package lint

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/reach"
	"permtui/model/internal/rule"
	"permtui/model/internal/wordlist"
)

// exposure returns the worst harm that an allow rule lets through, or nil.
func (c *checker) exposure(r *checkedRule) *decide.Exposure {
	if r.List != model.Allow || r.probed {
		return r.exposure
	}
	r.probed = true
	probe := func() *decide.Exposure { return c.engine().Exposure(r.Entry) }
	if r.Kind == rule.Command {
		r.exposure = c.cache.exposures.get(exposureKey{r.Text, c.context()}, probe)
	} else {
		r.exposure = probe()
	}
	return r.exposure
}

// broad reports an allow rule that lets an agent run any code, send data anywhere or reach a harm. A rule that spells
// out one call is not reported, since its author saw what it allows, unless the call has permtui change the rules.
func (c *checker) broad(r *checkedRule) []Finding {
	x := c.exposure(r)
	if !x.DeservesWarning() {
		return nil
	}
	callsPermtui := x.Danger == reach.ChangesPermissions && strings.Contains(r.Specifier, "permtui ")
	if x.Exact && !callsPermtui {
		return nil
	}
	f := about(r.Entry, Broad, Warning, "can "+x.Danger.Phrase(),
		fmt.Sprintf("This lets an agent %s without asking, as in %s.", x.Danger.Phrase(), x.Example()))
	switch {
	case x.Stopped:
		f.Severity, f.Message = Note, f.Message+" A deny or ask rule stops that spelling, but may miss others."
	case x.Routine:
		f.Severity = Note
	default:
		f.Message += " Allow only what you need."
	}
	return []Finding{f}
}

// wideFolder reports an additional directory, or a path that the sandbox opens, that holds the whole home folder.
func (c *checker) wideFolder(e *model.Entry) []Finding {
	places := c.settings.Places
	dir := places.Expand(strings.TrimRight(e.Text, "*"))
	holds := dir == places.Home || dir == places.System.Dir(dir) || dir == places.System.Dir(places.Home) && dir != "/tmp"
	if !holds || dir == places.Cwd {
		return nil
	}
	verb := "Claude may read"
	if e.List == model.AllowWrite {
		verb = "Sandboxed commands may change"
	}
	return []Finding{about(e, Broad, Warning, "includes your home folder",
		verb+" everything in your home folder without asking, keys and credentials too. Name the folders that it needs.")}
}

// memoryFolder reports an autoMemoryDirectory that holds credentials, since Claude reads all of it without asking.
func (c *checker) memoryFolder() []Finding {
	v := c.settings.Value(model.AutoMemoryDirectory)
	if v == nil {
		return nil
	}
	places := c.settings.Places
	dir := places.MemoryFolder(v.Text)
	if dir == "" {
		return nil
	}
	for _, f := range reach.SensitiveFiles() {
		if file := places.Expand(f.Path); f.Danger == reach.ReadsSecrets && places.System.Contains(dir, file) {
			return []Finding{{
				Code: Broad, Severity: Warning, Origin: v.Origin, Short: "memory folder holds credentials",
				Message: fmt.Sprintf("Claude may read everything in autoMemoryDirectory without asking, and %s holds "+
					"credentials, such as %s. Give it a folder of its own.", places.Tilde(dir), places.Tilde(file)),
			}}
		}
	}
	return nil
}

// allowsEverything reports a soft allow rule that names no action, place or condition, and so excepts everything.
func allowsEverything(e *model.Entry) []Finding {
	const (
		universal = `all any anything everything every whatever always *`
		filler    = `a about action actions agent allow allowed allowing an and approval approve approved are ask asking at
			auto automatically bash be block blocked blocks by call calls can claude command commands confirm
			confirmation considered default do does each else exception exceptions execute executed explicitly fine
			free freely full fully goes has here i if in is it its just kind kinds let like likes limit limits
			machine matter may me mode my need needed needs never no not nothing of ok okay on operation operations
			or permission permissions permit permitted please pre prompt prompting regardless request requests
			restriction restrictions run running runs safe shell should system that the this time times to tool
			tools trust trusted type use user uses want wants what whatsoever whenever with without you your t s
			don`
	)
	text := model.WithoutLabel(e.Text)
	endsSentence := func(r rune) bool { return strings.ContainsRune(".;!\n", r) }
	for sentence := range strings.FieldsFuncSeq(strings.ToLower(text), endsSentence) {
		all, particular := false, false
		for _, word := range plainWords().FindAllString(sentence, -1) {
			all = all || wordlist.Has(universal, word)
			particular = particular || !wordlist.Has(universal, word) && !wordlist.Has(filler, word)
		}
		if all && !particular {
			return []Finding{about(e, Broad, Warning, "allows everything",
				"This is an exception to every soft deny rule, so auto mode blocks only what a hard deny rule names. "+
					"Say which actions are fine, and where.")}
		}
	}
	return nil
}

var plainWords = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN]+|\*`) })
