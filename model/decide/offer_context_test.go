package decide_test

import (
	"slices"
	"strings"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
)

func TestNoRuleIsOfferedWhereTheRestOfTheLineMakesACommandSafe(t *testing.T) {
	e := decide.New(modeltest.Settings(), kindsDisk)
	for line, want := range map[string]string{
		"cd infra/dev && terraform destroy -auto-approve":          "in every folder",
		"cd infra/dev && make reset":                               "not only in dev",
		"NODE_ENV=test npx prisma migrate reset --force":           "any value of NODE_ENV",
		"export NODE_ENV=test && npx prisma migrate reset --force": "any value of NODE_ENV",
		"export DATABASE_URL=sqlite://x; node seed.js":             "any value of DATABASE_URL",
		"export KUBECONFIG=dev.yaml; kubectl delete ns shop":       "any value of KUBECONFIG",
		"kubectl config use-context dev && kubectl delete ns shop": "without `kubectl config use-context dev`",
		"terraform workspace select dev && terraform destroy":      "without `terraform workspace select dev`",
		"git switch scratch && git reset --hard":                   "without `git switch scratch`",
		"kubectx dev && kubectl delete ns shop":                    "without `kubectx dev`",
		"echo 'print(1)' | python manage.py shell":                 "any input",
		"echo dist | xargs rm -rf":                                 "any input",
		"cat dev.yaml | kubectl apply -f -":                        "any input",
		"kubectl apply -f - < dev.yaml":                            "any input",
	} {
		call := model.NewCall("Bash", line)
		if o := e.Offer(call, model.ModeDefault); len(o.Rules) > 0 || !strings.Contains(o.Reason, want) {
			t.Errorf("%s: got %+v, want %q", line, o, want)
		}
		if needs := e.Needs(call); needs[len(needs)-1].Exact != "" {
			t.Errorf("%s: drafted %s", line, needs[len(needs)-1].Exact)
		}
	}
	for line, want := range map[string]string{
		"cd web && frob":                    "Bash(frob)",
		"cd infra/dev && make test":         "Bash(make test)",
		"export COLUMNS=80 && frob":         "Bash(frob)",
		"go test ./... && git push --force": "Bash(git push --force)",
	} {
		if o := e.Offer(model.NewCall("Bash", line), model.ModeDefault); !slices.Contains(o.Rules, want) {
			t.Errorf("%s: got %+v, want %s", line, o, want)
		}
	}
}

func TestNoPowerShellRuleIsOfferedForAHarmAfterAnotherCommand(t *testing.T) {
	e := decide.New(modeltest.Settings(), kindsDisk)
	for line, offers := range map[string]bool{
		"kubectl config use-context dev; kubectl delete ns shop": false,
		"echo a | kubectl apply -f -":                            false,
		"kubectl delete ns shop":                                 true,
	} {
		if o := e.Offer(model.NewCall("PowerShell", line), model.ModeDefault); (len(o.Rules) > 0) != offers {
			t.Errorf("%s: got %+v", line, o)
		}
	}
}
