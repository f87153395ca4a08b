package lint_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/catalogue"
	"permtui/model/internal/modeltest"
	"permtui/model/internal/pattern"
	"permtui/model/internal/reach"
	"permtui/model/lint"
	"permtui/model/usage"
)

// harmful returns the catalogue's harmful forms by their first word.
func harmful() (byProgram map[string][]string, all []string) {
	byProgram = map[string][]string{}
	for _, program := range catalogue.Names() {
		for _, e := range reach.Through(pattern.NewCommand(program + " *")) {
			if !e.Rare && e.Input == "" {
				byProgram[program], all = append(byProgram[program], e.Command), append(all, e.Command)
			}
		}
	}
	return byProgram, all
}

// nearby returns a command that starts as a harmful one does, and may be harmless.
func nearby(random *rand.Rand, command string) string {
	words := strings.Fields(command)
	endings := []string{"", "*", "list", "status", "--help", "show x", "get a b", "-n", "* diff", "'*'"}
	return strings.TrimSpace(
		strings.Join(words[:1+random.IntN(len(words))], " ") + " " + endings[random.IntN(len(endings))],
	)
}

// letThrough returns a harmful form that runs after a change and did not before, other than the call that it was made
// for.
func letThrough(before, after *model.Settings, forms []string, from string) string {
	both := decide.Compare(decide.New(before, modeltest.Disk{}), decide.New(after, modeltest.Disk{}))
	for _, form := range forms {
		a, b := both.Judge(model.NewCall("Bash", form), model.ModeDefault)
		if a != model.VerdictAllow && b == model.VerdictAllow && form != from {
			return form
		}
	}
	return ""
}

func TestNoOfferLetsAHarmfulFormThrough(t *testing.T) {
	random, empty := rand.New(rand.NewPCG(9, 2)), modeltest.Settings()
	byProgram, all := harmful()
	engine, offers := decide.New(empty, modeltest.Disk{}), 0
	for range 1500 {
		command := nearby(random, all[random.IntN(len(all))])
		call := model.NewCall("Bash", command)
		o := engine.Offer(call, model.ModeDefault)
		rules := slices.Concat(o.Rules, o.Choices)
		past := model.History{Total: 20, Calls: []model.PastCall{{Call: call, Count: 20}}}
		for _, s := range usage.Suggest(empty, modeltest.Disk{}, past, model.ModeDefault).Rules {
			rules = append(rules, s.Rule)
		}
		for _, text := range rules {
			if strings.HasPrefix(text, "Read(") && strings.Contains(command, text[5:len(text)-1]) {
				continue // It allows the very file that the call reads.
			}
			offers++
			form := letThrough(empty, modeltest.Settings("allow "+text), byProgram[strings.Fields(command)[0]], command)
			if form != "" {
				t.Errorf("%s is offered for %q, and allows %q", text, command, form)
			}
		}
	}
	if offers < 1000 {
		t.Errorf("only %d rules were offered", offers)
	}
}

func TestNoFixLetsAHarmfulFormThrough(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 3))
	byProgram, all := harmful()
	shapes := []string{
		"Bash(%)", "Bash(% *)", "Bash(%:*)", "Bash(% :*)", "Bash(%: *)", "bash(% *)", `Bash("% *")`, "Bash(% *",
		"Bash(%:* x)",
	}
	fixes := 0
	for range 600 {
		form := all[random.IntN(len(all))]
		var entries []string
		for range 4 {
			list := []string{"allow", "allow", "deny", "local ask", "local allow"}[random.IntN(5)]
			entries = append(entries, list+" "+strings.Replace(shapes[random.IntN(len(shapes))], "%", nearby(random, form), 1))
		}
		s := modeltest.Settings(entries...)
		findings := lint.Check(s, modeltest.Disk{})
		changes := []model.Change{lint.FixAll(s, findings)}
		for _, f := range findings {
			if f.Fix != nil && f.List == model.Allow {
				changes = append(changes, f.Fix.Change)
			}
		}
		for _, c := range changes {
			fixes += len(c.Edits)
			// A rule that was written for one exact call may be mended to allow it.
			got := letThrough(s, s.With(c), byProgram[strings.Fields(form)[0]], "")
			if got != "" && len(s.With(c).Find(model.Allow, "Bash("+got+")")) == 0 {
				t.Errorf("%q: after %q, %q runs", entries, c.Summary, got)
			}
		}
	}
	if fixes < 300 {
		t.Errorf("only %d edits were offered", fixes)
	}
}
