package usage_test

import (
	"fmt"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
	"permtui/model/usage"
)

// Each line has past calls and then, after a ¦, any settings; after the arrow come the suggestions with their counts.
const suggestions = `
3 cargo check -p a ‖ 2 cargo check -p b ‖ 9 ls → Bash(cargo check *) 5
4 cargo check -p a → Bash(cargo check -p a) 4
1 cargo check
2 timeout 60 go test ./a | tail ‖ 2 CI=1 go test ./b 2>&1 → Bash(go test *) 4
3 gh pr view 1 ‖ 1 gh pr view 2 ‖ 5 gh pr merge 1 → Bash(gh pr view *) 4
2 npm run lint -- a ‖ 2 npm run lint → Bash(npm run lint *) 4
2 pytest a ‖ 2 pytest -x b → Bash(pytest *) 4
2 python3 tools/a.py 1 ‖ 2 python3 tools/a.py 2 → Bash(python3 tools/a.py 1) 2 ‖ Bash(python3 tools/a.py 2) 2
9 npm run build && npm run lint → Bash(npm run lint) 5 ‖ Bash(npm run build) 4
9 npm run build && npm run lint ‖ 20 npm run build → Bash(npm run build) 20 ‖ Bash(npm run lint) 9
9 npm run build && npm run lint ¦ allow Bash(npm run build) → Bash(npm run lint) 9
9 cargo check && git push
3 go vet ./a ‖ 3 go vet ./b ‖ 9 go vet ./c > out.txt → Bash(go vet *) 6
9 git push ‖ 9 rm -rf build ‖ 9 git reset --hard ‖ 9 npm publish ‖ 9 terraform apply ‖ 9 make deploy ‖ 9 sudo ls
9 git checkout -- . ‖ 9 git branch -D a ‖ 9 curl -X POST a.test ‖ 9 kubectl delete pod a ‖ 9 permtui add allow Bash
1 python -c a ‖ 1 python -c b ‖ 1 npx a ‖ 1 npx b ‖ 1 bash a ‖ 1 bash b ‖ 1 docker run a ‖ 1 docker run b
1 git -C a fetch ‖ 1 git -C b fetch ‖ 1 npm install a ‖ 1 npm install b ‖ 1 uv run a ‖ 1 uv run b
1 nc a 1 ‖ 1 nc a 2 ‖ 1 deno a 1 ‖ 1 deno a 2
9 API_KEY=a1b2c3d4e5 make check
10/1 cargo check a ‖ 10/1 cargo check b → Bash(cargo check *) 18
10/1 cargo check a ‖ 10/2 cargo check b → Bash(cargo check a) 9
2 git commit -ma ‖ 2 git commit -mb ¦ deny Bash(git commit --amend*) → Bash(git commit -ma) 2 ‖ Bash(git commit -mb) 2
1 cargo check a ‖ 1 cargo check b ‖ 3/3 ls && cargo check c
2 cargo check a ‖ 2 cargo check b ¦ ask Bash(cargo *)
2 WebFetch https://a.test/1 ‖ 2 WebFetch https://a.test/2 → WebFetch(domain:a.test) 4
3 mcp__s__list_items ‖ 9 mcp__s__delete_item ‖ 9 mcp__s__execute_sql → mcp__s__list_items 3
2 Read ~/notes/a ‖ 2 Read ~/notes/b ‖ 9 Read ~/.ssh/key ‖ 9 Read ~/a ‖ 9 Read /etc/ssl/a → Read(~/notes/**) 4
4 Read ~/notes/a ¦ deny Read(~/notes/private/**)`

func TestSuggest(t *testing.T) {
	for line := range strings.SplitSeq(strings.TrimSpace(suggestions), "\n") {
		given, want, _ := strings.Cut(line, " → ")
		calls, entry, hasEntry := strings.Cut(given, " ¦ ")
		s := modeltest.Settings()
		if hasEntry {
			s = modeltest.Settings(entry)
		}
		var got []string
		past := history(t, strings.Split(calls, " ‖ ")...)
		for _, suggestion := range usage.Suggest(s, disk, past, model.ModeDefault).Rules {
			got = append(got, fmt.Sprint(suggestion.Rule, " ", suggestion.Calls))
		}
		if strings.Join(got, " ‖ ") != want {
			t.Errorf("%s\n got %q\nwant %s", given, got, want)
		}
	}
}

func TestSuggestMasksExamples(t *testing.T) {
	h := history(t, "2 cargo check --token=a1b2c3d4e5", "3 cargo check")
	got := usage.Suggest(modeltest.Settings(), disk, h, model.ModeAuto).Rules
	if len(got) != 1 || strings.Join(got[0].Examples, ", ") != "cargo check, cargo check --token=[masked]" {
		t.Error(got)
	}
}

func TestTenSuggestionsRemoveAFifthOfThePrompts(t *testing.T) {
	s, h := modeltest.Settings(), busyHistory(t, 60)
	var add []string
	promised := 0
	for _, suggestion := range usage.Suggest(s, disk, h, model.ModeDefault).Rules[:10] {
		add, promised = append(add, "allow:"+suggestion.Rule), promised+suggestion.Calls
	}
	change, err := usage.Edits(s, add, nil)
	after := s.With(change)
	if err != nil {
		t.Fatal(err)
	}
	impact, _ := usage.Replay(t.Context(), s, after, disk, h, model.ModeDefault)
	if impact.Changed != promised || impact.Changed*5 < impact.Calls {
		t.Errorf("%q promise %d calls, and change %d of %d", add, promised, impact.Changed, impact.Calls)
	}
	for _, c := range impact.Changes {
		if strings.HasPrefix(c.Call.Subject(), "git push") {
			t.Errorf("%q allow %s", add, c.Call)
		}
	}
}
