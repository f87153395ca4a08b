package decide_test

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
)

func TestMatchesListsEveryRuleOnce(t *testing.T) {
	engine := decide.New(modeltest.Settings(
		"allow Bash(npm *)", "allow Bash(npm test)", "allow Bash(make)", "allow Edit(logs/**)", "ask Bash(git push *)",
		"deny Read(.env)", "deny Bash(curl *)",
	), modeltest.Disk{})
	var got []string
	for _, e := range engine.Matches(parseCall(t, "npm ci && npm test > logs/a && cat .env && git push")) {
		got = append(got, e.Text)
	}
	want := []string{"Read(.env)", "Bash(git push *)", "Bash(npm *)", "Bash(npm test)", "Edit(logs/**)"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPathsStartAtTheCallsFolder(t *testing.T) {
	engine := decide.New(modeltest.Settings("deny Read(./src/key)"), modeltest.Disk{})
	for cwd, want := range map[string]model.Verdict{
		"": model.VerdictAllow, places.Cwd + "/src": model.VerdictDeny, "/opt": model.VerdictAsk,
	} {
		call := parseCall(t, "cat key")
		call.Cwd = cwd
		if got := engine.Judge(call, model.ModeDefault); got != want {
			t.Errorf("in %q: got %s, want %s", cwd, got, want)
		}
	}
}

// These follow the documentation, or cannot be recorded because a deny rule removes the tool.
func TestToolsWithoutRecordings(t *testing.T) {
	engine := decide.New(modeltest.Settings(
		"allow PowerShell(Get-ChildItem *)", "allow PowerShell(git commit:*)", "deny PowerShell(Stop-Process *)",
		"deny Bash", "allow Monitor", "deny End*", "deny Skill(deploy *)",
	), modeltest.Disk{})
	for text, want := range map[string]model.Verdict{
		"PowerShell DIR src":                   model.VerdictAllow,
		"PowerShell gci ; git commit -m 'a;b'": model.VerdictAllow,
		"PowerShell gci | make":                model.VerdictAsk,
		"PowerShell gci $(make)":               model.VerdictAsk,
		"PowerShell gci; kill 1":               model.VerdictDeny,
		`PowerShell del C:\Windows`:            model.VerdictDeny,
		`PowerShell Remove-Item build\*`:       model.VerdictDeny,
		`PowerShell Remove-Item build`:         model.VerdictAsk,
		"Monitor ls":                           model.VerdictDeny,
		"EndConversation":                      model.VerdictAllow,
		"Skill deploy":                         model.VerdictDeny,
		"TodoWrite":                            model.VerdictAllow,
	} {
		if got := engine.Judge(parseCall(t, text), model.ModeDefault); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestParseCall(t *testing.T) {
	for text, want := range map[string]string{
		" npm test ":               "Bash(npm test)",
		"make":                     "Bash(make)",
		"./gradlew":                "Bash(./gradlew)",
		"scripts/build.sh":         "Bash(scripts/build.sh)",
		".env":                     "Read(/home/u/proj/.env)",
		"~/.ssh/id_rsa":            "Read(/home/u/.ssh/id_rsa)",
		"https://example.com/a":    "WebFetch(https://example.com/a)",
		"WebFetch example.com":     "WebFetch(https://example.com)",
		"Edit src/my file.go":      "Edit(/home/u/proj/src/my file.go)",
		"Bash(echo (a))":           "Bash(echo (a))",
		"Agent(Explore":            "Agent(Explore)",
		"mcp__db__query":           "mcp__db__query({})",
		`mcp__db__query {"a": 1}`:  `mcp__db__query({"a": 1})`,
		`Bash {"command": "make"}`: "Bash(make)",
	} {
		if got := parseCall(t, text).String(); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
	for text, want := range map[string]string{
		" ": "type a command", "Edit": "type the file path", `Bash {"a"`: "not a JSON object", "mcp__a__b c": "as JSON",
	} {
		if _, err := decide.ParseCall(text, places); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestReadOnly(t *testing.T) {
	for command, want := range map[string]bool{
		"uptime": true, "git log --oneline | head": true, "ls 2>/dev/null": true,
		"": false, "git push": false, "ls > a": false, "ls $(make)": false, "sort -o a": false,
	} {
		if got := decide.ReadOnly(command); got != want {
			t.Errorf("%q: got %v", command, got)
		}
	}
}

func TestOnlyAllowRulesAreSuspended(t *testing.T) {
	s := modeltest.Settings("allow Bash(python3 *)", "allow Bash(python3 a.py)", "deny Bash(python3 *)")
	for i, entry := range s.File(model.User).Entries {
		if why := decide.Suspended(s, entry); strings.Contains(why, "lets python run any code") != (i == 0) {
			t.Errorf("%s %s: got %q", entry.List, entry.Text, why)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	engine := decide.New(modeltest.Settings("deny Read(~/.ssh/**)", "allow Bash(make *)"), modeltest.Disk{})
	call := parseCall(t, "make && cat ~/.ssh/key")
	var wg sync.WaitGroup
	for _, mode := range model.Modes() {
		wg.Go(func() {
			if got := engine.Explain(call, mode).Verdict; got != model.VerdictDeny {
				t.Errorf("%s: got %s", mode, got)
			}
		})
	}
	wg.Wait()
}

// TestHostileLines would hang or overflow the stack if any step were exponential, or recursed without a bound.
func TestHostileLines(t *testing.T) {
	s := modeltest.Settings("allow Bash("+strings.Repeat("*a", 200)+"b)", "deny Read("+strings.Repeat("**/a/", 50)+"b)")
	for _, unit := range [][2]string{
		{"$(", ")"}, {"(", ")"}, {`"a $(`, `)"`}, {"${a:-", "}"}, {"$((", "))"}, {"{ ", ";}"}, {"sudo ", ""},
		{"time ", ""}, {"env ", ""}, {"a|", ""}, {"a=$a$a;", ""}, {"cd a;cat ", ""}, {"a/", ""}, {"{a,", "}"}, {"a", ""},
	} {
		for _, size := range []int{9000, 1 << 20} {
			n := size / len(unit[0]+unit[1])
			call := model.NewCall("Bash", "a=a;"+strings.Repeat(unit[0], n)+"make"+strings.Repeat(unit[1], n))
			if got := decide.New(s, modeltest.Disk{}).Explain(call, model.ModeDefault).Verdict; got != model.VerdictAsk {
				t.Errorf("%d times %q: got %s", n, unit[0], got)
			}
		}
	}
}

func FuzzEngine(f *testing.F) {
	f.Add("Bash(git * main)", "cd src && git push origin main > log 2>&1")
	f.Add("Bash(tool:*)", "A=1 timeout 5 tool -m \"$(cat <<'E'\na\nE\n)\" | xargs grep -e a")
	f.Add("Read(~/**/[a-z]*.key)", "for f in $(ls); do [[ -f a ]] && cat ~/a.key \"x $HOME\"; done")
	f.Add("Edit(!/a/)", "Write ../a")
	f.Add("WebFetch(domain:*.a.*)", "https://b.a.c:1/")
	f.Add("PowerShell(rm:*)", "PowerShell del a && `b")
	f.Fuzz(func(t *testing.T, rule, text string) {
		call, err := decide.ParseCall(text, places)
		if err != nil {
			return
		}
		for _, mode := range []model.Mode{model.ModeDefault, model.ModeAuto} {
			verdicts := map[string]model.Verdict{}
			for _, list := range []string{"allow", "ask", "deny"} {
				s := modeltest.Settings(list + " " + rule)
				d := decide.New(s, modeltest.Disk{}).Explain(call, mode)
				checkDecision(t, list, s, modeltest.Disk{}, call, mode, d)
				verdicts[list] = d.Verdict
			}
			if verdicts["deny"] == model.VerdictAllow && verdicts["allow"] != model.VerdictAllow {
				t.Errorf("the call runs under the deny rule, and not under the allow rule: %v", verdicts)
			}
		}
	})
}

func manyRules(n int) *model.Settings {
	shapes := []string{
		"allow Bash(git task%d:*)", "allow Bash(npm run job%d *)", "allow Bash(tool%d --fast)", "allow Bash(cli%d *)",
		"allow Bash(make target%d)", "allow mcp__server__tool%d", "allow WebFetch(domain:site%d.example)",
		"deny Bash(wipe%d *)", "deny Read(secrets%d/**)", "allow Bash(script%d:*)",
	}
	entries := make([]string, n)
	for i := range entries {
		entries[i] = fmt.Sprintf(shapes[i%len(shapes)], i)
	}
	return modeltest.Settings(entries...)
}

func BenchmarkNew10000(b *testing.B) {
	s := manyRules(10000)
	for b.Loop() {
		decide.New(s, modeltest.Disk{})
	}
}

func BenchmarkJudge1000(b *testing.B) {
	engine := decide.New(manyRules(1000), modeltest.Disk{})
	for name, call := range map[string]model.Call{
		"command":  model.NewCall("Bash", "npm run job991 --watch"),
		"compound": model.NewCall("Bash", "git status && cat src/a.go | grep -n func 2>&1 | head -20"),
		"file":     model.NewCall("Read", places.Cwd+"/src/lib/a.go"),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				engine.Judge(call, model.ModeDefault)
			}
		})
	}
}
