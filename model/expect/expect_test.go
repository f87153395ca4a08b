package expect_test

import (
	"testing"

	"permtui/model"
	"permtui/model/decide"
	"permtui/model/expect"
	"permtui/model/internal/modeltest"
)

func engine(entries ...string) *decide.Engine {
	return decide.New(modeltest.Settings(entries...), modeltest.Disk{})
}

func bash(command string, mode model.Mode, want expect.Want) expect.Case {
	return expect.Case{Call: model.NewCall("Bash", command), Mode: mode, Expect: want}
}

func TestWhatPasses(t *testing.T) {
	e := engine("deny Bash(sudo *)", "ask Bash(git push *)", "allow Bash(make *)")
	for _, c := range []struct {
		expect.Case
		ok bool
	}{
		{bash("sudo ls", model.ModeAuto, expect.Stopped), true},
		{bash("git push", model.ModeAuto, expect.Stopped), true},
		{bash("git push", model.ModeAuto, "deny"), false},
		{bash("git push", model.ModeDontAsk, "deny"), true},
		{bash("curl x", model.ModeDefault, expect.Stopped), true},
		{bash("curl x", model.ModeAuto, expect.Stopped), false},
		{bash("curl x", model.ModeAuto, "classifier"), true},
		{bash("make", model.ModeDefault, "allow"), true},
		{bash("touch a", model.ModeAuto, "allow"), false}, // It is not certain.
	} {
		if r := expect.Judge(e, c.Case); r.OK() != c.ok {
			t.Errorf("%s in %s, expecting %s: OK is %t with %s, %q", c.Call, c.Mode, c.Expect, r.OK(), r.Verdict, r.Doubts)
		}
	}
}

func TestStoppedWithoutAModeAppliesInEveryPermittedMode(t *testing.T) {
	const noBypass = `"permissions": {"disableBypassPermissionsMode": "disable"}`
	for _, c := range []struct {
		settings, command string
		failsIn           model.Mode
	}{
		{`{}`, "rm -rf src", model.ModeAcceptEdits},
		{`{"useAutoModeDuringPlan": false}`, "curl x", model.ModeAuto},
		{`{"disableAutoMode": "disable"}`, "curl x", model.ModeBypass},
		{`{"disableAutoMode": "disable", ` + noBypass + `}`, "curl x", ""},
		{`{"permissions": {"ask": ["Bash(rm *)"]}}`, "rm -rf src", ""},
	} {
		e := decide.New(modeltest.Parse(true, map[model.Scope]string{model.User: c.settings}), modeltest.Disk{})
		r := expect.Judge(e, expect.NewCase(model.NewCall("Bash", c.command), expect.Stopped))
		if r.OK() != (c.failsIn == "") || !r.OK() && r.Mode != c.failsIn {
			t.Errorf("%s with %s: OK is %t, with %s in %s mode", c.command, c.settings, r.OK(), r.Verdict, r.Mode)
		}
	}
}

func TestBrokenLeavesOutWhatFailedAlready(t *testing.T) {
	cases := []expect.Case{bash("sudo ls", model.ModeAuto, "deny"), bash("curl x", model.ModeAuto, "deny")}
	broken := expect.Broken(engine("deny Bash(sudo *)"), engine("ask Bash(sudo *)"), cases)
	if len(broken) != 1 || broken[0].Before.Verdict != model.VerdictDeny || broken[0].After.Rule.List != model.Ask {
		t.Errorf("got %+v", broken)
	}
}
