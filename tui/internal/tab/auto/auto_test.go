package auto_test

import (
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

const oneSoftDeny = `{"autoMode":{"soft_deny":["$defaults","Mine: No drops."]}}`

func TestAutoModeListsSectionsAndWholeRules(t *testing.T) {
	u := uitest.New(t).WithBuiltIn().With(model.User, oneSoftDeny).Open("auto")
	u.Sees("Add a new rule… [+] Soft allow 1 built-in · 0 custom [+] Soft deny 2 built-in · 1 custom [+] Hard deny",
		"Classify every command off", "may not see read-only").Lacks("Wipe")
	u.Press("down down enter").Sees("Mine: No drops. user", "Wipe Deleting data")
	u.Press("down down down").Sees("more lines").Lacks("THE END").Press("J J J J J J J J J J J J J J J").Sees("THE END")
	u.Press("d").Sees("Read-only").Press("v end").Sees("In full", "THE END")
	u.Press("esc").Find("secrets").Sees("▸ Leak").Press("esc").Sees("[-] Hard deny", "▸ Leak")
}

func TestTheFirstCustomRuleKeepsTheBuiltInOnes(t *testing.T) {
	u := uitest.New(t).WithBuiltIn().Open("auto")
	u.Press("a").Sees("▸ 1 Soft allow", "Blocked whatever you ask").Press("esc down down a").Sees("▸ 2 Soft deny")
	u.Press("enter").Type("本番: 消さない。").Press("ctrl+j").Type("Ever.").Sees(`+ "$defaults"`).Press("enter")
	u.ListIs(model.User, model.SoftDeny, "$defaults", "本番: 消さない。\nEver.").Sees("▸ 本番")
}

func TestSwitchingBuiltInRules(t *testing.T) {
	u := uitest.New(t).WithBuiltIn().With(model.User, oneSoftDeny).Open("auto")
	u.Press("down b").Sees("Add a custom soft allow rule first").Lacks("╭")
	u.Press("down b").Sees("2 built-in soft deny rules will no longer apply", "▸ No").Press("y")
	u.ListIs(model.User, model.SoftDeny, "Mine: No drops.").Sees("2 built-in (off)")
	u.Press("b").ListIs(model.User, model.SoftDeny, "$defaults", "Mine: No drops.")
	u.Press("b y enter down d").Sees("your last custom soft deny rule", "will apply again", "▸ No")
	u.Press("y").ListIs(model.User, model.SoftDeny).Lacks("(off)")
}

func TestTheLastRuleWarningFollowsOutsideEdits(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"autoMode":{"soft_deny":["A: a.","B: b."]}}`)
	u.Open("auto").Find("A: a").Press("d")
	u.Lacks("last custom").With(model.User, `{"autoMode":{"soft_deny":["A: a."]}}`).Wait().Sees("last custom")
}

func TestAnotherScopeCanHoldTheBuiltInRules(t *testing.T) {
	const mine = `{"autoMode":{"allow":["Mine: Fine."]}}`
	u := uitest.New(t).WithBuiltIn().With(model.User, mine).With(model.Managed, `{"autoMode":{"allow":["$defaults"]}}`)
	u.Open("auto")
	u.Press("down b").Sees("cannot be switched off here", "managed").FileIs(model.User, mine)
}

func TestAutoModeWithoutClaude(t *testing.T) {
	u := uitest.New(t).With(model.Project, `{"autoMode":{"allow":["Team: Fine."]}}`).Open("auto")
	u.Sees("claude was not found", "is ignored in project settings", "1 ignored")
	u.Press("a 4").Type("Host: builder is ours.").Press("enter")
	u.ListIs(model.User, model.Environment, "$defaults", "Host: builder is ours.")
	u.Find("Team").Press("m enter").ListIs(model.User, model.SoftAllow, "$defaults", "Team: Fine.")
	u.ListIs(model.Project, model.SoftAllow)
}

func TestClassifyAllShell(t *testing.T) {
	u := uitest.New(t).With(model.User, uitest.SomeRules).Open("auto")
	u.Press("end enter").Sees("may cost tokens", `"classifyAllShell": true`).Press("y").Sees("Classify every command on")
	u.Press("2").Sees("Bash(make test) user · suspended in auto mode")
}

func TestCritique(t *testing.T) {
	u := uitest.New(t).With(model.User, `{"autoMode":{"hard_deny":["$defaults","Load: Never run `+"`uptime`"+`."]}}`)
	u.FakeClaude(`if [ "$2" = critique ]; then echo "Too vague."; else exit 1; fi`)
	u.Open("auto").Sees("1 may fail").Find("Load").Sees("! may not stop uptime")
	u.Press("c").Sees("may not stop uptime").Press("f y").ListIs(model.User, model.Deny, "Bash(uptime *)")
	u.Press("C").Sees("uses your account", "▸ No").Press("y").Sees("Too vague.")
}

func TestABuiltInRuleIsOverriddenBesideTheOthers(t *testing.T) {
	u := uitest.New(t).WithBuiltIn().Open("auto").Find("Wipe").Press("o").Sees("Add a soft allow rule", "Wipe exception")
	u.Type("the test database.")
	u.Press("enter").ListIs(model.User, model.SoftAllow,
		"$defaults", `Wipe exception: Despite the "Wipe" rule, this is allowed: the test database.`)
}
