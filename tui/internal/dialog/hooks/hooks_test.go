package hooks_test

import (
	"strings"
	"testing"

	"permtui/model"
	"permtui/tui/internal/uitest"
)

func TestInstallingKeepsTheKindsAndRemovingNamesThem(t *testing.T) {
	u := uitest.New(t).Open("ask").Press("a").Type("@git").Press("enter")
	u.Press("6").Find("Hooks for kinds only").Press("enter").Sees("Install the hooks?").Press("y esc")
	if text := u.Read(model.User); !strings.Contains(text, "--ask=@git") || !strings.Contains(text, "PermissionRequest") {
		t.Fatalf("the user's file is %s", text)
	}
	u.Find("Hooks installed").Press("d").Sees("Remove the hooks?", "@git in Ask").Press("y")
	if text := u.Read(model.User); strings.Contains(text, "hooks") {
		t.Errorf("the user's file is %s", text)
	}
}
