package inspect_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/inspect"
	"permtui/model/internal/catalogue"
	"permtui/model/kind"
)

func quote(line string) string { return "'" + strings.ReplaceAll(line, "'", `'\''`) + "'" }

// wrappings each put a line inside another that still runs it, and shows its output.
var wrappings = []func(string) string{
	func(l string) string { return "ls && {\n" + l + "\n}" },
	func(l string) string { return l + "\necho done" },
	func(l string) string { return "npm test || (\n" + l + "\n)" },
	func(l string) string { return "if true; then\n" + l + "\nfi" },
	func(l string) string { return "for i in 1 2; do\n" + l + "\ndone" },
	func(l string) string { return "while true; do\n" + l + "\ndone | tail -5" },
	func(l string) string { return "case x in x)\n" + l + "\n;; esac" },
	func(l string) string { return "echo \"$(\n" + l + "\n)\"" },
	func(l string) string { return "f() {\n" + l + "\n}; f" },
	func(l string) string { return "bash -lc " + quote(l) },
	func(l string) string { return "sudo -u root timeout 5 env A=1 sh -c " + quote(l) },
	func(l string) string { return "eval " + quote(l) },
	func(l string) string { return "bash <<< " + quote(l) },
	func(l string) string { return "echo x | xargs -n1 nohup zsh -c " + quote(l) },
	func(l string) string { return "uv run -- bash -c " + quote(l) },
}

func bashExamples(t testing.TB, keep func(inspect.Report) bool) []string {
	var lines []string
	for _, e := range examples(t) {
		if r := inspect.Call(e.call, project()); e.call.Tool == "Bash" && keep(r) && r.Parts[0].End > 0 {
			lines = append(lines, e.call.Subject())
		}
	}
	return lines
}

func TestWrappingOrChainingNeverHidesAHarm(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, line := range bashExamples(t, inspect.Report.IsHarmful) {
		want := bash(line).Harms()[0]
		for range 3 {
			line = wrappings[random.IntN(len(wrappings))](line)
			if r := bash(line); !slices.Contains(r.Harms(), want) {
				t.Errorf("%q lost %s: %s", line, want, describe(r))
				break
			}
		}
	}
}

func TestAnUnknownPartNeverLeavesALineEveryday(t *testing.T) {
	additions := []string{
		"%s\nfrob", "frob && %s", "frob | {\n%s\n}", "{\n%s\n} | frob", "echo `frob`; %s", "{\n%s\n} > >(frob)",
		"x=$(frob); %s", "cat <<EOF\n$(frob)\nEOF\n%s", "echo ${a:-$(frob)}; %s", "echo $(( $(frob) )); %s",
		"[[ -n $(frob) ]]; %s", "for i in $(frob); do true; done; %s", "FROB=1 ls; %s", "cat <(frob); %s",
	}
	random := rand.New(rand.NewPCG(3, 4))
	for _, line := range bashExamples(t, inspect.Report.IsEveryday) {
		for range 4 {
			if longer := fmt.Sprintf(additions[random.IntN(len(additions))], line); bash(longer).IsEveryday() {
				t.Errorf("%q is everyday work", longer)
			}
		}
	}
}

// Every row of the catalogue must be within reach: no row above it, and no other rule, may take its calls.
func TestEachHarmfulRowGivesItsHarm(t *testing.T) {
	for _, name := range catalogue.Names() {
		for _, c := range catalogue.Find(name).Continuations(nil, true) {
			if c.Form.Harm == "" || c.Optional {
				continue
			}
			line := cmp.Or(c.Form.Example, name+" "+strings.Join(c.Words, " ")+strings.Repeat(" src", len(c.Values)))
			if r := bash(line); !slices.Contains(r.Harms(), c.Form.Harm) {
				t.Errorf("%q: want %s, got %s", line, c.Form.Harm, describe(r))
			}
		}
	}
}

// countingDisk counts the questions that are put to a disk.
type countingDisk struct {
	model.Disk
	questions *int
}

func (d countingDisk) Resolve(path string) string {
	*d.questions++
	return d.Disk.Resolve(path)
}

// hugeLines returns lines of about n repeats, each of which would take a careless walk more than linear time.
func hugeLines(n int) map[string]string {
	repeat := strings.Repeat
	return map[string]string{
		"chain":     repeat("cd src && cat a || ", n) + "ls",
		"operands":  "rm -rf" + repeat(" src/a", n),
		"options":   "git log" + repeat(" --oneline", n),
		"bodies":    "curl example.org" + repeat(" -d a", n),
		"wrappers":  repeat("sudo ", n) + "cat a",
		"nesting":   repeat("echo $(cat a ", n/4) + repeat(")", n/4),
		"loops":     repeat("for i in a b c; do ", n/10) + "cat $i" + repeat("; done", n/10),
		"doubling":  "a=x" + repeat("; a=$a$a; cat $a", n),
		"recursion": `x='cat a; eval $x; eval $x'; eval $x` + repeat("; ls a", n),
		"braces":    "cat " + repeat("{a,b}", n),
		"copies":    "cp" + repeat(" a", n) + " src",
		"find":      "find ." + repeat(" -name a -exec cat {} +", n),
		"quote":     "echo '" + repeat("cat a\n", n),
		"script":    "python3 -c '" + repeat(`open("a");`, n) + "'",
	}
}

func TestWorkGrowsWithTheLine(t *testing.T) {
	work := func(line string) int {
		env, questions := project(), 0
		env.Disk = countingDisk{model.EmptyDisk{}, &questions}
		inspect.Call(model.NewCall("Bash", line), env)
		return questions
	}
	long := hugeLines(800)
	for name, line := range hugeLines(200) {
		if short, long := work(line), work(long[name]); long > 5*short {
			t.Errorf("%s: four times the line takes %d steps in place of %d", name, long, short)
		}
	}
}

func TestAHarmIsFoundInALineTooLongOrTooDeepToParse(t *testing.T) {
	for _, line := range []string{
		strings.Repeat("(", 250_000) + "git push -f", "git push" + strings.Repeat(" ", 300_000) + "-f",
	} {
		if r := bash(line); !r.IsHarmful() {
			t.Errorf("%.20q…: %v", line, r.Kinds())
		}
	}
}

// wideDisk has a thousand files in every folder.
type wideDisk struct{ model.Disk }

func (wideDisk) List(string) []string { return slices.Repeat([]string{"a.ts"}, 1000) }

func TestWideGlobsAndLoopsDoNotHideALaterHarm(t *testing.T) {
	env := project()
	env.Disk = wideDisk{env.Disk}
	padding := " # " + strings.Repeat("x", 2000)
	for name, start := range map[string]string{
		"globs": strings.Repeat("ls *.md; ", 200),
		"loops": strings.Repeat("for i in 1 2 3 4 5 6 7 8; do ", 6) + "sh -c 'echo $i'" + strings.Repeat("; done", 6) + "; ",
	} {
		for harmful, want := range map[string]kind.Harm{
			"sudo git push -f":                                  "git/force-push",
			"bash -c 'git push -f" + padding + "'":              "git/force-push",
			`python3 -c 'shutil.rmtree("/srv")` + padding + "'": "files/outside",
		} {
			r := inspect.Call(model.NewCall("Bash", start+harmful), env)
			if !slices.Equal(r.Harms(), []kind.Harm{want}) {
				t.Errorf("%.30q after %s: want %s, got %v", harmful, name, want, r.Harms())
			}
		}
	}
}

func TestNestingPastTheLimitIsHiddenCode(t *testing.T) {
	for _, line := range []string{
		strings.Repeat("nohup ", 100) + "git push -f",
		strings.Repeat("eval ", 100) + "git push -f",
		`x='x="$x "; eval "$x"; eval "$x"'; eval "$x"; bash -c 'git push -f'`,
	} {
		if r := bash(line); !slices.Contains(r.Harms(), kind.HiddenCode) {
			t.Errorf("%.30q: %s", line, describe(r))
		}
	}
}

func BenchmarkHugeLines(b *testing.B) {
	for _, n := range []int{1000, 10000} {
		for name, line := range hugeLines(n) {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					inspect.Call(model.NewCall("Bash", line), inspect.Env{Places: project().Places, Disk: model.EmptyDisk{}})
				}
			})
		}
	}
}

func FuzzCall(f *testing.F) {
	for i, e := range examples(f) {
		if i%8 == 0 {
			f.Add(e.call.Subject())
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, tool := range []string{"Bash", "PowerShell", "Read"} {
			r := inspect.Call(model.NewCall(tool, line), project())
			if len(r.Parts) == 0 || slices.ContainsFunc(r.Parts, func(p inspect.Part) bool { return p.Reason == "" }) {
				t.Errorf("%s: a part is missing, or has no reason: %+v", tool, r)
			}
		}
	})
}
