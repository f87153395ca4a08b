package keys_test

import (
	"strings"
	"testing"

	"permtui/tui/internal/keys"
)

func TestAKeyThatAnotherActionNeedsIsRefused(t *testing.T) {
	for action, key := range map[string]string{"back": "y", "quit": "n", "add": "d", "up": "1", "help": "ctrl+c", "nothing": "z"} {
		if _, err := keys.New(map[string][]string{action: {key}}); err == nil || !strings.Contains(err.Error(), action) {
			t.Errorf("%s on %s: got %v", action, key, err)
		}
	}
}

func TestTheUsersKeyWinsOverANewerAction(t *testing.T) {
	for action, newer := range map[keys.Action]keys.Action{
		keys.Move: keys.Projects, keys.Try: keys.Activity, keys.Undo: keys.Suspend, keys.Dismiss: keys.Refuse, keys.Mark: keys.MarkAll,
	} {
		standard, _ := keys.New(nil)
		key := standard.Key(newer)
		m, err := keys.New(map[string][]string{string(action): {key}})
		if err != nil {
			t.Fatalf("%s on %s: %v", action, key, err)
		}
		if press, _ := keys.Parse(key); !m.Matches(action, press) || m.Matches(newer, press) {
			t.Errorf("%s does not have %s to itself", action, key)
		}
	}
}
