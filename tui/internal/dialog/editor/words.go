package editor

import (
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/lint"
	"permtui/model/meaning"
	"permtui/tui/internal/text"
	"permtui/tui/internal/theme"
	"permtui/tui/internal/ui"
)

// ReadOnlyCaveat says what auto mode rules cannot stop.
const ReadOnlyCaveat = "Auto mode rules never see a call that an allow rule lets through, and may not see read-only " +
	"commands or edits in the project. A deny rule is the stronger block: it stops a call in every mode."

// WriteExamples shows what entries of a list look like.
func WriteExamples(d *text.Doc, l model.List) {
	d.Gap()
	if l.IsAuto() {
		d.Say(theme.Faint, ReadOnlyCaveat)
		return
	}
	examples := map[model.List][][2]string{
		model.Allow: {{"Bash(npm run *)", "a command, with any arguments"}, {"Edit(src/**)", "the files in a folder"},
			{"WebFetch(domain:go.dev)", "one site"}, {"mcp__github", "an MCP server's tools"},
			{"@read @build", "kinds: what a call does; type @ to see them"}},
		model.Ask: {{"Bash(git push *)", "a command, with any arguments"}, {"Edit(migrations/**)", "the files in a folder"},
			{"WebFetch", "every call of a tool"}, {"@outward", "a kind: what a call does; type @ to see them"}},
		model.Deny: {{"Bash(terraform destroy *)", "a command, with any arguments"}, {"Read(.env)", "a file, at any depth"},
			{"Read(~/.ssh/**)", "a folder in your home"}, {"Read(//etc/**)", "an absolute path"},
			{"@git/force-push", "a kind: what a call does; type @ to see them"}},
	}
	const ruleWidth = 27
	for _, example := range examples[l] {
		d.Add(d.Theme.Paint(theme.Faint, text.Clip(text.Pad(example[0], ruleWidth)+example[1], d.Width)))
	}
}

func placeholder(l model.List) string {
	switch {
	case l.IsAuto():
		return "Label: a sentence, in any language"
	case l == model.ExcludedCommand:
		return "a command pattern, such as docker compose *"
	case l == model.AllowedDomain || l == model.DeniedDomain:
		return "a host, such as github.com or *.example.com"
	case !l.IsRule():
		return "a path, such as ~/code/library or ../docs"
	}
	return "Tool or Tool(specifier)"
}

// MeaningBeside says what an entry means, for display next to its findings. If the entry has a mistake that one of them
// explains, the explanation is left out so that it is not shown twice.
func MeaningBeside(v *ui.View, findings []lint.Finding, l model.List, entry string, scope model.Scope) string {
	if slices.ContainsFunc(findings, func(f lint.Finding) bool { return f.ExplainsFlaw && f.Entry.Text == entry }) {
		effect, _ := meaning.Split(l, entry, scope, v.Settings.Places)
		return effect
	}
	return meaning.Of(l, entry, scope, v.Settings.Places)
}

func article(noun string) string {
	if strings.ContainsAny(noun[:1], "aeiou") {
		return "an " + noun
	}
	return "a " + noun
}
