package setting_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

const planMode = `{"permissions": {"defaultMode": "plan"}}`

func TestASettingIsChangedWhereItIsSet(t *testing.T) {
	u := uitest.New(t).With(model.User, planMode).Open("workspace").Find("Default mode")
	u.Sees("defaultMode: plan in ~/.claude/settings.json:1 · in effect")
	u.Press("enter up enter").FileIs(model.User, `{"permissions": {"defaultMode": "acceptEdits"}}`)
}

func TestUnsettingUncoversTheValueBelow(t *testing.T) {
	u := uitest.New(t).With(model.User, planMode).With(model.Local, `{"permissions": {"defaultMode": "dontAsk"}}`)
	u.Open("workspace").Find("Default mode").Sees("settings.json:1 · overridden")
	u.Press("d").Sees("Unset", "in local settings?").Press("y")
	u.Sees("plan in ~/.claude/settings.json:1 · in effect").FileIs(model.User, planMode)
}

func TestAManagedSettingIsReadOnly(t *testing.T) {
	u := uitest.New(t).With(model.Managed, planMode).Open("workspace").Find("Default mode")
	u.Press("enter").Sees("Read-only.").Lacks("Save in").Press("d").Lacks("Unset").FileIs(model.Managed, planMode)
}
