package model_test

import (
	"slices"
	"testing"

	"permtui/model"
	"permtui/model/internal/modeltest"
)

// policy combines a selected source, a lower administrator's source, and the user's registry value.
func policy(selected, lower, user string) *model.Settings {
	source := func(name, members string) []model.File {
		return []model.File{model.ParseFile(model.Managed, name, []byte("{"+members+"}"))}
	}
	files := model.RankManaged([][]model.File{source("selected", selected), source("lower", lower)}, source("user", user))
	return model.NewSettings(modeltest.Places(), true, files)
}

const (
	firstWins = `"model": "a"`
	merges    = `"managedSourcesBehavior": "merge"`
)

func TestWhichManagedSourcesAddToAList(t *testing.T) {
	const (
		deny   = `"permissions": {"deny": ["Bash(curl *)"]}`
		hosts  = `"sandbox": {"network": {"allowedDomains": ["a.example"]}}`
		locked = `"sandbox": {"network": {"allowManagedDomainsOnly": true}}`
	)
	for name, c := range map[string]struct {
		settings *model.Settings
		list     model.List
		from     []string
	}{
		"the first source wins":           {policy(firstWins, deny, deny), model.Deny, nil},
		"an empty source is passed over":  {policy("", deny, deny), model.Deny, []string{"lower"}},
		"merge joins the administrators'": {policy(merges+","+deny, deny, deny), model.Deny, []string{"lower", "selected"}},
		"a lower source cannot opt in":    {policy(firstWins, merges+","+deny, ""), model.Deny, nil},
		"the user's source stands alone":  {policy("", "", deny), model.Deny, []string{"user"}},
		"an open allowlist is not joined": {policy(firstWins, hosts, hosts), model.AllowedDomain, nil},
		"a locked allowlist is joined":    {policy(locked, hosts, hosts), model.AllowedDomain, []string{"lower"}},
	} {
		var from []string
		for _, e := range c.settings.Active(c.list) {
			from = append(from, e.File)
		}
		if !slices.Equal(from, c.from) {
			t.Errorf("%s: the entries come from %q, want %q", name, from, c.from)
		}
	}
}

func TestWhichManagedSourceSetsAKey(t *testing.T) {
	const (
		rulesOnly   = `"allowManagedPermissionRulesOnly": `
		domainsOnly = `"sandbox": {"network": {"allowManagedDomainsOnly": true}}`
		domainsOpen = `"sandbox": {"network": {"allowManagedDomainsOnly": false}}`
	)
	for _, c := range []struct {
		selected, lower, user string
		key                   model.Key
		want                  string
	}{
		{firstWins, rulesOnly + "true", "", model.ManagedRulesOnly, "false"},
		{merges + "," + rulesOnly + "false", rulesOnly + "true", "", model.ManagedRulesOnly, "true"},
		{merges, "", rulesOnly + "true", model.ManagedRulesOnly, "false"},
		{merges, `"model": "b"`, "", model.Model, "b"},
		{merges + `, "model": "a"`, `"model": "b"`, "", model.Model, "a"},
		{merges, `"permissions": {"defaultMode": "plan"}`, "", model.DefaultMode, ""},
		{domainsOpen, domainsOnly, "", model.ManagedDomainsOnly, "true"},
		{firstWins, "", domainsOnly, model.ManagedDomainsOnly, "false"},
		{firstWins, `"useAutoModeDuringPlan": false`, "", model.AutoModeDuringPlan, "false"},
		{firstWins, `"sandbox": {"filesystem": {"disabled": true}}`, "", model.SandboxFilesystemOff, "true"},
	} {
		if got := policy(c.selected, c.lower, c.user).Text(c.key); got != c.want {
			t.Errorf("{%s} over {%s} over {%s}: %s is %q, want %q", c.selected, c.lower, c.user, c.key, got, c.want)
		}
	}
}

func TestManagedVariablesComeFromEveryAdminSource(t *testing.T) {
	s := policy(`"env": {"ANTHROPIC_MODEL": "a"}`, `"env": {"ANTHROPIC_MODEL": "b", "CLAUDE_CODE_SAFE_MODE": "1"}`, "")
	if s.Variable(model.VarModel).Text != "a" || s.Switch(model.VarSafeMode) == nil {
		t.Errorf("got %+v", s.Members(model.Env))
	}
}

func TestALaterDropInTurnsOffItsOwnSourcesLock(t *testing.T) {
	file := func(value string) model.File {
		return model.ParseFile(model.Managed, value, []byte(`{"allowManagedHooksOnly": `+value+`}`))
	}
	files := model.RankManaged([][]model.File{{file("true"), file("false")}}, nil)
	if model.NewSettings(modeltest.Places(), true, files).On(model.ManagedHooksOnly) {
		t.Error("the lock is on")
	}
}
