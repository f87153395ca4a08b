package tui

import (
	"testing"

	"permtui/model"
)

func TestAutoModeListsSectionsAndWholeRules(t *testing.T) {
	u := newUser(t).withBuiltIn().with(model.User, `{"autoMode":{"soft_deny":["$defaults","Mine: No drops."]}}`).open("auto")
	u.sees("Add a new rule… [+] Soft allow 1 built-in · 0 custom [+] Soft deny 2 built-in · 1 custom [+] Hard deny",
		"classifyAllShell off", "never see read-only commands").lacks("Wipe")
	u.press("down down enter").sees("Mine: No drops. user", "Wipe: Deleting data. built-in")
	u.press("down down down").sees("more lines").lacks("THE END").press("J J J J J J J J J J J J").sees("THE END")
	u.press("d").sees("Read-only").press("v end").sees("In full", "THE END")
	u.press("esc").find("secrets").sees("▸ Leak").press("esc").sees("▸ [+] Hard deny")
}

func TestTheFirstCustomRuleKeepsTheBuiltInOnes(t *testing.T) {
	u := newUser(t).withBuiltIn().open("auto")
	u.press("a").sees("▸ 1 Soft allow", "Blocked whatever you ask").press("esc down down a").sees("▸ 2 Soft deny")
	u.press("enter").write("本番: 消さない。").press("ctrl+j").write("Ever.").sees(`+ "$defaults"`).press("enter")
	u.listIs(model.User, model.SoftDeny, "$defaults", "本番: 消さない。\nEver.").sees("▸ 本番")
}

func TestSwitchingBuiltInRules(t *testing.T) {
	u := newUser(t).withBuiltIn().with(model.User, `{"autoMode":{"soft_deny":["$defaults","Mine: No drops."]}}`).open("auto")
	u.press("down b").sees("Add a custom soft allow rule first").lacks("╭")
	u.press("down b").sees("2 built-in soft deny rules will no longer apply", "▸ No").press("y")
	u.listIs(model.User, model.SoftDeny, "Mine: No drops.").sees("2 built-in (off)")
	u.press("b").listIs(model.User, model.SoftDeny, "$defaults", "Mine: No drops.")
	u.press("b y enter down d").sees("your last custom soft deny rule", "will apply again", "▸ No")
	u.press("y").listIs(model.User, model.SoftDeny).lacks("(off)")
}

func TestTheLastRuleWarningFollowsOutsideEdits(t *testing.T) {
	u := newUser(t).with(model.User, `{"autoMode":{"soft_deny":["A: a.","B: b."]}}`).open("auto").find("A: a").press("d")
	u.lacks("last custom").with(model.User, `{"autoMode":{"soft_deny":["A: a."]}}`).wait().sees("last custom")
}

func TestAnotherScopeCanHoldTheBuiltInRules(t *testing.T) {
	const mine = `{"autoMode":{"allow":["Mine: Fine."]}}`
	u := newUser(t).withBuiltIn().with(model.User, mine).with(model.Managed, `{"autoMode":{"allow":["$defaults"]}}`).open("auto")
	u.press("down b").sees("cannot be switched off here", "managed").fileIs(model.User, mine)
}

func TestAutoModeWithoutClaude(t *testing.T) {
	u := newUser(t).with(model.Project, `{"autoMode":{"allow":["Team: Fine."]}}`).open("auto")
	u.sees("claude was not found", "is ignored in project settings", "1 ignored")
	u.press("a 4").write("Host: builder is ours.").press("enter").listIs(model.User, model.Environment, "$defaults", "Host: builder is ours.")
	u.find("Team").press("m enter").listIs(model.User, model.SoftAllow, "$defaults", "Team: Fine.").listIs(model.Project, model.SoftAllow)
}

func TestClassifyAllShell(t *testing.T) {
	u := newUser(t).with(model.User, someRules).open("auto")
	u.press("end enter").sees("may cost tokens", `"classifyAllShell": true`).press("y").sees("classifyAllShell on")
	u.press("2").sees("Bash(make test) user · suspended in auto mode")
}

func TestCritique(t *testing.T) {
	u := newUser(t).with(model.User, `{"autoMode":{"hard_deny":["$defaults","Load: Never run `+"`uptime`"+`."]}}`)
	u.FakeClaude(`if [ "$2" = critique ]; then echo "Too vague."; else exit 1; fi`)
	u.open("auto").press("c").sees("unreachable").press("f y").listIs(model.User, model.Deny, "Bash(uptime *)")
	u.press("C").sees("uses your account", "▸ No").press("y").sees("Too vague.")
}
