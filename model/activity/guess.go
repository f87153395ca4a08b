package activity

import (
	"cmp"
	"slices"
	"strings"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/shell"
)

// Guess is what today's settings make likely, where the record is silent. It is never fact: the settings may have
// changed since, and a session has rules of its own. The zero Guess says nothing.
type Guess struct {
	// By is the likely cause of an Unknown one. Beside a recorded cause it is that cause.
	By By
	// Rules holds the rules that would allow the call today, or make it ask.
	Rules []model.Entry
}

// Guesser makes guesses, each by the settings of the call's own project, and remembers them. It is not safe for
// concurrent use.
type Guesser struct {
	settingsOf func(start string) *model.Settings
	disk       model.Disk
	engines    map[string]*decide.Engine
	known      map[question]Guess
}

type question struct {
	Record
	mode                    model.Mode
	tool, input, cwd, start string
}

// NewGuesser makes a Guesser. settingsOf returns the settings of a start folder, or nil if they cannot be read.
func NewGuesser(disk model.Disk, settingsOf func(start string) *model.Settings) *Guesser {
	return &Guesser{settingsOf, disk, map[string]*decide.Engine{}, map[question]Guess{}}
}

// Guess returns the likely cause of a call, or the likely rule behind its recorded one.
func (g *Guesser) Guess(c *Call) Guess {
	if c.By != Rule && c.Prompt != AskRule && (c.By != Unknown || c.Gap == NotNeeded || c.Gap == NoResult) {
		return Guess{}
	}
	engine, opened := g.engines[c.Start]
	if !opened {
		if s := g.settingsOf(c.Start); s != nil {
			engine = decide.New(s, g.disk)
		}
		g.engines[c.Start] = engine
	}
	q := question{c.Record, c.Mode, c.Tool, string(c.Input), c.Cwd, c.Start}
	guess, known := g.known[q]
	if !known && engine != nil {
		guess = guessWith(engine, c)
		g.known[q] = guess
	}
	return guess
}

func guessWith(engine *decide.Engine, c *Call) Guess {
	byRules := func(by By, list model.List, scope model.Scope) Guess {
		rules := slices.DeleteFunc(engine.Matches(c.Call), func(e model.Entry) bool {
			return e.List != list || scope != "" && e.Scope != scope
		})
		if len(rules) == 0 {
			return Guess{}
		}
		return Guess{by, rules}
	}
	switch {
	case c.Prompt == AskRule:
		return byRules(c.By, model.Ask, c.Scope)
	case c.By == Rule:
		return byRules(Rule, model.Allow, c.Scope)
	}
	mode := cmp.Or(c.Mode, model.ModeDefault)
	d := engine.Outcome(c.Call, mode)
	switch {
	case d.Verdict == model.VerdictAllow && d.Rule != nil:
		return byRules(Rule, model.Allow, "")
	case d.Verdict == model.VerdictAllow && onlyReads(c.Call):
		return Guess{By: ReadOnly}
	case d.Verdict == model.VerdictAllow && engine.Judge(c.Call, model.ModeDefault) != model.VerdictAllow:
		return Guess{By: Mode}
	case c.Gap == EachPartPassed: // Neither the classifier nor a person had a say.
	case d.Verdict == model.VerdictClassifier:
		return Guess{By: Classifier}
	case d.Verdict == model.VerdictAsk && c.Mode != "":
		return Guess{By: Person}
	}
	return Guess{}
}

func onlyReads(call model.Call) bool {
	if call.Tool != "Bash" {
		return model.ToolNamed(call.Tool).Kind == model.ToolReads
	}
	return !slices.ContainsFunc(shell.Parse(call.Subject()).Parts, changes)
}

// changes reports whether a part of a line may do more than read.
func changes(p shell.Part) bool { return len(p.Words) > 0 && p.Program() != "cd" && !p.ReadOnly() }

// Label names a call's cause in a word or two, and marks a guess as one.
func (g Guess) Label(c *Call) string {
	switch {
	case c.By != Unknown:
		return string(c.By)
	case g.By != "":
		return "likely " + string(g.By)
	case c.Gap == NotNeeded:
		return "none needed"
	case c.Gap == NoResult:
		return "started"
	}
	return string(Unknown)
}

// Phrase words the guess, as in "likely Bash(npm test *)". It is empty for the zero Guess.
func (g Guess) Phrase() string {
	if g.By == "" {
		return ""
	}
	var texts []string
	for _, e := range g.Rules {
		if !slices.Contains(texts, e.Text) {
			texts = append(texts, e.Text)
		}
	}
	return "likely " + cmp.Or(strings.Join(texts, ", "), string(g.By))
}
