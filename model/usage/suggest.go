package usage

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/kind"
	"permtui/model/parallel"
	"permtui/model/secret"
)

// Suggestion is an allow rule that would have spared some prompts.
type Suggestion struct {
	Rule string
	// Calls counts the past calls that would no longer prompt once the rule is added, beside the other suggestions.
	// No call counts for two suggestions, and no denied call counts at all.
	Calls int
	// Examples holds a few of those calls, the most frequent first, with secrets masked.
	Examples []string
	// With holds the other suggestions that those calls need too, as in "a && b". Such rules share the count.
	With []string
	// Caution, if not empty, says what the user should know before adding the rule.
	Caution string
}

const (
	mostSuggestions = 20
	mostExamples    = 3
	// mostTogether is the largest number of new rules that one command line may need.
	mostTogether = 3
	// fewestCalls is the least that a rule must have spared: a single call does not justify a rule.
	fewestCalls = 2
	// mostRounds bounds the search on a history whose best rules are refused one after another.
	mostRounds = 200
)

// prompt is a past call that an allow rule might have spared.
type prompt struct {
	model.PastCall
	// needs holds what the call still needs allowed.
	needs []decide.Need
	// ways caches suggester.ways. It is reset when the needs change or one of their rules is refused.
	ways [][]string
}

func (p *prompt) weight() int { return p.Count - p.Denied }

// suggester is the state of the greedy search.
type suggester struct {
	*draftFilter
	mode model.Mode
	open []*prompt
	// chosen holds an edit for each rule that is suggested so far.
	chosen model.Change
}

// Suggestions is what would have removed prompts. The counts of the two fields are independent of each other.
type Suggestions struct {
	// Rules holds the few narrow allow rules that would have removed the most, the best first.
	Rules    []Suggestion
	Everyday Everyday
}

// Suggest finds what would have removed prompts in a mode. In auto mode a prompt is a call that goes to the classifier,
// and in dontAsk one that is denied for want of a rule.
//
// It suggests only what the engine would offer for one of the calls, and of that never a rule for a harmful call, one
// that has a finding, or one whose calls were denied more than a tenth of the time.
func Suggest(s *model.Settings, disk model.Disk, h model.History, mode model.Mode) Suggestions {
	trials := tryKinds(s, disk, h, mode)
	g := &suggester{draftFilter: newDraftFilter(s, disk), mode: mode}
	g.read(h, trials)
	suggestions := []Suggestion{}
	for round := 0; round < mostRounds && len(suggestions) < mostSuggestions; round++ {
		rules, prompts := g.best()
		if rules == nil {
			break
		}
		if !g.accepts(rules, prompts[0].Call) {
			g.reconsider(rules)
		} else if g.confirm(rules, prompts) {
			suggestions = append(suggestions, g.choose(rules, prompts)...)
		}
	}
	slices.SortStableFunc(suggestions, func(a, b Suggestion) int { return b.Calls - a.Calls })
	return Suggestions{suggestions, everyday(h, trials)}
}

// read finds the calls that prompt and what each needs, and tells the draftFilter how many of each rule's calls were
// denied.
func (g *suggester) read(h model.History, trials []trial) {
	engine := g.engine
	var allowed sync.Map
	allowedAlone := func(n decide.Need) bool {
		known, ok := allowed.Load(n.Command)
		if !ok {
			known = engine.Judge(model.NewCall("Bash", n.Command), g.mode) == model.VerdictAllow
			allowed.Store(n.Command, known)
		}
		return known.(bool)
	}
	all, open := make([][]decide.Need, len(h.Calls)), make([][]decide.Need, len(h.Calls))
	parallel.All(len(h.Calls), func(i int) {
		if call := h.Calls[i]; call.Count > call.Denied && !trials[i].runs {
			all[i] = g.needs(call.Call)
			open[i] = all[i]
			if len(all[i]) > 1 {
				open[i] = slices.DeleteFunc(slices.Clone(all[i]), allowedAlone)
			}
		}
	})
	// The other calls matter only to the record of a rule that a prompt needs, which spares parsing most of them.
	wanted := leadingWords(open)
	parallel.All(len(h.Calls), func(i int) {
		call := h.Calls[i]
		isWanted := func(word string) bool { return wanted[word] }
		if all[i] == nil && (call.Tool != "Bash" || slices.ContainsFunc(letterRuns(call.Subject()), isWanted)) {
			all[i] = g.needs(call.Call)
		}
	})
	for i, call := range h.Calls {
		g.record(call, all[i])
		if len(open[i]) > 0 {
			g.open = append(g.open, &prompt{PastCall: call, needs: open[i]})
		}
	}
}

// leadingWords returns a word of each drafted rule that every command it was drafted from holds.
func leadingWords(calls [][]decide.Need) map[string]bool {
	leading := map[string]bool{}
	for _, needs := range calls {
		for _, n := range needs {
			if runs := letterRuns(cmp.Or(n.Wide, n.Exact)); len(runs) > 1 { // The first is the tool's name.
				leading[runs[1]] = true
			}
		}
	}
	return leading
}

func letterRuns(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
}

// best returns the rules that spare the most calls apiece, and those calls. Of two that spare as many, the narrower
// wins.
func (g *suggester) best() (rules []string, prompts []*prompt) {
	type tally struct {
		rules   []string
		share   int
		prompts []*prompt
	}
	tallies := map[[mostTogether]string]*tally{}
	var order []*tally
	for _, p := range g.open {
		if p.ways == nil {
			p.ways = g.ways(p)
		}
		for _, way := range p.ways {
			var key [mostTogether]string
			copy(key[:], way)
			t := tallies[key]
			if t == nil {
				t = &tally{rules: way}
				tallies[key], order = t, append(order, t)
			}
			// Six divides evenly among up to mostTogether rules.
			t.share, t.prompts = t.share+p.weight()*6/len(way), append(t.prompts, p)
		}
	}
	top := &tally{share: fewestCalls*6 - 1}
	for _, t := range order {
		if t.share > top.share {
			top = t
		}
	}
	return top.rules, top.prompts
}

// ways returns the sets of rules that would allow a call: the narrowest, then the widest if that is another.
func (g *suggester) ways(p *prompt) [][]string {
	var narrow, wide []string
	for _, n := range p.needs {
		usable := slices.DeleteFunc([]string{n.Exact, n.Wide}, g.refuses)
		if len(usable) == 0 {
			return [][]string{}
		}
		narrow, wide = append(narrow, usable[0]), append(wide, usable[len(usable)-1])
	}
	slices.Sort(narrow)
	slices.Sort(wide)
	ways := slices.CompactFunc([][]string{slices.Compact(narrow), slices.Compact(wide)}, slices.Equal)
	return slices.DeleteFunc(ways, func(way []string) bool { return len(way) > mostTogether })
}

func (g *suggester) with(rules []string) model.Change {
	change := model.Change{Edits: slices.Clone(g.chosen.Edits)}
	for _, rule := range rules {
		change.Edits = append(change.Edits, model.Edit{Op: model.OpAdd, Scope: model.User, List: model.Allow, Text: rule})
	}
	return change
}

// confirm reports whether the engine allows all the calls once the rules are added. It gives up on those that it does
// not, such as a command that an ask rule matches, so that the rules compete again with their true count.
func (g *suggester) confirm(rules []string, prompts []*prompt) bool {
	engine := decide.New(g.settings.With(g.with(rules)), g.disk)
	parallel.All(len(prompts), func(i int) {
		if engine.Judge(prompts[i].Call, g.mode) != model.VerdictAllow {
			prompts[i].needs = nil
		}
	})
	before := len(g.open)
	g.dropSettled()
	return len(g.open) == before
}

func metBy(rules []string) func(decide.Need) bool {
	return func(n decide.Need) bool { return slices.Contains(rules, n.Wide) || slices.Contains(rules, n.Exact) }
}

// reconsider clears the cached ways of each call that one of the rules would help.
func (g *suggester) reconsider(rules []string) {
	for _, p := range g.open {
		if slices.ContainsFunc(p.needs, metBy(rules)) {
			p.ways = nil
		}
	}
}

func (g *suggester) dropSettled() {
	g.open = slices.DeleteFunc(g.open, func(p *prompt) bool { return len(p.needs) == 0 })
}

func (g *suggester) choose(rules []string, prompts []*prompt) []Suggestion {
	slices.SortStableFunc(prompts, func(a, b *prompt) int { return b.weight() - a.weight() })
	calls := 0
	var examples []string
	for _, p := range prompts {
		calls += p.weight()
		if len(examples) < mostExamples {
			examples = appendExample(examples, p.Call)
		}
	}
	g.chosen = g.with(rules)
	g.reconsider(rules)
	for _, p := range g.open {
		p.needs = slices.DeleteFunc(p.needs, metBy(rules))
	}
	g.dropSettled()

	suggestions := make([]Suggestion, len(rules))
	for i, rule := range rules {
		suggestions[i] = Suggestion{Rule: rule, Calls: (calls + i) / len(rules), Examples: examples,
			With: slices.Concat(rules[:i], rules[i+1:])}
		if g.runsProjectCode(rule) {
			suggestions[i].Caution = decide.RunsProjectCode
		}
	}
	return suggestions
}

// runsProjectCode reports whether a drafted rule is for a test, a build or the like.
func (g *suggester) runsProjectCode(text string) bool {
	r, _ := model.ParseRule(model.Allow, text) // A drafted rule is well formed.
	return r.Tool == "Bash" &&
		g.engine.Inspect(model.NewCall(r.Tool, strings.TrimSuffix(r.Specifier, " *"))).Has(kind.Build)
}

func appendExample(examples []string, call model.Call) []string {
	if example := secret.Mask(call.Subject()); !slices.Contains(examples, example) {
		return append(examples, example)
	}
	return examples
}
