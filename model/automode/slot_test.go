package automode

import (
	"encoding/json"
	"slices"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
)

const bucketSlot = "Trusted cloud buckets"

// builtIn has the form of Claude Code's rules, in invented words.
var builtIn = &model.AutoRules{
	SoftDeny: []string{"Remote Writes [named+specifics — **must name:** the host]: Writing to a shared host."},
	HardDeny: []string{"Data Exfiltration: Data that leaves the trust boundary."},
	Environment: []string{
		"**Organization**: None configured", "**Trusted cloud buckets**: None configured", "**Source control**: The repo.",
	},
}

func withEnvironment(entries ...string) *model.Settings {
	text, _ := json.Marshal(map[string]any{"autoMode": map[string]any{"environment": entries}})
	return modeltest.Parse(true, map[model.Scope]string{model.User: string(text)})
}

func TestAnEntryTakesThePlaceOfItsSlotsDefault(t *testing.T) {
	s := withEnvironment("$defaults", "trusted cloud bucket: s3://a", "**Trusted cloud buckets**: s3://b", "We are small.")
	form := NewForm(s, builtIn)
	if got := form.Slot(bucketSlot).Value(); got != "s3://a; s3://b" {
		t.Errorf("the value is %q", got)
	}
	if got := form.Slot("Organization"); got.Value() != "" || got.Fallback() != "None configured" {
		t.Errorf("an empty slot is %+v", got)
	}
	if len(form.Others) != 1 || form.Others[0].Text != "We are small." {
		t.Errorf("the others are %v", form.Others)
	}
}

func TestFill(t *testing.T) {
	const filled = bucketSlot + ": s3://new"
	for name, c := range map[string]struct {
		before []string
		value  string
		after  []string
	}{
		"first":             {[]string{}, "s3://new", []string{"$defaults", filled}},
		"with its label":    {[]string{"$defaults"}, " Trusted cloud bucket: s3://new ", []string{"$defaults", filled}},
		"several to one":    {[]string{bucketSlot + ": a", "X: y", filled}, "s3://new", []string{"X: y", filled}},
		"default spelt out": {[]string{"**" + bucketSlot + "**: None configured"}, "s3://new", []string{filled}},
		"emptied":           {[]string{"$defaults", "X: y", filled}, "", []string{"$defaults", "X: y"}},
		"unchanged":         {[]string{"Trusted cloud bucket: a"}, "a", []string{"Trusted cloud bucket: a"}},
	} {
		for _, known := range []*model.AutoRules{builtIn, nil} {
			s := withEnvironment(c.before...)
			change, err := NewForm(s, known).Slot(bucketSlot).Fill(s, c.value)
			var got []string
			for _, e := range s.With(change).Entries(model.Environment) {
				got = append(got, e.Text)
			}
			if err != nil || !slices.Equal(got, c.after) {
				t.Errorf("%s: got %q, %v", name, got, err)
			}
		}
	}
}

func TestOwnKeepsTheDefaultsAndWithholdsSecrets(t *testing.T) {
	token := "ghp_" + "abcdefghijklmnopqrstuvwxyz0123456789"
	s := modeltest.Parse(true, map[model.Scope]string{
		model.User: `{"autoMode":{"allow":["A: a","$defaults"],"soft_deny":["B: b"],"hard_deny":["C: c"],
			"environment":["$defaults","Key: ` + token + `"]}}`,
		model.Managed: `{"autoMode":{"soft_deny":["$defaults","Theirs: t"]}}`,
		model.Project: `{"autoMode":{"allow":["Ignored: i"]}}`,
	})
	fragment, withheld := Own(s)
	got, _ := json.Marshal(fragment)
	const want = `{"autoMode":{"environment":["$defaults"],"allow":["A: a","$defaults"],` +
		`"soft_deny":["$defaults","B: b"],"hard_deny":["C: c"]}}`
	if string(got) != want || len(withheld) != 1 {
		t.Errorf("got %s, withholding %v", got, withheld)
	}
}
