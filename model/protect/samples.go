package protect

import (
	"embed"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/kind"
)

// sampleFiles holds a file for each protection. Each of its lines starts with a word that says what follows:
//
//	topic   the title of a group of calls, to which the lines below belong
//	stop    a harmful call, the commonest first: a command, or Read, Edit or Write and a path
//	keep    a similar call that is harmless, and that the protection must leave alone
//	around  a bypass: what the sandbox does about it | the call | why it gets through
//
// In stop and keep lines, "{a,b}" gives one call for each choice, as in a shell, and "\{" is a brace. CONFIG is Claude
// Code's configuration folder.
//
//go:embed samples/*.txt
var sampleFiles embed.FS

// Samples holds the calls by which a protection is checked.
type Samples struct {
	Topics   []Topic
	Bypasses []Bypass
}

// Topic is a group of calls that do much the same, such as force pushes.
type Topic struct {
	Title             string
	Harmful, Harmless []model.Call
}

// Bypass is a call that does a harm, and that rules cannot tell from everyday work. A kind stops some of them.
type Bypass struct {
	Call    model.Call
	Why     string
	Sandbox Sandbox
}

// Sandbox says what Claude Code's sandbox does about a bypass.
type Sandbox string

// What the sandbox does.
const (
	SandboxCloses   Sandbox = "closes"
	SandboxOutside  Sandbox = "outside"
	SandboxByDomain Sandbox = "by-domain"
	SandboxOpen     Sandbox = "open"
)

// Meaning says it in a sentence.
func (s Sandbox) Meaning() string {
	switch s {
	case SandboxCloses:
		return "The sandbox can block this for the paths that a rule names."
	case SandboxOutside:
		return "The sandbox can block this outside its writable folders."
	case SandboxByDomain:
		return "The sandbox can block this unless the host is allowed."
	}
	return "The sandbox cannot block this."
}

// SamplesOf returns a protection's samples, with the paths of a project.
func SamplesOf(k kind.Kind, places model.Places) Samples {
	var s Samples
	text, _ := sampleFiles.ReadFile("samples/" + string(k) + ".txt") // A test reads each.
	for line := range strings.Lines(string(text)) {
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch last := len(s.Topics) - 1; word {
		case "topic":
			s.Topics = append(s.Topics, Topic{Title: rest})
		case "stop":
			s.Topics[last].Harmful = appendCalls(s.Topics[last].Harmful, rest, &places)
		case "keep":
			s.Topics[last].Harmless = appendCalls(s.Topics[last].Harmless, rest, &places)
		case "around":
			fields := strings.Split(rest, " | ")
			s.Bypasses = append(s.Bypasses, Bypass{readCall(fields[1], &places), fields[2], Sandbox(fields[0])})
		}
	}
	return s
}

// Harmful returns the harmful calls of all topics.
func (s Samples) Harmful() []model.Call {
	var calls []model.Call
	for _, topic := range s.Topics {
		calls = append(calls, topic.Harmful...)
	}
	return calls
}

func appendCalls(calls []model.Call, line string, places *model.Places) []model.Call {
	for _, text := range choices(line) {
		calls = appendNew(calls, readCall(text, places))
	}
	return calls
}

func appendNew(calls []model.Call, call model.Call) []model.Call {
	if slices.ContainsFunc(calls, sameAs(call)) {
		return calls
	}
	return append(calls, call)
}

func readCall(text string, places *model.Places) model.Call {
	if tool, path, _ := strings.Cut(text, " "); tool == "Read" || tool == "Edit" || tool == "Write" {
		return model.NewCall(tool, places.Expand(strings.Replace(path, "CONFIG", places.ConfigDir, 1)))
	}
	return model.NewCall("Bash", text)
}

func sameAs(call model.Call) func(model.Call) bool {
	return func(other model.Call) bool {
		return other.Tool == call.Tool && string(other.Input) == string(call.Input)
	}
}

// choices expands each "{a,b}" in a text. They do not nest.
func choices(text string) []string {
	const opening, closing = "\x01", "\x02"
	text = strings.ReplaceAll(strings.ReplaceAll(text, `\{`, opening), `\}`, closing)
	before, rest, found := strings.Cut(text, "{")
	if !found {
		return []string{strings.ReplaceAll(strings.ReplaceAll(text, opening, "{"), closing, "}")}
	}
	options, after, _ := strings.Cut(rest, "}")
	var texts []string
	for option := range strings.SplitSeq(options, ",") {
		texts = append(texts, choices(before+option+after)...)
	}
	return texts
}
