package decide_test

import (
	"encoding/json"
	"slices"
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/internal/modeltest"
)

var places = modeltest.Places()

func withAllowed(s *model.Settings, rules []string) *model.Settings {
	data, _ := json.Marshal(map[string]map[string][]string{"permissions": {"allow": rules}})
	added := model.ParseFile(model.Local, "added.json", data)
	return model.NewSettings(s.Places, s.Trusted, append(slices.Clone(s.Files), added))
}

// checkDecision checks what must be true of every decision.
func checkDecision(
	t testing.TB, name string, s *model.Settings, disk model.Disk, call model.Call, mode model.Mode, d decide.Decision,
) {
	t.Helper()
	if fast := decide.New(s, disk).Judge(call, mode); fast != d.Verdict {
		t.Errorf("%s: Judge says %s, and Explain %s", name, fast, d.Verdict)
	}
	if len(d.Steps) == 0 || slices.Contains(texts(d), "") {
		t.Errorf("%s: a step is missing or has no text: %q", name, texts(d))
	}
	if runs := d.Verdict == model.VerdictAllow; runs != (d.Fix == nil && d.NoFix == "") {
		t.Errorf("%s: verdict %s comes with fix %q and %q", name, d.Verdict, d.Fix, d.NoFix)
	}
	if d.Fix != nil && decide.New(withAllowed(s, d.Fix), disk).Judge(call, mode) != model.VerdictAllow {
		t.Errorf("%s: the fix %q does not work once it is saved", name, d.Fix)
	}
}

func texts(d decide.Decision) []string {
	var all []string
	for _, s := range d.Steps {
		all = append(all, s.Text)
	}
	return all
}

// explain judges a call, written as for ParseCall, under entries written as for modeltest.Settings.
func explain(t *testing.T, mode model.Mode, text string, entries ...string) decide.Decision {
	t.Helper()
	return explainUnder(t, modeltest.Settings(entries...), mode, text)
}

func explainUnder(t *testing.T, s *model.Settings, mode model.Mode, text string) decide.Decision {
	t.Helper()
	call := parseCall(t, text)
	d := decide.New(s, modeltest.Disk{}).Explain(call, mode)
	checkDecision(t, text, s, modeltest.Disk{}, call, mode, d)
	return d
}

func parseCall(t *testing.T, text string) model.Call {
	t.Helper()
	call, err := decide.ParseCall(text, places)
	if err != nil {
		t.Fatal(err)
	}
	return call
}
