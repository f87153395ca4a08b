package protect

import (
	"slices"
	"strings"

	"permtui/model/internal/pattern"
	"permtui/model/internal/rule"
)

// synonyms holds, after the words that a command starts with, the texts that mean the same there. The commonest are
// first. The catalogue of programs is of no use here: it groups commands by their harm, and not by their meaning.
const synonyms = `rm: -rf, -fr, -r -f, -f -r, -Rf, -fR, --recursive --force, --force --recursive
rm: -r, -R, -fr, -f -r, --recursive
chmod: -R, --recursive
chmod: 777, 0777, a+rwx
chown: -R, --recursive
git commit: --no-verify, -n
git add: -A, --all
git add: -f, --force
git rebase: -i, --interactive
git tag: -d, --delete
docker rm: -f, --force
docker: rm, container rm
docker: rmi, image rm
docker: run, container run
docker: exec, container exec
npm: install, i, add
npm: uninstall, remove, rm, un
npm install: -g, --global
pnpm: install, i
curl: -X, --request
curl: -d, --data
curl: -k, --insecure
kill: -9, -KILL, -s KILL
sed: -i, --in-place
: curl, wget
: sudo, doas
: python, python3
: pip, pip3, python -m pip, python3 -m pip, uv pip
: docker compose, docker-compose
: nc, ncat, netcat
: pkill, killall
: terraform, tofu`

// leadingOptions gives the option that most often stands between a program and its subcommand.
func leadingOptions() map[string]string {
	return map[string]string{
		"git": "-C app", "make": "-C app", "npm": "-w app", "pnpm": "--filter app", "yarn": "--cwd app",
		"cargo": "--locked", "docker": "--context prod", "kubectl": "-n prod", "helm": "-n prod",
		"terraform": "-chdir=infra", "pulumi": "-s prod", "aws": "--profile prod", "gcloud": "--project prod",
		"gh": "-R shop/web", "systemctl": "--user",
	}
}

// respelling is a command that does what a rule is meant to stop, and the rule that stops it.
type respelling struct{ command, rule string }

// respellings writes the command of a Bash rule in other ways: with synonyms, with more arguments, with its option at
// the end, and with an option before its subcommand.
func respellings(r *rule.Rule) []respelling {
	stem := commandOf(r)
	if stem == "" {
		return nil
	}
	const argument = " example"
	var found []respelling
	for _, other := range withSynonyms(stem) {
		if r.Command.Kind == pattern.Exact && strings.ContainsAny(stem, "/~*") { // Its operand is what it is about.
			found = append(found, respelling{other, ruleText("Bash", other)})
		} else {
			found = append(found, respelling{other + argument, ruleText("Bash", other+" *")})
		}
	}
	words := strings.Split(stem, " ")
	last := len(words) - 1
	if last > 0 && slices.IndexFunc(words, isOption) == last {
		head := strings.Join(words[:last], " ")
		option := words[last]
		found = append(found, respelling{head + argument + " " + option, ruleText("Bash", head+" * "+option+"*")})
	}
	if option := leadingOptions()[words[0]]; option != "" && last > 0 && !isOption(words[1]) {
		program, rest := words[0], strings.Join(words[1:], " ")
		command := program + " " + option + " " + rest
		found = append(found, respelling{command, ruleText("Bash", program+" -* "+rest+"*")})
	}
	return found
}

// withSynonyms returns the first words of a command, followed by each way to write them with a synonym.
func withSynonyms(stem string) []string {
	stems := []string{stem}
	for row := range strings.Lines(synonyms) {
		lead, list, _ := strings.Cut(strings.TrimSpace(row), ":")
		texts := strings.Split(strings.TrimSpace(list), ", ")
		start := func(text string) string { return strings.TrimSpace(lead+" "+text) + " " }
		i := slices.IndexFunc(texts, func(text string) bool { return strings.HasPrefix(stem+" ", start(text)) })
		if i < 0 {
			continue
		}
		rest := strings.TrimPrefix(stem+" ", start(texts[i]))
		for _, other := range texts {
			stems = append(stems, strings.TrimSpace(start(other)+rest))
		}
	}
	return stems
}

func isOption(word string) bool { return strings.HasPrefix(word, "-") }

// commandOf returns the words that a Bash rule spells out, if nothing but a wildcard follows them.
func commandOf(r *rule.Rule) string {
	literals := r.Command.Literals
	isPlain := len(literals) == 1 || len(literals) == 2 && literals[1] == ""
	if r.Tool == "Bash" && isPlain && !strings.ContainsAny(literals[0], "*|&;<>\n") {
		return strings.Join(strings.Fields(literals[0]), " ")
	}
	return ""
}
