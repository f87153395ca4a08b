package history

import (
	"strings"

	"github.com/tidwall/gjson"
)

// title is a session's latest name. A name that the user gave is not replaced by one from the model.
type title struct {
	text   string
	byUser bool
}

func (t *title) take(e event) bool {
	byUser := e.role == "custom-title"
	if t.byUser && !byUser || *t == (title{e.title, byUser}) {
		return false
	}
	*t = title{strings.Clone(e.title), byUser}
	return true
}

// prose returns the text of the row's message, without its calls, results and thinking.
func (r *row) prose() string { return proseOf(gjson.Get(r.message, "content")) }

func proseOf(content gjson.Result) string {
	if !content.IsArray() {
		return strings.TrimSpace(content.Str)
	}
	var parts []string
	content.ForEach(func(_, item gjson.Result) bool {
		if item.Get("type").Str == "text" && !isGenerated(item.Get("text").Str) {
			parts = append(parts, item.Get("text").Str)
		}
		return true
	})
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

// request returns what the person typed, or "" if the row is not the person's. Claude Code also writes user rows of
// its own: for a hook's output, a finished task, a summary and a subagent's instructions.
func (r *row) request() string {
	text, origin := "", r.origin
	if queued := gjson.Parse(r.attachment); queued.Get("commandMode").Str == "prompt" { // Typed during a turn.
		text, origin = proseOf(queued.Get("prompt")), queued.Get("origin.kind").Str
	} else if r.role == "user" {
		text = r.prose()
	}
	if r.generated || origin != "" && origin != "human" {
		return ""
	}
	if strings.HasPrefix(text, "<command-message>") { // A skill or a custom command, which the model carries out.
		return strings.TrimSpace(element(text, "command-name") + " " + element(text, "command-args"))
	}
	if isGenerated(text) {
		return ""
	}
	return text
}

// generatedStarts holds the beginnings of the texts that Claude Code writes in the person's place.
var generatedStarts = []string{
	"<command-", "<local-command-", "<bash-", "<system-reminder>", "<task-notification>", "<ide_",
	"[Request interrupted",
}

func isGenerated(text string) bool {
	for _, start := range generatedStarts {
		if strings.HasPrefix(text, start) {
			return true
		}
	}
	return false
}

// element returns the text between <name> and </name>.
func element(text, name string) string {
	_, text, _ = strings.Cut(text, "<"+name+">")
	text, _, _ = strings.Cut(text, "</"+name+">")
	return text
}

// excerpt returns a copy of a text's start. It cuts between words, so that a secret is kept whole, and can be masked,
// or is left out.
func excerpt(text string) string {
	const longest = 1000
	if len(text) <= longest {
		return strings.Clone(text)
	}
	end := strings.LastIndexAny(text[:longest], " \t\n")
	if end < longest/2 {
		end = longest
	}
	return strings.ToValidUTF8(text[:end], "") + " …"
}
