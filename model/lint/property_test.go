package lint_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
	"permtui/model/lint"
)

// generator draws rules and calls from a vocabulary so small that they often meet.
type generator struct{ *rand.Rand }

// pick returns one of the choices, which are parted by commas.
func (w generator) pick(choices string) string {
	all := strings.Split(choices, ",")
	return all[w.IntN(len(all))]
}

func (w generator) command() string {
	return w.pick("make,make,git,python,npm run,cat,timeout 5 make,CI=1 make,xargs make") +
		w.pick(",, a, a, a b, ab,  a, src/a.go, ~/k/a, \"a\", $X") + w.pick(",,,,,,, | make, && make a, > out, 2>&1, &")
}

func (w generator) rule(topic int) string {
	switch topic {
	case 0:
		return w.pick("Bash,Bash(*),Monitor,Bash(* a),Bash(m*),Bash(make * b),Bash(make *),Bash(make:*),B*,*")
	case 1:
		return "Bash(" + w.command() + w.pick(",,:*, *,*, :*") + ")"
	case 2:
		return w.pick("Read,Read,Edit,Edit,Write") + "(" + w.pick(",,./,/,~/,~/proj/,//home/u/,**/,!") +
			w.pick("src,src/**,src/,src/*,src/a.go,*.go,a.?o,[ab].go,**,*,k/**,k/link/**,src/**/a.go,*/a.go,../k,SRC") + ")"
	case 3:
		return w.pick("Read,Edit,Write,Read(*),Edit(*),Write(*),R*,Agent,Task(*),Agent(Plan),Agent(model:*),WebSearch(a)")
	}
	return w.pick(
		"WebFetch,WebFetch(domain:*),WebFetch(domain:a.test),WebFetch(domain:*.test),WebFetch(domain:*.a.test)," +
			"WebFetch(domain:a.*),WebFetch(domain:*.*.test),WebFetch(a.test),mcp__s,mcp__s__*,mcp__s__a,mcp__s__a*,mcp__*," +
			"mcp__s__a(*),mcp__s__,mcp__*__a",
	)
}

func (w generator) call(topic int) model.Call {
	switch file := w.pick("/home/u/proj/,/home/u/proj/x/,/home/u/,/home/u/.claude/,/home/u/other/,/mnt/") +
		w.pick("src,src/a.go,src/b/a.go,a.go,b.go,k/a,k/link/a,out"); {
	case topic < 2:
		return model.NewCall(w.pick("Bash,Bash,Bash,Monitor"), w.command())
	case topic < 4 && w.IntN(4) == 0:
		return model.NewCall("Bash", w.pick("cat ,touch ,make > ")+file)
	case topic < 4:
		return model.NewCall(w.pick("Read,Read,Edit,Write,NotebookEdit"), file)
	case w.IntN(2) == 0:
		return model.NewCall("WebFetch", "https://"+w.pick("a.test,b.test,b.a.test,c.b.a.test,a.org"))
	}
	return model.NewCall(w.pick("mcp__s__a,mcp__s__ab,mcp__s__b,mcp__t__a"), "")
}

// elsewhere returns what remains of the settings for another project, or for another member of the team.
func elsewhere(s *model.Settings, cwd string, scopes ...model.Scope) *model.Settings {
	places := s.Places
	places.Cwd, places.Root = cwd, cwd
	var files []model.File
	for _, scope := range scopes {
		files = append(files, *s.File(scope))
	}
	return model.NewSettings(places, true, files)
}

func TestRemovingIdleRulesChangesNoVerdict(t *testing.T) {
	disk := modeltest.Disk{Paths: []string{"/mnt/k/a"}, Links: map[string]string{"/home/u/k/link": "/mnt/k"}}
	views := []func(*model.Settings) *model.Settings{
		func(s *model.Settings) *model.Settings { return s },
		func(s *model.Settings) *model.Settings {
			return elsewhere(s, "/home/u/other", model.User, model.Managed)
		},
		func(s *model.Settings) *model.Settings { return elsewhere(s, modeltest.Project, model.Project) },
	}
	removed := 0
	for seed := range uint64(seeds) {
		w := generator{rand.New(rand.NewPCG(seed, 0))}
		topics := [][]int{{0, 1, 1, 1}, {2, 2, 2, 3}, {4}}[seed%3]
		entries, calls := make([]string, 2+w.IntN(7)), make([]model.Call, 24)
		for i := range entries {
			entries[i] = w.pick("user ,user ,user ,project ,local ,managed ") + w.pick("allow ,allow ,allow ,ask ,deny ,deny ") +
				w.rule(topics[w.IntN(len(topics))])
		}
		s := modeltest.Settings(entries...)
		findings := lint.Check(s, disk)
		fix := lint.FixAll(s, findings)
		if removed += len(fix.Edits); len(fix.Edits) == 0 {
			continue
		}
		for i := range calls {
			calls[i] = w.call(topics[0])
		}
		for _, after := range []*model.Settings{s.With(fix), withoutUseless(s, findings)} {
			for n, view := range views {
				if diff := difference(view(s), view(after), disk, calls); diff != "" {
					t.Fatalf("seed %d, view %d: %s\n%s\n%s", seed, n, diff, strings.Join(entries, "\n"), brief(findings))
				}
			}
		}
		if again := lint.FixAll(s, lint.Check(s.With(fix), disk)); len(again.Edits) > 0 {
			t.Errorf("seed %d: a second fix would %s\n%s", seed, again.Summary, strings.Join(entries, "\n"))
		}
	}
	if removed < seeds/4 {
		t.Errorf("only %d rules were removed, which proves little", removed)
	}
}

const seeds = 600

func difference(before, after *model.Settings, disk model.Disk, calls []model.Call) string {
	was, is := decide.New(before, disk), decide.New(after, disk)
	for _, call := range calls {
		for _, mode := range []model.Mode{model.ModeDefault, model.ModeAuto, model.ModePlan, model.ModeBypass} {
			if a, b := was.Judge(call, mode), is.Judge(call, mode); a != b {
				return fmt.Sprintf("%s in %s goes from %s to %s", call, mode, a, b)
			}
		}
	}
	return ""
}
