package sarif

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func encode(t *testing.T, checkout string, results ...Result) gjson.Result {
	t.Helper()
	data, err := json.Marshal(New("1.2.3", checkout, results))
	if err != nil {
		t.Fatal(err)
	}
	return gjson.GetBytes(data, "runs.0")
}

func TestNoResultsIsAnEmptyListAndNotNull(t *testing.T) {
	run := encode(t, t.TempDir())
	if run.Get("results").Raw != "[]" || run.Get("tool.driver.rules").Raw != "[]" {
		t.Error(run.Raw)
	}
}

func TestResultsNameTheirRuleAndPlace(t *testing.T) {
	dir := t.TempDir()
	checkout := filepath.Join(dir, "repo")
	file := filepath.Join(checkout, "my app#1", "a.json")
	run := encode(t, checkout,
		Result{Rule: "broad", Level: "warning", Message: "[a](b)", File: file, Line: 7},
		Result{Rule: "inert", Level: "error", File: filepath.Join(dir, "user.json")},
		Result{Rule: "broad", Level: "note", File: "--settings", Message: "It is broad."},
	)
	const place = ".locations.0.physicalLocation."
	for path, want := range map[string]string{
		"tool.driver.rules.#.id":                           `["broad","inert"]`,
		"results.#.ruleIndex":                              `[0,1,0]`,
		"results.0.message.text":                           `[a\](b)`,
		"results.0" + place + "artifactLocation.uri":       "my%20app%231/a.json",
		"results.0" + place + "region.startLine":           "7",
		"results.1" + place + "region.startLine":           "1",
		"results.1" + place + "artifactLocation.uriBaseId": "",
		"results.2" + place + "artifactLocation.uri":       ".claude/settings.json",
		"results.2.message.text":                           "In --settings: It is broad.",
	} {
		if got := run.Get(path).String(); got != want {
			t.Errorf("%s is %q, want %q", path, got, want)
		}
	}
	outside := run.Get("results.1" + place + "artifactLocation.uri").String()
	if !strings.HasPrefix(outside, "file:///") {
		t.Errorf("a file outside the checkout is %q", outside)
	}
}
